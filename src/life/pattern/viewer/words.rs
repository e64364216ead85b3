//! A cursor over the words of the commands, which reads their arguments. Each method that returns `None` or `false`
//! leaves the cursor where it was.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::blocks::{CLOSE, is_command};
use super::text::QuotedText;

/// Numbers beyond this are refused. Up to here an `f64` holds every eighth.
pub const LARGEST_NUMBER: f64 = 1e15;

#[derive(Clone, Copy)]
pub struct Words<'a> {
    /// Each word is followed by a line break.
    rest: &'a str,
}

impl<'a> Words<'a> {
    pub fn new(commands: &'a str) -> Self {
        Self { rest: commands }
    }

    /// Returns the next word, or [`CLOSE`] if there is none.
    pub fn peek(self) -> &'a str {
        self.rest.split_once('\n').map_or(CLOSE, |(word, _)| word)
    }

    pub fn next(&mut self) -> Option<&'a str> {
        let (word, rest) = self.rest.split_once('\n')?;
        self.rest = rest;
        Some(word)
    }

    /// Takes the next word of this block if `parse` accepts it.
    pub fn take<T>(&mut self, parse: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = Some(self.peek()).filter(|word| *word != CLOSE).and_then(parse)?;
        self.next();
        Some(value)
    }

    pub fn take_word(&mut self, wanted: &str) -> bool {
        self.take(|word| (word == wanted).then_some(())).is_some()
    }

    pub fn number(&mut self) -> Option<f64> {
        self.take(number)
    }

    pub fn number_in(&mut self, range: RangeInclusive<f64>) -> Option<f64> {
        self.take(|word| number(word).filter(|number| range.contains(number)))
    }

    pub fn integer(&mut self) -> Option<i64> {
        self.take(|word| number(word).filter(|number| number.fract() == 0.0)).map(|number| number as i64)
    }

    /// Reads a number of generations, which is rounded down.
    pub fn time(&mut self) -> Option<u64> {
        self.number_in(0.0..=LARGEST_NUMBER).map(|number| number as u64)
    }

    pub fn point(&mut self) -> Option<DVec2> {
        let mut ahead = *self;
        let point = DVec2::new(ahead.number()?, ahead.number()?);
        *self = ahead;
        Some(point)
    }

    /// Reads the size of a cell in pixels, where -n stands for 1/n.
    pub fn zoom(&mut self) -> Option<f64> {
        self.take(|word| match number(word)? {
            zoom if zoom <= -1.0 => Some(-zoom.recip()),
            zoom => (zoom >= LARGEST_NUMBER.recip()).then_some(zoom),
        })
    }

    pub fn text(&mut self) -> Option<QuotedText> {
        self.take(QuotedText::read)
    }

    /// Skips the words up to the next command or string.
    pub fn skip_arguments(&mut self) {
        let is_argument = |word: &str| word == "FIXED" || !(is_command(word) || word.starts_with('"'));
        while self.take(|word| is_argument(word).then_some(())).is_some() {}
    }

    /// Returns the words from `start` up to this cursor, with line breaks between them.
    pub fn since(self, start: Self) -> &'a str {
        start.rest[..start.rest.len() - self.rest.len()].trim_end_matches('\n')
    }
}

/// Parses a decimal number or a fraction such as `-1/3`.
pub fn number(word: &str) -> Option<f64> {
    let value = match word.split_once('/') {
        Some((above, below)) => above.parse::<f64>().ok()? / below.parse::<f64>().ok()?,
        None => word.parse().ok()?,
    };
    (value.abs() <= LARGEST_NUMBER).then_some(value)
}
