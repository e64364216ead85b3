//! Stepping one block by itself, for HashLife.
//!
//! A word is a row, and each lane of the registers has a run of rows, so that the rows above and below are
//! whole registers. A result is stored one row down, which takes moves between lanes in one direction only.

use super::circuit::{AnyRule, Around, Circuit, Conway, GROUP, Summed, each};
use super::lanes::Lanes;
use crate::life::tree::{LEAF_SIDE, Leaf};
use crate::life::{Block, EMPTY_BLOCK, Rule};

/// The middle of `block` after at most 16 generations.
#[inline(always)]
pub fn step_block<V: Lanes>(block: &Block, rule: Rule, generations: usize) -> Leaf {
    let run = block.len() / V::WORDS;
    let place = |row: usize| row % run * V::WORDS + row / run;
    let mut words = EMPTY_BLOCK;
    (0..block.len()).for_each(|row| words[place(row)] = block[row]);
    if rule == Rule::CONWAY {
        (0..generations).for_each(|_| generation::<V>(&mut words, Conway));
    } else {
        let circuit = AnyRule::new(rule);
        (0..generations).for_each(|_| generation::<V>(&mut words, circuit));
    }
    Leaf(std::array::from_fn(|row| {
        (words[place(LEAF_SIDE / 2 + generations + row)] >> (LEAF_SIDE / 2)) as u32
    }))
}

#[inline(always)]
fn generation<V: Lanes>(words: &mut Block, circuit: impl Circuit<V>) {
    let last = &words[words.len() - 2 * V::WORDS..];
    let mut above = sum(V::load(last).after([0; 2])[0]);
    let mut middle = sum(V::load(&last[V::WORDS..]).after([0; 2])[0]);
    for group in words.chunks_exact_mut(GROUP * V::WORDS) {
        let new = each!(i => sum(V::load(&group[i * V::WORDS..])));
        let next = circuit.next(Around::group(above, middle, new));
        group.copy_from_slice(bytemuck::cast_slice(&next));
        (above, middle) = (new[2], new[3]);
    }
}

#[inline(always)]
fn sum<V: Lanes>(cells: V) -> Summed<V> {
    Summed::new(cells.shifted_down(1), cells, cells.shifted_up(1))
}
