//! A soup's population after each round, which hints at when it has settled or begun to grow steadily. A *round* is the
//! generations between two looks at a soup, and a *lag* is a period in rounds.

/// The generations in a round.
pub const ROUND: u32 = 64;
/// Lags up to this one are tried after every round.
const LONGEST_COMMON_LAG: usize = 3;
/// Longer ones are tried once in so many rounds, up to [`LONGEST_LAG`].
const ROUNDS_BETWEEN_LONG_LAGS: usize = 8;
const LONGEST_LAG: usize = 512;
/// Growth counts as steady once it has lasted this many rounds, and for half of the soup's life. By then whatever it
/// sends out has had time to hit any ash in its way.
const SHORTEST_GROWTH: usize = 32;

#[derive(Default)]
pub struct PopulationLog(pub Vec<u32>);

/// What the population has been doing lately.
#[derive(Clone, Copy)]
pub enum Trend {
    Periodic {
        lag: usize,
    },
    /// It gains these `cells` in each lag.
    Growing {
        lag: usize,
        cells: i64,
    },
}

impl PopulationLog {
    pub fn rounds(&self) -> usize {
        self.0.len()
    }

    pub fn generation(&self) -> u32 {
        self.0.len() as u32 * ROUND
    }

    /// A periodic trend has to have lasted for `patience` rounds.
    pub fn trend(&self, patience: usize) -> Option<Trend> {
        let rounds = self.rounds();
        let tries_long_lags = rounds.is_multiple_of(ROUNDS_BETWEEN_LONG_LAGS);
        let mut lags = 1..=if tries_long_lags { LONGEST_LAG } else { LONGEST_COMMON_LAG };
        if let Some(lag) =
            lags.clone().take(rounds.saturating_sub(patience)).find(|lag| self.repeats_for(*lag, patience))
        {
            return Some(Trend::Periodic { lag });
        }
        if !tries_long_lags {
            return None;
        }
        let lag = lags.find(|lag| self.grows_steadily(*lag))?;
        Some(Trend::Growing { lag, cells: self.gain(rounds - 1, lag) })
    }

    fn gain(&self, round: usize, lag: usize) -> i64 {
        i64::from(self.0[round]) - i64::from(self.0[round - lag])
    }

    fn repeats_for(&self, lag: usize, rounds: usize) -> bool {
        (self.rounds() - rounds..self.rounds()).rev().all(|round| self.gain(round, lag) == 0)
    }

    fn grows_steadily(&self, lag: usize) -> bool {
        let rounds = self.rounds();
        let steady = (rounds / 2).max(SHORTEST_GROWTH).max(3 * lag);
        steady <= rounds
            && self.gain(rounds - 1, lag) > 0
            && (rounds - steady + 2 * lag..rounds)
                .rev()
                .all(|round| self.gain(round, lag) == self.gain(round - lag, lag))
    }

    /// Returns the last logged generation whose population is not that of a lag later.
    pub fn last_change(&self, lag: usize) -> u32 {
        let round = (lag..self.rounds()).rfind(|round| self.gain(*round, lag) != 0);
        round.map_or(0, |round| (round - lag + 1) as u32 * ROUND)
    }

    /// Returns the power of the time with which the population has grown over the last three quarters of the log.
    pub fn growth_exponent(&self) -> f64 {
        // Sums smooth out a population that rises and falls, as a replicator's does. They have an exponent that is 1
        // higher.
        let sum_until =
            |round: usize| self.0[..round].iter().map(|cells| f64::from(*cells)).sum::<f64>().max(1.0);
        (sum_until(self.rounds()) / sum_until(self.rounds() / 4)).log(4.0) - 1.0
    }
}
