//! How cells age under a Generations rule, as bitwise logic.
//!
//! The *age* of a dying cell is its state minus one, and that of a live or a dead cell is 0. Each binary digit of
//! the age is in a *plane* of its own, with one bit for each cell. A cell that is dying, or begins to, adds one to
//! its age in each generation, and is dead after the rule's last age.

use std::ops::Not;

use super::features::Bits;

/// Advances the cells of one word by a generation. Call [`Self::read_digit`] for each digit, then
/// [`Self::next_alive`], and then [`Self::next_digit`] for each digit, lowest first. Digits come one at a time so
/// that a caller whose number of planes is known only at run time can leave them in memory.
pub struct Ageing<B> {
    last_age: u32,
    is_dying: B,
    /// The cells that have every digit of the last age set. No younger cell does.
    has_last_age: B,
    /// What is added to the next digit.
    carry: B,
}

impl<B: Bits + Not<Output = B>> Ageing<B> {
    /// `zero` has no bit set.
    #[inline(always)]
    pub fn new(last_age: u32, zero: B) -> Self {
        Self { last_age, is_dying: zero, has_last_age: !zero, carry: zero }
    }

    #[inline(always)]
    pub fn read_digit(&mut self, index: usize, digit: B) {
        self.is_dying = self.is_dying | digit;
        if self.last_age >> index & 1 == 1 {
            self.has_last_age = self.has_last_age & digit;
        }
    }

    /// Returns the cells that are alive in the next generation. `alive` has those that are alive now, and `lives`
    /// those that would be born or survive if no cell were dying.
    #[inline(always)]
    pub fn next_alive(&mut self, alive: B, lives: B) -> B {
        let starts_dying = alive & !lives;
        self.carry = if self.has_plane_for_each_age() { starts_dying } else { self.is_dying | starts_dying };
        lives & !self.is_dying
    }

    #[inline(always)]
    pub fn next_digit(&mut self, digit: B) -> B {
        if self.has_plane_for_each_age() {
            return std::mem::replace(&mut self.carry, digit);
        }
        let next = (digit ^ self.carry) & !self.has_last_age;
        self.carry = self.carry & digit;
        next
    }

    /// The ages 1 and 2 have one digit each, so with no others a cell ages by moving to the next plane.
    #[inline(always)]
    fn has_plane_for_each_age(&self) -> bool {
        self.last_age <= 2
    }
}

#[test]
fn every_state_is_followed_by_the_next_under_every_number_of_states() {
    for states in 2..=256u32 {
        let last_age = states - 2;
        let digits = 0..(u32::BITS - last_age.leading_zeros()) as usize;
        for (state, lives) in (0..states).flat_map(|state| [(state, false), (state, true)]) {
            let digit = |index: usize| state.saturating_sub(1) >> index & 1 == 1;
            let mut ageing = Ageing::new(last_age, false);
            digits.clone().for_each(|index| ageing.read_digit(index, digit(index)));
            let is_alive = ageing.next_alive(state == 1, lives);
            let age: u32 =
                digits.clone().map(|index| u32::from(ageing.next_digit(digit(index))) << index).sum();
            let expected = match state {
                0 | 1 if lives => 1,
                0 => 0,
                _ => (state + 1) % states,
            };
            assert_eq!((is_alive, age), (expected == 1, expected.saturating_sub(1)), "{state} of {states}");
        }
    }
}
