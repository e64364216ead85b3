//! The *sections* of a rule file. Each starts at a line such as `@TABLE`, and ends before the next line that starts with
//! `@`.

use crate::shared::text::{Message, msg};

/// The sections that say what a rule does.
pub const DEFINITIONS: [&str; 2] = ["TABLE", "TREE"];

/// A line without the white space around it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Lines are counted from 1.
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// Adds the line's number to the `cause` of a fault in it.
    pub fn fault(self, cause: Message) -> Message {
        msg!("rule-file-line", line = self.number, cause = cause)
    }
}

#[derive(Clone, Copy)]
pub struct Section<'a> {
    /// The word after the `@`, such as `TABLE`.
    pub name: &'a str,
    /// The rest of that line.
    pub heading: Line<'a>,
    /// All the text after that line.
    following: &'a str,
}

impl<'a> Section<'a> {
    /// Lists the lines after the heading.
    pub fn lines(self) -> impl Iterator<Item = Line<'a>> {
        let lines = (self.heading.number + 1..).zip(self.following.lines());
        lines
            .map(|(number, text)| Line { number, text: text.trim() })
            .take_while(|line| !line.text.starts_with('@'))
    }

    /// Lists the lines that have more than a comment, without their comments. A comment starts at any `#`.
    pub fn statements(self) -> impl Iterator<Item = Line<'a>> {
        let without_comment = |line: Line<'a>| {
            let text = line.text.split_once('#').map_or(line.text, |(statement, _)| statement.trim_end());
            Line { text, ..line }
        };
        self.lines().map(without_comment).filter(|line| !line.text.is_empty())
    }
}

/// Lists the sections of `text`, whose lines must end in line feeds.
pub fn sections(text: &str) -> impl Iterator<Item = Section<'_>> {
    let mut end = 0;
    (1..).zip(text.split_inclusive('\n')).filter_map(move |(number, line)| {
        end += line.len();
        let heading = line.trim().strip_prefix('@')?;
        let (name, rest) = heading.split_once(char::is_whitespace).unwrap_or((heading, ""));
        Some(Section { name, heading: Line { number, text: rest.trim_start() }, following: &text[end..] })
    })
}

/// Returns the first section with this name, which is the one that counts.
pub fn section<'a>(text: &'a str, name: &str) -> Option<Section<'a>> {
    sections(text).find(|section| section.name == name)
}

/// Returns the number with which `word` starts. Golly ignores what follows it, and published rules rely on that.
pub fn leading_number(word: &str) -> Option<u32> {
    let digits = word.bytes().take_while(u8::is_ascii_digit).count();
    (digits > 0).then(|| word[..digits].parse().unwrap_or(u32::MAX))
}

/// Reads the number of states of a table or a tree.
pub fn state_count(word: &str) -> Result<u16, Message> {
    let count = leading_number(word).filter(|count| (2..=256).contains(count));
    count.map(|count| count as u16).ok_or_else(|| msg!("rule-file-state-count", text = word))
}

/// Fails unless a rule with so many `states` has `state`.
pub fn checked_state(state: u32, states: u16) -> Result<u8, Message> {
    if state >= states.into() {
        return Err(msg!("rule-file-state", state = state, last = states - 1));
    }
    Ok(state as u8)
}
