//! Reading a `@TREE` section.
//!
//! After its headers it has a line for each node: its *level*, and then an entry for each state. The entries of level 1
//! are new states. Those of any other level are the numbers of earlier nodes, one level down. The last node is the root.

use super::limits::{MOST_ENTRIES, MOST_WORK, tree_too_large};
use super::sections::{Section, checked_state, state_count};
use crate::life::world::rule::decision::{Choice, DecisionTree, Diagram, MIDDLE};
use crate::life::world::rule::neighbourhood::Neighbourhood;
use crate::shared::text::{Message, msg};

/// The cells of the 3x3 square, numbered in reading order, that a tree with eight neighbours looks at. One with four
/// leaves out the first four, which are the corners.
const CELLS: [usize; 9] = [0, 2, 6, 8, 1, 3, 5, 7, MIDDLE];

struct Reader {
    states: Option<u16>,
    neighbourhood: Option<Neighbourhood>,
    node_count: Option<u32>,
    diagram: Diagram,
    /// The level of each node so far, and its copy in the diagram.
    nodes: Vec<(u32, Choice)>,
}

pub fn read_tree(section: Section<'_>) -> Result<(DecisionTree, Neighbourhood), Message> {
    let diagram = Diagram::new(MOST_WORK);
    let mut reader =
        Reader { states: None, neighbourhood: None, node_count: None, diagram, nodes: Vec::new() };
    let mut last_line = section.heading;
    for line in section.statements() {
        reader.read_statement(line.text).map_err(|cause| line.fault(cause))?;
        last_line = line;
    }
    reader.finish().map_err(|cause| last_line.fault(cause))
}

fn number(word: &str) -> Result<u32, Message> {
    word.parse().map_err(|_| msg!("rule-file-not-a-number", text = word))
}

impl Reader {
    fn headers(&self) -> Result<(u16, Neighbourhood, u32), Message> {
        let missing = |header: &str| msg!("rule-file-header-missing", header = header);
        Ok((
            self.states.ok_or_else(|| missing("num_states"))?,
            self.neighbourhood.ok_or_else(|| missing("num_neighbors"))?,
            self.node_count.ok_or_else(|| missing("num_nodes"))?,
        ))
    }

    fn read_statement(&mut self, text: &str) -> Result<(), Message> {
        let Some((header, value)) = text.split_once('=') else { return self.read_node(text) };
        let header = header.trim_end();
        let value = value.trim_start();
        if !self.nodes.is_empty() {
            return Err(msg!("rule-file-header-changed", header = header));
        }
        match (&*header.to_lowercase(), value) {
            ("num_states", _) => self.states = Some(state_count(value)?),
            ("num_neighbors", "4") => self.neighbourhood = Some(Neighbourhood::VonNeumann),
            ("num_neighbors", "8") => self.neighbourhood = Some(Neighbourhood::Moore),
            ("num_neighbors", _) => return Err(msg!("rule-file-tree-neighbours", text = value)),
            ("num_nodes", _) => self.node_count = Some(number(value)?),
            _ => return Err(msg!("rule-file-tree-header", text = header)),
        }
        Ok(())
    }

    fn read_node(&mut self, text: &str) -> Result<(), Message> {
        let (states, neighbourhood, _) = self.headers()?;
        let numbers: Vec<u32> = text.split_whitespace().map(number).collect::<Result<_, _>>()?;
        if numbers.len() != usize::from(states) + 1 {
            return Err(msg!("rule-file-tree-entries", found = numbers.len(), states = states));
        }
        let level = numbers[0];
        let top_level = neighbourhood.size() + 1;
        if !(1..=top_level).contains(&level) {
            return Err(msg!("rule-file-tree-level", level = level, top = top_level));
        }
        let child = |entry: &u32| match self.nodes.get(*entry as usize) {
            _ if level == 1 => checked_state(*entry, states).map(Choice::from),
            Some((its_level, node)) if its_level + 1 == level => Ok(*node),
            _ => Err(msg!("rule-file-tree-child", node = *entry, level = level - 1)),
        };
        let children: Vec<_> = numbers[1..].iter().map(child).collect::<Result<_, _>>()?;
        let node = self.diagram.node(&children).ok().filter(|_| self.diagram.size() <= MOST_ENTRIES);
        self.nodes.push((level, node.ok_or_else(tree_too_large)?));
        Ok(())
    }

    fn finish(self) -> Result<(DecisionTree, Neighbourhood), Message> {
        let (states, neighbourhood, node_count) = self.headers()?;
        if self.nodes.len() != node_count as usize {
            return Err(msg!("rule-file-tree-count", found = self.nodes.len(), declared = node_count));
        }
        let top_level = neighbourhood.size() + 1;
        let root = self.nodes.last().filter(|(level, _)| *level == top_level);
        let (_, root) = root.ok_or_else(|| msg!("rule-file-tree-root", top = top_level))?;
        let cells = CELLS[CELLS.len() - top_level as usize..].to_vec();
        Ok((DecisionTree::new(&self.diagram, &[*root], states, cells), neighbourhood))
    }
}
