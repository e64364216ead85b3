//! Splits a record into lines and words, which every record format consists of.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::{FromStr, SplitWhitespace};

use crate::shared::text::{Message, msg};

/// Decodes UTF-8, or UTF-16 after a byte-order mark, and turns every line end into a line feed.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // DOS tools end a file with Ctrl+Z, and joining files leaves byte-order marks in the middle.
    text.trim_end_matches('\u{1a}').replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n")
}

/// Returns the lines that are not blank.
pub fn split(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.split_inclusive('\n').zip(1..).filter(|(line, _)| !line.trim().is_empty());
    lines.map(|(line, number)| Line {
        number,
        is_truncated: !line.ends_with('\n'),
        rest: line.split_whitespace(),
    })
}

/// A line that is read word by word. Its errors include its line number.
#[derive(Clone)]
pub struct Line<'a> {
    pub number: usize,
    /// Whether the file ends without a line end after this line, so that the line may be incomplete.
    pub is_truncated: bool,
    rest: SplitWhitespace<'a>,
}

impl<'a> Line<'a> {
    pub fn error(&self, problem: Message) -> Message {
        msg!("record-line", line = self.number, problem = problem)
    }

    /// The words not yet read.
    pub fn words(&self) -> SplitWhitespace<'a> {
        self.rest.clone()
    }

    /// Reads the next word. It is an error if there is none.
    pub fn word(&mut self) -> Result<&'a str, Message> {
        self.rest.next().ok_or_else(|| self.error(msg!("record-line-short")))
    }

    /// Parses the next word with `read`. It is an error if `read` returns `None`.
    pub fn read<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Result<T, Message> {
        let word = self.word()?;
        read(word).ok_or_else(|| self.error(msg!("record-word", word = excerpt(word))))
    }

    /// Reads the next word, and returns the choice that has this word as its key.
    pub fn one_of<T: Copy>(&mut self, choices: &[T], key: fn(T) -> &'static str) -> Result<T, Message> {
        self.read(|word| choices.iter().copied().find(|&choice| key(choice) == word))
    }

    /// Reads the next word as a number, which must be in `range`.
    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> Result<T, Message> {
        let word = self.word()?;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let least = range.start().to_string();
            let most = range.end().to_string();
            self.error(msg!("record-number", word = excerpt(word), least = least, most = most))
        })
    }

    /// Reads the next word, which must be `expected`.
    pub fn expect(&mut self, expected: &str) -> Result<(), Message> {
        match self.word()? {
            word if word == expected => Ok(()),
            word => Err(self.error(unexpected(word, expected))),
        }
    }

    /// Checks that nothing follows.
    pub fn end(&mut self) -> Result<(), Message> {
        if self.words().next().is_some() { self.reject_word() } else { Ok(()) }
    }

    /// Always fails, with an error that quotes the next word.
    pub fn reject_word<T>(&mut self) -> Result<T, Message> {
        self.read(|_| None)
    }
}

pub fn unexpected(word: &str, expected: &str) -> Message {
    msg!("record-expected", word = excerpt(word), expected = expected)
}

/// Shortens a word that an error message quotes.
fn excerpt(word: &str) -> String {
    word.chars().take(40).collect()
}
