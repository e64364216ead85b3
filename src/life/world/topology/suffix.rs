//! Golly's notation for a topology, which follows a rule and a colon: `T30+5,20`, `P30,0`, `K30*,20`, `C30,20`, `S30`.
//! The letter is the kind of world, and the numbers are its width and height, with 0 for an endless side. `*` marks the
//! pair of edges that is twisted, and `+5` or `-5` the pair that is shifted.

use super::{Edges, Join, Seam, Topology};
use crate::shared::text::{Message, msg};

const LETTERS: [(char, Edges); 5] =
    [('T', Edges::Torus), ('P', Edges::Dead), ('K', Edges::Klein), ('C', Edges::Cross), ('S', Edges::Sphere)];

/// One side of a suffix, such as `30*+1`.
#[derive(Clone, Copy, Default)]
struct SuffixSide {
    /// The length in cells, or `None` if the side is endless.
    length: Option<u64>,
    twisted: bool,
    shift: i64,
}

impl SuffixSide {
    fn read(text: &str) -> Option<Self> {
        let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        // Parsing fails only on overflow. The limit on sides then rejects `u64::MAX` with a fitting message.
        let length = if digits.is_empty() { 0 } else { digits.parse().unwrap_or(u64::MAX) };
        let shift = match rest.strip_prefix('*').unwrap_or(rest) {
            "" => 0,
            shift if shift.starts_with(['+', '-']) => shift.parse().ok()?,
            _ => return None,
        };
        Some(Self { length: (length > 0).then_some(length), twisted: rest.starts_with('*'), shift })
    }
}

impl Topology {
    /// Parses a suffix. Returns `None` if it is empty or describes the plane, which is the same as having no
    /// suffix.
    pub fn from_suffix(suffix: &str) -> Result<Option<Self>, Message> {
        let compact: String = suffix.split_whitespace().collect();
        let read = if compact.is_empty() { Ok(Self::PLANE) } else { Self::read_suffix(&compact) };
        let suffix: String = suffix.trim().chars().take(60).collect();
        let topology = read.map_err(|cause| msg!("rule-suffix", suffix = suffix, cause = cause))?;
        Ok(if topology == Self::PLANE { None } else { Some(topology) })
    }

    fn read_suffix(suffix: &str) -> Result<Self, Message> {
        let unknown = || msg!("topology-unknown");
        let starts_with = |letter: char| suffix.starts_with([letter, letter.to_ascii_lowercase()]);
        let (_, edges) = LETTERS.into_iter().find(|(letter, _)| starts_with(*letter)).ok_or_else(unknown)?;
        let (first, second) = suffix[1..].split_once(',').unwrap_or((&suffix[1..], ""));
        let width = SuffixSide::read(first).ok_or_else(unknown)?;
        let height = match second {
            "" => SuffixSide { length: width.length, ..SuffixSide::default() },
            _ => SuffixSide::read(second).ok_or_else(unknown)?,
        };
        let twists = usize::from(width.twisted) + usize::from(height.twisted);
        let most_twists = usize::from(edges == Edges::Klein);
        if twists > most_twists {
            return Err(msg!("topology-twists"));
        }
        // A twist or shift after the width applies to the top and bottom edges, whose length is the width.
        let marks_width = if edges == Edges::Klein { width.twisted } else { width.shift != 0 };
        let (seam, marked, other) =
            if marks_width { (Seam::TopBottom, width, height) } else { (Seam::LeftRight, height, width) };
        if other.shift != 0 {
            return Err(msg!("topology-shifts"));
        }
        Self::from_parts(edges, width.length, height.length, Join { seam, shift: marked.shift })
    }

    /// Returns the suffix without its colon. The plane has none.
    pub fn suffix(self) -> Option<String> {
        let (letter, _) = LETTERS.into_iter().find(|(_, edges)| *edges == self.edges)?;
        let side = |length: Option<i64>, seam: Seam| {
            let mut text = length.unwrap_or(0).to_string();
            if self.join.seam == seam && self.edges == Edges::Klein {
                text.push('*');
            }
            if self.join.seam == seam && self.join.shift != 0 {
                text += &format!("{:+}", self.join.shift);
            }
            text
        };
        let width = side(self.width, Seam::TopBottom);
        let height = side(self.height, Seam::LeftRight);
        Some(if self.edges == Edges::Sphere {
            format!("S{width}")
        } else {
            format!("{letter}{width},{height}")
        })
    }
}
