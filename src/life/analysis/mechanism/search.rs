//! Looks for the mechanism that a cell belongs to.
//!
//! The cells around it are run, and a few *landmarks* are watched: groups that are no finished objects. When one of them
//! reappears, in place or further along a row, column or diagonal, that gives a period and a shift. The groups that have
//! all done the same are traced and verified. Chaos nearby does not recur, and so drops out.

use std::cmp::Reverse;
use std::sync::Arc;

use super::frame::Frame;
use super::landmarks::Landmarks;
use super::model::Mechanism;
use super::names::name_of;
use super::pace::Pace;
use super::trace::propose;
use super::verify::{Verified, verify};
use crate::life::analysis::bit_grid::BitGrid;
use crate::life::analysis::motion::Motion;
use crate::life::analysis::object::Place;
use crate::life::analysis::obstacles::Obstacles;
use crate::life::analysis::recognizer::{Part, Recognizer};
use crate::life::analysis::scratch_run::{ScratchRun, includes};
use crate::life::analysis::shape::BitShape;
use crate::life::analysis::snapshot_cells::SnapshotCells;
use crate::life::world::{CellPos, Cells, Rect, Topology};

/// The search takes in the cells up to this far from the position.
pub const SEARCH_RADIUS: i64 = 256;
/// A plane with at most this many cells is also searched as a whole.
pub const SMALL_POPULATION: u64 = 100_000;
const LONGEST_PERIOD: u32 = 1024;
/// A pattern that is published without its sparks, or its first output, repeats after this many generations.
const SHORT_START: u32 = 128;
/// The smoke of Gosper's puffer train repeats only after 5,533 generations.
const LONG_START: u32 = 8192;
/// There must be a landmark within this many cells of the position.
const LANDMARK_RADIUS: i64 = 64;
const MOST_LANDMARKS: usize = 6;
/// Smaller groups are common sparks, which reappear all over by chance.
const LEAST_LANDMARK_CELLS: usize = 6;
/// The most periods and shifts that are traced for one start.
const MOST_TRACES: usize = 40;
/// A mechanism may be part of a larger one with a longer period. So the search goes on to this multiple of its period.
const LARGEST_MULTIPLE: u32 = 4;
/// After an oscillator has been found it goes on at least to this period, since a slow gun may have quick sparkers.
const PERIOD_BEYOND_OSCILLATOR: u32 = 256;

pub struct FoundMechanism {
    pub mechanism: Arc<Mechanism>,
    pub place: Place,
    /// Its cells in the current phase, with their corner at (0, 0).
    pub cells: Cells,
}

/// Returns the mechanism that the live cell `spot` belongs to. The snapshot has the cells within [`SEARCH_RADIUS`] of it.
/// Positions are in the unfolded world.
pub fn mechanism_at(
    snapshot: &SnapshotCells,
    spot: CellPos,
    should_continue: &(dyn Fn() -> bool + Sync),
) -> Option<FoundMechanism> {
    let rule = snapshot.rule();
    let topology = snapshot.world.topology;
    let around =
        Frame::of_grid(BitGrid::of(&snapshot.cells, topology, spot.rect().grown(SEARCH_RADIUS), false));
    let pointed_group = around.group_at(spot)?;
    let mut recognizer = Recognizer::new(&rule);
    let mut search = Search {
        snapshot,
        spot,
        pointed: around.cells_of([pointed_group]),
        pointed_objects: around.finished_objects(pointed_group, &mut recognizer),
        is_all_in_place: false,
        recognizer,
        should_continue,
    };
    let nearest_landmark = search.landmarks(&around, 0).into_iter().next()?;
    if !nearest_landmark.rect().grown(LANDMARK_RADIUS).contains(spot) {
        return None;
    }

    // What lies beyond the cells around could change a long run, so only a whole world gets one.
    let nearby = around.cells_of(around.all());
    let is_whole = topology == Topology::PLANE
        && snapshot.fixed.is_empty()
        && snapshot.population <= SMALL_POPULATION
        && snapshot.areas.iter().any(|area| area.holds(topology.extent()));
    let mut starts = vec![(&nearby, 0), (&nearby, SHORT_START)];
    if is_whole && snapshot.cells.population() > nearby.population() {
        starts.push((&snapshot.cells, 0));
    }
    starts.extend(is_whole.then_some((&snapshot.cells, LONG_START)));
    let (found, cells, start) = starts
        .into_iter()
        .find_map(|(cells, start)| Some((search.starting_at(cells, start)?, cells, start)))?;

    let area = found.rect.grown(2);
    let fixed = BitGrid::of(&snapshot.fixed, topology, area, false);
    if Obstacles::new(topology, &rule, Some(&fixed)).affect(found.rect.grown(1)) {
        return None;
    }
    let settles_within = if found.is_among(cells, 0) { 0 } else { start };
    let Verified { pace, rect, .. } = found;
    let relative = |cells: &Cells| {
        let bounds = cells.bounds().unwrap_or(rect);
        (bounds.moved(-rect.col, -rect.row), cells.cropped(bounds))
    };
    let mechanism = Mechanism {
        motion: Motion::new(pace.period, pace.shift, &rule.symmetries()),
        name: name_of(&found, &snapshot.world.rule, &mut search.recognizer),
        settles_within,
        phases: found.phases.iter().map(relative).collect(),
        output: found.output,
    };
    let place = Place { rect, cell: spot, shift: pace.shift };
    Some(FoundMechanism { mechanism: Arc::new(mechanism), place, cells: relative(&found.cells).1 })
}

struct Search<'a> {
    snapshot: &'a SnapshotCells,
    spot: CellPos,
    /// The group of the cell at `spot`, in generation 0.
    pointed: Cells,
    /// What that group consists of, if it is finished.
    pointed_objects: Option<Arc<[Part]>>,
    /// Whether every landmark of the last start has reappeared in its own place. No puffer is starting up then.
    is_all_in_place: bool,
    recognizer: Recognizer<'a>,
    should_continue: &'a (dyn Fn() -> bool + Sync),
}

impl Search<'_> {
    /// Returns the landmarks of `frame`, which is in `generation`: the nearest ones, or the furthest if a puffer may be
    /// far away by then.
    fn landmarks(&mut self, frame: &Frame, generation: u32) -> Vec<BitShape> {
        let is_large = |group: &usize| frame.positions(*group).count() >= LEAST_LANDMARK_CELLS;
        let mut groups: Vec<_> = frame.all().filter(is_large).collect();
        if generation > SHORT_START {
            groups.sort_by_cached_key(|group| Reverse(distance(frame.rect(*group), self.spot)));
        } else {
            groups.sort_by_cached_key(|group| distance(frame.rect(*group), self.spot));
        }
        let unfinished =
            groups.into_iter().filter(|group| frame.finished_objects(*group, &mut self.recognizer).is_none());
        unfinished.filter_map(|group| frame.shape(group)).take(MOST_LANDMARKS).collect()
    }

    /// Runs `cells` up to the generation `start`, and looks for a mechanism that repeats from there on.
    fn starting_at(&mut self, cells: &Cells, start: u32) -> Option<Verified> {
        if start == LONG_START && self.is_all_in_place {
            return None;
        }
        let mut run = ScratchRun::new(&self.snapshot.world.rule, cells, self.should_continue)?;
        run.advance(start)?;
        let start_cells = run.cells()?;
        let frame = Frame::of(&start_cells)?;
        let mut landmarks = Landmarks::new(self.landmarks(&frame, start))?;
        let mut best: Option<Verified> = None;
        let mut traced: Vec<(Pace, Cells)> = Vec::new();
        for period in 1..=LONGEST_PERIOD {
            let last_period = match (&best, landmarks.period_in_place()) {
                // After a long start the pattern is large, and looking further would take too long.
                (Some(_), _) if start == LONG_START => break,
                (Some(best), _) if !best.output.is_empty() => LARGEST_MULTIPLE * best.pace.period,
                (Some(best), _) => PERIOD_BEYOND_OSCILLATOR.max(LARGEST_MULTIPLE * best.pace.period),
                (None, Some(period)) => PERIOD_BEYOND_OSCILLATOR.max(LARGEST_MULTIPLE * period),
                (None, None) => LONGEST_PERIOD,
            };
            if period > last_period || traced.len() >= MOST_TRACES {
                break;
            }
            let Some(now) = run.advance(1).and_then(|()| run.cells()) else { break };
            let mut paces = landmarks.paces(&now, period);
            paces.retain(|pace| {
                self.pointed_objects.as_ref().is_none_or(|parts| !pace.matches_none_of(parts))
            });
            let Some(later) = (!paces.is_empty()).then(|| Frame::of(&now)).flatten() else { continue };
            for pace in paces {
                let Some(recurring) = self.recurring(&frame, &later, start, pace) else { continue };
                if traced.iter().any(|(earlier, cells)| pace.is_multiple_of(*earlier) && *cells == recurring)
                {
                    continue;
                }
                for found in self.mechanisms_in(&recurring, start, pace).unwrap_or_default() {
                    let is_real = found.is_among(&start_cells, start)
                        && includes(&found.phases[0], &self.pointed, [0, 0]);
                    if is_real && best.as_ref().is_none_or(|best| tells_more(&found, best)) {
                        best = Some(found);
                    }
                }
                traced.push((pace, recurring));
            }
        }
        self.is_all_in_place = landmarks.period_in_place().is_some();
        best.filter(|_| (self.should_continue)())
    }

    /// Returns the groups of `frame` that are in `later` too, if the pointed cell may belong with them.
    fn recurring(&self, frame: &Frame, later: &Frame, start: u32, pace: Pace) -> Option<Cells> {
        let recurs = |group: &usize| frame.twin(*group, later, pace.shift).is_some();
        let [cols, rows] = pace.distance(start);
        let slack = if start == 0 { 0 } else { LANDMARK_RADIUS / 2 };
        let is_near = |group: &usize| distance(frame.rect(*group), self.spot.moved(cols, rows)) <= slack;
        frame.all().filter(is_near).find(recurs)?;
        Some(frame.cells_of(frame.all().filter(recurs)))
    }

    fn mechanisms_in(&mut self, cells: &Cells, start: u32, pace: Pace) -> Option<Vec<Verified>> {
        let rule = &self.snapshot.world.rule;
        let run = ScratchRun::new(rule, cells, self.should_continue)?;
        let proposals = propose(run, start, self.spot, pace, &mut self.recognizer)?;
        let verified =
            |proposal| verify(proposal, start, pace, rule, &mut self.recognizer, self.should_continue);
        Some(proposals.iter().filter_map(verified).collect())
    }
}

/// Returns how many cells `pos` lies outside `rect`, along the axis on which that is most.
fn distance(rect: Rect, pos: CellPos) -> i64 {
    let last = rect.bottom_right();
    [rect.col - pos.col, pos.col - last.col, rect.row - pos.row, pos.row - last.row]
        .into_iter()
        .fold(0, i64::max)
}

/// Whether `found` is the better answer than the `earlier` one. A gun is better than the oscillator that it forms with an
/// eater. Otherwise the larger one is better, unless it has the same period and output, as a gun has with a reflector.
fn tells_more(found: &Verified, earlier: &Verified) -> bool {
    match [found, earlier].map(|mechanism| mechanism.output.is_empty()) {
        [true, false] => false,
        [false, true] => true,
        _ => found.rect.holds(earlier.rect) && (found.pace != earlier.pace || found.output != earlier.output),
    }
}
