//! Adding up the terms of a sum with bitwise adders; see `logic/range.rs`. The sums of a register of cells are held as one
//! register for each binary digit, lowest first, and slide down the window.

use std::ops::Range;

use super::window::Window;
use crate::life::engine::tiled::cpu::lanes::{LINE_WORDS, Lanes, ScratchLine};
use crate::life::engine::tiled::logic::{RangeLogic, Sum};

/// The terms are added in groups of eight, of which this many enter the mask and as many leave it.
const HALF_GROUP: usize = 4;

/// Where a term starts, counted from the start of the highest row that the change of a sum looks at.
#[derive(Clone, Copy, Default)]
struct Term {
    word: usize,
    bit: u32,
}

/// Sets the cells in `rows` of `outcomes` that are born or survive, if they are not dying.
#[inline(always)]
pub fn find_outcomes<V: Lanes>(
    logic: &RangeLogic,
    sum: &Sum,
    is_odd: bool,
    window: &Window,
    rows: Range<usize>,
    outcomes: &mut [ScratchLine],
) {
    let thresholds = logic.thresholds(is_odd);
    // With a constant number of digits, the sums stay in registers.
    match logic.digits() {
        ..=7 => slide::<V, 7>(logic, sum, &thresholds, window, rows, outcomes),
        8..=10 => slide::<V, 10>(logic, sum, &thresholds, window, rows, outcomes),
        11..=14 => slide::<V, 14>(logic, sum, &thresholds, window, rows, outcomes),
        _ => slide::<V, 20>(logic, sum, &thresholds, window, rows, outcomes),
    }
}

#[inline(always)]
fn slide<V: Lanes, const DIGITS: usize>(
    logic: &RangeLogic,
    sum: &Sum,
    thresholds: &[[u32; 2]],
    window: &Window,
    rows: Range<usize>,
    outcomes: &mut [ScratchLine],
) {
    let reach = logic.reach_down as i32;
    // A line of the scratch buffer starts 64 cells left of the tile.
    let term_at = |(layer, row, col): (usize, i32, i32)| {
        let (word, bit) = window.place(layer, window.area.top + reach + 1 + row, col - 64);
        Term { word, bit }
    };
    let [entering, leaving] = [1, -1].map(|weight| {
        let mut terms: Vec<_> = sum.terms(weight).map(term_at).collect();
        // The filling terms are the same on both sides, and so cancel.
        terms.resize(terms.len().next_multiple_of(HALF_GROUP), Term::default());
        terms
    });
    let middle = term_at((0, 0, 0)).word;
    // A term is subtracted by adding its complement, which adds 1 too much. The lowest digits of that excess are 0.
    let correction = digits_of::<V, DIGITS>((leaving.len() as u32).wrapping_neg());
    // A sum reaches a threshold if adding the threshold's complement and 1 gives a carry.
    let complements: Vec<_> =
        thresholds.iter().map(|pair| pair.map(|threshold| digits_of::<V, DIGITS>(!threshold))).collect();
    for column in (0..LINE_WORDS).step_by(V::WORDS) {
        let mut digits = [V::all(false); DIGITS];
        for (step, row) in (rows.start as i32 - 2 * reach..rows.end as i32).enumerate() {
            let words = &window.words[step * window.pitch + column..];
            for (entering, leaving) in entering.as_chunks::<HALF_GROUP>().0.iter().zip(leaving.as_chunks().0)
            {
                add_group(&mut digits, words, entering, leaving);
            }
            let mut carry = V::all(false);
            for digit in HALF_GROUP.ilog2() as usize..DIGITS {
                [digits[digit], carry] = V::add(digits[digit], correction[digit], carry);
            }
            if row >= rows.start as i32 {
                let alive = V::load(&words[middle..]);
                outcome(&digits, alive, &complements).store(&mut outcomes[row as usize], column);
            }
        }
    }
}

#[inline(always)]
fn digits_of<V: Lanes, const DIGITS: usize>(number: u32) -> [V; DIGITS] {
    std::array::from_fn(|digit| V::all(number >> digit & 1 == 1))
}

/// Adds the `entering` terms, and the complements of the `leaving` ones.
#[inline(always)]
fn add_group<V: Lanes, const DIGITS: usize>(
    digits: &mut [V; DIGITS],
    words: &[u64],
    entering: &[Term; HALF_GROUP],
    leaving: &[Term; HALF_GROUP],
) {
    let mut twos = [V::all(false); HALF_GROUP];
    for index in 0..HALF_GROUP {
        let added = V::load_from_bit(&words[entering[index].word..], entering[index].bit);
        let removed = V::load_from_bit(&words[leaving[index].word..], leaving[index].bit);
        [digits[0], twos[index]] = V::add(digits[0], added, removed.xor(V::all(true)));
    }
    let mut fours = [V::all(false); 2];
    for index in 0..2 {
        [digits[1], fours[index]] = V::add(digits[1], twos[2 * index], twos[2 * index + 1]);
    }
    let mut carry;
    [digits[2], carry] = V::add(digits[2], fours[0], fours[1]);
    for digit in &mut digits[3..] {
        let before = *digit;
        *digit = before.xor(carry);
        carry = before.and(carry);
    }
}

/// `complements` has the digits of the complement of each threshold, for birth and for survival.
#[inline(always)]
fn outcome<V: Lanes, const DIGITS: usize>(
    digits: &[V; DIGITS],
    alive: V,
    complements: &[[[V; DIGITS]; 2]],
) -> V {
    let mut lives = V::all(false);
    for [birth, survival] in complements {
        let mut carry = V::all(true);
        for digit in 0..DIGITS {
            let complement = alive.choose(survival[digit], birth[digit]);
            // 0xe8 is the truth table of the majority.
            carry = V::look_up::<0xe8>(carry, complement, digits[digit]);
        }
        lives = lives.xor(carry);
    }
    lives
}
