//! The rule that a pattern file names. A name may stand for a rule file, and an RLE may carry that file after its cells,
//! so the name is remembered and looked up again.

use super::carried::CarriedRules;
use crate::life::rule_files::RuleFinder;
use crate::life::world::{Rule, RuleTable};
use crate::shared::text::Message;

pub struct NamedRule {
    name: String,
    is_spelled_out: bool,
    /// The number of rule files that the text had carried when the name was looked up.
    carried_then: usize,
    found: Result<Rule, Message>,
}

impl NamedRule {
    pub fn look_up(name: &str, finder: &RuleFinder, carried: &CarriedRules) -> Self {
        let is_spelled_out = RuleTable::is_spelled_out(name);
        let sources = if is_spelled_out { &[] } else { carried.sources() };
        Self {
            name: name.to_owned(),
            is_spelled_out,
            carried_then: carried.sources().len(),
            found: finder.clone().carrying(sources.to_vec()).find(name),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Tells whether a rule file that comes later could not change the rule.
    pub fn is_final(&self) -> bool {
        self.is_spelled_out
    }

    /// Tells whether no rule file has been added since the name was looked up.
    pub fn has_seen(&self, carried: &CarriedRules) -> bool {
        self.carried_then == carried.sources().len()
    }

    pub fn found(&self) -> Result<&Rule, &Message> {
        self.found.as_ref()
    }
}
