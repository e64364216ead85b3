//! The instructions that step one column of a strip, before registers are assigned. A *strip* is eight lines (rows)
//! of the scratch buffer, and a *column* is as wide as a register. Each *plane* of the buffer has one bit for each
//! cell; see `working_form`.

use rustc_hash::FxHashMap;

use super::machine::{Address, InstructionSet};
use crate::life::engine::tiled::cpu::gates::STRIP;
use crate::life::engine::tiled::cpu::lanes::ScratchLine;
use crate::life::engine::tiled::cpu::plane::Plane;
use crate::life::engine::tiled::logic::{
    Ageing, Circuit, Features, Graph, GraphNode, INPUT_TABLES, Logic, LogicForm, Operator, Triple, Wire,
    input_place,
};
use crate::life::world::Rule;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    /// A value that is in memory from the start. It is loaded only when it is needed.
    Load(Address),
    Store(Address),
    Constant(bool),
    ShiftUp(u8),
    ShiftDown(u8),
    /// The first input shifted up, with the highest bits of the second shifted in.
    Funnel(u8),
    Logic(Operator),
    /// A truth table of three inputs. The result overwrites the first.
    Ternary(u8),
}

/// An instruction's result is identified by the instruction's index in the list, and so are its inputs.
#[derive(Clone)]
pub struct Instruction {
    pub operation: Operation,
    pub inputs: Vec<usize>,
}

/// Returns the number of the graph's input for a line of a plane, moved right by up to two cells. It is four times
/// the line's offset in bytes, plus that distance.
fn input_number(plane: usize, line: usize, moved: usize) -> usize {
    (plane * size_of::<Plane>() + line * size_of::<ScratchLine>()) * 4 + moved
}

/// Returns the new value of each plane of the first line, then those of the second line, and so on.
fn results<'a>(graph: &'a Graph, logic: &Logic) -> Option<Vec<Wire<'a>>> {
    let input = |line: usize, number| {
        let [plane, row, col] = input_place(number);
        graph.input(input_number(plane, line + row, 2 - col))
    };
    match logic.form() {
        LogicForm::Gates(circuit) => Some(ordinary_results(graph, circuit, &logic.rule)),
        LogicForm::States(program) | LogicForm::Lookup(_, Some(program)) => {
            Some((0..STRIP).flat_map(|line| program.wire(graph, |number| input(line, number))).collect())
        }
        LogicForm::Conway
        | LogicForm::ConwayWithEnvelope
        | LogicForm::Sums(_)
        | LogicForm::Range(_)
        | LogicForm::Lookup(_, None) => None,
    }
}

fn ordinary_results<'a>(graph: &'a Graph, circuit: &Circuit, rule: &Rule) -> Vec<Wire<'a>> {
    let cells = |plane, line, moved| graph.input(input_number(plane, line, moved));
    let mut results = Vec::new();
    for line in 0..STRIP {
        let mut rows = [0, 1, 2].map(|down| Triple::new([2, 1, 0].map(|moved| cells(0, line + down, moved))));
        // These features do not change if the rows are reversed. Two neighbouring lines then start with the same
        // pair of rows, and share its sum.
        if line % 2 == 0 && matches!(circuit.features, Features::Totalistic | Features::Isotropic) {
            rows.reverse();
        }
        let lives = circuit.wire(rows);
        let ages: Vec<_> = (1..rule.plane_count()).map(|plane| cells(plane, line + 1, 1)).collect();
        let mut ageing = Ageing::new(rule.last_age(), graph.zero());
        for (index, digit) in ages.iter().enumerate() {
            ageing.read_digit(index, *digit);
        }
        results.push(ageing.next_alive(cells(0, line + 1, 1), lives));
        results.extend(ages.into_iter().map(|digit| ageing.next_digit(digit)));
    }
    results
}

/// Lists the instructions that advance one column of a strip by a generation, in place. There are none for
/// a rule with a fixed circuit.
pub fn for_column(logic: &Logic, instruction_set: InstructionSet) -> Option<Vec<Instruction>> {
    let graph = Graph::default();
    let (nodes, outputs) = graph.needed_for(&results(&graph, logic)?);
    let cuts = if instruction_set == InstructionSet::Avx512 { best_cuts(&nodes) } else { Vec::new() };
    let mut list = InstructionList {
        nodes,
        cuts,
        instruction_set,
        instructions: Vec::new(),
        values: FxHashMap::default(),
        loads: FxHashMap::default(),
    };
    for (line, planes) in outputs.chunks(logic.rule.plane_count()).enumerate() {
        // All planes of a line are computed before any of them is overwritten.
        let values: Vec<_> = planes.iter().map(|node| list.value_of(*node)).collect();
        for (plane, value) in values.into_iter().enumerate() {
            list.push(Operation::Store(Address::Cells((input_number(plane, line, 0) / 4) as i32)), &[value]);
        }
    }
    Some(list.instructions)
}

struct InstructionList {
    nodes: Vec<GraphNode>,
    /// The best cut of each node. This is empty without three-input logic.
    cuts: Vec<Cut>,
    instruction_set: InstructionSet,
    instructions: Vec<Instruction>,
    /// The instruction that computes each node.
    values: FxHashMap<usize, usize>,
    /// The instruction that loads from each offset.
    loads: FxHashMap<i32, usize>,
}

impl InstructionList {
    fn push(&mut self, operation: Operation, inputs: &[usize]) -> usize {
        self.instructions.push(Instruction { operation, inputs: inputs.to_vec() });
        self.instructions.len() - 1
    }

    /// Returns the instruction that computes `node`. If there is none yet, it is appended, after those for its
    /// inputs.
    fn value_of(&mut self, node: usize) -> usize {
        if let Some(value) = self.values.get(&node) {
            return *value;
        }
        let value = match (self.nodes[node], self.cuts.get(node).cloned()) {
            (GraphNode::Constant(is_set), _) => self.push(Operation::Constant(is_set), &[]),
            // This undoes `input_number`.
            (GraphNode::Input(number), _) => self.moved_right((number / 4) as i32, number as u8 % 4),
            (GraphNode::Operation(..), Some(Cut { leaves, .. })) if leaves.len() == 3 => {
                let inputs: Vec<_> = leaves.iter().map(|leaf| self.value_of(*leaf)).collect();
                self.push(Operation::Ternary(table_of(&self.nodes, node, &leaves)), &inputs)
            }
            (GraphNode::Operation(operator, inputs), _) => {
                let inputs = inputs.map(|input| self.value_of(input));
                self.push(Operation::Logic(operator), &inputs)
            }
        };
        *self.values.entry(node).or_insert(value)
    }

    fn load(&mut self, at: i32) -> usize {
        let value = self
            .loads
            .get(&at)
            .copied()
            .unwrap_or_else(|| self.push(Operation::Load(Address::Cells(at)), &[]));
        *self.loads.entry(at).or_insert(value)
    }

    /// Returns the instruction that yields the register at the byte offset `at`, moved right by `cells`.
    fn moved_right(&mut self, at: i32, cells: u8) -> usize {
        let own = self.load(at);
        if cells == 0 {
            return own;
        }
        let before = self.load(at - size_of::<u64>() as i32);
        if self.instruction_set == InstructionSet::Avx512 {
            return self.push(Operation::Funnel(cells), &[own, before]);
        }
        let parts = [
            self.push(Operation::ShiftUp(cells), &[own]),
            self.push(Operation::ShiftDown(64 - cells), &[before]),
        ];
        self.push(Operation::Logic(Operator::Or), &parts)
    }
}

/// Up to three nodes that together determine another node, which one three-input instruction can therefore compute.
#[derive(Clone)]
struct Cut {
    leaves: Vec<usize>,
    /// The instructions needed for the node and its inputs. The cost of a shared input is divided among its users.
    cost: f32,
}

/// Returns the cheapest cut of each node.
fn best_cuts(nodes: &[GraphNode]) -> Vec<Cut> {
    let mut uses = vec![0f32; nodes.len()];
    for node in nodes {
        if let GraphNode::Operation(_, inputs) = node {
            inputs.iter().for_each(|input| uses[*input] += 1.0);
        }
    }
    let mut cuts_of = Vec::<Vec<Vec<usize>>>::new();
    let mut best = Vec::<Cut>::new();
    for (index, node) in nodes.iter().enumerate() {
        let mut cuts = Vec::new();
        if let GraphNode::Operation(_, [first, second]) = *node {
            for (one, other) in
                cuts_of[first].iter().flat_map(|one| cuts_of[second].iter().map(move |other| (one, other)))
            {
                let mut leaves = [&one[..], other].concat();
                leaves.sort_unstable();
                leaves.dedup();
                if leaves.len() <= 3 && !cuts.contains(&leaves) {
                    cuts.push(leaves);
                }
            }
        }
        let costed = cuts.iter().map(|leaves| Cut {
            leaves: leaves.clone(),
            cost: 1.0 + leaves.iter().map(|leaf| best[*leaf].cost / uses[*leaf]).sum::<f32>(),
        });
        let cheapest = costed.min_by(|one, other| one.cost.total_cmp(&other.cost));
        best.push(cheapest.unwrap_or(Cut { leaves: Vec::new(), cost: 0.0 }));
        cuts.push(vec![index]);
        cuts_of.push(cuts);
    }
    best
}

/// Returns the truth table of `node` as a function of `leaves`.
fn table_of(nodes: &[GraphNode], node: usize, leaves: &[usize]) -> u8 {
    match (leaves.iter().position(|leaf| *leaf == node), nodes[node]) {
        (Some(index), _) => INPUT_TABLES[index],
        (None, GraphNode::Operation(operator, [first, second])) => {
            operator.apply(table_of(nodes, first, leaves), table_of(nodes, second, leaves))
        }
        (None, _) => unreachable!("every path from a node to an input passes through its cut"),
    }
}
