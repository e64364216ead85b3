//! Counting the cells that are alive under a rule. Sets of cells and trees know no rule, so their own `population` counts
//! every cell that is not in state 0.

use super::tree::Tree;
use super::{Cells, Content, Count, Rule};

impl Cells {
    pub fn population_under(&self, rule: &Rule) -> u64 {
        self.population() - if rule.family().keeps_history() { self.in_even_states() } else { 0 }
    }
}

impl Tree {
    pub fn population_under(&self, rule: &Rule) -> Count {
        let dead = if rule.family().keeps_history() { self.in_even_states() } else { Count::ZERO };
        self.population().saturating_sub(&dead)
    }
}

impl Content {
    pub fn population_under(&self, rule: &Rule) -> Count {
        match self {
            Self::Cells(cells) => cells.population_under(rule).into(),
            Self::Tree { tree, .. } => tree.population_under(rule),
        }
    }
}
