//! What the rule panel says about a rule file.

use crate::life::rule_files::Place;
use crate::life::world::{Neighbourhood, RuleFile};
use crate::shared::text::{Message, msg, printable};

/// The most characters of a description that are shown.
const LONGEST_DESCRIPTION: usize = 4000;
/// A line with at least this many characters is taken to have been broken only to fit its author's editor.
const FULL_LINE: usize = 60;

/// Returns text such as "8 states · 4 neighbours".
pub fn facts(file: &RuleFile) -> Message {
    let neighbours = match file.neighbourhood() {
        Neighbourhood::Hexagonal => msg!("rule-panel-hexagons"),
        square => msg!("rule-panel-neighbours", count = square.size()),
    };
    msg!("rule-panel-facts", states = msg!("rules-states", count = file.states()), neighbours = neighbours)
}

pub fn place_name(place: Place) -> Message {
    match place {
        Place::Carried => msg!("rule-panel-carried"),
        Place::Beside => msg!("rule-panel-beside"),
        Place::Given => msg!("rule-panel-given"),
        Place::Installed => msg!("rule-panel-mine"),
        Place::Golly => msg!("rule-panel-golly"),
        Place::BuiltIn => msg!("rule-panel-built-in"),
    }
}

/// Returns the file's description, with the lines of each paragraph joined so that it can be wrapped to any width.
pub fn description(file: &RuleFile) -> String {
    let mut text = String::new();
    let mut separator = "";
    for line in file.description() {
        // Many authors write their description as comments.
        let line: String = line.trim_start_matches('#').trim().chars().take(LONGEST_DESCRIPTION).collect();
        if text.len() >= LONGEST_DESCRIPTION {
            return text + "…";
        } else if !line.is_empty() {
            text += separator;
            text += &printable(&line.replace('\t', " "));
            separator = if line.len() >= FULL_LINE { " " } else { "\n" };
        } else if !text.is_empty() {
            separator = "\n\n";
        }
    }
    text
}

#[test]
fn a_description_keeps_its_paragraphs_and_short_lines() {
    let long = "word ".repeat(13);
    let table = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n# Not a description";
    let file =
        RuleFile::parse(&format!("@RULE R\n\n{long}\nend.\n\n\n# 1: wire\n#2:\thead\u{1b}\n\n{table}"))
            .unwrap();
    assert_eq!(description(&file), format!("{long}end.\n\n1: wire\n2: head\\u{{1b}}"));
    assert_eq!(facts(&file).to_string(), "3 states · 4 neighbours");
}
