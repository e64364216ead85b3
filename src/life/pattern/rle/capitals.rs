//! Telling what `B` and `O` mean in the body of an RLE that may have two states. They are read as `b` and `o`, unless the
//! other tags show that they are the states 2 and 15.

use crate::life::pattern::draft::Draft;
use crate::shared::text::Message;

/// The tags that have been seen so far.
#[derive(Default)]
pub struct SeenTags {
    /// The state that the first `B` or `O` would stand for, if one has been read as `b` or `o`.
    capital_state: Option<u32>,
    /// Whether there is any capital letter that only a state can be.
    has_state_letter: bool,
    has_capital_b: bool,
    has_dot: bool,
    has_o: bool,
    is_complete: bool,
}

impl SeenTags {
    /// `is_complete` says that these are the last items.
    pub fn add(&mut self, items: &str, is_complete: bool) {
        let has = |tag| memchr::memchr(tag, items.as_bytes()).is_some();
        // This has no early exit, so that the compiler can use vector instructions.
        let is_state_letter = |byte: u8| matches!(byte, b'A' | b'C'..=b'N' | b'P'..=b'X');
        self.has_state_letter |= items.bytes().fold(false, |any, byte| any | is_state_letter(byte));
        self.has_capital_b |= has(b'B');
        self.has_dot |= has(b'.');
        self.has_o |= has(b'o') || has(b'O');
        self.is_complete |= is_complete;
    }

    fn are_states(&self) -> bool {
        // Beside `.`, a `B` would be a second tag for dead cells. And a complete body with neither `o` nor `O` would
        // have no live cell.
        self.has_state_letter || self.has_capital_b && self.has_dot || self.is_complete && !self.has_o
    }

    /// Whether there are `B`s, and nothing yet that says what they mean.
    pub fn is_undecided(&self) -> bool {
        self.has_capital_b && !self.has_o && !self.are_states()
    }

    /// Returns whether `items`, which have been added, are to be read as two states. Fails if they are not, but an
    /// earlier `B` or `O` has been.
    pub fn decide_for(&mut self, items: &str, draft: &Draft) -> Result<bool, Message> {
        if self.are_states() {
            let Some(state) = self.capital_state else { return Ok(false) };
            return Err(draft
                .rule_in_file()
                .map_or_else(|| draft.lacks_state(state.into()), |rule| rule.lacks_state(state)));
        }
        if let Some(at) = memchr::memchr2(b'B', b'O', items.as_bytes()) {
            self.capital_state.get_or_insert(u32::from(items.as_bytes()[at] - b'A') + 1);
        }
        Ok(true)
    }
}
