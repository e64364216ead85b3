//! The rule that a pattern file names. A name may stand for a rule file, and an RLE may carry that file after its cells,
//! so the name is remembered and looked up again.

use super::carried::CarriedRules;
use crate::life::rule_files::RuleFinder;
use crate::life::world::{Rule, RuleTable};
use crate::shared::text::Message;

/// A rule's text without its suffix, in two forms that differ for a text such as `Life(2)`.
#[derive(Clone, PartialEq)]
pub struct RuleName {
    /// It counts only if there is a rule file of this name.
    pub as_written: String,
    /// Without anything that looks like quotes or a remark.
    pub plain: String,
}

pub struct NamedRule {
    name: RuleName,
    is_final: bool,
    /// The number of rule files that the text had carried when the name was looked up.
    carried_then: usize,
    found: Result<Rule, Message>,
}

impl NamedRule {
    pub fn look_up(name: RuleName, finder: &RuleFinder, carried: &CarriedRules) -> Self {
        let RuleName { as_written, plain } = &name;
        let has_two_forms = as_written != plain && !as_written.contains(char::is_whitespace);
        let is_final = !has_two_forms && RuleTable::is_spelled_out(plain);
        let sources = if is_final { &[] } else { carried.sources() };
        let finder = finder.clone().carrying(sources.to_vec());
        let found =
            finder.find(if has_two_forms && finder.has_file(as_written) { as_written } else { plain });
        Self { name, is_final, carried_then: carried.sources().len(), found }
    }

    pub fn name(&self) -> &RuleName {
        &self.name
    }

    /// Tells whether a rule file that comes later could not change the rule.
    pub fn is_final(&self) -> bool {
        self.is_final
    }

    /// Tells whether no rule file has been added since the name was looked up.
    pub fn has_seen(&self, carried: &CarriedRules) -> bool {
        self.carried_then == carried.sources().len()
    }

    pub fn found(&self) -> Result<&Rule, &Message> {
        self.found.as_ref()
    }
}
