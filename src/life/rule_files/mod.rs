//! Rule files on disk: finding one by its name, listing all, and installing one for the user.
//!
//! A [`RuleSource`](crate::life::world::RuleSource) is the text of a rule file. It is cheap to read, and is compiled
//! only when a world needs it. A pattern or a ZIP archive may *carry* sources; `pattern` reads those.

mod compiled;
mod file_name;
mod finder;
pub mod golly;
mod install;
mod place;
mod read;
#[cfg(test)]
pub mod tests;

pub use compiled::compile_text;
pub use finder::{FoundRule, RuleFinder};
pub use install::{IfDifferent, Installation};
pub use place::{ListedRule, Place};
pub use read::{is_rule_path, read_rule, read_rule_file};
