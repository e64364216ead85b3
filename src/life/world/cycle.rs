//! Brent's cycle detection: noticing that a sequence of states has entered a cycle, in constant memory.
//!
//! One state is saved, and the caller compares each later state with it. The saved state is replaced after
//! steps 1, 2, 4, 8 and so on. So it comes to lie inside the cycle even if the start does not, and it is
//! eventually kept for longer than any period.
//!
//! This suits a caller that can keep a state and compare it cheaply at every step. A whole world, which is
//! compared rarely and only by hash, has its period found by `engine::repeats`.

use std::ops::Add;

/// The bookkeeping of Brent's method. For each step, call [`Self::advance`], compare the new state with
/// [`Self::saved`], and then call [`Self::save_if_due`].
///
/// The comparison is left to the caller, since it may allow for movement or for a rule that alternates.
/// `Time` counts generations. If steps are longer than one generation, the time between two equal states
/// may be a multiple of the period.
pub struct CycleFinder<State, Time> {
    /// An earlier state, and the generations that have passed since.
    saved: Option<(State, Time)>,
    /// The number of calls to [`Self::advance`] so far.
    steps: u64,
}

impl<State, Time> Default for CycleFinder<State, Time> {
    /// Returns a finder that saves its first state after the first step.
    fn default() -> Self {
        Self { saved: None, steps: 0 }
    }
}

impl<State, Time: Default> CycleFinder<State, Time> {
    pub fn starting_at(state: State) -> Self {
        Self { saved: Some((state, Time::default())), steps: 0 }
    }

    /// Records one step of the sequence, which was `generations` long.
    pub fn advance(&mut self, generations: &Time)
    where
        for<'a> &'a Time: Add<Output = Time>,
    {
        self.steps += 1;
        if let Some((_, elapsed)) = &mut self.saved {
            *elapsed = &*elapsed + generations;
        }
    }

    /// Returns the state to compare with, and the generations that have passed since it was saved.
    pub fn saved(&self) -> Option<&(State, Time)> {
        self.saved.as_ref()
    }

    /// Whether [`Self::save_if_due`] would save the current state.
    pub fn is_save_due(&self) -> bool {
        self.saved.is_none() || self.steps.is_power_of_two()
    }

    pub fn save_if_due(&mut self, current: impl FnOnce() -> State) {
        if self.is_save_due() {
            self.saved = Some((current(), Time::default()));
        }
    }

    /// Drops the saved state, for when it is no longer valid. The next state is saved in its place.
    pub fn forget(&mut self) {
        self.saved = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::world::Count;

    /// Returns the generation in which a repeat is noticed and the period, for a sequence whose cycle begins
    /// in generation `start`.
    fn first_repeat(start: u64, period: u64) -> (u64, u64) {
        let mut finder = CycleFinder::<u64, u64>::starting_at(0);
        for generation in 1..1000 {
            let state = if generation < start { generation } else { start + (generation - start) % period };
            finder.advance(&1);
            if let Some(&(saved, elapsed)) = finder.saved()
                && saved == state
            {
                return (generation, elapsed);
            }
            finder.save_if_due(|| state);
        }
        panic!("no repeat was noticed");
    }

    #[test]
    fn a_cycle_is_noticed_one_period_after_the_first_power_of_two_that_covers_it() {
        assert_eq!(first_repeat(0, 1), (1, 1));
        for start in 1..40 {
            for period in 1..40 {
                let saved_at = u64::max(start, period).next_power_of_two();
                assert_eq!(first_repeat(start, period), (saved_at + period, period));
            }
        }
    }

    #[test]
    fn uneven_steps_add_up_and_a_forgotten_state_is_replaced_at_once() {
        let mut finder = CycleFinder::<char, Count>::default();
        for (state, generations) in [('a', 5), ('b', 1), ('c', 8), ('d', 2), ('e', 64), ('f', 3)] {
            finder.advance(&Count::from(generations));
            finder.save_if_due(|| state);
        }
        assert_eq!(finder.saved(), Some(&('d', Count::from(67))));
        finder.forget();
        finder.advance(&Count::from(1));
        assert_eq!(finder.saved(), None);
        finder.save_if_due(|| 'g');
        assert_eq!(finder.saved(), Some(&('g', Count::ZERO)));
    }
}
