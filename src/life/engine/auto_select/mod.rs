//! Finding out which algorithm is the faster for the pattern as it is now.
//!
//! Nothing predicts that, so it is measured. After each *stint* of the holder, the other algorithm gets a copy
//! and races it for a sixth of that time, taking turns so that the world goes on. If it wins clearly, it gets
//! a fresh copy and the world. Stints double, since HashLife may need long to find what repeats.
//!
//! Both share the budget of memory, and the challenger gets only what the holder leaves.

use std::time::{Duration, Instant};

use super::algorithm::Algorithm;
use super::fault::Fault;
use super::stepper::Aim;
use super::stepper_list::Algorithms;
use crate::life::world::Count;

const FIRST_STINT: Duration = Duration::from_millis(8);
/// Unless the goal is further off than that, or a copy takes too long for it.
const LONGEST_STINT: Duration = Duration::from_secs(20);
/// For a generation to pass in a stint.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
const RACE_SHARE: u32 = 6;
/// A copy may take this share of a stint.
const COPY_SHARE: u32 = 16;
/// In copies that could be made in the time that the holder would need to reach the goal.
const LONG_WAY: f64 = 1000.0;
const COPY_TIME_A_BLOCK: Duration = Duration::from_micros(1);
/// Tiles show their rate at once.
const LONGEST_RACE_OF_TILES: Duration = Duration::from_millis(100);
/// In generations a second, even for one glider.
const FASTEST_TILES: f64 = 1e7;
/// The most generations in a pass of tiles, of which a race may see nothing.
const DEEPEST_PASS: f64 = 32.0;
/// A small pattern that is to go so far starts with HashLife.
const FAR_GOAL: u64 = 4096;
const SMALL_PATTERN_BLOCKS: u64 = 2000;

#[derive(Clone, Copy, Default)]
struct Tally {
    generations: f64,
    time: Duration,
}

impl Tally {
    fn add(&mut self, generations: &Count, time: Duration) {
        (self.generations, self.time) = (self.generations + generations.to_f64(), self.time + time);
    }

    fn rate(self) -> f64 {
        self.generations / self.time.as_secs_f64().max(1e-9)
    }
}

#[derive(Clone, Copy, Default)]
enum Stage {
    /// Nothing has been stepped since the cells were changed.
    #[default]
    Fresh,
    Stint,
    /// The holder waits. After a race that was won, the copy is `for_good`.
    Copying {
        row: i64,
        for_good: bool,
    },
    /// `late` is the challenger's second half, when it has warmed up.
    Race {
        whole: Tally,
        late: Tally,
        holder_time: Duration,
    },
}

pub struct Contest {
    stage: Stage,
    stint: Duration,
    /// The holder's, in this stint.
    tally: Tally,
    /// What a copy of the tiles would have taken at the end of their last stint.
    copy_time: Option<Duration>,
    /// The generations a second that tiles might reach: twice their rate in the race that they last lost, and
    /// twice that for each stint since. Races that they cannot win would cost time, and memory for the copy.
    tiles_ceiling: f64,
}

impl Default for Contest {
    fn default() -> Self {
        Self {
            stage: Stage::Fresh,
            stint: FIRST_STINT,
            tally: Tally::default(),
            copy_time: None,
            tiles_ceiling: FASTEST_TILES,
        }
    }
}

impl Contest {
    /// Starts again, since the cells or the rule are about to change.
    pub fn reset(&mut self, algorithms: &mut Algorithms) {
        if let Stage::Copying { .. } | Stage::Race { .. } = std::mem::take(self).stage {
            algorithms.drop_copy();
        }
    }

    /// A round of the holder, or some work for the contest. Returns the generations that passed in the world.
    pub fn round(&mut self, algorithms: &mut Algorithms, aim: &Aim, time: Duration) -> Result<Count, Fault> {
        let time = time.min(self.stint / 4);
        match self.stage {
            Stage::Fresh => self.begin(algorithms, aim)?,
            Stage::Stint if self.is_stint_over() => self.end_stint(algorithms, aim)?,
            Stage::Copying { row, for_good } => self.copy(algorithms, row, for_good),
            Stage::Race { whole, holder_time, .. } if whole.time <= holder_time => {
                self.race(algorithms, aim, time / 4)
            }
            Stage::Stint | Stage::Race { .. } => {}
        }
        let holder_waits =
            matches!(self.stage, Stage::Race { whole, holder_time, .. } if whole.time <= holder_time);
        if holder_waits || matches!(self.stage, Stage::Copying { .. }) {
            return Ok(Count::ZERO);
        }
        let started = Instant::now();
        let passed = match algorithms.holding_mut().round(aim, time) {
            Err(fault @ Fault::MemoryFull(_)) if !self.make_room(algorithms) => return Err(fault),
            Err(Fault::MemoryFull(_)) => return Ok(Count::ZERO),
            outcome => outcome?,
        };
        self.tally.add(&passed, started.elapsed());
        if let Stage::Race { holder_time, .. } = &mut self.stage {
            *holder_time += started.elapsed();
        }
        Ok(passed)
    }

    /// For a holder that has run out of memory. Returns whether there is a point in trying again.
    fn make_room(&mut self, algorithms: &mut Algorithms) -> bool {
        if let Stage::Race { .. } = self.stage {
            self.give_up(algorithms);
            return true;
        }
        if algorithms.holder == Algorithm::Tiles {
            return false;
        }
        // Tiles need less than a tree does for cells that do not repeat.
        algorithms.hashlife.forget();
        self.next_stint();
        algorithms.hand_over().is_ok()
    }

    fn begin(&mut self, algorithms: &mut Algorithms, aim: &Aim) -> Result<(), Fault> {
        let is_far = aim.is_goal && aim.most >= FAR_GOAL && algorithms.holder == Algorithm::Tiles;
        let leaps = is_far && algorithms.holding_mut().block_count()? <= SMALL_PATTERN_BLOCKS;
        self.stage = if leaps { Stage::Copying { row: i64::MIN, for_good: true } } else { Stage::Stint };
        Ok(())
    }

    /// In the middle of one leap or pass, the holder has no rate to be judged by.
    fn is_stint_over(&self) -> bool {
        self.tally.time >= self.stint && (self.tally.generations > 0.0 || self.tally.time >= LONGEST_WAIT)
    }

    fn end_stint(&mut self, algorithms: &mut Algorithms, aim: &Aim) -> Result<(), Fault> {
        let seconds_to_go = aim.most.to_f64() / self.tally.rate();
        let is_out_of_reach =
            algorithms.holder == Algorithm::HashLife && self.tally.rate() > self.tiles_ceiling;
        self.tiles_ceiling = (self.tiles_ceiling * 2.0).min(FASTEST_TILES);
        let mut copy_time = Duration::ZERO;
        if !is_out_of_reach {
            copy_time = COPY_TIME_A_BLOCK
                * u32::try_from(algorithms.holding_mut().block_count()?).unwrap_or(u32::MAX);
        }
        let may_grow = self.stint < LONGEST_STINT || seconds_to_go > self.stint.as_secs_f64();
        // On a long way to go, a dear copy is cheap already.
        let is_long_way = algorithms.holder == Algorithm::Tiles
            && seconds_to_go.is_finite()
            && seconds_to_go > copy_time.as_secs_f64() * LONG_WAY;
        // The copy of a pattern that grows with the stints, as a gun does, would never come cheap.
        let keeps_growing = algorithms.holder == Algorithm::Tiles
            && self.copy_time.replace(copy_time).is_some_and(|before| copy_time >= before * 3 / 2)
            && copy_time <= self.stint;
        let is_cheap = copy_time * COPY_SHARE <= self.stint;
        let is_worth_a_race = !is_out_of_reach && (is_cheap || is_long_way || keeps_growing);
        if may_grow || self.stint < copy_time * COPY_SHARE {
            self.stint = self.stint.saturating_mul(2);
        }
        if is_worth_a_race {
            self.stint = self.stint.max(copy_time * COPY_SHARE);
        }
        match is_worth_a_race {
            true => self.stage = Stage::Copying { row: i64::MIN, for_good: false },
            false => self.next_stint(),
        }
        Ok(())
    }

    fn next_stint(&mut self) {
        (self.stage, self.tally) = (Stage::Stint, Tally::default());
    }

    /// A challenger that fails in any way has lost, and the world is none the worse.
    fn give_up(&mut self, algorithms: &mut Algorithms) {
        algorithms.drop_copy();
        self.next_stint();
    }

    fn copy(&mut self, algorithms: &mut Algorithms, row: i64, for_good: bool) {
        match algorithms.copy_strip(row) {
            Ok(Some(row)) => self.stage = Stage::Copying { row, for_good },
            Ok(None) if for_good => {
                algorithms.swap();
                self.next_stint();
            }
            Ok(None) => {
                let (whole, late, holder_time) = Default::default();
                self.stage = Stage::Race { whole, late, holder_time };
            }
            Err(_) => self.give_up(algorithms),
        }
    }

    fn race(&mut self, algorithms: &mut Algorithms, aim: &Aim, time: Duration) {
        let Stage::Race { whole, late, .. } = &mut self.stage else { return };
        let (length, margin) = match algorithms.holder {
            Algorithm::Tiles => (self.stint / 2 / RACE_SHARE, 1.2),
            // What HashLife has learnt pays later.
            Algorithm::HashLife => ((self.stint / 4 / RACE_SHARE).min(LONGEST_RACE_OF_TILES), 1.5),
        };
        let ([_, challenger], started) = (algorithms.both(), Instant::now());
        let Some(passed) = challenger.round(aim, time).ok().filter(|_| !challenger.is_extinct()) else {
            return self.give_up(algorithms);
        };
        whole.add(&passed, started.elapsed());
        if whole.time >= length / 2 {
            late.add(&passed, started.elapsed());
        }
        let to_beat = self.tally.rate() * margin;
        let is_far_ahead = whole.generations > to_beat * length.as_secs_f64();
        if is_far_ahead || (whole.time >= length && late.rate() > to_beat) {
            challenger.clear();
            self.tiles_ceiling = FASTEST_TILES;
            self.stage = Stage::Copying { row: i64::MIN, for_good: true };
        } else if whole.time >= length {
            if algorithms.holder == Algorithm::HashLife {
                let best = Tally { generations: late.generations + DEEPEST_PASS, ..*late }.rate();
                self.tiles_ceiling = (2.0 * best).min(FASTEST_TILES);
            }
            self.give_up(algorithms);
        }
    }
}
