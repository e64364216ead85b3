//! The rules whose soups can be searched.

use std::fmt;

use crate::life::analysis::{ObjectRule, check_rule};
use crate::life::world::{Count, Family, Rule, RuleTable, Topology, World};
use crate::shared::text::{Message, msg};

/// A rule of range 1 with two states, or a Generations rule. It displays as Catagolue spells it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SearchRule(RuleTable);

impl SearchRule {
    pub const CONWAY: Self = Self(RuleTable::CONWAY);

    /// History and Super give their rule of two states, since their live cells follow that.
    pub fn new(rule: &Rule) -> Result<Self, Message> {
        let table = match rule {
            Rule::Table(table) if table.family() == Family::Ordinary => Some(*table),
            Rule::Table(table) => Some(table.two_state_base()),
            Rule::File(file) => file.as_table(),
            Rule::Range(_) => None,
        };
        match table {
            Some(table) if !table.fills_empty_space() && check_rule(&table.into()).is_ok() => Ok(Self(table)),
            Some(_) => Err(msg!("search-rule-fills-space", rule = rule.to_string())),
            None => Err(msg!("search-rule-unsupported", rule = rule.to_string())),
        }
    }

    pub fn table(self) -> RuleTable {
        self.0
    }

    pub fn for_objects(self) -> ObjectRule {
        let world = World { topology: Topology::PLANE, rule: self.0.into() };
        ObjectRule::new(&world, &Count::ZERO, &Count::ZERO)
    }
}

impl fmt::Display for SearchRule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.catagolue_name())
    }
}
