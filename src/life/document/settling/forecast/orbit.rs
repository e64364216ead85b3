//! Runs a shape alone to see whether it is an object: something that returns to its starting form, perhaps in
//! another place.
//!
//! The census asks the same in `analysis::shape_cycle`, but only of small shapes on the
//! plane. Here an engine does the stepping, so any size, any rule and the world's edges are allowed for.
//!
//! A *ring* is an axis that wraps, because the world's edges on it are joined. A *wall* is a dead edge.

use super::axis::{Axis, Span, rect_of, spans_of};
use super::scratch::{Interruption, ScratchWorld};
use super::sparse_shape::PlacedShape;
use crate::life::analysis::Outline;
use crate::life::world::{CycleFinder, Rect};

/// A shape that grows to more than twice its side plus this many cells is assumed to be flying apart.
const ROOM_TO_GROW: i64 = 256;
/// The room is also at least this many times the reach of the rule.
const REACHES_TO_GROW: i64 = 8;

/// One period of an object.
pub struct Orbit {
    /// One phase for each generation of the period.
    pub phases: Vec<Outline>,
    /// Columns and rows moved in a period. Along a ring it is in `0..length`.
    pub shift: [i64; 2],
    /// For a ship that is headed for a dead edge, the generations until it would be beyond it.
    pub reaches_wall_after: Option<u64>,
}

/// What a shape does when it runs alone.
pub enum Behaviour {
    Repeats(Orbit),
    /// It dies, flies apart or turns into something else.
    Changes,
    /// It has not repeated within this many generations.
    Undecided(u64),
}

impl Behaviour {
    /// Runs `start` for up to `generations`. A ship that reaches a dead edge within `loop_time` generations
    /// is followed further, since it may bounce back.
    pub fn of(
        start: &PlacedShape,
        scratch: &mut ScratchWorld,
        generations: u64,
        loop_time: u64,
    ) -> Result<Self, Interruption> {
        let axes = scratch.axes;
        let rule = scratch.rule().clone();
        let needs_even_period = rule.alternates();
        let room_to_grow = ROOM_TO_GROW.max(REACHES_TO_GROW * rule.reach());
        let start_rect = Rect::new(start.corner, start.shape.size());
        scratch.spend(start.shape.cells.len() as u64)?;
        scratch.load(start.shape.cells_at(start.corner, axes), 0)?;

        let mut phases = Vec::new();
        let mut rect = start_rect;
        // This finds a cycle that does not pass through `start`.
        let mut cycle_finder = CycleFinder::<PlacedShape, u64>::starting_at(start.clone());
        for generation in 1..=generations {
            let population = scratch.engine.population().saturating_u64();
            phases.push(Outline { rect: rect.moved(-start.corner.col, -start.corner.row), population });
            scratch.step()?;
            cycle_finder.advance(&1);
            let Some(bounds) = scratch.engine.bounds()? else { return Ok(Self::Changes) };
            rect = bounds;
            let is_too_large = |axis: usize| {
                let side = |rect: Rect| spans_of(rect)[axis].end - spans_of(rect)[axis].start;
                axes[axis] == Axis::Endless && side(rect) > 2 * side(start_rect) + room_to_grow
            };
            if is_too_large(0) || is_too_large(1) {
                return Ok(Self::Changes);
            }

            // Reading the cells costs more than a step, so it is skipped when their number rules out a
            // repeat.
            let has_as_many_cells =
                |earlier: &PlacedShape| earlier.shape.cells.len() as u64 == scratch.cell_count();
            let may_repeat = has_as_many_cells(start)
                || cycle_finder.saved().is_some_and(|(saved, _)| has_as_many_cells(saved));
            if (needs_even_period && generation % 2 == 1) || !(may_repeat || cycle_finder.is_save_due()) {
                continue;
            }
            scratch.spend(scratch.cell_count())?;
            let now = PlacedShape::new(scratch.cells()?, axes);
            let repeat_of = |earlier: &PlacedShape, period: u64| {
                if now.shape != earlier.shape {
                    return None;
                }
                let movement = Movement::between(earlier, &now, period, axes);
                let hits_wall_soon = movement.reaches_wall_after.is_some_and(|after| after <= loop_time);
                let [cols, rows] = movement.shift;
                (!hits_wall_soon && rule.is_unchanged_by_move(cols, rows)).then_some(movement)
            };
            if let Some(Movement { shift, reaches_wall_after }) = repeat_of(start, generation) {
                return Ok(Self::Repeats(Orbit { phases, shift, reaches_wall_after }));
            }
            if cycle_finder.saved().is_some_and(|(saved, period)| repeat_of(saved, *period).is_some()) {
                return Ok(Self::Changes);
            }
            cycle_finder.save_if_due(|| now);
        }
        Ok(Self::Undecided(generations))
    }
}

/// How a shape moves in one period. The fields are those of [`Orbit`].
struct Movement {
    shift: [i64; 2],
    reaches_wall_after: Option<u64>,
}

impl Movement {
    /// Measures the movement of a shape that has reappeared after `period` generations.
    fn between(earlier: &PlacedShape, now: &PlacedShape, period: u64, axes: [Axis; 2]) -> Self {
        let from = spans_of(Rect::new(earlier.corner, now.shape.size()));
        let to = spans_of(Rect::new(now.corner, now.shape.size()));
        let shift = [0, 1].map(|axis| axes[axis].wrap((to[axis].start - from[axis].start).into()) as i64);
        let reaches_wall_after = (0..2).find_map(|axis| {
            let Axis::Walled(length) = axes[axis] else { return None };
            // The cells to travel until the whole shape is beyond the wall that it is heading for.
            let distance = if shift[axis] > 0 { length - from[axis].start } else { from[axis].end };
            (shift[axis] != 0).then(|| distance.unsigned_abs().div_ceil(shift[axis].unsigned_abs()) * period)
        });
        Self { shift, reaches_wall_after }
    }
}

impl Orbit {
    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    /// Returns a rectangle that contains every phase if it moves at the object's average velocity. It is
    /// relative to the corner of phase 0. If the object travels around a ring, the rectangle spans the whole
    /// ring.
    pub fn envelope(&self, axes: [Axis; 2]) -> Rect {
        let period = self.period() as i64;
        rect_of([0, 1].map(|axis| {
            let shift = self.shift[axis];
            if let Axis::Ring(length) = axes[axis]
                && shift != 0
            {
                return Span { start: 0, end: length };
            }
            let mut whole = Span { start: i64::MAX, end: i64::MIN };
            for (generation, phase) in (0..).zip(&self.phases) {
                let span = spans_of(phase.rect)[axis];
                // The average movement so far, rounded down and rounded up.
                let moved_at_least = (shift * generation).div_euclid(period);
                let moved_at_most = -(-shift * generation).div_euclid(period);
                whole.start = whole.start.min(span.start - moved_at_most);
                whole.end = whole.end.max(span.end - moved_at_least);
            }
            whole
        }))
    }
}
