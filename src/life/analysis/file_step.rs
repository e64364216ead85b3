//! Steps a shape under a rule file of more than two states, by looking up each cell in the rule's decision tree.

use std::sync::Arc;

use super::shape::{BitShape, set_bits};
use crate::life::world::{RuleFile, pack_states, planes_for, unpack_states};

/// The empty cells on each side of an unpacked shape: one into which it may grow, and that cell's neighbour.
const MARGIN: usize = 2;
/// The bytes from one row of an unpacked shape to the next.
const PITCH: usize = u128::BITS as usize + 2 * MARGIN;
/// Unpacking and packing a row takes about as long as stepping this many rows under Conway's rule.
const COST_OF_A_ROW: u64 = 4;
/// Looking up this many cells takes about as long as stepping one such row.
const CELLS_PER_COST: u64 = 3;

/// The rule must leave empty space alone.
pub struct FileStepper {
    pub file: Arc<RuleFile>,
    /// For each state, whether it acts like a dying state of Generations: its neighbours take it for state 0, and it
    /// does not last by itself.
    pub is_dying: Vec<bool>,
}

impl FileStepper {
    pub fn new(file: Arc<RuleFile>) -> Self {
        let tree = file.tree();
        let is_dying = |state: u8| {
            tree.next_state([0, 0, 0, 0, state, 0, 0, 0, 0]) != state && tree.ignores_neighbours_in(state)
        };
        let is_dying = (0..file.states()).map(|state| is_dying(state as u8)).collect();
        Self { file, is_dying }
    }

    /// Returns the next generation of `shape`, which is at most 126 cells wide.
    pub fn step(&self, shape: &BitShape) -> BitShape {
        let grid = unpacked(shape);
        let height = shape.rows.len() + 2;
        let mut planes = vec![vec![0; height]; planes_for((self.file.states() - 1) as u8)];
        for row in 0..height {
            // The new shape starts one cell further up and left. So its cell in any row and column has the top left of
            // its 3 x 3 square in the same row and column of the grid.
            let three_rows = shape.rows.iter().take(row + 1).skip(row.saturating_sub(MARGIN));
            let occupied = three_rows.fold(0, |all, cells| all | cells);
            let affected = occupied | occupied << 1 | occupied << 2;
            let mut halves = [[0; 64]; 2];
            let states = halves.as_flattened_mut();
            let cols = set_bits(affected).map(|col| col as usize);
            self.file.tree().look_up(&grid[row * PITCH..], PITCH, cols, |col, state| states[col] = state);
            for (shift, states) in
                [0, 64].into_iter().zip(&halves).filter(|(shift, _)| affected >> shift != 0)
            {
                let words = pack_states(states, planes.len());
                planes.iter_mut().zip(words).for_each(|(rows, word)| rows[row] |= u128::from(word) << shift);
            }
        }
        let rows = planes.remove(0);
        let uncropped = BitShape { corner: shape.corner.moved(-1, -1), rows, ages: planes };
        BitShape::new(uncropped.corner, uncropped.rows.clone()).with_ages_of(&[&uncropped])
    }
}

/// Returns the work of [`FileStepper::step`], in rows stepped under Conway's rule.
pub fn cost_of_lookups(shape: &BitShape) -> u64 {
    let cells: u64 = shape.rows.iter().map(|row| u64::from(row.count_ones())).sum();
    COST_OF_A_ROW * shape.rows.len() as u64 + cells / CELLS_PER_COST
}

/// Returns a byte for the state of each cell of `shape` and of the margin around it.
fn unpacked(shape: &BitShape) -> Vec<u8> {
    let mut grid = vec![0; (shape.rows.len() + 2 * MARGIN) * PITCH];
    for (row, cells) in shape.rows.iter().enumerate() {
        for shift in [0, 64].into_iter().filter(|shift| cells >> shift != 0) {
            let planes = std::iter::once(&shape.rows).chain(&shape.ages);
            let states = unpack_states(planes.map(|rows| (rows[row] >> shift) as u64));
            grid[(row + MARGIN) * PITCH + MARGIN + shift..][..64].copy_from_slice(&states);
        }
    }
    grid
}
