//! Choosing how the GPU finds outcomes. Work is estimated in instructions of one thread, which has a word of 32 cells.

use std::sync::Arc;

use crate::life::engine::tiled::gpu::layout::TILING;
use crate::life::engine::tiled::logic::{RangeLogic, Run};
use crate::life::world::{CountSet, RangeRule, Rule};

/// More terms would take a driver too long to compile.
const MOST_TERMS: usize = 256;
const WORK_FOR_A_TERM: u64 = 3;
const WORK_FOR_A_RUN: u64 = 110;
const WORK_FOR_AN_INTERVAL: u64 = 100;
/// The work of a thread is limited, so that no dispatch can run for long. That also keeps it within the 65,535 turns
/// of loops after which lavapipe ends a thread.
const MOST_WORK_FOR_A_STRIP: u64 = 2_000_000;
/// About this many threads keep a large card busy, and a software adapter.
const THREADS_OF_A_CARD: u64 = 1 << 15;
const THREADS_OF_SOFTWARE: u64 = 1 << 7;
pub const TILE_WORDS: u32 = TILING.width as u32 / 32;

/// Rules with equal methods share their compiled shaders, so that changing the counts of a rule compiles nothing.
#[derive(PartialEq)]
pub enum Method {
    /// A shader that is generated for the change of the rule's sum.
    BitSliced { change: Vec<Run>, layer_count: usize, digits: usize },
    /// The one shader that reads the runs of any rule from a buffer.
    Runs,
}

/// How the rows of a tile are divided among threads.
#[derive(Clone, Copy)]
pub struct Strips {
    pub rows: u32,
    /// The estimated work for one strip.
    pub work: u64,
}

impl Strips {
    pub fn per_tile(self) -> usize {
        (TILE_WORDS * TILING.height as u32 / self.rows) as usize
    }
}

impl Method {
    pub fn of(logic: &RangeLogic) -> Self {
        let [sum] = &logic.sums[..] else { return Self::Runs };
        let is_faster =
            |terms: usize| terms as u64 * WORK_FOR_A_TERM <= sum.change.len() as u64 * WORK_FOR_A_RUN;
        if !logic.term_count().is_some_and(|terms| (1..=MOST_TERMS).contains(&terms) && is_faster(terms)) {
            return Self::Runs;
        }
        Self::BitSliced {
            change: sum.change.clone(),
            layer_count: logic.layers.len(),
            digits: logic.digits(),
        }
    }

    /// Returns the strips with which a batch of so many `tiles` is done soonest. Each strip costs work to start, but short
    /// ones keep more threads busy.
    pub fn strips(&self, logic: &RangeLogic, tiles: usize, is_hardware: bool) -> Strips {
        let sum = &logic.sums[0];
        let intervals = logic.conditions(false).iter().map(Vec::len).sum::<usize>() as u64;
        let (to_start, for_row) = match self {
            Self::BitSliced { .. } => {
                let for_terms = logic.term_count().unwrap_or(0) as u64 * WORK_FOR_A_TERM;
                (2 * logic.reach_down as u64 * for_terms, for_terms)
            }
            Self::Runs => {
                let runs = [sum.whole.len(), sum.change.len().min(sum.whole.len())];
                runs.map(|runs| runs as u64 * WORK_FOR_A_RUN).into()
            }
        };
        let for_row = for_row + intervals * WORK_FOR_AN_INTERVAL;
        let with_rows = |rows: u32| Strips {
            rows,
            work: (to_start + u64::from(rows) * for_row) * logic.sums.len() as u64,
        };
        let busy_threads = if is_hardware { THREADS_OF_A_CARD } else { THREADS_OF_SOFTWARE };
        let time = |strips: &Strips| strips.work * busy_threads.max((tiles * strips.per_tile()) as u64);
        let heights =
            (1..=TILING.height as u32).rev().filter(|rows| (TILING.height as u32).is_multiple_of(*rows));
        let allowed = heights.map(with_rows).filter(|strips| strips.work <= MOST_WORK_FOR_A_STRIP);
        allowed.min_by_key(time).unwrap_or(with_rows(1))
    }
}

/// Returns a rule with the same [`Method`] as `rule`, under which any wrong count or age soon shows in the cells.
pub fn rule_for_proof(rule: &RangeRule, logic: &RangeLogic) -> Rule {
    // This mask has weights of both signs for its places, weights for three states, and cells that are upside down.
    const FOR_RUNS: &str = "R2,C3,S,B,NW0120031193101A02111000121,051L";
    let for_runs: Rule = FOR_RUNS.parse().expect("the rule of the proof is valid");
    let rule = if Method::of(logic) == Method::Runs { for_runs.range_rule().unwrap_or(rule) } else { rule };
    let greatest = *rule.mask().possible_counts().end();
    let every_other =
        |first: i64| CountSet::new((first..=greatest).step_by(2).take(200).map(|count| count..=count));
    // A soup of the proof has about a third of its cells alive.
    let first = (greatest / 3 - 200).max(1);
    let states = rule.mask().weighted_states().unwrap_or(3) as u16;
    let proof = RangeRule::new(Arc::clone(rule.mask()), states, &every_other(first), &every_other(first + 1));
    Rule::Range(Arc::new(proof.expect("the rule of the proof is within the limits")))
}
