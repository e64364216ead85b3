//! Splits a pseudo-object, such as two blocks side by side, into the objects that run the same separately.
//!
//! Cells are joined into *parts* with a union-find, in two steps: first each cell with the cells that it came
//! from, then each part with any neighbour that it needs. The parts that remain are the objects.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::object_rule::ObjectRule;
use super::shape::{BitShape, square_around};
use super::shape_cycle::ShapeCycle;
use super::union_find::UnionFind;
use crate::life::world::CellPos;
use crate::life::world::decision::MIDDLE;

/// For each cell of a 3 x 3 square in reading order, its number if it can affect the middle one. A
/// [dying](ObjectRule::is_dying) cell affects only itself.
type NumberedSquare = [Option<usize>; 9];

/// A square whose middle cell will be dead or dying, so that the cells in it may belong to different parts.
struct SharedSquare {
    cells: NumberedSquare,
    generation: u32,
    next_state: u8,
}

/// Returns the objects in the first phase of `cycle`.
pub fn split(cycle: &ShapeCycle, rule: &ObjectRule) -> Vec<BitShape> {
    // Every cell of every phase gets a number.
    let mut numbers = 0..;
    let phases: Vec<FxHashMap<CellPos, usize>> =
        cycle.phases.iter().map(|phase| phase.positions().zip(&mut numbers).collect()).collect();
    let states: Vec<u8> =
        cycle.phases.iter().flat_map(|phase| phase.positions().map(|pos| phase.state(pos))).collect();
    let is_dying = |cell: usize| rule.is_dying(states[cell]);
    let mut parts = UnionFind::default();
    parts.grow(numbers.start);

    // Join each cell with the cells that it came from, which gives parts that are connected in space and
    // time. The other squares are kept for the second step.
    let mut shared = Vec::new();
    let is_looked_at = rule.cells_looked_at();
    for (generation, cells) in phases.iter().enumerate() {
        let is_last = generation + 1 == phases.len();
        let (next, [cols, rows]) =
            if is_last { (&phases[0], cycle.shift) } else { (&phases[generation + 1], [0; 2]) };
        let affected: FxHashSet<CellPos> = cells.keys().flat_map(|pos| square_around(*pos)).collect();
        for pos in affected {
            let positions = square_around(pos);
            let square: NumberedSquare = std::array::from_fn(|index| {
                let cell = cells.get(&positions[index]).copied();
                cell.filter(|cell| is_looked_at[index] && (index == MIDDLE || !is_dying(*cell)))
            });
            let child = next.get(&pos.moved(-cols, -rows)).copied();
            match (child, square[MIDDLE]) {
                (Some(child), Some(parent)) if is_dying(child) => parts.join(parent, child),
                (Some(child), _) => {
                    square.iter().flatten().for_each(|parent| parts.join(*parent, child));
                    continue;
                }
                (None, _) => {}
            }
            // Leaving out the squares that have only one part already saves most of the memory for a long period.
            if has_several_parts(&square, &mut parts) {
                let next_state = child.map_or(0, |child| states[child]);
                shared.push(SharedSquare { cells: square, generation: generation as u32, next_state });
            }
        }
    }

    // A part that would give a cell another state if it were alone depends on a neighbour that prevents that, so the
    // two are joined. The parts with the fewest neighbours to choose from go first.
    shared.sort_unstable_by_key(|square| square.cells);
    loop {
        shared.retain(|square| has_several_parts(&square.cells, &mut parts));
        let needs = shared.iter().filter_map(|square| dependent_part(rule, square, &states, &mut parts));
        let Some((dependent, supporters)) = needs.min_by_key(|(_, supporters)| supporters.len()) else {
            break;
        };
        parts.join(dependent, supporters[0]);
    }

    let whole = &cycle.phases[0];
    let mut rows_of_parts = BTreeMap::new();
    for (number, pos) in whole.positions().enumerate() {
        let rows = rows_of_parts.entry(parts.root(number)).or_insert_with(|| vec![0; whole.rows.len()]);
        rows[(pos.row - whole.corner.row) as usize] |= 1 << (pos.col - whole.corner.col);
    }
    rows_of_parts.into_values().map(|rows| BitShape::new(whole.corner, rows).with_ages_of(&[whole])).collect()
}

fn has_several_parts(square: &NumberedSquare, parts: &mut UnionFind) -> bool {
    let mut owners = square.iter().flatten().map(|cell| parts.root(*cell));
    owners.next().is_some_and(|first| owners.any(|other| other != first))
}

/// Returns a part that alone would give the middle cell the wrong state, and the other parts in the square.
fn dependent_part(
    rule: &ObjectRule,
    square: &SharedSquare,
    states: &[u8],
    parts: &mut UnionFind,
) -> Option<(usize, Vec<usize>)> {
    let owners = square.cells.map(|cell| cell.map(|cell| parts.root(cell)));
    let mut present: Vec<_> = owners.into_iter().flatten().collect();
    present.sort_unstable();
    present.dedup();
    let dependent = present.iter().position(|part| {
        let is_own = |index: usize| owners[index] == Some(*part);
        let alone = std::array::from_fn(|index| {
            square.cells[index].filter(|_| is_own(index)).map_or(0, |cell| states[cell])
        });
        rule.next_state(alone, square.generation) != if is_own(MIDDLE) { square.next_state } else { 0 }
    })?;
    Some((present.remove(dependent), present))
}
