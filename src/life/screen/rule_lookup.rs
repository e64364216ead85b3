//! Turning what the user typed or clicked into a rule. That may read files and compile them, so it runs in the
//! background.

use std::path::{Path, PathBuf};

use crate::life::rule_files::{RuleFinder, is_rule_path};
use crate::life::screen::tab::{ChosenRule, Tab};
use crate::life::world::RuleText;
use crate::shared::text::{Message, msg};
use crate::shared::ui::background::Background;
use crate::shared::ui::context::Context;
use crate::shared::ui::listing;

pub struct Lookup {
    pub job: Background<Result<ChosenRule, Message>>,
    /// Whether a new soup is to replace the cells.
    pub starts_soup: bool,
}

impl Lookup {
    pub fn start(text: String, starts_soup: bool, tab: &Tab, cx: &Context) -> Self {
        let pattern_file = tab.document.pattern_file().map(PathBuf::from);
        let look_up = move || look_up(&text, &finder_for(pattern_file.as_deref()));
        Self { job: Background::start(&cx.waker, look_up), starts_soup }
    }
}

/// Returns the finder that also looks beside the pattern that was opened last.
pub fn finder_for(pattern_file: Option<&Path>) -> RuleFinder {
    pattern_file.into_iter().fold(RuleFinder::of_program(), RuleFinder::beside)
}

/// `text` is a rule, its name, or the path of its file.
fn look_up(text: &str, finder: &RuleFinder) -> Result<ChosenRule, Message> {
    let path = listing::resolve(Path::new(""), text);
    if is_rule_path(&path) {
        let path = std::path::absolute(path)?;
        return Ok(ChosenRule { rule: finder.open(&path)?.rule, path: Some(path) });
    }
    // A colon starts the suffix of a bounded world, which is set elsewhere.
    if !RuleText::split(text.trim()).1.is_empty() {
        return Err(msg!("life-rule-suffix"));
    }
    let found = finder.locate(text)?;
    // A file may name its rule differently from itself.
    let is_found_by_name = found.rule.to_string() == text.trim();
    Ok(ChosenRule { rule: found.rule, path: found.path.filter(|_| !is_found_by_name) })
}

#[test]
fn a_rule_is_typed_as_a_notation_a_name_or_a_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Dots.rule");
    std::fs::write(&path, "@RULE Dots\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none").unwrap();
    let finder = RuleFinder::default().with_golly(vec![folder.path().to_owned()]);
    let typed = |text: &str| {
        look_up(text, &finder)
            .map(|chosen| (chosen.rule.to_string(), chosen.path))
            .map_err(|cause| cause.key())
    };
    assert_eq!(typed("highlife"), Ok(("B36/S23".into(), None)));
    assert_eq!(typed("bosco's rule"), Ok(("R5,C0,S33-57,B34-45".into(), None)));
    assert_eq!(typed(" Dots "), Ok(("Dots".into(), None)));
    assert_eq!(typed(&format!("\"{}\"", path.display())), Ok(("Dots".into(), Some(path.clone()))));
    assert_eq!(typed("B9/S"), Err("rule-count"));
    assert_eq!(typed("Dots:T40,30"), Err("life-rule-suffix"));
    assert_eq!(typed("Dashes"), Err("rule-file-not-found"));
}
