//! What a file says about a world besides its cells, and the parts of writing it that the formats share.
//!
//! *Golly's coordinates* count from the middle of the world, with y downwards.

use std::io::{self, Write};

use super::About;
use crate::life::world::{CellPos, Count, World};
use crate::shared::text::{Message, escape_controls};

#[derive(Clone, Debug, PartialEq)]
pub struct WorldMetadata {
    pub world: World,
    pub generation: Count,
    pub about: About,
}

impl WorldMetadata {
    /// Returns the generation in decimal. Fails if it has more digits than the readers accept.
    pub fn generation_digits(&self) -> Result<String, Message> {
        let digits = self.generation.to_string();
        // `from_digits` gives no reason for failing, so `parse` is called for its error, which names the limit.
        if Count::from_digits(&digits).is_none() {
            digits.parse::<Count>()?;
        }
        Ok(digits)
    }

    /// Returns the rule, followed by Golly's suffix for the world unless the world is the plane.
    pub(super) fn rule_and_suffix(&self) -> String {
        let World { topology, ref rule } = self.world;
        topology.suffix().map_or_else(|| rule.to_string(), |suffix| format!("{rule}:{suffix}"))
    }

    /// Formats `cell` as `x,y` in Golly's coordinates.
    pub(super) fn position_of(&self, cell: CellPos) -> String {
        let origin = self.world.topology.extent().middle_cell();
        format!("{},{}", cell.col - origin.col, cell.row - origin.row)
    }

    /// Writes the name, the author and the comments. `prefixes` has the start of a line for each of the
    /// three. Text that does not fit in `line_length` characters continues on comment lines.
    pub(super) fn write_about(
        &self,
        prefixes: [&str; 3],
        line_length: usize,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let About { name, author, comments } = &self.about;
        let [_, _, comment_prefix] = prefixes;
        for (first_prefix, texts) in prefixes.into_iter().zip([name.as_slice(), author.as_slice(), comments])
        {
            for text in texts.iter().map(|text| escape_controls(text)) {
                let mut prefix = first_prefix;
                let mut rest = text.as_str();
                while let Some((limit, _)) = rest.char_indices().nth(line_length - prefix.len()) {
                    let (line, more) = rest.split_at(rest[..limit].rfind(' ').unwrap_or(limit));
                    writeln!(out, "{prefix}{line}")?;
                    prefix = comment_prefix;
                    rest = more.trim_start();
                }
                writeln!(out, "{prefix}{rest}")?;
            }
        }
        Ok(())
    }
}
