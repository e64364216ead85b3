//! Rules in the format of Golly's `.rule` files, which `docs/rule-files.md` describes.
//!
//! | File | Job |
//! |---|---|
//! | `definition` | [`RuleFile`] |
//! | `source` | [`RuleSource`], a text that has not been compiled |
//! | `sections` | Cutting the text into its sections |
//! | `transitions`, `shape`, `compile` | Reading `@TABLE`, its neighbourhoods and symmetries, and making a decision tree of it |
//! | `tree_section` | Reading `@TREE` |
//! | `appearance`, `icons/`, `ground` | Reading `@COLORS`, `@NAMES` and `@ICONS`, and fitting the colours to a theme |
//! | `limits` | How large a rule may be |

mod appearance;
mod compile;
mod definition;
mod ground;
mod icons;
mod limits;
mod sections;
mod shape;
mod source;
#[cfg(test)]
mod tests;
mod transitions;
mod tree_section;

pub use appearance::Appearance;
pub use definition::RuleFile;
pub use icons::Icons;
pub use source::RuleSource;
