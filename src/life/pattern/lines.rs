//! Reads text a line at a time, with look-ahead. It accepts any line ends and strips the markup of posts. The
//! text is UTF-8, or UTF-16 after a byte-order mark.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::limits::MAX_DENSE_SIDE;
use super::markup;

/// A longer line is delivered in pieces of about this size, so that memory stays small. Each piece is delivered as a
/// line of its own, and may end in the middle of a number. Only the RLE reader continues a number in the next piece.
pub const PIECE_BYTES: usize = 4 * MAX_DENSE_SIDE as usize;
/// A line with a weighted Larger than Life rule may be this long, since the weights take up to two million digits.
const WEIGHTS_BYTES: usize = 2 * PIECE_BYTES + (1 << 16);
const BUFFER_BYTES: usize = 1 << 16;
/// Looking ahead stops after this many lines, or after [`LOOK_AHEAD_BYTES`].
pub const LOOK_AHEAD_LINES: usize = 500;
const LOOK_AHEAD_BYTES: usize = 8 * PIECE_BYTES;

#[derive(Default)]
pub struct Line {
    /// The line with its markup, but without its line end.
    raw: String,
    /// The line before its backslash escapes were removed, if it had any.
    escaped: Option<String>,
    /// The part of `raw` inside the markup.
    content: Range<usize>,
    number: u64,
    /// The byte that ended the line. It is `None` if the line continues in another piece, or if the text ends without a
    /// line end.
    ending: Option<u8>,
}

impl Line {
    /// Returns the line without its markup, but with the white space around it.
    pub fn untrimmed(&self) -> &str {
        // Ctrl+Z ends the files of DOS programs.
        self.raw[self.content.clone()].trim_end_matches('\x1a')
    }

    pub fn text(&self) -> &str {
        self.untrimmed().trim_ascii()
    }

    /// Returns the line with its markup and its backslashes.
    pub fn as_written(&self) -> &str {
        self.escaped.as_deref().unwrap_or(&self.raw)
    }

    pub fn has_line_end(&self) -> bool {
        self.ending.is_some()
    }

    /// Whether markup such as `[/code]` follows the line's text.
    pub fn has_trailing_markup(&self) -> bool {
        self.content.end < self.raw.len()
    }

    /// Whether the line only marks the start or the end of a code block in a post.
    pub fn is_fence(&self) -> bool {
        self.text().is_empty() && self.raw.contains(['`', '[', '<', '~'])
    }
}

/// A cursor over the lines of a text. It starts before the first line.
pub struct Lines<'a> {
    stream: BufReader<Box<dyn Read + 'a>>,
    pub current: Line,
    ahead: VecDeque<Line>,
    /// The number of the current line, from 1. Errors are reported at this line, so a reader may set it to
    /// blame another line, or to 0 to blame the whole file.
    pub number: u64,
    has_seen_markup: bool,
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
            has_seen_markup: false,
        }
    }

    /// Returns the first line of `text` as a reader would get it.
    pub fn first_of(text: &'a str) -> Option<Line> {
        Self::new(text.as_bytes()).read_line().ok()?
    }

    /// The current line without the white space around it.
    pub fn text(&self) -> &str {
        self.current.text()
    }

    pub fn indentation(&self) -> usize {
        self.current.untrimmed().len() - self.current.untrimmed().trim_ascii_start().len()
    }

    pub fn has_line_end(&self) -> bool {
        self.current.has_line_end()
    }

    /// Whether any line up to the current one starts with markup, which shows that the text is a post.
    pub fn has_seen_markup(&self) -> bool {
        self.has_seen_markup
    }

    /// Returns the line after the current one, without moving to it.
    pub fn peek(&mut self) -> io::Result<Option<&Line>> {
        if self.ahead.is_empty()
            && let Some(line) = self.read_line()?
        {
            self.ahead.push_back(line);
        }
        Ok(self.ahead.front())
    }

    /// Moves to the next line. Returns false at the end of the text.
    pub fn advance(&mut self) -> io::Result<bool> {
        let next = match self.ahead.pop_front() {
            Some(line) => Some(line),
            None => self.read_line()?,
        };
        let Some(next) = next else { return Ok(false) };
        self.number = next.number;
        self.has_seen_markup |= next.content.start > 0;
        self.current = next;
        Ok(true)
    }

    /// Buffers the lines after the current one, as far as the limits allow, for [`Self::upcoming`].
    pub fn look_ahead(&mut self) -> io::Result<()> {
        let mut bytes: usize = self.ahead.iter().map(|line| line.raw.len()).sum();
        while self.ahead.len() < LOOK_AHEAD_LINES
            && bytes < LOOK_AHEAD_BYTES
            && let Some(line) = self.read_line()?
        {
            bytes += line.raw.len();
            self.ahead.push_back(line);
        }
        Ok(())
    }

    /// Whether the last call of [`Self::look_ahead`] reached the end of the text.
    pub fn sees_end(&self) -> bool {
        let bytes: usize = self.ahead.iter().map(|line| line.raw.len()).sum();
        self.ahead.len() < LOOK_AHEAD_LINES && bytes < LOOK_AHEAD_BYTES
    }

    /// Returns the current line and the buffered lines after it.
    pub fn upcoming(&self) -> impl Iterator<Item = &Line> + Clone {
        std::iter::once(&self.current).chain(&self.ahead)
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        let last = self.ahead.back().unwrap_or(&self.current);
        let last_number = last.number;
        let mut ending = last.ending;
        let is_comment = last.text().starts_with(['#', '!']);
        // The rest of a very long comment is dropped, or its later pieces would be read as cells.
        while ending.is_none() && is_comment && !self.stream.fill_buf()?.is_empty() {
            ending = self.read_piece(&mut Vec::new(), PIECE_BYTES)?;
        }
        // CR LF is one line end.
        if ending == Some(b'\r') && self.stream.fill_buf()?.first() == Some(&b'\n') {
            self.stream.consume(1);
        }
        if self.stream.fill_buf()?.is_empty() {
            return Ok(None);
        }
        // The pieces of one long line share its number.
        let number = last_number + u64::from(ending.is_some());
        let mut bytes = Vec::new();
        let mut ending = self.read_piece(&mut bytes, PIECE_BYTES)?;
        if ending.is_none() && bytes.windows(3).any(|three| three.eq_ignore_ascii_case(b",NW")) {
            ending = self.read_piece(&mut bytes, WEIGHTS_BYTES)?;
        }
        let written = without_invisible(&bytes);
        let escaped = written.contains('\\').then(|| written.clone());
        let raw = markup::unescaped(written);
        Ok(Some(Line { content: markup::content(&raw), raw, escaped, number, ending }))
    }

    /// Appends the rest of the line, or as much as makes about `limit` bytes, to `bytes`. Returns the byte that ends the
    /// line, if it was reached.
    fn read_piece(&mut self, bytes: &mut Vec<u8>, limit: usize) -> io::Result<Option<u8>> {
        let mut ending = None;
        while ending.is_none() && bytes.len() < limit {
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

/// Decodes a line, drops invisible characters and turns unusual spaces into plain ones. Web pages add both,
/// and joining files leaves byte-order marks in the middle of a text.
fn without_invisible(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    if text.is_ascii() {
        return text.into_owned();
    }
    // These are the byte-order mark, the zero-width space and the emoji variation selector.
    let visible = text.chars().filter(|c| !matches!(c, '\u{feff}' | '\u{200b}' | '\u{fe0f}'));
    visible
        .map(|character| if character.is_whitespace() && character != '\t' { ' ' } else { character })
        .collect()
}
