//! Test support: random Larger than Life rules, and a reference that steps them one cell and one neighbour at a time.

use std::sync::Arc;

use proptest::prelude::*;

use super::rule::range::Mask;
use super::{CellPos, Cells, CountSet, Grid, RangeRule, Rect, Rule, Shape, World, planes_of};
use crate::shared::random::Random;

/// Returns a rule whose counts lie around those of a soup, so that such a soup keeps changing. Some of these have B0.
pub fn random_range_rule(shape: Shape, range: u32, states: u16, seed: u64) -> Rule {
    let mut random = Random::new(seed);
    let places = (2 * range as usize + 1).pow(2);
    let grid = random.pick(&[Grid::Squares, Grid::Squares, Grid::Hexagons, Grid::Triangles]);
    let mask = match shape {
        Shape::Custom => {
            let weights =
                (0..places).map(|place| i8::from(random.chance(60) && place != places / 2)).collect();
            Mask::spelled_out(shape, range, grid, weights, Vec::new())
        }
        Shape::Weighted => {
            let weights = (0..places).map(|_| random.pick(&[0, 1, 1, 1, 2, 5, -1, -3, 100])).collect();
            let weighted_states = if random.chance(50) { states } else { 0 };
            let state_weights = (0..weighted_states).map(|_| random.pick(&[0, 0, 1, 2, 15])).collect();
            Mask::spelled_out(shape, range, grid, weights, state_weights)
        }
        _ => Mask::named(shape, range),
    };
    let mask = Arc::new(mask.unwrap());
    let greatest = *mask.possible_counts().end();
    let spread = 2 * greatest.isqrt() + 2;
    let mut counts = || {
        let interval = |_| {
            let first = (greatest * 2 / 5 - spread + i64::from(random.below(2 * spread as u32))).max(1);
            first..=first + i64::from(random.below(spread as u32 / 2))
        };
        let mut intervals: Vec<_> = (0..3).map(interval).collect();
        intervals.extend(random.chance(20).then_some(0..=greatest / 8));
        intervals.extend(random.chance(40).then_some(greatest * 7 / 8..=greatest));
        CountSet::new(intervals)
    };
    Rule::Range(Arc::new(RangeRule::new(Arc::clone(&mask), states, &counts(), &counts()).unwrap()))
}

pub fn all_shapes() -> Vec<Shape> {
    [&Shape::NAMED[..], &[Shape::Custom, Shape::Weighted]].concat()
}

pub fn any_range_rule(ranges: impl Strategy<Value = u32>) -> impl Strategy<Value = Rule> {
    let states = prop_oneof![4 => Just(2), 2 => 3u16..7, 1 => 7u16..=256];
    (prop::sample::select(all_shapes()), ranges, states, any::<u64>())
        .prop_map(|(shape, range, states, seed)| random_range_rule(shape, range, states, seed))
}

/// See [`super::reference::advance_from`]. Under B0 it steps the real cells, with their living background.
pub fn advance_from(first: u64, cells: &Cells, world: &World, generations: u64) -> (Cells, u64) {
    let rule = world.rule.range_rule().unwrap();
    let mask = rule.mask();
    let weights = mask.places().map(|[col, row]| (col, row, i64::from(mask.weight(col, row))));
    let weights: Vec<_> = weights.filter(|(.., weight)| *weight != 0).collect();
    let is_emulated = rule.has_b0() && !rule.fills_empty_space();
    let background_in =
        |generation: u64| u8::from(is_emulated && (!rule.alternates() || generation % 2 == 1));
    let extent = world.topology.extent();
    let mut cells = cells.clone();
    let mut passed = 0;
    while passed < generations && (rule.fills_empty_space() || !cells.is_empty()) {
        let reach = i64::from(mask.reach());
        let area = area_to_step(&cells, world, reach);
        let around = area.grown(reach);
        let background = background_in(first + passed);
        let state_at = |pos| world.topology.fold(pos).map_or(0, |inside| cells.state(inside)) ^ background;
        let states: Vec<_> = positions_in(around).map(state_at).collect();
        let state_weights: Vec<_> = states.iter().map(|state| i64::from(mask.state_weight(*state))).collect();
        let mut next = Cells::over(extent);
        for pos in positions_in(area) {
            let at = (pos.row - around.row) * around.size.width + pos.col - around.col;
            let is_upside_down = mask.grid() == Grid::Triangles && (pos.col + pos.row) % 2 != 0;
            let pitch = if is_upside_down { -around.size.width } else { around.size.width };
            let mut count = 0;
            for (col, row, weight) in &weights {
                count += weight * state_weights[(at + i64::from(*row) * pitch + i64::from(*col)) as usize];
            }
            let state = rule.next_state(states[at as usize], count) ^ background_in(first + passed + 1);
            planes_of(state).for_each(|plane| next.plane_mut(plane).add_run(pos, 1));
        }
        cells = next;
        passed += 1;
    }
    (cells, passed)
}

/// Along an endless side, the area covers only as much as the cells can reach.
fn area_to_step(cells: &Cells, world: &World, reach: i64) -> Rect {
    let reached = cells.bounds().unwrap_or(CellPos::ORIGIN.rect()).grown(reach);
    let mut area = world.topology.extent();
    if world.topology.width().is_none() {
        area.col = reached.col;
        area.size.width = reached.size.width;
    }
    if world.topology.height().is_none() {
        area.row = reached.row;
        area.size.height = reached.size.height;
    }
    area
}

fn positions_in(area: Rect) -> impl Iterator<Item = CellPos> {
    (area.row..area.bottom())
        .flat_map(move |row| (area.col..area.right()).map(move |col| CellPos { col, row }))
}
