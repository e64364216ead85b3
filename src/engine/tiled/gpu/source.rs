//! Putting the shaders together from their parts.

use super::circuit::rule_functions;
use super::shape::{Circuit, Shape};
use crate::life::Rule;

macro_rules! shaders {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../../../../shaders/tiles/", $name, ".wgsl"))),*) };
}

pub fn import() -> String {
    unroll(shaders!("tile", "round", "import"), &[])
}

pub fn survey() -> String {
    unroll(shaders!("tile", "round", "survey"), &[])
}

pub fn sample() -> String {
    unroll(shaders!("tile", "sample"), &[])
}

pub fn soup() -> String {
    unroll(shaders!("tile", "soup"), &[])
}

/// With no `rule`, the kernel takes any.
pub fn step(shape: Shape, dead_edges: bool, rule: Option<Rule>) -> String {
    let circuit = match (rule, shape.circuit) {
        (Some(Rule::CONWAY), Circuit::TwoInputs) => shaders!("circuit_two").to_owned(),
        (Some(Rule::CONWAY), Circuit::ThreeInputs) => shaders!("circuit_three").to_owned(),
        _ => rule_functions(rule) + shaders!("circuit_adders"),
    };
    let constants = [("ROWS", shape.rows), ("PAIRS", shape.rows / 2), ("TILES", shape.tiles())];
    let declarations = constants.map(|(name, value)| format!("const {name} = {value}u;\n")).concat();
    let kernel = if shape.is_column { shaders!("step_column") } else { shaders!("step") };
    let parts = [shaders!("tile", "round"), &circuit, shaders!("rows"), kernel].concat();
    format!("{declarations}const DEAD_EDGES = {dead_edges};\n{}", unroll(&parts, &constants))
}

/// Writes out each `for (var i = 0u; i < COUNT; i++) { // unrolled`.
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
        let body = unroll(&body.join("\n"), constants);
        for index in 0..count {
            unrolled += &format!("{{ const {counter} = {index}u;\n{body}}}\n");
        }
    }
    unrolled
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::assert_translates;

    #[test]
    fn every_kernel_translates_for_metal_and_directx() {
        for shape in Shape::FOR_HARDWARE.iter().chain([&Shape::FOR_SOFTWARE]) {
            assert_translates(&step(*shape, false, Some(Rule::CONWAY)));
        }
        let others =
            [step(Shape::GENERAL, true, None), step(Shape::FOR_HARDWARE[0], true, "B36/S23".parse().ok())];
        others
            .iter()
            .chain(&[import(), survey(), sample(), soup()])
            .for_each(|source| assert_translates(source));
    }
}
