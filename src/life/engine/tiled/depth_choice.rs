//! Choosing between a GPU's two kinds of pass, by trying both.
//!
//! Passes of the full depth, 16, step a busy world fastest, and let the periods 2, 4, 8 and 16 sleep. *Paired* passes
//! (see `activity`) have depth 15, and let every period that divides 30 sleep. Changing the depth wakes every tile,
//! so a *trial* of the other kind costs about three passes over the whole world, and has to be rare.
//!
//! The [glossary](super) defines pass, depth and sleep.

/// The first and the longest wait between two trials, as work in passes over the whole world.
const FIRST_WAIT: u64 = 4;
const LONGEST_WAIT: u64 = 256;
/// In the steady state (see `steady`) a trial also leaves the GPU idle for a while, so the wait is this many times
/// as long.
const STEADY_WAIT_FACTOR: u64 = 256;

/// What is known after a round of the chosen kind of pass.
#[derive(Clone, Copy)]
pub struct RoundOutcome {
    /// The passes over single tiles in this round.
    pub work: u64,
    pub changed_tiles: usize,
    pub occupied_tiles: usize,
    /// Whether enough passes have followed the change of depth for tiles to fall asleep.
    pub is_settled: bool,
    pub is_steady: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// The first trial, which has no result of the other kind to compare with.
    FirstTrial,
    Trial,
    Waiting,
}

pub struct DepthChoice {
    is_paired: bool,
    stage: Stage,
    /// The changed tiles at the start of the current trial, or else at the end of the last one.
    changed_tiles: usize,
    /// The passes over single tiles since the last trial.
    work: u64,
    wait: u64,
}

impl Default for DepthChoice {
    fn default() -> Self {
        Self { is_paired: true, stage: Stage::FirstTrial, changed_tiles: 0, work: 0, wait: FIRST_WAIT }
    }
}

impl DepthChoice {
    /// Returns the choice for a fresh soup of this many tiles, in which nothing could sleep yet.
    pub fn for_soup(changed_tiles: usize) -> Self {
        Self { is_paired: false, stage: Stage::Waiting, changed_tiles, work: 0, wait: LONGEST_WAIT / 4 }
    }

    pub fn is_paired(&self) -> bool {
        self.is_paired
    }

    pub fn learn(&mut self, outcome: RoundOutcome) {
        self.work += outcome.work;
        if !outcome.is_settled {
            return;
        }
        match self.stage {
            Stage::FirstTrial => self.end_trial(outcome.changed_tiles, outcome.occupied_tiles),
            Stage::Trial => self.end_trial(outcome.changed_tiles, self.changed_tiles),
            Stage::Waiting if self.is_trial_due(outcome) => {
                self.is_paired = !self.is_paired;
                self.stage = Stage::Trial;
                self.changed_tiles = outcome.changed_tiles;
            }
            Stage::Waiting => {}
        }
    }

    fn is_trial_due(&self, outcome: RoundOutcome) -> bool {
        let RoundOutcome { changed_tiles, occupied_tiles, is_steady, .. } = outcome;
        let wait = if is_steady { self.wait * STEADY_WAIT_FACTOR } else { self.wait };
        // A trial is due early if the other kind has become more promising. That is the full depth if the activity has
        // doubled and covers most of the world. It is pairs if the activity has halved, since oscillators remain.
        let has_activity_shifted = if self.is_paired {
            changed_tiles > 2 * self.changed_tiles && 4 * changed_tiles > 3 * occupied_tiles
        } else {
            2 * changed_tiles < self.changed_tiles
        };
        changed_tiles > 0 && (has_activity_shifted || self.work >= wait * occupied_tiles as u64)
    }

    /// Keeps the kind that was on trial and left `on_trial` tiles changing, or returns to the one that left `before`.
    fn end_trial(&mut self, on_trial: usize, before: usize) {
        let (paired, unpaired) = if self.is_paired { (on_trial, before) } else { (before, on_trial) };
        // A paired pass costs more, so it has to save an eighth of the tiles.
        self.is_paired = 8 * paired < 7 * unpaired;
        self.changed_tiles = if self.is_paired { paired } else { unpaired };
        self.stage = Stage::Waiting;
        self.work = 0;
        self.wait = (2 * self.wait).min(LONGEST_WAIT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TILES: usize = 1000;

    /// Runs single passes in a world in which `changed` gives the changed tiles for each kind of pass. Returns how
    /// often the kind changed.
    fn run(choice: &mut DepthChoice, passes: u32, changed: impl Fn(bool) -> usize) -> u32 {
        let mut switches = 0;
        for _ in 0..passes {
            let was_paired = choice.is_paired();
            let changed_tiles = changed(was_paired);
            let work = changed_tiles as u64;
            let is_steady = !was_paired && changed_tiles == TILES;
            choice.learn(RoundOutcome {
                work,
                changed_tiles,
                occupied_tiles: TILES,
                is_settled: true,
                is_steady,
            });
            switches += u32::from(choice.is_paired() != was_paired);
        }
        switches
    }

    #[test]
    fn a_soup_keeps_the_full_depth_until_its_oscillators_matter() {
        let mut choice = DepthChoice::for_soup(TILES);
        assert_eq!(run(&mut choice, 5000, |_| TILES), 0);
        assert_eq!(run(&mut choice, 10, |is_paired| if is_paired { 390 } else { 400 }), 2);
        assert_eq!(run(&mut choice, 10, |is_paired| if is_paired { 50 } else { 150 }), 1);
        assert!(choice.is_paired());
    }

    #[test]
    fn the_kind_that_lets_more_tiles_sleep_wins_and_trials_become_rare() {
        for is_paired_better in [false, true] {
            let mut choice = DepthChoice::default();
            let changed = |is_paired| if is_paired == is_paired_better { 100 } else { 500 };
            run(&mut choice, 10_000, changed);
            assert_eq!(choice.is_paired(), is_paired_better);
            assert!(run(&mut choice, 10_000, changed) <= 8);
        }
    }
}
