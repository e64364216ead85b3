//! Finding few gates that give a rule's outcomes from its features.
//!
//! A *case* is a set of values that the features can have together; there are at most 128. A signal is a bit
//! for each case. To *separate* the cases that live from those that die is to find a signal that is set in
//! all of the one kind and none of the other. Where no signal and no single gate does that, a gate takes two
//! signals that settle as many cases as possible between them, and a third that separates the rest. The
//! choices are greedy with some noise, and the best of many tries wins. The noise is the same in every run.

use std::collections::BTreeMap;

use super::circuit::{Circuit, Gate};
use super::features::{Features, Triple, features_of};
use super::graph::{self, Graph};
use crate::life::world::Rule;
use crate::shared::random::Random;

type Cases = u128;

/// Sets of signals to look at in all tries together: a few milliseconds.
const EFFORT: u64 = 400_000;
const MAX_TRIES: u32 = 200;
/// Besides the features, only so many of the newest gates are looked at again.
const GATES_REUSED: usize = 12;
/// With all nine cells there are 512 cases, so the last two features choose between four circuits.
const FEATURES_OF_CASE: usize = 7;

pub fn circuit(rule: &Rule) -> Circuit {
    let features = Features::for_rule(rule);
    let count = features.count();
    let outcomes: BTreeMap<_, _> =
        (0..512).map(|cells| (features_of(features, cells), rule.next(cells))).collect();
    let outcomes: Vec<_> = outcomes.into_iter().collect();
    let parts: Vec<_> = outcomes.chunks(Cases::BITS as usize).collect();
    let cases_where = |part: &[(u32, bool)], holds: &dyn Fn(u32, bool) -> bool| -> Cases {
        part.iter().rfold(0, |cases, (bits, lives)| cases << 1 | Cases::from(holds(*bits, *lives)))
    };
    let goals: Vec<_> = parts
        .iter()
        .map(|part| [false, true].map(|wanted| cases_where(part, &|_, lives| lives == wanted)))
        .collect();
    let signals = (0..count).map(|index| cases_where(parts[0], &|bits, _| bits >> index & 1 == 1));
    let varying = if parts.len() > 1 { FEATURES_OF_CASE } else { count };
    let mut search = GateSearch {
        features: varying,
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

/// Its operations on two inputs, and its gates, which are what counts where there is three-input logic.
fn cost(circuit: &Circuit) -> usize {
    let graph = Graph::default();
    let rows = [0, 3, 6].map(|first| Triple::new([0, 1, 2].map(|col| graph.input(first + col))));
    graph.needed_for(&[circuit.wire(rows)]).0.len() + circuit.gates.len()
}

/// The cases in which a signal should be clear, and set.
type Goal = [Cases; 2];

struct GateSearch {
    /// How many of the first signals tell the cases apart.
    features: usize,
    signals: Vec<Cases>,
    /// Of the last signals.
    gates: Vec<Gate>,
    effort: u64,
    random: Random,
}

impl GateSearch {
    /// Leaves the outcome in the last gate.
    fn solve(&mut self, goals: &[Goal]) {
        let outputs: Vec<_> = goals.iter().map(|goal| self.exactly(*goal)).collect();
        if let [a, b, c, d] = outputs[..] {
            const CHOICE: u8 = 0xca;
            let lower = self.push([FEATURES_OF_CASE, b, a], CHOICE);
            let upper = self.push([FEATURES_OF_CASE, d, c], CHOICE);
            self.push([FEATURES_OF_CASE + 1, upper, lower], CHOICE);
        }
    }

    /// A new gate that separates the right way round.
    fn exactly(&mut self, goal: Goal) -> usize {
        let known = self.signals.len();
        let signal = self.separate(goal);
        if signal < known { self.add([signal; 3], goal) } else { signal }
    }

    /// A signal that was there before may be the wrong way round.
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
                    return self.add([a, b, c], goal);
                }
                self.effort += (pool.len() - index) as u64;
                let settled: usize =
                    quarters.into_iter().filter(|quarter| is_settled(*quarter)).map(size).sum();
                best = best.max((settled * (100 + self.random(50)), [a, b]));
            }
        }
        let (score, mut pair) = best;
        // Where two signals settle little, half of the cases get a circuit of their own.
        if score <= size(goal) * self.random(40) {
            let evenness = |signal: &usize| halves(goal, self.signals[*signal]).map(size).into_iter().min();
            pool.retain(|signal| evenness(signal) > Some(0));
            pair[0] = pool[self.random(pool.len())];
            let half = halves(goal, self.signals[pair[0]])[self.random(2)];
            pair[1] = self.separate(half);
        }
        let mut rest = [0; 2];
        for quarter in self.quarters(goal, pair).into_iter().filter(|quarter| !is_settled(*quarter)) {
            // The gate can take the third signal either way round in each quarter.
            let flip = self.random(2);
            rest = [rest[0] | quarter[flip], rest[1] | quarter[1 - flip]];
        }
        let third = self.separate(rest);
        self.add([pair[0], pair[1], third], goal)
    }

    fn quarters(&self, goal: Goal, [a, b]: [usize; 2]) -> [Goal; 4] {
        let [[first, second], [third, fourth]] =
            halves(goal, self.signals[a]).map(|half| halves(half, self.signals[b]));
        [first, second, third, fourth]
    }

    /// The cases of each row of a gate's table.
    fn rows(&self, inputs: [usize; 3]) -> impl Iterator<Item = (u8, Cases)> + use<> {
        let [a, b, c] = inputs.map(|input| [!self.signals[input], self.signals[input]]);
        (0..8).map(move |row| (1 << row, a[row >> 2] & b[row >> 1 & 1] & c[row & 1]))
    }

    /// The gate that meets `goal`, from inputs that suffice for it.
    fn add(&mut self, inputs: [usize; 3], goal: Goal) -> usize {
        let [clear, set] = goal.map(|wanted| {
            self.rows(inputs).filter(|(_, cases)| cases & wanted != 0).map(|(bit, _)| bit).sum::<u8>()
        });
        let possible = (set..=!clear).filter(|table| table & (clear | set) == set);
        self.push(inputs, possible.min_by_key(|table| graph::cost(*table)).unwrap_or(set))
    }

    fn push(&mut self, inputs: [usize; 3], table: u8) -> usize {
        self.signals
            .push(self.rows(inputs).filter(|(bit, _)| table & bit != 0).map(|(_, cases)| cases).sum());
        self.gates.push(Gate { inputs, table });
        self.signals.len() - 1
    }

    /// Without the gates that the last one does not need.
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
                .map(|(gate, _)| in_least_order(Gate { inputs: gate.inputs.map(renumbered), ..*gate }))
                .collect(),
        }
    }

    /// Below `count`.
    fn random(&mut self, count: usize) -> usize {
        self.random.below(count as u32) as usize
    }
}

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

fn in_least_order(gate: Gate) -> Gate {
    gate.in_every_order().min_by_key(|gate| gate.table).unwrap_or(gate)
}
