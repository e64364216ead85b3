//! A Larger than Life rule as the sums that the CPU and the GPU compute. Each pass is one generation.
//!
//! The cells around the tiles are first copied into a *window*. That has *layers* of one bit for each cell; layer 0 has
//! the live cells. A cell's *sum* is made of *runs*, which are stretches of a row of a layer. Going down a column, the sum
//! *changes* only at the top and bottom edges of the mask, so for most masks few runs are enough: two for a square of
//! any size. The runs are added up in one of two ways:
//!
//! - *Bit-sliced*: each cell of each run is a *term*. Bitwise adders add a term for a whole register of cells at once.
//! - *By prefixes*: each row is first turned into the numbers of its cells left of each column. A run of any length is
//!   then the difference of two such numbers.

use std::ops::RangeInclusive;

use crate::life::world::{CountSet, Grid, RangeRule, Shape};

pub struct Layer {
    /// The layer has the cells in these states.
    pub states: Vec<u8>,
    /// If this is set, it has only those whose column plus row is odd, or only the others.
    pub only_odd: Option<bool>,
}

/// The offsets are from the cell whose sum it is, and `end` is exclusive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub layer: usize,
    pub row: i32,
    pub start: i32,
    pub end: i32,
    pub weight: i32,
}

pub struct Sum {
    pub whole: Vec<Run>,
    /// What a cell's sum has more than that of the cell above.
    pub change: Vec<Run>,
}

/// The sums for which a cell is born, and those for which it survives.
pub type Conditions = [Vec<RangeInclusive<u32>>; 2];

pub struct RangeLogic {
    /// How many columns and how many rows away the furthest neighbours are.
    pub reach_across: usize,
    pub reach_down: usize,
    pub layers: Vec<Layer>,
    /// If there are two, the second is for the cells whose column plus row is odd.
    pub sums: Vec<Sum>,
    /// Every sum starts from this number, so that none is negative.
    pub empty_sum: u32,
    pub greatest_sum: u32,
    /// For even and for odd generations.
    conditions: [Conditions; 2],
}

impl RangeLogic {
    pub fn new(rule: &RangeRule) -> Self {
        let mask = rule.mask();
        let reach = mask.reach();
        let range = mask.range();
        let sum = |layers: &[(usize, i32)], weight: &dyn Fn(i32, i32) -> i32| Sum {
            whole: runs_of(layers, reach, -range..=range, weight),
            change: runs_of(layers, reach, -range - 1..=range, &|col, row| {
                weight(col, row) - weight(col, row + 1)
            }),
        };
        let mut layers = vec![Layer { states: vec![1], only_odd: None }];
        // Whether a live cell adds 1 to its own sum that is no part of its count.
        let adds_itself;
        let sums = if let Shape::Checkerboard | Shape::AlignedCheckerboard = mask.shape() {
            // The neighbours are a full square of the layer that has only one colour of the checkerboard.
            layers.extend([false, true].map(|is_odd| Layer { states: vec![1], only_odd: Some(is_odd) }));
            adds_itself = mask.shape() == Shape::AlignedCheckerboard;
            let square = |col: i32, row: i32| i32::from(col.abs().max(row.abs()) <= range);
            let layer_for_each_colour = if adds_itself { [1, 2] } else { [2, 1] };
            layer_for_each_colour.map(|layer| sum(&[(layer, 1)], &square)).into()
        } else {
            let counted = add_counted_layers(rule, &mut layers);
            // Without a hole in the middle, the mask has fewer runs.
            adds_itself = counted == [(0, 1)] && mask.weight(0, 0) == 0 && mask.weight(0, -1) == 1;
            let weight = |col, row| mask.weight(col, row) + i32::from(adds_itself && (col, row) == (0, 0));
            let upside_down =
                (mask.grid() == Grid::Triangles).then(|| sum(&counted, &|col, row| weight(col, -row)));
            [sum(&counted, &weight)].into_iter().chain(upside_down).collect()
        };
        let possible = mask.possible_counts();
        let as_sums = |counts: &CountSet, own_share: bool| {
            let sums = counts.limited_to(&possible).shifted(i64::from(own_share) - possible.start());
            sums.intervals()
                .iter()
                .map(|interval| *interval.start() as u32..=*interval.end() as u32)
                .collect()
        };
        let conditions = [false, true].map(|is_odd| {
            let rule = rule.in_generation(is_odd);
            [as_sums(rule.births(), false), as_sums(rule.survivals(), adds_itself)]
        });
        Self {
            reach_across: reach as usize,
            reach_down: range as usize,
            layers,
            sums,
            empty_sum: (mask.count_amid(0) - possible.start()) as u32,
            greatest_sum: (possible.end() - possible.start()) as u32 + u32::from(adds_itself),
            conditions,
        }
    }

    pub fn conditions(&self, is_odd: bool) -> &Conditions {
        &self.conditions[usize::from(is_odd)]
    }

    /// Returns the same as [`Self::conditions`] in pairs of a *threshold* for birth and one for survival. A cell lives on
    /// or is born if its sum reaches an odd number of its thresholds.
    pub fn thresholds(&self, is_odd: bool) -> Vec<[u32; 2]> {
        let [births, survivals] = self.conditions(is_odd);
        // The shorter list is filled up with pairs of equal thresholds, which cancel.
        let ends = |intervals: &[RangeInclusive<u32>], index: usize| {
            intervals.get(index).map_or([0, 0], |interval| [*interval.start(), interval.end() + 1])
        };
        let pairs = |index| [0, 1].map(|side| [ends(births, index)[side], ends(survivals, index)[side]]);
        (0..births.len().max(survivals.len())).flat_map(pairs).collect()
    }

    /// Returns the number of binary digits that any sum or threshold fits in.
    pub fn digits(&self) -> usize {
        (self.greatest_sum + 1).ilog2() as usize + 1
    }

    /// Returns the most terms in the change of a sum, or `None` if the rule has weights and so cannot be bit-sliced.
    pub fn term_count(&self) -> Option<usize> {
        let has_weights = self.sums.iter().flat_map(|sum| &sum.whole).any(|run| run.weight != 1);
        let terms = |sum: &Sum| sum.change.iter().map(|run| (run.end - run.start) as usize).sum();
        self.sums.iter().map(terms).max().filter(|_| !has_weights && self.empty_sum == 0)
    }
}

impl Sum {
    /// Tells whether adding the change to the sum above takes fewer runs than starting afresh.
    pub fn slides(&self) -> bool {
        self.change.len() < self.whole.len()
    }

    /// Lists the terms of the change that have this `weight`, which is 1 or -1, as their layer, row and column. There are
    /// as many of each.
    pub fn terms(&self, weight: i32) -> impl Iterator<Item = (usize, i32, i32)> {
        let runs = self.change.iter().filter(move |run| run.weight == weight);
        runs.flat_map(|run| (run.start..run.end).map(|col| (run.layer, run.row, col)))
    }
}

/// Adds the layers that the weights of the states need, and lists those that count, each with its weight. A layer has the
/// states whose weight differs from that of state 0 in one binary digit, so that empty space is empty in all layers.
fn add_counted_layers(rule: &RangeRule, layers: &mut Vec<Layer>) -> Vec<(usize, i32)> {
    let weight_of = |state: u8| rule.mask().state_weight(state);
    let mut counted = Vec::new();
    for digit in [1, 2, 4, 8] {
        let all_states = (0..rule.states()).map(|state| state as u8);
        let states: Vec<_> =
            all_states.filter(|state| (weight_of(*state) ^ weight_of(0)) & digit != 0).collect();
        let weight = if weight_of(0) & digit == 0 { i32::from(digit) } else { -i32::from(digit) };
        if states == layers[0].states {
            counted.push((0, weight));
        } else if !states.is_empty() {
            counted.push((layers.len(), weight));
            layers.push(Layer { states, only_odd: None });
        }
    }
    counted
}

/// Lists the runs of equal `weight` in `rows`, once for each of the `layers`, which come with weights of their own.
fn runs_of(
    layers: &[(usize, i32)],
    reach: i32,
    rows: RangeInclusive<i32>,
    weight: &dyn Fn(i32, i32) -> i32,
) -> Vec<Run> {
    let mut runs = Vec::new();
    for row in rows {
        let weights: Vec<_> = (-reach..=reach).map(|col| weight(col, row)).collect();
        let mut end = -reach;
        for equal in weights.chunk_by(i32::eq) {
            let start = end;
            end += equal.len() as i32;
            let in_layers = layers.iter().map(|&(layer, factor)| Run {
                layer,
                row,
                start,
                end,
                weight: factor * equal[0],
            });
            runs.extend(in_layers.filter(|run| run.weight != 0));
        }
    }
    runs
}
