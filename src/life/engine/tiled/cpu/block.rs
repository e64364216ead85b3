//! Stepping a single block of 64 x 64 cells, for HashLife, under a birth/survival rule.
//!
//! Each row is one word. The rows are rearranged so that each lane of the registers
//! holds a run of consecutive rows. The rows above and below a register are then whole registers too. Each result
//! is stored one row lower, so that words have to move between lanes in one direction only.

use super::adders::{AdderCircuit, AnyRule, Around, Conway, GROUP, Summed, each};
use super::lanes::Lanes;
use crate::life::engine::tiled::logic::{Logic, LogicForm};
use crate::life::world::tree::{LEAF_SIDE, Leaf};
use crate::life::world::{Block, EMPTY_BLOCK};

/// The cells between the edge of a block and its middle. They limit the number of generations in one step.
pub const BLOCK_MARGIN: i64 = LEAF_SIDE as i64 / 2;

/// Returns the middle 32 x 32 cells of `block` after some generations, at most [`BLOCK_MARGIN`].
#[inline(always)]
pub fn step_block<V: Lanes>(block: &Block, logic: &Logic, generations: usize) -> Leaf {
    match logic.form() {
        LogicForm::Conway => step_by_sums::<V>(block, Conway, generations),
        LogicForm::Sums(tables) => step_by_sums::<V>(block, AnyRule::new(*tables), generations),
        _ => unreachable!("`BlockStepper` packs the blocks of other rules into lines"),
    }
}

/// Does the same as [`step_block`] with one circuit. The rows move down by a row in each generation.
#[inline(always)]
pub fn step_by_sums<V: Lanes>(block: &Block, circuit: impl AdderCircuit<V>, generations: usize) -> Leaf {
    let rows_per_lane = block.len() / V::WORDS;
    let index_of_row = |row: usize| row % rows_per_lane * V::WORDS + row / rows_per_lane;
    let mut words = EMPTY_BLOCK;
    (0..block.len()).for_each(|row| words[index_of_row(row)] = block[row]);
    for _ in 0..generations {
        generation::<V>(&mut words, circuit);
    }
    Leaf(std::array::from_fn(|row| {
        (words[index_of_row(LEAF_SIDE / 2 + generations + row)] >> (LEAF_SIDE / 2)) as u32
    }))
}

/// Advances the rearranged rows by one generation, in place.
#[inline(always)]
fn generation<V: Lanes>(words: &mut Block, circuit: impl AdderCircuit<V>) {
    // The two rows above the first row of a lane are the last two of the previous lane.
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

/// Adds each cell to its left and right neighbours.
#[inline(always)]
fn sum<V: Lanes>(cells: V) -> Summed<V> {
    Summed::new(cells.shifted_down(1), cells, cells.shifted_up(1))
}
