//! A rule as bitwise logic, which the CPU and the GPU run on whole words of cells.
//!
//! Conway's rule and the other birth/survival rules of two states and eight neighbours have fixed circuits. Any other
//! rule gets its own circuit, which computes some fixed [`Features`] of the nine cells and combines them with a few
//! gates of three inputs. A search finds those gates. History, Super and Investigator add logic for their states around
//! such a circuit. A rule file gets logic from its decision tree, unless that would be slower than looking up each cell.

mod adder;
mod ageing;
mod circuit;
mod decision;
mod family;
mod features;
mod graph;
mod program;
mod range;
mod search;
mod states;

use std::sync::{Arc, OnceLock};

pub use adder::add_up;
pub use ageing::Ageing;
pub use circuit::{Circuit, Gate};
pub use features::{Features, Triple};
#[cfg(target_arch = "x86_64")]
pub use graph::INPUT_TABLES;
pub use graph::{Graph, GraphNode, Operator, Wire, look_up};
pub use program::Program;
pub use range::{Layer, RangeLogic, Run, Sum};

use crate::life::world::family::StateSet;
use crate::life::world::{Family, Rule, RuleFile, RuleTable};

/// The kind of circuit that computes a rule.
pub enum LogicForm {
    Conway,
    /// LifeHistory without marks: Conway's rule, and a plane that collects the cells that have been alive.
    ConwayWithEnvelope,
    /// Any other birth/survival rule, as the tables of [`sum_tables`].
    Sums([u8; 3]),
    /// Any other ordinary rule.
    Gates(Circuit),
    /// Any other rule of History, Super or Investigator, or a simple rule file. The program computes each plane of a cell
    /// from the inputs of [`input_place`].
    States(Program),
    /// Any other rule file, whose cells are looked up in its decision tree one at a time. There may also be a program
    /// like that of [`Self::States`], which is faster only as machine code for wide registers.
    #[cfg_attr(
        not(target_arch = "x86_64"),
        allow(dead_code, reason = "machine code is made only for x86-64")
    )]
    Lookup(Arc<RuleFile>, Option<Program>),
    /// Larger than Life, whose passes have nothing in common with those of the other forms.
    Range(RangeLogic),
}

/// With more steps than this, a program is slow to interpret, and a GPU's driver takes too long to compile it.
const MOST_STEPS_OF_SIMPLE_RULE: usize = 600;

/// The neighbour counts for birth and for survival, a bit for each.
const CONWAY_COUNTS: [u16; 2] = [1 << 3, 1 << 2 | 1 << 3];

/// A rule and its circuit. The search for a circuit takes some milliseconds, so it is put off until the circuit is
/// needed.
pub struct Logic {
    /// The rule that the circuits compute. It is the world's rule, except for a B0 rule whose background is always
    /// alive. That is replaced with the equivalent rule for the holes in the background.
    pub rule: Rule,
    /// The states for which the logic has to be right, if those are fewer than the rule has.
    only_states: Option<StateSet>,
    /// Under [`LogicForm::States`], the circuit for the births and survivals.
    base: Arc<OnceLock<Circuit>>,
    form: OnceLock<LogicForm>,
}

impl Logic {
    pub fn new(rule: impl Into<Rule>) -> Self {
        let rule = rule.into();
        let rule = if rule.alternates() { rule } else { rule.in_generation(false) };
        Self { rule, only_states: None, base: Arc::default(), form: OnceLock::new() }
    }

    /// Returns smaller logic for History, Super or Investigator, which is right for cells in these `states` only. They
    /// must include all that are [reachable](RuleTable::reachable_from) from them.
    pub fn for_states(&self, states: StateSet) -> Self {
        let rule = self.rule.narrowed_for(states.highest());
        Self { rule, only_states: Some(states), base: Arc::clone(&self.base), form: OnceLock::new() }
    }

    /// Lists the states for which the logic is right.
    #[cfg(target_arch = "x86_64")]
    pub fn states(&self) -> impl Iterator<Item = u8> + Clone {
        let all = (0..self.rule.states()).map(|state| state as u8);
        all.filter(|state| self.only_states.is_none_or(|states| states.has(*state)))
    }

    /// Whether the circuits work on the complement of the stored cells, `generations` after an even or an odd
    /// generation.
    ///
    /// Under some B0 rules the background flashes, and odd generations are stored inverted so that empty space stays
    /// empty. Such a rule *alternates*. The circuits step it literally, with its flashing background. That needs one
    /// circuit instead of one for each parity, and cells are inverted only when they are loaded or stored.
    #[inline]
    pub fn is_inverted(&self, is_odd: bool, generations: usize) -> bool {
        self.rule.alternates() && is_odd != (generations % 2 == 1)
    }

    /// Whether the rule has the fixed circuit of Conway's rule, with or without the envelope.
    #[inline]
    pub fn has_conway_circuit(&self) -> bool {
        matches!(self.form(), LogicForm::Conway | LogicForm::ConwayWithEnvelope)
    }

    /// Returns the sums of a Larger than Life rule. Under any other rule, this does not start the search for a circuit.
    pub fn range(&self) -> Option<&RangeLogic> {
        self.rule.range_rule()?;
        if let LogicForm::Range(logic) = self.form() { Some(logic) } else { None }
    }

    #[inline]
    pub fn form(&self) -> &LogicForm {
        self.form.get_or_init(|| match &self.rule {
            Rule::Table(table) if table.family() != Family::Ordinary => family_form(self, table),
            Rule::Table(table) => match table.plain_counts() {
                Some(CONWAY_COUNTS) => LogicForm::Conway,
                Some(counts) => LogicForm::Sums(sum_tables(counts)),
                None => LogicForm::Gates(search::circuit(table)),
            },
            Rule::Range(rule) => LogicForm::Range(RangeLogic::new(rule)),
            Rule::File(file) => match decision::program_for(file) {
                Some(program) if program.steps.len() <= MOST_STEPS_OF_SIMPLE_RULE => {
                    LogicForm::States(program)
                }
                program => LogicForm::Lookup(Arc::clone(file), program),
            },
        })
    }
}

fn family_form(logic: &Logic, rule: &RuleTable) -> LogicForm {
    if rule.is_unmarked_history() && rule.two_state_base() == RuleTable::CONWAY {
        return LogicForm::ConwayWithEnvelope;
    }
    let base = logic.base.get_or_init(|| search::circuit(rule));
    let states = logic.only_states.unwrap_or(StateSet::below(rule.states()));
    let graph = Graph::default();
    let planes =
        family::next_planes(rule, states, base, |plane, row, col| graph.input(9 * plane + 3 * row + col));
    let (nodes, outputs) = graph.needed_for(&planes);
    LogicForm::States(Program::new(&nodes, &outputs))
}

/// Returns the plane, the row and the column among 3 x 3 cells that an input of [`LogicForm::States`] stands for.
#[inline(always)]
pub fn input_place(number: usize) -> [usize; 3] {
    [number / 9, number % 9 / 3, number % 3]
}

/// Converts a birth/survival rule to three truth tables, for circuits that add up all nine cells. Bit
/// `4 * cell + sum % 4` of the first table is the outcome for the sums 0 to 3. The second says where the outcome
/// differs from that for the sums 4 to 7, and the third for the sums 8 and 9.
fn sum_tables(masks: [u16; 2]) -> [u8; 3] {
    let next = |alive: bool, neighbours: u32| masks[usize::from(alive)] >> neighbours & 1 == 1;
    let flips_high = |alive| next(alive, 8) ^ next(alive, 0);
    let lives = |alive: bool, sum: u32| match sum.checked_sub(alive.into()) {
        Some(neighbours) => next(alive, neighbours),
        // A live cell never has a sum of 0, so this entry serves the sum of 8 alone.
        None => next(true, 7) ^ flips_high(true),
    };
    let table = |first_sum: u32| -> u8 {
        (0..8).map(|index| u8::from(lives(index >= 4, first_sum + index % 4)) << index).sum()
    };
    // The third table depends only on the cell, which selects its low or its high four bits.
    [table(0), table(0) ^ table(4), u8::from(flips_high(false)) * 0x0f + u8::from(flips_high(true)) * 0xf0]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::features::features_of;
    use super::*;
    use crate::life::world::Arrangement;
    use crate::life::world::random_tables::looked_up_rule;
    use crate::life::world::reference::{any_two_state_rule, rule, seeded};

    fn output(circuit: &Circuit, cells: Arrangement) -> bool {
        let features = features_of(circuit.features, cells) & circuit.features_used;
        let mut signals: Vec<_> = (0..circuit.features.count()).map(|index| features >> index & 1).collect();
        for Gate { inputs: [a, b, c], table } in circuit.gates.iter().copied() {
            signals.push(u32::from(table) >> (4 * signals[a] + 2 * signals[b] + signals[c]) & 1);
        }
        signals.last() == Some(&1)
    }

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn a_circuit_gives_the_whole_table(rule in any_two_state_rule()) {
            let circuit = search::circuit(&rule.table().unwrap());
            prop_assert!((0..512).all(|cells| output(&circuit, cells) == rule.table().unwrap().next(cells)));
        }
    }

    #[test]
    fn simple_rule_files_get_a_circuit_and_the_others_are_looked_up() {
        let wireworld = Logic::new(rule("WireWorld"));
        assert!(matches!(wireworld.form(), LogicForm::States(program) if program.steps.len() < 80));
        assert!(matches!(Logic::new(looked_up_rule(false)).form(), LogicForm::Lookup(..)));
    }

    #[test]
    fn rules_in_use_take_few_gates() {
        for (name, most) in
            [("B/S", 1), ("B012345678/S012345678", 1), ("/2/3", 2), ("345/2/4", 3), ("tlife", 5)]
        {
            let rule = rule(name);
            let circuit = search::circuit(&rule.table().unwrap());
            assert!(circuit.gates.len() <= most, "{name}: {circuit:?}");
            assert!(
                (0..512).all(|cells| output(&circuit, cells) == rule.table().unwrap().next(cells)),
                "{name}"
            );
        }
    }
}
