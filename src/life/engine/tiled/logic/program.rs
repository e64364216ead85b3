//! Logic as a list of steps, which an interpreter runs and from which code is generated. Each step puts a value into a *slot*, and a slot is used again once its
//! value is no longer needed, so that the slots stay in the cache.

use super::graph::{Graph, GraphNode, Wire};

pub struct Program {
    /// Each step's slot, and what it computes. The inputs of an operation are slots too, and never its own.
    pub steps: Vec<(usize, GraphNode)>,
    /// The slots that have the results at the end.
    pub outputs: Vec<usize>,
    pub slot_count: usize,
}

impl Program {
    /// Takes what [`Graph::needed_for`] returns.
    pub fn new(nodes: &[GraphNode], outputs: &[usize]) -> Self {
        let mut last_use = vec![0; nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            if let GraphNode::Operation(_, inputs) = node {
                inputs.iter().for_each(|input| last_use[*input] = index);
            }
        }
        outputs.iter().for_each(|output| last_use[*output] = usize::MAX);
        let mut steps: Vec<(usize, GraphNode)> = Vec::new();
        let mut free_slots = Vec::new();
        let mut slot_count = 0;
        for (index, node) in nodes.iter().enumerate() {
            let slot = free_slots.pop().unwrap_or(slot_count);
            slot_count = slot_count.max(slot + 1);
            let step = match *node {
                GraphNode::Operation(operator, inputs) => {
                    let finished = inputs.into_iter().filter(|input| last_use[*input] == index);
                    free_slots.extend(finished.map(|input| steps[input].0));
                    GraphNode::Operation(operator, inputs.map(|input| steps[input].0))
                }
                other => other,
            };
            steps.push((slot, step));
        }
        let outputs = outputs.iter().map(|output| steps[*output].0).collect();
        Self { steps, outputs, slot_count }
    }

    /// Adds the logic to a graph, given the wire for each number of an input, and returns its outputs.
    pub fn wire<'a>(&self, graph: &'a Graph, input: impl Fn(usize) -> Wire<'a>) -> Vec<Wire<'a>> {
        let mut slots = vec![graph.zero(); self.slot_count];
        for (slot, step) in &self.steps {
            slots[*slot] = match *step {
                GraphNode::Constant(false) => graph.zero(),
                GraphNode::Constant(true) => !graph.zero(),
                GraphNode::Input(number) => input(number),
                GraphNode::Operation(operator, [one, other]) => operator.apply(slots[one], slots[other]),
            };
        }
        self.outputs.iter().map(|slot| slots[*slot]).collect()
    }
}
