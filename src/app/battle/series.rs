//! Which battle comes next, for a player and in the demo.

use crate::battle::{Formation, Mode, Setup};

/// Seeds count up from the first; formations and options last until they are changed.
#[derive(Clone, Copy)]
pub struct Series {
    next: Setup,
}

impl Series {
    pub fn new(first: Setup) -> Series {
        Series { next: first }
    }

    pub fn next(&self, mode: Mode) -> Setup {
        Setup { mode, ..self.next }
    }

    pub fn started(&mut self, setup: Setup) {
        self.next = Setup { seed: setup.seed.wrapping_add(1), ..setup };
    }
}

/// The demo's programme: the modes in turn, each through all 64 pairings of formations.
pub struct Demo {
    first: Setup,
    /// How many battles have ended.
    pub finished: u64,
    /// For how long the present battle has been shown, in seconds.
    shown: f32,
    /// And for how long it has been over.
    over: f32,
}

impl Demo {
    /// Seconds for which the line-up is announced, and the result shown.
    const ANNOUNCEMENT: f32 = 3.0;
    const APPLAUSE: f32 = 6.0;
    const FADE: f32 = 0.6;

    pub fn new(first: Setup) -> Demo {
        Demo { first, finished: 0, shown: 0.0, over: 0.0 }
    }

    pub fn setup(&self) -> Setup {
        let modes = Mode::ALL.len() as u64;
        let (mode, lap) =
            ((self.first.mode as u64 + self.finished) % modes, (self.finished / modes % 64) as usize);
        let [brothers, monsters] = self.first.formations.map(|formation| formation as usize);
        Setup {
            mode: Mode::ALL[mode as usize],
            seed: self.first.seed.wrapping_add(self.finished),
            formations: [brothers + lap, monsters + lap * 3 + lap / 8].map(|index| Formation::ALL[index % 8]),
            skills: true,
            units: self.first.units,
        }
    }

    /// Returns whether it is time for the next battle, which [`Demo::setup`] then describes.
    pub fn advance(&mut self, seconds: f32, battle_is_over: bool) -> bool {
        self.shown += seconds;
        self.over += if battle_is_over { seconds } else { 0.0 };
        let due = self.over >= Demo::APPLAUSE;
        if due {
            (self.finished, self.shown, self.over) = (self.finished + 1, 0.0, 0.0);
        }
        due
    }

    /// Whether the battle has yet to start.
    pub fn is_announcing(&self) -> bool {
        self.shown < Demo::ANNOUNCEMENT
    }

    /// How dark the screen is between two battles, from 0 to 1.
    pub fn darkness(&self) -> f32 {
        (1.0 - self.shown.min(Demo::APPLAUSE - self.over) / Demo::FADE).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_demo_goes_through_every_mode_with_every_pairing() {
        let first = Setup::new(Mode::Turns, u64::MAX);
        let mut demo = Demo::new(first);
        assert_eq!(demo.setup(), Setup { skills: true, ..first });
        let mut seen = HashSet::new();
        for _ in 0..3 * 64 {
            seen.insert((demo.setup().mode.key(), demo.setup().formations.map(Formation::number)));
            assert!(!demo.advance(60.0, false));
            assert!(demo.advance(Demo::APPLAUSE, true));
        }
        assert_eq!(seen.len(), 3 * 64);
    }
}
