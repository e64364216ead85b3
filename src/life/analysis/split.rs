//! Splits a pseudo-object, such as two blocks side by side, into the objects that run the same separately.
//!
//! Cells are joined into *parts* with a union-find, in two steps: first each cell with the cells that it came
//! from, then each part with any neighbour that it needs. The parts that remain are the objects.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::shape::BitShape;
use super::shape_cycle::ShapeCycle;
use super::step::{ObjectRule, square_around};
use super::union_find::UnionFind;
use crate::life::world::{CENTRE, CellPos, RuleTable};

/// For each cell of a 3 x 3 square in reading order, its number if it is alive. The middle one also has its number if
/// it is dying, because it then prevents a birth.
type NumberedSquare = [Option<usize>; 9];
const MIDDLE: usize = 4;

/// Returns the objects in the first phase of `cycle`.
pub fn split(cycle: &ShapeCycle, rule: ObjectRule) -> Vec<BitShape> {
    // Every cell of every phase gets a number.
    let mut numbers = 0..;
    let phases: Vec<FxHashMap<CellPos, usize>> =
        cycle.phases.iter().map(|phase| phase.positions().zip(&mut numbers).collect()).collect();
    let is_dying: Vec<bool> =
        cycle.phases.iter().flat_map(|phase| phase.positions().map(|pos| phase.state(pos) > 1)).collect();
    let mut parts = UnionFind::default();
    parts.grow(numbers.start);

    // Join each cell with the cells that it came from, which gives parts that are connected in space and
    // time. The neighbourhoods whose centre is not alive in the next generation are kept for the second step.
    let mut dead = Vec::new();
    // This mask has a bit for each cell that the rule counts, with the top left cell in bit 8 (0o400).
    let counted = rule.at(0).neighbourhood().cells() | CENTRE;
    for (generation, cells) in phases.iter().enumerate() {
        let is_last = generation + 1 == phases.len();
        let (next, [cols, rows]) =
            if is_last { (&phases[0], cycle.shift) } else { (&phases[generation + 1], [0; 2]) };
        let affected: FxHashSet<CellPos> = cells.keys().flat_map(|pos| square_around(*pos)).collect();
        for pos in affected {
            let positions = square_around(pos);
            let neighbourhood: NumberedSquare = std::array::from_fn(|index| {
                let is_counted = (counted << index) & 0o400 != 0;
                let cell = cells.get(&positions[index]).copied();
                cell.filter(|cell| is_counted && (index == MIDDLE || !is_dying[*cell]))
            });
            match next.get(&pos.moved(-cols, -rows)) {
                Some(child) if !is_dying[*child] => {
                    for parent in neighbourhood.iter().flatten() {
                        parts.join(*parent, *child);
                    }
                }
                dying_child => {
                    if let Some((child, parent)) = dying_child.zip(neighbourhood[MIDDLE]) {
                        parts.join(parent, *child);
                    }
                    dead.push((rule.at(generation as u32), neighbourhood));
                }
            }
        }
    }

    // A part that would cause an extra live cell if it were alone depends on a neighbour that suppresses that
    // cell, so the two are joined. The parts with the fewest neighbours to choose from go first.
    dead.sort_unstable_by_key(|(_, neighbourhood)| *neighbourhood);
    loop {
        dead.retain(|(_, neighbourhood)| parts_in(neighbourhood, &mut parts).len() > 1);
        let needs = dead
            .iter()
            .filter_map(|(rule, neighbourhood)| dependent_part(rule, neighbourhood, &is_dying, &mut parts));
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

/// Returns the parts that have a cell in the neighbourhood, without duplicates.
fn parts_in(neighbourhood: &NumberedSquare, parts: &mut UnionFind) -> Vec<usize> {
    let mut found: Vec<_> = neighbourhood.iter().flatten().map(|cell| parts.root(*cell)).collect();
    found.sort_unstable();
    found.dedup();
    found
}

/// Returns a part that alone would make the centre cell alive, and the other parts in the neighbourhood.
fn dependent_part(
    rule: &RuleTable,
    neighbourhood: &NumberedSquare,
    is_dying: &[bool],
    parts: &mut UnionFind,
) -> Option<(usize, Vec<usize>)> {
    let mut present = parts_in(neighbourhood, parts);
    let owners = neighbourhood.map(|cell| cell.map(|cell| parts.root(cell)));
    let has_dying_centre = neighbourhood[MIDDLE].is_some_and(|cell| is_dying[cell]);
    let dependent = present.iter().position(|part| {
        let cells_of_part =
            owners.iter().fold(0, |cells, owner| cells << 1 | u16::from(*owner == Some(*part)));
        rule.next(cells_of_part) && !(has_dying_centre && cells_of_part & CENTRE != 0)
    })?;
    Some((present.remove(dependent), present))
}
