//! Logic as a graph of two-input operations, from which machine code and shader code are generated.
//!
//! Equal operations become one node. A negation is only a flag on a wire, until an operation can absorb it at no
//! cost.

use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    And,
    /// `!first & second`, as in x86.
    AndNot,
    Or,
    Xor,
}

impl Operator {
    pub fn apply<B>(self, first: B, second: B) -> B
    where
        B: BitAnd<Output = B> + BitOr<Output = B> + BitXor<Output = B> + Not<Output = B>,
    {
        match self {
            Self::And => first & second,
            Self::AndNot => !first & second,
            Self::Or => first | second,
            Self::Xor => first ^ second,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GraphNode {
    Constant(bool),
    /// An input, with a number whose meaning is up to the graph's user.
    Input(usize),
    /// An operation on two earlier nodes.
    Operation(Operator, [usize; 2]),
}

#[derive(Default)]
pub struct Graph {
    nodes: RefCell<Vec<GraphNode>>,
    node_indices: RefCell<FxHashMap<GraphNode, usize>>,
}

/// The output of a node, or its negation. The bitwise operators on wires add nodes to the graph.
#[derive(Clone, Copy)]
pub struct Wire<'a> {
    graph: &'a Graph,
    node: usize,
    is_negated: bool,
}

/// Wires are equal if they were made by the same operations. They must be of one graph.
impl PartialEq for Wire<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node && self.is_negated == other.is_negated
    }
}

impl Graph {
    /// Returns the number of nodes so far, whether or not they are needed.
    pub fn size(&self) -> usize {
        self.nodes.borrow().len()
    }

    fn wire(&self, node: GraphNode) -> Wire<'_> {
        let node = *self.node_indices.borrow_mut().entry(node).or_insert_with(|| {
            self.nodes.borrow_mut().push(node);
            self.nodes.borrow().len() - 1
        });
        Wire { graph: self, node, is_negated: false }
    }

    pub fn input(&self, number: usize) -> Wire<'_> {
        self.wire(GraphNode::Input(number))
    }

    pub fn zero(&self) -> Wire<'_> {
        self.wire(GraphNode::Constant(false))
    }

    /// Returns the nodes that `outputs` depend on, renumbered in an order in which they can be computed, and the
    /// new numbers of the outputs.
    pub fn needed_for(&self, outputs: &[Wire<'_>]) -> (Vec<GraphNode>, Vec<usize>) {
        let ones = self.wire(GraphNode::Constant(true)).node;
        let without_negation = |wire: &Wire<'_>| {
            if wire.is_negated {
                self.wire(GraphNode::Operation(Operator::Xor, [wire.node, ones])).node
            } else {
                wire.node
            }
        };
        let outputs: Vec<_> = outputs.iter().map(without_negation).collect();
        let nodes = self.nodes.borrow();
        let mut node_indices = vec![None; nodes.len()];
        let mut needed = Vec::new();
        let outputs =
            outputs.into_iter().map(|node| visit(&nodes, node, &mut node_indices, &mut needed)).collect();
        (needed, outputs)
    }
}

/// Appends `node` and its inputs to `needed`, and returns its new number. Going depth first keeps few values live
/// at a time.
fn visit(
    nodes: &[GraphNode],
    node: usize,
    node_indices: &mut [Option<usize>],
    needed: &mut Vec<GraphNode>,
) -> usize {
    if let Some(number) = node_indices[node] {
        return number;
    }
    let renumbered = match nodes[node] {
        GraphNode::Operation(operator, inputs) => {
            GraphNode::Operation(operator, inputs.map(|input| visit(nodes, input, node_indices, needed)))
        }
        other => other,
    };
    needed.push(renumbered);
    *node_indices[node].insert(needed.len() - 1)
}

impl Wire<'_> {
    /// Returns the wire of the same graph that is never set.
    pub fn zero(self) -> Self {
        self.graph.zero()
    }

    /// Whether the wire is the node for zero or its negation.
    pub fn is_constant(self) -> bool {
        self.graph.nodes.borrow()[self.node] == GraphNode::Constant(false)
    }

    fn negated_if(self, negate: bool) -> Self {
        Self { is_negated: self.is_negated != negate, ..self }
    }

    /// Applies `operator` to the nodes of the two wires, ignoring their negations.
    fn operation(self, operator: Operator, other: Self) -> Self {
        let is_swapped = operator != Operator::AndNot && other.node < self.node;
        let inputs = if is_swapped { [other.node, self.node] } else { [self.node, other.node] };
        self.graph.wire(GraphNode::Operation(operator, inputs))
    }
}

impl Not for Wire<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

impl BitAnd for Wire<'_> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        match (self.is_negated, other.is_negated) {
            // A constant wire is the node for zero, so it is all ones exactly if it is negated.
            (is_set, _) if self.is_constant() => {
                if is_set {
                    other
                } else {
                    self
                }
            }
            _ if other.is_constant() => other & self,
            (one, two) if self.node == other.node => {
                if one == two {
                    self
                } else {
                    self.graph.zero()
                }
            }
            (false, false) => self.operation(Operator::And, other),
            (true, false) => self.operation(Operator::AndNot, other),
            (false, true) => other.operation(Operator::AndNot, self),
            (true, true) => !self.operation(Operator::Or, other),
        }
    }
}

impl BitOr for Wire<'_> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl BitXor for Wire<'_> {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        match (self.is_constant(), other.is_constant()) {
            (true, _) => other.negated_if(self.is_negated),
            (_, true) => self.negated_if(other.is_negated),
            _ if self.node == other.node => self.graph.zero().negated_if(self.is_negated != other.is_negated),
            _ => self.operation(Operator::Xor, other).negated_if(self.is_negated != other.is_negated),
        }
    }
}

/// The truth tables that simply return the first, the second and the third input.
pub const INPUT_TABLES: [u8; 3] = [0xf0, 0xcc, 0xaa];

/// The cheapest way to compute a truth table whose bit 0 is clear. Each other table is the negation of such an
/// *even* table.
#[derive(Clone, Copy)]
struct Formula {
    operations: u32,
    /// The last operation, and the tables of its inputs. It is `None` for an input itself and for the constant 0.
    last: Option<(Operator, [u8; 2])>,
}

/// Indexed by truth table. Each round combines known formulas into those that need one more operation.
static FORMULAS: LazyLock<[Option<Formula>; 256]> = LazyLock::new(|| {
    let mut formulas = [None; 256];
    for table in INPUT_TABLES.into_iter().chain([0]) {
        formulas[usize::from(table)] = Some(Formula { operations: 0, last: None });
    }
    // No table needs more than five operations.
    for operations in 1..=5 {
        let known: Vec<_> = (0..=255)
            .zip(formulas)
            .filter_map(|(table, formula)| Some((table, formula?.operations)))
            .collect();
        for (&(first, one), &(second, two)) in known.iter().flat_map(|a| known.iter().map(move |b| (a, b))) {
            for operator in [Operator::And, Operator::AndNot, Operator::Or, Operator::Xor] {
                let formula = &mut formulas[usize::from(operator.apply::<u8>(first, second))];
                if formula.is_none() && one + two + 1 == operations {
                    *formula = Some(Formula { operations, last: Some((operator, [first, second])) });
                }
            }
        }
    }
    formulas
});

fn formula(table: u8) -> Formula {
    FORMULAS[usize::from(if table % 2 == 1 { !table } else { table })]
        .expect("every even table has a formula")
}

/// Returns the most operations that [`look_up`] needs for `table`.
pub fn cost(table: u8) -> u32 {
    formula(table).operations
}

/// Returns a wire with bit `4a + 2b + c` of `table`, for the inputs a, b and c.
pub fn look_up<'a>(table: u8, inputs: [Wire<'a>; 3]) -> Wire<'a> {
    match (table % 2, formula(table).last) {
        (1, _) => !look_up(!table, inputs),
        (_, Some((operator, [first, second]))) => {
            operator.apply(look_up(first, inputs), look_up(second, inputs))
        }
        (_, None) => INPUT_TABLES
            .iter()
            .position(|input| *input == table)
            .map_or(inputs[0].graph.zero(), |index| inputs[index]),
    }
}

#[test]
fn every_table_comes_out_of_its_graph() {
    for table in 0..=255 {
        let graph = Graph::default();
        let (nodes, outputs) =
            graph.needed_for(&[look_up(table, [0, 1, 2].map(|number| graph.input(number)))]);
        let mut values = Vec::<u8>::new();
        for node in nodes {
            values.push(match node {
                GraphNode::Constant(is_set) => 0xff * u8::from(is_set),
                GraphNode::Input(number) => INPUT_TABLES[number],
                GraphNode::Operation(operator, [first, second]) => {
                    operator.apply(values[first], values[second])
                }
            });
        }
        assert_eq!(values[outputs[0]], table);
    }
}
