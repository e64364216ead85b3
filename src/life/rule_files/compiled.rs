//! Compiling rule files, and remembering the latest ones. Previews, saves and pastes often bring the same rule again,
//! and compiling it may take half a second.

use std::sync::{Mutex, PoisonError};

use crate::life::world::{Rule, RuleFile, RuleSource};
use crate::shared::text::Message;

const MOST_KEPT: usize = 8;
/// The most memory that the kept rules take besides the latest, which is usually in use anyway.
const MOST_KEPT_BYTES: usize = 8 << 20;

/// The rules that were asked for last, the latest first.
static KEPT: Mutex<Vec<Rule>> = Mutex::new(Vec::new());

/// Returns the rule that `source` defines by itself. An error has the line, but no path.
pub fn compile(source: &RuleSource) -> Result<Rule, Message> {
    kept_or_made(source.text(), || source.compile())
}

/// Returns the rule whose [`RuleFile::text`] was `text`. It is equal to that rule.
pub fn compile_text(text: &str) -> Result<Rule, Message> {
    kept_or_made(text, || RuleFile::parse(text))
}

fn kept_or_made(text: &str, make: impl FnOnce() -> Result<RuleFile, Message>) -> Result<Rule, Message> {
    let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let is_wanted = |rule: &Rule| rule.file().is_some_and(|file| file.text() == text);
    let known = kept().iter().find(|rule| is_wanted(rule)).cloned();
    let rule = known.map_or_else(|| make().map(Rule::from), Ok)?;
    let mut kept = kept();
    let mut bytes = 0;
    kept.retain(|other| {
        bytes += other.file().map_or(0, |file| file.text().len() + size_of_val(file.tree().entries()));
        !is_wanted(other) && bytes <= MOST_KEPT_BYTES
    });
    kept.insert(0, rule.clone());
    kept.truncate(MOST_KEPT);
    Ok(rule)
}
