//! Runs a proposed mechanism alone, and accepts it only if it repeats.
//!
//! The run goes on until the first output is far away. One period later every group must be there again, moved by the
//! shift. Whatever is there besides is the oldest output, and must consist of finished objects.

use std::sync::Arc;

use super::frame::Frame;
use super::pace::Pace;
use super::trace::{Proposal, working_cells};
use crate::life::analysis::object::Object;
use crate::life::analysis::recognizer::Recognizer;
use crate::life::analysis::scratch_run::{ScratchRun, empty_plane, includes};
use crate::life::analysis::snapshot_cells::SnapshotCells;
use crate::life::world::{Cells, Rect, Rule};

/// The run takes this many generations for each cell of the mechanism's longer side. A glider then flies three times
/// that far, which is past where two streams could cross.
const GENERATIONS_PER_CELL: i64 = 12;
/// The longest side of a mechanism, in cells.
const LONGEST_SIDE: i64 = 2048;

/// A mechanism that repeats. Its cells are where they would be if it had been repeating since generation 0.
pub struct Verified {
    pub pace: Pace,
    pub rect: Rect,
    pub output: Vec<(Arc<Object>, u64)>,
    /// All its cells in generation 0, including those of any output that is still in `rect`.
    pub cells: Cells,
    /// The cells without the output, in each generation of the first period.
    pub phases: Vec<Cells>,
}

impl Verified {
    /// Whether the mechanism is among `cells`, which are in `generation`.
    pub fn is_among(&self, cells: &Cells, generation: u32) -> bool {
        let phase = generation % self.pace.period;
        includes(cells, &self.phases[phase as usize], self.pace.distance(generation - phase))
    }
}

/// The cells of `proposal` are in `generation`. Returns `None` also if they have a shorter period than `pace` says.
pub fn verify(
    Proposal { cells, rect }: &Proposal,
    generation: u32,
    pace: Pace,
    rule: &Rule,
    recognizer: &mut Recognizer,
    should_continue: &(dyn Fn() -> bool + Sync),
) -> Option<Verified> {
    let side = rect.size.width.max(rect.size.height);
    if side > LONGEST_SIDE {
        return None;
    }
    let start =
        (generation + (GENERATIONS_PER_CELL * side) as u32).next_multiple_of(pace.period) + pace.period;
    let mut run = ScratchRun::new(rule, cells, should_continue)?;
    run.advance(start - generation)?;
    // From here on the cells are moved back by the distance that the mechanism has come.
    let [cols, rows] = pace.distance(start);
    let mut first = empty_plane();
    first.overlay(&run.cells()?, -cols, -rows);
    let mut run = ScratchRun::new(rule, &first, should_continue)?;
    let mut elapsed = 0;
    for divisor in (1..pace.period).filter(|divisor| pace.period.is_multiple_of(*divisor)) {
        run.advance(divisor - elapsed)?;
        elapsed = divisor;
        if includes(&run.cells()?, &first, pace.distance(divisor)) {
            return None;
        }
    }
    run.advance(pace.period - elapsed)?;

    let earlier = Frame::of(&first)?;
    let later = Frame::of(&run.cells()?)?;
    let mut is_new = vec![true; later.all().len()];
    for group in earlier.all() {
        is_new[earlier.twin(group, &later, pace.shift)?] = false;
    }
    let new_groups: Vec<usize> = later.all().filter(|group| is_new[*group]).collect();
    let [cols, rows] = pace.shift;
    if new_groups.iter().any(|group| later.rect(*group).intersection(rect.moved(cols, rows)).is_some()) {
        return None;
    }
    let output = objects_of(later.cells_of(new_groups), rule, should_continue)?;

    let mut run = ScratchRun::new(rule, &first, should_continue)?;
    let mut phases = Vec::new();
    for phase in 0..pace.period {
        let [cols, rows] = pace.distance(phase);
        phases.push(working_cells(&Frame::of(&run.cells()?)?, rect.moved(cols, rows), pace, recognizer));
        run.advance(1)?;
    }
    let is_own = |group: &usize| output.is_empty() || earlier.rect(*group).intersection(*rect).is_some();
    let cells = earlier.cells_of(earlier.all().filter(is_own));
    Some(Verified { pace, rect: *rect, output, cells, phases })
}

/// Returns the objects that `cells` consist of, or `None` if any cell belongs to none.
fn objects_of(
    cells: Cells,
    rule: &Rule,
    should_continue: &(dyn Fn() -> bool + Sync),
) -> Option<Vec<(Arc<Object>, u64)>> {
    let census = SnapshotCells::on_plane(rule, cells).census(&|_| should_continue()).ok()??;
    let is_finished = census.active.cells + census.unidentified.cells == 0;
    is_finished.then(|| census.entries.into_iter().map(|entry| (entry.object, entry.count)).collect())
}
