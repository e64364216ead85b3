//! Stepping one block by itself, for HashLife.
//!
//! A word is a row, and each lane of the registers has a run of rows, so that the rows above and below are
//! whole registers. A result is stored one row down, which takes moves between lanes in one direction only.

use super::adders::{AdderCircuit, AnyRule, Around, Conway, GROUP, Summed, each};
use super::gates::{self, Register, STRIP_WORDS, StripSource, signals_for, triple};
use super::lanes::{EXTRA_LINES, Lanes};
use crate::life::engine::tiled::logic::{self, Logic, LogicForm, Triple};
use crate::life::world::tree::{LEAF_SIDE, Leaf};
use crate::life::world::{Block, EMPTY_BLOCK};

/// The cells between the edge of a block and its middle. They limit the number of generations in one step.
pub const BLOCK_MARGIN: i64 = LEAF_SIDE as i64 / 2;

/// The middle of `block` after at most 16 generations.
#[inline(always)]
pub fn step_block<V: Lanes>(block: &Block, logic: &Logic, generations: usize) -> Leaf {
    match logic.form() {
        LogicForm::Conway => by_sums::<V>(block, Conway, generations),
        LogicForm::Sums(tables) => by_sums::<V>(block, AnyRule::new(*tables), generations),
        LogicForm::Gates(circuit) => by_gates::<V>(block, circuit, generations),
    }
}

/// A block has just the words of a strip. Here they lie in order, and nothing drifts.
#[inline(always)]
fn by_gates<V: Lanes>(block: &Block, circuit: &logic::Circuit, generations: usize) -> Leaf {
    let mut framed = [0; STRIP_WORDS + EXTRA_LINES];
    let mut signals = Vec::new();
    framed[1..=STRIP_WORDS].copy_from_slice(block);
    signals_for(circuit, &mut signals);
    for _ in 0..generations {
        gates::run::<V>(circuit, &framed, &mut signals);
        framed[1..=STRIP_WORDS].copy_from_slice(bytemuck::cast_slice(&signals[signals.len() - 1]));
    }
    Leaf(std::array::from_fn(|row| (framed[1 + LEAF_SIDE / 2 + row] >> (LEAF_SIDE / 2)) as u32))
}

impl<V: Lanes> StripSource<V> for &[u64; STRIP_WORDS + EXTRA_LINES] {
    #[inline(always)]
    fn around(&mut self, at: usize) -> [Triple<Register<V>>; 3] {
        [row(&self[at..]), row(&self[at + 1..]), row(&self[at + 2..])]
    }
}

#[inline(always)]
fn row<V: Lanes>(words: &[u64]) -> Triple<Register<V>> {
    let cells = V::load(words);
    triple([cells.shifted_up(1), cells, cells.shifted_down(1)])
}

#[inline(always)]
fn by_sums<V: Lanes>(block: &Block, circuit: impl AdderCircuit<V>, generations: usize) -> Leaf {
    let run = block.len() / V::WORDS;
    let place = |row: usize| row % run * V::WORDS + row / run;
    let mut words = EMPTY_BLOCK;
    (0..block.len()).for_each(|row| words[place(row)] = block[row]);
    for _ in 0..generations {
        generation::<V>(&mut words, circuit);
    }
    Leaf(std::array::from_fn(|row| {
        (words[place(LEAF_SIDE / 2 + generations + row)] >> (LEAF_SIDE / 2)) as u32
    }))
}

#[inline(always)]
fn generation<V: Lanes>(words: &mut Block, circuit: impl AdderCircuit<V>) {
    let last = &words[words.len() - 2 * V::WORDS..];
    let mut above = sum(V::load(last).after([0; 2])[0]);
    let mut middle = sum(V::load(&last[V::WORDS..]).after([0; 2])[0]);
    for group in words.chunks_exact_mut(GROUP * V::WORDS) {
        let new = each!(i => sum(V::load(&group[i * V::WORDS..])));
        let next = circuit.next(Around::group(above, middle, new));
        group.copy_from_slice(bytemuck::cast_slice(&next));
        above = new[2];
        middle = new[3];
    }
}

#[inline(always)]
fn sum<V: Lanes>(cells: V) -> Summed<V> {
    Summed::new(cells.shifted_down(1), cells, cells.shifted_up(1))
}
