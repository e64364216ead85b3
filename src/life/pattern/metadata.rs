//! What is written about a world besides its cells.

use std::io::{self, Write};

use super::About;
use crate::life::world::{Count, Spot, World};
use crate::shared::text::{Message, escape_controls};

/// What a file says about a world besides its cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub world: World,
    pub generation: Count,
    pub about: About,
}

impl Heading {
    /// The generation as a file has it. Fails if that could not be read again.
    pub fn generation_digits(&self) -> Result<String, Message> {
        let digits = self.generation.to_string();
        // Too many digits for a file are too many to type as well, and that error names the limit.
        if Count::from_digits(&digits).is_none() {
            digits.parse::<Count>()?;
        }
        Ok(digits)
    }

    /// The rule with Golly's suffix, unless the world is the plane.
    pub(super) fn rule_and_suffix(&self) -> String {
        let World { topology, rule } = self.world;
        topology.suffix().map_or_else(|| rule.to_string(), |suffix| format!("{rule}:{suffix}"))
    }

    /// `x,y` in Golly's coordinates.
    pub(super) fn position_of(&self, spot: Spot) -> String {
        let origin = self.world.topology.extent().middle_cell();
        format!("{},{}", spot.col - origin.col, spot.row - origin.row)
    }

    /// Writes the name, the author and the comments, each after its mark. What does not fit in
    /// `line_length` characters goes on in a comment.
    pub(super) fn write_about(
        &self,
        marks: [&str; 3],
        line_length: usize,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let About { name, author, comments } = &self.about;
        for (first_mark, texts) in marks.into_iter().zip([name.as_slice(), author.as_slice(), comments]) {
            for text in texts.iter().map(|text| escape_controls(text)) {
                let (mut mark, mut rest) = (first_mark, text.as_str());
                while let Some((limit, _)) = rest.char_indices().nth(line_length - mark.len()) {
                    let (line, more) = rest.split_at(rest[..limit].rfind(' ').unwrap_or(limit));
                    writeln!(out, "{mark}{line}")?;
                    (mark, rest) = (marks[2], more.trim_start());
                }
                writeln!(out, "{mark}{rest}")?;
            }
        }
        Ok(())
    }
}
