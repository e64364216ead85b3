//! Searching for a small set of gates that computes a rule's outcome from its features.
//!
//! A *case* is a combination of values that the features can have; the search handles up to 128 at a time. A
//! *signal* is a feature or the output of a gate, written as one bit for each case. To *separate* the cases that
//! live from those that die is to find a signal that is set in all cases of one kind and in none of the other. A
//! set of cases is *settled* if all are of one kind.
//!
//! If no signal and no single gate separates the cases, a new gate takes two signals that together settle as many
//! as possible, and a third signal, found recursively, that separates the rest. The choices are greedy with some
//! random noise, and the best of many tries wins. The noise is seeded, so a rule always gets the same circuit.

use std::collections::BTreeMap;

use super::circuit::{Circuit, Gate};
use super::features::{Features, Triple, features_of};
use super::graph::{self, Graph};
use crate::life::world::RuleTable;
use crate::shared::random::Random;

/// A set of cases, with one bit for each.
type Cases = u128;

/// The number of combinations of signals after which no further try starts. This takes a few milliseconds.
const EFFORT: u64 = 400_000;
const MAX_TRIES: u32 = 200;
/// Besides the features, only this many of the newest gates are considered as inputs.
const GATES_REUSED: usize = 12;
/// The features that make up a case under `Features::Cells`. Nine cells would give 512 cases, so the last two
/// features choose among four separate circuits.
const FEATURES_OF_CASE: usize = 7;

/// Returns the cheapest circuit that the search finds for `rule`.
pub fn circuit(rule: &RuleTable) -> Circuit {
    let features = Features::for_rule(rule);
    let count = features.count();
    let outcomes: BTreeMap<_, _> =
        (0..512).map(|cells| (features_of(features, cells), rule.next(cells))).collect();
    let outcomes: Vec<_> = outcomes.into_iter().collect();
    // There are four parts under `Features::Cells`, and otherwise one.
    let parts: Vec<_> = outcomes.chunks(Cases::BITS as usize).collect();
    let cases_where = |part: &[(u32, bool)], holds: &dyn Fn(u32, bool) -> bool| -> Cases {
        part.iter().rfold(0, |cases, (bits, lives)| cases << 1 | Cases::from(holds(*bits, *lives)))
    };
    let goals: Vec<_> = parts
        .iter()
        .map(|part| [false, true].map(|wanted| cases_where(part, &|_, lives| lives == wanted)))
        .collect();
    let signals = (0..count).map(|index| cases_where(parts[0], &|bits, _| bits >> index & 1 == 1));
    let usable_features = if parts.len() > 1 { FEATURES_OF_CASE } else { count };
    let mut search = GateSearch {
        features: usable_features,
        signals: signals.collect(),
        gates: Vec::new(),
        effort: 0,
        random: Random::new(0),
    };
    let mut best: Option<(usize, Circuit)> = None;
    for _ in 0..MAX_TRIES {
        search.signals.truncate(count);
        search.gates.clear();
        search.solve(&goals);
        let found = search.pruned(features);
        let found_cost = cost(&found);
        if best.as_ref().is_none_or(|(best_cost, _)| found_cost < *best_cost) {
            best = Some((found_cost, found));
        }
        if search.effort > EFFORT {
            break;
        }
    }
    best.expect("there is at least one try").1
}

/// Returns the size of a circuit as two-input operations, plus its number of gates. The gates are what counts on
/// hardware with three-input logic.
fn cost(circuit: &Circuit) -> usize {
    let graph = Graph::default();
    let rows = [0, 3, 6].map(|first| Triple::new([0, 1, 2].map(|col| graph.input(first + col))));
    graph.needed_for(&[circuit.wire(rows)]).0.len() + circuit.gates.len()
}

/// The cases in which a signal should be clear, and those in which it should be set.
type Goal = [Cases; 2];

struct GateSearch {
    /// How many of the first signals are features that the search may use.
    features: usize,
    signals: Vec<Cases>,
    /// The gates that produce the signals after the features.
    gates: Vec<Gate>,
    /// The combinations of signals that have been examined so far.
    effort: u64,
    random: Random,
}

impl GateSearch {
    /// Adds gates until the last one gives the rule's outcome.
    fn solve(&mut self, goals: &[Goal]) {
        let outputs: Vec<_> = goals.iter().map(|goal| self.add_output(*goal)).collect();
        if let [a, b, c, d] = outputs[..] {
            // The truth table of `if first { second } else { third }`.
            const CHOICE: u8 = 0xca;
            let lower = self.push_gate([FEATURES_OF_CASE, b, a], CHOICE);
            let upper = self.push_gate([FEATURES_OF_CASE, d, c], CHOICE);
            self.push_gate([FEATURES_OF_CASE + 1, upper, lower], CHOICE);
        }
    }

    /// Adds a gate whose output meets `goal` exactly, and returns its signal.
    fn add_output(&mut self, goal: Goal) -> usize {
        let known = self.signals.len();
        let signal = self.separate(goal);
        if signal < known { self.add_cheapest_gate([signal; 3], goal) } else { signal }
    }

    /// Returns a signal that separates `goal`. A new signal meets the goal, but an existing one may be its
    /// negation.
    fn separate(&mut self, goal: Goal) -> usize {
        let newest = self.signals.len() - self.gates.len().min(GATES_REUSED);
        let mut pool: Vec<_> = (0..self.features).chain(newest..self.signals.len()).collect();
        let first = self.random(pool.len());
        pool.rotate_left(first);
        let splits =
            |goal: Goal, signal: usize| halves(goal, self.signals[signal]).into_iter().all(is_settled);
        if let Some(signal) = pool.iter().find(|signal| splits(goal, **signal)) {
            return *signal;
        }
        // The score and the signals of the best pair so far.
        let mut best = (0, [0; 2]);
        for (index, &a) in pool.iter().enumerate() {
            for (index, &b) in pool.iter().enumerate().skip(index + 1) {
                let quarters = self.quarters(goal, [a, b]);
                let last = pool[index..].iter().find(|c| {
                    quarters
                        .iter()
                        .all(|quarter| halves(*quarter, self.signals[**c]).into_iter().all(is_settled))
                });
                if let Some(&c) = last {
                    return self.add_cheapest_gate([a, b, c], goal);
                }
                self.effort += (pool.len() - index) as u64;
                let settled: usize =
                    quarters.into_iter().filter(|quarter| is_settled(*quarter)).map(size).sum();
                // The score is the number of settled cases, weighted at random with 100% to 149%.
                best = best.max((settled * (100 + self.random(50)), [a, b]));
            }
        }
        let (score, mut pair) = best;
        // If the best two signals settle few cases (below a random threshold of up to 39%), half of the cases get a
        // circuit of their own instead.
        if score <= size(goal) * self.random(40) {
            let evenness = |signal: &usize| halves(goal, self.signals[*signal]).map(size).into_iter().min();
            pool.retain(|signal| evenness(signal) > Some(0));
            pair[0] = pool[self.random(pool.len())];
            let half = halves(goal, self.signals[pair[0]])[self.random(2)];
            pair[1] = self.separate(half);
        }
        let mut rest = [0; 2];
        for quarter in self.quarters(goal, pair).into_iter().filter(|quarter| !is_settled(*quarter)) {
            // In each quarter, the gate can use either the third signal or its negation.
            let flip = self.random(2);
            rest = [rest[0] | quarter[flip], rest[1] | quarter[1 - flip]];
        }
        let third = self.separate(rest);
        self.add_cheapest_gate([pair[0], pair[1], third], goal)
    }

    /// Splits `goal` by the four values that two signals can have.
    fn quarters(&self, goal: Goal, [a, b]: [usize; 2]) -> [Goal; 4] {
        let [[first, second], [third, fourth]] =
            halves(goal, self.signals[a]).map(|half| halves(half, self.signals[b]));
        [first, second, third, fourth]
    }

    /// Lists each row of a gate's truth table, as its bit in the table and the cases that select it.
    fn rows(&self, inputs: [usize; 3]) -> impl Iterator<Item = (u8, Cases)> + use<> {
        let [a, b, c] = inputs.map(|input| [!self.signals[input], self.signals[input]]);
        (0..8).map(move |row| (1 << row, a[row >> 2] & b[row >> 1 & 1] & c[row & 1]))
    }

    /// Adds the cheapest gate that meets `goal`. The inputs must be sufficient for that.
    fn add_cheapest_gate(&mut self, inputs: [usize; 3], goal: Goal) -> usize {
        let [clear, set] = goal.map(|wanted| {
            self.rows(inputs).filter(|(_, cases)| cases & wanted != 0).map(|(bit, _)| bit).sum::<u8>()
        });
        // The rows in `set` must be 1 and those in `clear` must be 0. No case selects the others, so they are free.
        let possible = (set..=!clear).filter(|table| table & (clear | set) == set);
        self.push_gate(inputs, possible.min_by_key(|table| graph::cost(*table)).unwrap_or(set))
    }

    fn push_gate(&mut self, inputs: [usize; 3], table: u8) -> usize {
        self.signals
            .push(self.rows(inputs).filter(|(bit, _)| table & bit != 0).map(|(_, cases)| cases).sum());
        self.gates.push(Gate { inputs, table });
        self.signals.len() - 1
    }

    /// Returns the circuit without the gates that the last gate does not depend on.
    fn pruned(&self, features: Features) -> Circuit {
        let count = features.count();
        let mut is_used = vec![false; self.signals.len()];
        is_used[self.signals.len() - 1] = true;
        for (index, gate) in self.gates.iter().enumerate().rev() {
            let is_needed = is_used[count + index];
            gate.inputs.into_iter().for_each(|input| is_used[input] |= is_needed);
        }
        let renumbered = |signal: usize| signal - (count..signal).filter(|before| !is_used[*before]).count();
        let kept = self.gates.iter().zip(&is_used[count..]).filter(|(_, is_used)| **is_used);
        Circuit {
            features,
            features_used: (0..count).map(|index| u32::from(is_used[index]) << index).sum(),
            gates: kept
                .map(|(gate, _)| with_smallest_table(Gate { inputs: gate.inputs.map(renumbered), ..*gate }))
                .collect(),
        }
    }

    /// Returns a random number below `count`.
    fn random(&mut self, count: usize) -> usize {
        self.random.below(count as u32) as usize
    }
}

/// Splits a goal into the cases in which `signal` is clear and those in which it is set.
#[inline]
fn halves([clear, set]: Goal, signal: Cases) -> [Goal; 2] {
    [[clear & !signal, set & !signal], [clear & signal, set & signal]]
}

#[inline]
fn is_settled([clear, set]: Goal) -> bool {
    clear == 0 || set == 0
}

fn size([clear, set]: Goal) -> usize {
    (clear | set).count_ones() as usize
}

fn with_smallest_table(gate: Gate) -> Gate {
    gate.in_every_order().min_by_key(|gate| gate.table).unwrap_or(gate)
}
