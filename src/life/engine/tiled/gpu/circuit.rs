//! Generating the WGSL functions that depend on the rule. Each is built as a [`Graph`] of bitwise operations on
//! words of 32 cells, and then written out with one statement for each node.

use crate::life::engine::tiled::logic::{
    Ageing, Circuit, Graph, GraphNode, Operator, Program, Triple, Wire, input_place, look_up,
};
use crate::life::world::Rule;
use crate::life::world::decision::{DecisionTree, UNMATCHED};

const TABLE_FUNCTION_NAMES: [&str; 3] = ["sums_0_to_3", "flips_4_to_7", "flips_8_and_9"];
/// The inputs of a table, from the most significant bit of its index down.
const INPUTS: [&str; 3] = ["cells", "twos", "ones"];

/// Returns the functions that `circuit_adders.wgsl` needs, given the tables of `LogicForm::Sums`.
pub fn rule_functions(tables: [u8; 3]) -> String {
    let function = |(name, table): (&str, u8)| {
        let graph = Graph::default();
        let body = function_body(&graph, look_up(table, [0, 1, 2].map(|input| graph.input(input))), &INPUTS);
        format!("fn {name}(cells: u32, twos: u32, ones: u32) -> u32 {{ {body} }}\n")
    };
    TABLE_FUNCTION_NAMES.into_iter().zip(tables).map(function).collect()
}

/// Returns the source of the function `next_cells` for `planes.wgsl`. It computes which cells would be alive next if
/// none were dying. Shader compilers share the sums of rows between its calls.
pub fn next_cells(circuit: &Circuit) -> String {
    let graph = Graph::default();
    let rows = [0, 3, 6].map(|first| Triple::new([0, 1, 2].map(|col| graph.input(first + col))));
    let inputs =
        ["above.x", "above.y", "above.z", "level.x", "level.y", "level.z", "below.x", "below.y", "below.z"];
    let body = function_body(&graph, circuit.wire(rows), &inputs);
    format!("fn next_cells(above: vec3<u32>, level: vec3<u32>, below: vec3<u32>) -> u32 {{ {body} }}\n")
}

/// Returns the source of the function `next_plane` for `planes.wgsl`. It computes the next value of one *plane*:
/// plane 0 has the live cells, and the others have the digits of the dying cells' ages. Its callers give a constant
/// `plane`, so shader compilers keep only that plane's operations, and share them between calls.
pub fn next_plane(rule: &Rule) -> String {
    let graph = Graph::default();
    let planes: Vec<_> = (0..rule.plane_count()).map(|plane| graph.input(plane)).collect();
    let mut ageing = Ageing::new(rule.last_age(), graph.zero());
    for (index, digit) in planes[1..].iter().enumerate() {
        ageing.read_digit(index, *digit);
    }
    let mut next = vec![ageing.next_alive(planes[0], graph.input(planes.len()))];
    next.extend(planes[1..].iter().map(|digit| ageing.next_digit(*digit)));

    let words: Vec<_> = (0..planes.len()).map(|plane| format!("words[{plane}]")).collect();
    let inputs: Vec<_> = words.iter().map(String::as_str).chain(["lives"]).collect();
    let (nodes, outputs) = graph.needed_for(&next);
    let mut code = statements(nodes, &inputs);
    for (plane, output) in outputs.iter().enumerate().skip(1) {
        code += &format!("if plane == {plane}u {{ return v{output}; }}\n");
    }
    format!(
        "fn next_plane(plane: u32, words: array<u32, PLANES>, lives: u32) -> u32 {{ {code}return v{}; }}\n",
        outputs[0]
    )
}

/// Returns the source of the function `next_planes` for `around.wgsl`.
pub fn next_planes(program: &Program) -> String {
    let graph = Graph::default();
    let planes = program.wire(&graph, |number| graph.input(number));
    let name = |[plane, row, col]: [usize; 3]| format!("around[{}][{col}]", 3 * plane + row);
    let names: Vec<_> = (0..9 * planes.len()).map(input_place).map(name).collect();
    let (nodes, outputs) = graph.needed_for(&planes);
    let code = statements(nodes, &names.iter().map(String::as_str).collect::<Vec<_>>());
    let results = outputs.iter().map(|output| format!("v{output}")).collect::<Vec<_>>().join(", ");
    format!("fn next_planes(around: Around) -> Words {{ {code}return Words({results}); }}\n")
}

/// Returns the contents of the buffer `decision_tree` of `lookup.wgsl`.
pub fn lookup_buffer(tree: &DecisionTree) -> Vec<u32> {
    [tree.entries(), tree.roots()].concat()
}

/// Returns the source of the constants and of the function `walk` for `lookup.wgsl`.
pub fn lookup_functions(tree: &DecisionTree) -> String {
    let step = |cell: &usize| {
        let row = ["above", "level", "below"][cell / 3];
        format!("node = decision_tree[node + extractBits(square.{row}[{}], shift, 8u)];\n", cell % 3)
    };
    let steps: String = tree.cells().iter().map(step).collect();
    format!(
        "const FIRST_ROOT = {}u;\nconst ROOTS = {}u;\nconst UNMATCHED = {UNMATCHED}u;\nconst FILLS_EMPTY_SPACE = {};\n\
         fn walk(root: u32, square: Square, shift: u32) -> u32 {{ var node = root;\n{steps}return node; }}\n",
        tree.entries().len(),
        tree.roots().len(),
        tree.next_state([0; 9]) != 0,
    )
}

fn function_body(graph: &Graph, output: Wire<'_>, inputs: &[&str]) -> String {
    let (nodes, outputs) = graph.needed_for(&[output]);
    statements(nodes, inputs) + &format!("return v{};", outputs[0])
}

/// Declares `v0`, `v1` and so on, with the values of the nodes.
pub fn statements(nodes: Vec<GraphNode>, inputs: &[&str]) -> String {
    let line = |(number, node): (usize, GraphNode)| {
        let value = match node {
            GraphNode::Constant(is_set) => format!("{}u", u32::MAX * u32::from(is_set)),
            GraphNode::Input(input) => inputs[input].to_owned(),
            GraphNode::Operation(Operator::And, [a, b]) => format!("v{a} & v{b}"),
            GraphNode::Operation(Operator::AndNot, [a, b]) => format!("~v{a} & v{b}"),
            GraphNode::Operation(Operator::Or, [a, b]) => format!("v{a} | v{b}"),
            GraphNode::Operation(Operator::Xor, [a, b]) => format!("v{a} ^ v{b}"),
        };
        format!("let v{number} = {value};\n")
    };
    nodes.into_iter().enumerate().map(line).collect()
}
