//! The circuit of a rule for which there is no handwritten one. It has gates of three inputs, which read *features*:
//! fixed functions of a cell's neighbourhood, such as the digits of its sum.

use super::features::{Features, Triple};
use super::graph::{Wire, look_up};

/// A gate of three inputs. Bit `4a + 2b + c` of its table is the output for the inputs a, b and c.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    /// The numbers of three earlier *signals*. A circuit's features are its first signals, and the outputs of its
    /// gates follow.
    pub inputs: [usize; 3],
    /// In a [`Circuit`], the inputs are ordered so that this is as small as possible. Only 80 of the 256 tables
    /// then occur.
    pub table: u8,
}

impl Gate {
    /// Lists the same gate with its inputs in each of their six orders.
    pub fn in_every_order(self) -> impl Iterator<Item = Self> {
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].into_iter().map(
            move |order: [usize; 3]| {
                // A row of a truth table has a bit for each input. This moves those bits back to their old order.
                let old_row = |row: usize| {
                    (0..3).map(|position| (row >> (2 - position) & 1) << (2 - order[position])).sum::<usize>()
                };
                let table = (0..8).map(|row| (self.table >> old_row(row) & 1) << row).sum();
                Self { inputs: order.map(|old| self.inputs[old]), table }
            },
        )
    }
}

/// The output of the last gate is whether the middle cell is alive in the next generation, unless it is dying.
#[derive(Debug)]
pub struct Circuit {
    pub features: Features,
    /// A bit for each feature that a gate reads.
    pub features_used: u32,
    pub gates: Vec<Gate>,
}

impl Circuit {
    /// Adds the circuit to a graph, given the rows above, at and below a cell, and returns its output.
    pub fn wire<'a>(&self, rows: [Triple<Wire<'a>>; 3]) -> Wire<'a> {
        let mut signals = Vec::new();
        self.features.compute(rows, |_, feature| signals.push(feature));
        for gate in &self.gates {
            signals.push(look_up(gate.table, gate.inputs.map(|input| signals[input])));
        }
        signals[signals.len() - 1]
    }
}
