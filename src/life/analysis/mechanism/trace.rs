//! Follows some cells through one period while moving along with them, to tell a mechanism from its output and from its
//! neighbours.
//!
//! An *envelope* has every cell that was alive in that time. Things whose envelopes lie apart do not act on each other.
//! A group is *passing* if it is a finished object that does not move along, such as a gun's glider or a puffer's block.

use super::frame::Frame;
use super::pace::Pace;
use crate::life::analysis::recognizer::Recognizer;
use crate::life::analysis::scratch_run::{ScratchRun, empty_plane};
use crate::life::world::{CellPos, Cells, Rect};

/// The cells of a possible mechanism.
pub struct Proposal {
    pub cells: Cells,
    /// The rectangle around all its phases, where it was in generation 0.
    pub rect: Rect,
}

/// Returns the cells of `frame` that are not passing, from the groups that reach into `area`.
pub fn working_cells(frame: &Frame, area: Rect, pace: Pace, recognizer: &mut Recognizer) -> Cells {
    let is_working = |group: &usize| {
        frame.rect(*group).intersection(area).is_some()
            && frame.finished_objects(*group, recognizer).is_none_or(|parts| !pace.matches_none_of(&parts))
    };
    frame.cells_of(frame.all().filter(is_working))
}

/// Proposes the mechanisms that had a cell at `spot` in generation 0, among the cells of `run`, which are in
/// `generation`. The first is only what is in touch with that cell. A second, if it differs, includes whatever is
/// linked to it by passing objects, such as another gun that it fires at.
pub fn propose(
    mut run: ScratchRun,
    generation: u32,
    spot: CellPos,
    pace: Pace,
    recognizer: &mut Recognizer,
) -> Option<Vec<Proposal>> {
    let start = Frame::of(&run.cells()?)?;
    let mut envelope = empty_plane();
    let mut working_envelope = empty_plane();
    for generation in generation..=generation + pace.period {
        let cells = run.cells()?;
        let working = working_cells(&Frame::of(&cells)?, cells.rect(), pace, recognizer);
        let [cols, rows] = pace.distance(generation);
        envelope.overlay(&cells, -cols, -rows);
        working_envelope.overlay(&working, -cols, -rows);
        run.advance(1)?;
    }
    // The further planes of an envelope mean nothing.
    let envelope = Frame::of(&envelope.into_planes().next()?)?;
    let working_envelope = Frame::of(&working_envelope.into_planes().next()?)?;
    let own = working_envelope.group_at(spot)?;
    let linked = envelope.group_at(spot)?;

    let [cols, rows] = pace.distance(generation);
    let proposal = |envelope: &Frame, part: usize, rect: Rect| {
        let belongs = |group: &usize| {
            envelope.group_at(start.groups.first(*group).moved(-cols, -rows)) == Some(part)
                && start.rect(*group).intersection(rect.moved(cols, rows)).is_some()
        };
        Proposal { cells: start.cells_of(start.all().filter(belongs)), rect }
    };
    let is_linked = |part: &usize| envelope.group_at(working_envelope.groups.first(*part)) == Some(linked);
    let linked_parts = working_envelope.all().filter(is_linked);
    let linked_rect = linked_parts.map(|part| working_envelope.rect(part)).reduce(Rect::union)?;
    let mut proposals = vec![
        proposal(&working_envelope, own, working_envelope.rect(own)),
        proposal(&envelope, linked, linked_rect),
    ];
    proposals.dedup_by(|second, first| second.cells == first.cells);
    Some(proposals)
}
