//! The rule files that Lifefield brings along.

use super::file::RuleFile;
use crate::shared::text::Message;

/// Returns the built-in rule file of this name, if there is one.
pub fn find(name: &str) -> Option<Result<RuleFile, Message>> {
    let text = include_str!("../../../../../assets/rules/WireWorld.rule");
    name.eq_ignore_ascii_case("WireWorld").then(|| RuleFile::parse(text))
}
