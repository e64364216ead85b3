//! Text a line at a time, whatever its encoding (UTF-8, UTF-16, Latin-1) and its line ends.

use std::io::{self, BufRead, BufReader, Read};

use super::limits::MAX_SMALL_SIDE;

/// A longer line comes in pieces, so that memory stays small. Only RLE can make sense of those: in
/// every other format a piece is already wider than a row may be.
const PIECE_BYTES: usize = 4 * MAX_SMALL_SIDE as usize;
const BUFFER_BYTES: usize = 1 << 16;

pub struct Lines<'a> {
    stream: BufReader<Box<dyn Read + 'a>>,
    line: String,
    /// Of the current line, from 1. An error is reported at this line, or at none if it is 0.
    pub number: u64,
    /// The byte that ended the current line, if one did.
    ending: Option<u8>,
}

impl<'a> Lines<'a> {
    /// `start` holds the first bytes of `stream`, which tell its encoding.
    pub fn new(start: &[u8], stream: Box<dyn Read + 'a>) -> Self {
        let stream = match start {
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Utf16::boxed(stream, u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Utf16::boxed(stream, u16::from_be_bytes),
            _ => stream,
        };
        let stream = BufReader::with_capacity(BUFFER_BYTES, stream);
        Self { stream, line: String::new(), number: 0, ending: Some(b'\n') }
    }

    /// The current line without the white space around it.
    pub fn text(&self) -> &str {
        // Ctrl+Z ends the files of DOS programs.
        self.line.trim_end_matches('\x1a').trim_ascii()
    }

    pub fn indentation(&self) -> usize {
        self.line.len() - self.line.trim_ascii_start().len()
    }

    pub fn has_line_end(&self) -> bool {
        self.ending.is_some()
    }

    /// Moves to the next line; false at the end of the text.
    pub fn advance(&mut self) -> io::Result<bool> {
        while self.ending.is_none() && self.text().starts_with(['#', '!']) {
            let mut rest_of_comment = Vec::new();
            self.read_piece(&mut rest_of_comment)?;
            if rest_of_comment.is_empty() {
                break;
            }
        }
        if self.ending == Some(b'\r') && self.stream.fill_buf()?.first() == Some(&b'\n') {
            self.stream.consume(1);
        }
        if self.stream.fill_buf()?.is_empty() {
            return Ok(false);
        }
        self.number += u64::from(self.ending.is_some());
        let mut bytes = std::mem::take(&mut self.line).into_bytes();
        bytes.clear();
        self.read_piece(&mut bytes)?;
        self.line = decode(bytes);
        Ok(true)
    }

    fn read_piece(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        self.ending = None;
        while self.ending.is_none() && bytes.len() < PIECE_BYTES {
            let available = self.stream.fill_buf()?;
            if available.is_empty() {
                break;
            }
            let length = memchr::memchr2(b'\n', b'\r', available).unwrap_or(available.len());
            bytes.extend_from_slice(&available[..length]);
            self.ending = available.get(length).copied();
            self.stream.consume(length + usize::from(self.ending.is_some()));
        }
        Ok(())
    }
}

/// UTF-8 if it is that, else Latin-1. Web pages add unusual and invisible spaces, which go.
fn decode(bytes: Vec<u8>) -> String {
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|error| error.into_bytes().into_iter().map(char::from).collect());
    if text.is_ascii() {
        return text;
    }
    // A byte-order mark before a Latin-1 line reads as these three letters.
    let visible = text.trim_start_matches("ï»¿").chars().filter(|c| !matches!(c, '\u{feff}' | '\u{200b}'));
    visible.map(|character| if character.is_whitespace() { ' ' } else { character }).collect()
}

/// Reads UTF-16 as UTF-8.
struct Utf16<'a> {
    stream: Box<dyn Read + 'a>,
    unit_from: fn([u8; 2]) -> u16,
    /// The first half of a surrogate pair, whose second half is in the next batch.
    held: Option<u16>,
    decoded: io::Cursor<String>,
}

impl<'a> Utf16<'a> {
    fn boxed(stream: Box<dyn Read + 'a>, unit_from: fn([u8; 2]) -> u16) -> Box<dyn Read + 'a> {
        Box::new(Self { stream, unit_from, held: None, decoded: io::Cursor::default() })
    }
}

impl Read for Utf16<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.decoded.fill_buf()?.is_empty() {
            let mut bytes = Vec::with_capacity(BUFFER_BYTES);
            self.stream.by_ref().take(BUFFER_BYTES as u64).read_to_end(&mut bytes)?;
            let fresh = bytes.as_chunks().0.iter().copied().map(self.unit_from);
            let mut units: Vec<u16> = self.held.take().into_iter().chain(fresh).collect();
            self.held = units.pop_if(|unit| (0xd800..0xdc00).contains(unit));
            self.decoded = io::Cursor::new(String::from_utf16_lossy(&units));
        }
        self.decoded.read(buffer)
    }
}
