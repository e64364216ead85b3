//! Finds when and where an object of a soup's ash came to be, so that the window can play the soup up to there.

use super::arena::Arena;
use super::judge::{Judge, Verdict};
use super::moving_ash;
use super::replay::Replay;
use super::rule::SearchRule;
use super::soup::SearchSoup;
use crate::life::analysis::Finding;
use crate::life::engine::{Simd, SmallTileStepper};
use crate::life::world::{CellPos, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Birth {
    /// The first generation from which the object is there for good. For a code that is no object's, it is about when
    /// the soup settled, or else when it was decided.
    pub generation: u32,
    /// Where the object then is, when the soup is placed as [`SearchSoup::pattern`] says.
    pub rect: Option<Rect>,
    /// The columns and rows that the object moves in a period.
    pub shift: [i64; 2],
}

/// This runs the soup twice, which takes milliseconds for most and about a second for the worst.
pub fn birth_of(rule: SearchRule, soup: &SearchSoup, code: &str) -> Birth {
    let cells = soup.cells(&rule.table().into());
    let object_rule = rule.for_objects();
    let mut judge = Judge::new(rule, &object_rule);
    // The object may be a glider.
    judge.removes_gliders = false;
    let mut arena = Arena::new(SmallTileStepper::new(rule.table(), Simd::best()));
    let (case, verdict) = judge.run_alone(&mut arena, &cells);
    let end = case.populations.generation();
    let finder = &mut judge.catalogue.finder;
    let findings = match verdict {
        Verdict::Exploded => Vec::new(),
        _ => moving_ash::findings(&arena, case.world, finder).collect(),
    };
    let has_code = |finding: &&Finding| finding.object.as_ref().is_some_and(|object| object.apgcode == code);
    let track = findings.iter().find(has_code).and_then(|finding| {
        Some(Track { phases: finder.phases(finding)?, shift: finding.place.shift, seen_at: end })
    });
    let birth = match (track, verdict) {
        (Some(track), _) => track.birth(Replay::new(&arena, &cells, cells.rect(), 0)),
        (None, Verdict::Settled { lag: Some(lag) }) => {
            Birth { generation: case.populations.last_change(lag), rect: None, shift: [0; 2] }
        }
        (None, _) => {
            let rest = findings.iter().filter(|finding| finding.object.is_none());
            Birth {
                generation: end,
                rect: rest.map(|finding| finding.place.rect).reduce(Rect::union),
                shift: [0; 2],
            }
        }
    };
    let corner = SearchSoup::corner_for(cells.size());
    Birth { rect: birth.rect.map(|rect| rect.moved(corner.col, corner.row)), ..birth }
}

/// Where an object would be in each generation, if it had always been there.
struct Track {
    /// Its cells in each generation of a period, in reading order.
    phases: Vec<Vec<CellPos>>,
    shift: [i64; 2],
    /// The generation of the first phase.
    seen_at: u32,
}

impl Track {
    fn cells_at(&self, generation: u32) -> Vec<CellPos> {
        let since = i64::from(generation) - i64::from(self.seen_at);
        let period = self.phases.len() as i64;
        let [cols, rows] = self.shift.map(|cells| cells * since.div_euclid(period));
        self.phases[since.rem_euclid(period) as usize].iter().map(|cell| cell.moved(cols, rows)).collect()
    }

    fn birth(&self, mut replay: Replay) -> Birth {
        let mut generation = 0;
        while replay.generation < self.seen_at {
            if !has_exactly(&replay, &self.cells_at(replay.generation)) {
                generation = replay.generation + 1;
            }
            replay.step();
        }
        Birth {
            generation,
            rect: self.cells_at(generation).iter().map(|cell| cell.rect()).reduce(Rect::union),
            shift: self.shift,
        }
    }
}

/// Whether the world has these `cells`, and no others next to them.
fn has_exactly(replay: &Replay, cells: &[CellPos]) -> bool {
    let is_own =
        |pos: CellPos| cells.binary_search_by_key(&[pos.row, pos.col], |cell| [cell.row, cell.col]).is_ok();
    let mut starts = cells.iter().flat_map(|cell| [-1, 0, 1].map(|down| cell.moved(-1, down)));
    starts.all(|start| {
        let row = replay.arena.row_from(replay.world, start);
        (0..3).all(|right| (row >> right & 1 == 1) == is_own(start.moved(right, 0)))
    })
}
