//! Text a line at a time, whatever its line ends and a post's markup. It is UTF-8, or UTF-16 after a byte-order mark.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::limits::MAX_DENSE_SIDE;
use super::markup;

/// A longer line comes in pieces, so that memory stays small. Only RLE can make sense of those: in
/// every other format a piece is already wider than a row may be.
const PIECE_BYTES: usize = 4 * MAX_DENSE_SIDE as usize;
const BUFFER_BYTES: usize = 1 << 16;
/// How far a reader can look ahead, in lines and in bytes.
pub const MOST_AHEAD: (usize, usize) = (500, 8 * PIECE_BYTES);

#[derive(Default)]
pub struct Line {
    raw: String,
    /// What is left without markup.
    content: Range<usize>,
    number: u64,
    /// The byte that ended it, if one did.
    ending: Option<u8>,
}

impl Line {
    /// With the white space around it.
    pub fn untrimmed(&self) -> &str {
        // Ctrl+Z ends the files of DOS programs.
        self.raw[self.content.clone()].trim_end_matches('\x1a')
    }

    pub fn text(&self) -> &str {
        self.untrimmed().trim_ascii()
    }

    /// Whether it only marks the start or the end of code in a post.
    pub fn is_fence(&self) -> bool {
        self.text().is_empty() && self.raw.contains(['`', '[', '<', '~'])
    }
}

pub struct Lines<'a> {
    stream: BufReader<Box<dyn Read + 'a>>,
    pub current: Line,
    ahead: VecDeque<Line>,
    /// Of the current line, from 1. An error is reported at this line, or at none if it is 0.
    pub number: u64,
}

impl<'a> Lines<'a> {
    pub fn new(stream: impl Read + 'a) -> Self {
        let stream = Box::new(DecodeReaderBytesBuilder::new().build(stream));
        let current = Line { ending: Some(b'\n'), ..Line::default() };
        Self {
            stream: BufReader::with_capacity(BUFFER_BYTES, stream),
            current,
            ahead: VecDeque::new(),
            number: 0,
        }
    }

    /// The current line without the white space around it.
    pub fn text(&self) -> &str {
        self.current.text()
    }

    pub fn indentation(&self) -> usize {
        self.current.untrimmed().len() - self.current.untrimmed().trim_ascii_start().len()
    }

    pub fn has_line_end(&self) -> bool {
        self.current.ending.is_some()
    }

    /// Moves to the next line; false at the end of the text.
    pub fn advance(&mut self) -> io::Result<bool> {
        let Some(next) = self.ahead.pop_front().map_or_else(|| self.read_line(), |line| Ok(Some(line)))?
        else {
            return Ok(false);
        };
        (self.number, self.current) = (next.number, next);
        Ok(true)
    }

    /// Reads up to [`MOST_AHEAD`] past the current line, for [`Self::upcoming`].
    pub fn look_ahead(&mut self) -> io::Result<()> {
        let mut bytes: usize = self.ahead.iter().map(|line| line.raw.len()).sum();
        while self.ahead.len() < MOST_AHEAD.0
            && bytes < MOST_AHEAD.1
            && let Some(line) = self.read_line()?
        {
            bytes += line.raw.len();
            self.ahead.push_back(line);
        }
        Ok(())
    }

    /// After [`Self::look_ahead`], whether that reached the end of the text.
    pub fn sees_end(&self) -> bool {
        let bytes: usize = self.ahead.iter().map(|line| line.raw.len()).sum();
        self.ahead.len() < MOST_AHEAD.0 && bytes < MOST_AHEAD.1
    }

    /// The current line, and those that have been looked ahead at.
    pub fn upcoming(&self) -> impl Iterator<Item = &Line> + Clone {
        std::iter::once(&self.current).chain(&self.ahead)
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        let last = self.ahead.back().unwrap_or(&self.current);
        let (number, mut ending, is_comment) =
            (last.number, last.ending, last.text().starts_with(['#', '!']));
        while ending.is_none() && is_comment && !self.stream.fill_buf()?.is_empty() {
            ending = self.read_piece(&mut Vec::new())?;
        }
        if ending == Some(b'\r') && self.stream.fill_buf()?.first() == Some(&b'\n') {
            self.stream.consume(1);
        }
        if self.stream.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let (number, mut bytes) = (number + u64::from(ending.is_some()), Vec::new());
        let ending = self.read_piece(&mut bytes)?;
        let raw = markup::unescaped(without_invisible(&bytes));
        Ok(Some(Line { content: markup::content(&raw), raw, number, ending }))
    }

    /// Returns the byte that ends the line, if it has come.
    fn read_piece(&mut self, bytes: &mut Vec<u8>) -> io::Result<Option<u8>> {
        let mut ending = None;
        while ending.is_none() && bytes.len() < PIECE_BYTES {
            let available = self.stream.fill_buf()?;
            if available.is_empty() {
                break;
            }
            let length = memchr::memchr2(b'\n', b'\r', available).unwrap_or(available.len());
            bytes.extend_from_slice(&available[..length]);
            ending = available.get(length).copied();
            self.stream.consume(length + usize::from(ending.is_some()));
        }
        Ok(ending)
    }
}

/// Web pages add unusual and invisible spaces, and joining files leaves byte-order marks in the middle.
fn without_invisible(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    if text.is_ascii() {
        return text.into_owned();
    }
    let visible = text.chars().filter(|c| !matches!(c, '\u{feff}' | '\u{200b}' | '\u{fe0f}'));
    visible
        .map(|character| if character.is_whitespace() && character != '\t' { ' ' } else { character })
        .collect()
}
