//! Putting the shaders together from their parts.

use super::circuit::next_cells;
use super::layout::TILE_SIDE;
use super::shape::{SINGLE_ROWS, SINGLE_WORDS, Shape};
use crate::life::{Edges, Rule, World};

macro_rules! shaders {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../../../shaders/", $name, ".wgsl"))),*) };
}

pub fn census() -> String {
    unroll(shaders!("world", "job", "census"), &[])
}

pub fn sample() -> String {
    unroll(shaders!("world", "sample"), &[])
}

/// The tiles that a kernel can step.
#[derive(Clone, Copy)]
pub enum Reach {
    Anywhere {
        world: World,
        banded: bool,
    },
    /// Those whose margins reach no edge and no other band.
    Inland,
}

/// Whether the seam of a torus runs through the last column of tiles.
pub fn is_ragged(world: World) -> bool {
    world.edges == Edges::Torus && !world.size.width.is_multiple_of(TILE_SIDE)
}

/// A kernel without the code that its tiles do not need. With no `rule`, it takes any.
pub fn step(shape: Shape, reach: Reach, rule: Option<Rule>) -> String {
    let (world, banded) = match reach {
        Reach::Anywhere { world, banded } => (Some(world), banded),
        Reach::Inland => (None, false),
    };
    let kind = [
        ("DEAD_EDGES", world.is_some_and(|world| world.edges == Edges::Dead)),
        ("RAGGED", world.is_some_and(is_ragged)),
        ("BANDED", banded),
        ("LOW", world.is_some_and(|world| world.size.height < 2 * TILE_SIDE)),
        ("NARROW", world.is_some_and(|world| world.size.width <= u32::BITS)),
        ("INLAND", world.is_none()),
    ];
    let (kernel, mut constants) = match shape {
        Shape::Single => (shaders!("step_single"), vec![("WORDS", SINGLE_WORDS), ("ROWS", SINGLE_ROWS)]),
        Shape::Column { words, rows, depth, pairs, threads } => (
            shaders!("step_column"),
            vec![("WORDS", words), ("ROWS", rows), ("DEPTH", depth), ("PAIRS", pairs), ("THREADS", threads)],
        ),
        Shape::Block { words, rows } => {
            (shaders!("step_block"), vec![("WORDS", words), ("ROWS", rows), ("PAIRS", rows / 2)])
        }
        Shape::Resident { row_words, threads } => {
            (shaders!("step_resident"), vec![("WORDS", 1), ("ROW_WORDS", row_words), ("THREADS", threads)])
        }
    };
    constants.push(("RING", constants[0].1 + 1));
    let declarations: String =
        constants.iter().map(|(name, value)| format!("const {name} = {value}u;\n")).collect();
    let parts = [shaders!("world", "job", "adders", "strip"), kernel].concat();
    let kind = kind.map(|(name, value)| format!("const {name} = {value};\n")).concat();
    [declarations, kind, next_cells(rule), unroll(&parts, &constants)].concat()
}

/// Writes out each `for (var i = 0u; i < COUNT; i++) { // unrolled`; these do not nest.
/// Drivers give up on unrolling loops this large, and then keep their arrays in memory.
fn unroll(source: &str, constants: &[(&str, u32)]) -> String {
    let mut unrolled = String::new();
    let mut lines = source.lines();
    while let Some(line) = lines.next() {
        let (indent, code) = line.split_at(line.len() - line.trim_start().len());
        let words: Vec<_> = code.split([' ', ';']).filter(|word| !word.is_empty()).collect();
        let ["for", "(var", counter, "=", "0u", _, "<", count, .., "unrolled"] = words[..] else {
            unrolled.extend([line, "\n"]);
            continue;
        };
        let count = match constants.iter().find(|(name, _)| *name == count) {
            Some((_, value)) => *value,
            None => {
                count.trim_end_matches('u').parse().expect("a loop is unrolled by a literal or a constant")
            }
        };
        let body: Vec<_> = lines.by_ref().take_while(|line| line.strip_prefix(indent) != Some("}")).collect();
        for index in 0..count {
            unrolled += &format!("{{ const {counter} = {index}u;\n{}\n}}\n", body.join("\n"));
        }
    }
    unrolled
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::assert_translates;
    use crate::life::Size;

    #[test]
    fn every_kernel_translates_for_metal_and_directx() {
        let size = Size { width: 100, height: 100 };
        let shapes =
            [Shape::FOR_HARDWARE, Shape::FOR_SOFTWARE, &[Shape::Single, Shape::resident(size).unwrap()]]
                .concat();
        let world = World { size, edges: Edges::Torus, rule: Rule::CONWAY };
        for shape in shapes {
            assert_translates(&step(shape, Reach::Anywhere { world, banded: true }, Some(world.rule)));
        }
        assert_translates(&step(Shape::FOR_SOFTWARE[0], Reach::Inland, Some(world.rule)));
        let general = step(
            Shape::Single,
            Reach::Anywhere { world: World { edges: Edges::Dead, ..world }, banded: false },
            None,
        );
        [census(), sample(), general].iter().for_each(|source| assert_translates(source));
    }
}
