//! Making bitwise logic of a rule file's decision tree.
//!
//! Each bit plane of the result is built by itself. A node of the tree becomes logic that tests a cell's state and
//! selects among the wires of its children. Children with the same wire share one test, so the logic follows only the
//! distinctions that matter for that plane.
//!
//! A *totalistic* rule cares only how many neighbours are in each *class* of states that it treats alike. Its logic may
//! add up each class and select by those counts, which for few classes is much smaller.

use rustc_hash::FxHashMap;

use super::adder::add_up;
use super::graph::{Graph, Wire};
use super::program::Program;
use super::states::from_table;
use crate::life::world::decision::{Choice, Diagram, MIDDLE};
use crate::life::world::{RuleFile, plane_bits, planes_for, planes_of};

/// With more operations than this, even machine code is slower than looking up each cell.
const MOST_OPERATIONS: usize = 6000;
/// The most children of nodes that are visited, both to prepare the tree and to make its logic. It takes some tens of
/// milliseconds.
const MOST_WORK: u64 = 1 << 22;
/// Counts of more classes have too many combinations.
const MOST_COUNTED_CLASSES: usize = 5;

/// Returns the smallest logic for the rule that is found, with the inputs of [`input_place`](super::input_place).
pub fn program_for(file: &RuleFile) -> Option<Program> {
    let neighbours = file.tree().neighbours();
    let mut diagram = Diagram::new(MOST_WORK);
    let trees = file.tree().by_middle_state(&mut diagram, &neighbours).ok()?;
    let program = |counts: bool| {
        let graph = Graph::default();
        let mut builder = Builder {
            graph: &graph,
            diagram: &diagram,
            states: file.states().into(),
            neighbours: &neighbours,
            work_left: MOST_WORK,
            plane: 0,
            wires: FxHashMap::default(),
            tests: FxHashMap::default(),
        };
        let (nodes, outputs) = graph.needed_for(&builder.next_planes(&trees, counts)?);
        Some(Program::new(&nodes, &outputs))
    };
    let by_counts = file.is_totalistic().then(|| program(true)).flatten();
    program(false).into_iter().chain(by_counts).min_by_key(|program| program.steps.len())
}

/// Something that logic selects by.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Variable {
    /// The state of this cell of the 3x3 square.
    State(usize),
    /// How many of these cells are in one of these states.
    Count { cells: Vec<usize>, class: Vec<u8> },
}

struct Builder<'a> {
    graph: &'a Graph,
    diagram: &'a Diagram,
    states: usize,
    neighbours: &'a [usize],
    work_left: u64,
    /// The plane of the result that is being built.
    plane: usize,
    /// The wire of each node at each depth, for that plane.
    wires: FxHashMap<(Choice, usize), Wire<'a>>,
    /// The results of [`Self::test`].
    tests: FxHashMap<(Variable, Vec<Option<bool>>), Wire<'a>>,
}

impl<'a> Builder<'a> {
    /// `trees` has a tree for each state of the middle cell. This method and those below it return `None` once the logic
    /// is too large.
    fn next_planes(&mut self, trees: &[Choice], counts: bool) -> Option<Vec<Wire<'a>>> {
        let classes: Vec<_> = trees.iter().map(|tree| counts.then(|| self.classes_in(*tree))).collect();
        let mut planes = Vec::new();
        for plane in 0..planes_for((self.states - 1) as u8) {
            self.plane = plane;
            self.wires.clear();
            let mut wires = Vec::new();
            for (state, (tree, classes)) in trees.iter().zip(&classes).enumerate() {
                wires.push(Some(match classes {
                    Some(classes) if classes.len() <= MOST_COUNTED_CLASSES + 1 => {
                        self.by_counts(*tree, state as u8, classes, self.neighbours.len())?
                    }
                    _ => self.by_states(*tree, 0)?,
                }));
            }
            planes.push(self.select(&Variable::State(MIDDLE), &wires)?);
        }
        Some(planes)
    }

    fn outcome(&self, state: Choice) -> Wire<'a> {
        let zero = self.graph.zero();
        if planes_of(state as u8).any(|plane| plane == self.plane) { !zero } else { zero }
    }

    /// `tree` looks at the neighbours from number `depth` on.
    fn by_states(&mut self, tree: Choice, depth: usize) -> Option<Wire<'a>> {
        if Diagram::is_outcome(tree) {
            return Some(self.outcome(tree));
        }
        if let Some(wire) = self.wires.get(&(tree, depth)) {
            return Some(*wire);
        }
        let children =
            self.diagram.children(tree).iter().map(|child| self.by_states(*child, depth + 1).map(Some));
        let children: Vec<_> = children.collect::<Option<_>>()?;
        let wire = self.select(&Variable::State(self.neighbours[depth]), &children)?;
        self.wires.insert((tree, depth), wire);
        Some(wire)
    }

    /// Lists the classes of a totalistic `tree`, the first of which has state 0. Since the order of the neighbours does
    /// not matter, two states are alike everywhere if they are alike in the first neighbour.
    fn classes_in(&self, tree: Choice) -> Vec<Vec<u8>> {
        let child = |state: u8| self.diagram.child(tree, state.into());
        let mut classes: Vec<Vec<u8>> = Vec::new();
        for state in (0..self.states).map(|state| state as u8) {
            match classes.iter_mut().find(|class| child(class[0]) == child(state)) {
                Some(class) => class.push(state),
                None => classes.push(vec![state]),
            }
        }
        classes
    }

    /// `tree` still looks at so many `uncounted` neighbours, which are in `classes`. Those that are in no other class
    /// are in the first. `middle` is the state of the middle cell.
    fn by_counts(
        &mut self,
        mut tree: Choice,
        middle: u8,
        classes: &[Vec<u8>],
        uncounted: usize,
    ) -> Option<Wire<'a>> {
        let (class, others) = classes.split_last()?;
        let child = |tree: Choice| self.diagram.child(tree, class[0].into());
        if others.is_empty() || Diagram::is_outcome(tree) {
            return Some(self.outcome((0..uncounted).fold(tree, |tree, _| child(tree))));
        }
        // With eight neighbours the middle cell is counted too, so that neighbouring rows share the sums of rows.
        let cells = if self.neighbours.len() == 8 { (0..9).collect() } else { self.neighbours.to_vec() };
        let least = usize::from(cells.contains(&MIDDLE) && class.contains(&middle));
        let mut wires = vec![None; cells.len() + 1];
        for count in 0..=uncounted {
            wires[least + count] = Some(self.by_counts(tree, middle, others, uncounted - count)?);
            tree = self.diagram.child(tree, class[0].into());
        }
        self.select(&Variable::Count { cells, class: class.clone() }, &wires)
    }

    /// Returns the wire that equals `wires[value]` wherever `variable` has that value. It never has one with `None`.
    fn select(&mut self, variable: &Variable, wires: &[Option<Wire<'a>>]) -> Option<Wire<'a>> {
        let mut distinct: Vec<(Wire<'a>, usize)> = Vec::new();
        for wire in wires.iter().flatten() {
            match distinct.iter_mut().find(|(known, _)| known == wire) {
                Some((_, uses)) => *uses += 1,
                None => distinct.push((*wire, 1)),
            }
        }
        self.work_left = self.work_left.checked_sub((wires.len() * distinct.len()) as u64)?;
        // The default needs no test. A constant one also makes the other choices cheaper.
        let (default, _) = *distinct.iter().max_by_key(|(wire, uses)| (wire.is_constant(), *uses))?;
        let mut result = if default.is_constant() { self.graph.zero() } else { default };
        for (wire, _) in distinct.into_iter().filter(|(wire, _)| *wire != default) {
            let test =
                self.test(variable, wires.iter().map(|other| other.map(|other| other == wire)).collect());
            result = if default.is_constant() {
                result | test & (wire ^ default)
            } else {
                result ^ test & (wire ^ result)
            };
        }
        let result = if default.is_constant() { result ^ default } else { result };
        (self.graph.size() <= MOST_OPERATIONS).then_some(result)
    }

    /// Returns the wire that is set where `is_wanted[value]` is true for the value of `variable`.
    fn test(&mut self, variable: &Variable, is_wanted: Vec<Option<bool>>) -> Wire<'a> {
        let key = (variable.clone(), is_wanted);
        if let Some(wire) = self.tests.get(&key) {
            return *wire;
        }
        let wire = match variable {
            Variable::State(cell) => {
                let plane_count = planes_for((self.states - 1) as u8);
                let planes: Vec<_> =
                    (0..plane_count).map(|plane| self.graph.input(9 * plane + cell)).collect();
                let mut table = vec![None; 1 << plane_count];
                for (state, is_wanted) in key.1.iter().enumerate() {
                    table[plane_bits(state as u8)] = *is_wanted;
                }
                from_table(&table, &planes, self.graph.zero())
            }
            Variable::Count { cells, class } => {
                let digits = self.count(cells, class);
                let mut table = key.1.clone();
                table.resize(1 << digits.len(), None);
                from_table(&table, &digits, self.graph.zero())
            }
        };
        self.tests.insert(key, wire);
        wire
    }

    /// Returns the binary digits of the number of `cells` that are in `class`, lowest first.
    fn count(&mut self, cells: &[usize], class: &[u8]) -> Vec<Wire<'a>> {
        let is_in_class: Vec<_> =
            (0..self.states).map(|state| Some(class.contains(&(state as u8)))).collect();
        let bits = cells.iter().map(|cell| self.test(&Variable::State(*cell), is_in_class.clone()));
        add_up(vec![bits.collect()])
    }
}
