//! What is written about a world besides its cells.

use std::io::{self, Write};

use super::About;
use crate::life::{Edges, World};
use crate::text::printable;

/// What a file says about a world besides its cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub world: World,
    pub generation: u64,
    pub about: About,
}

impl Heading {
    /// The rule with Golly's suffix for the size and the edges.
    pub(super) fn bounded_rule(&self) -> String {
        let World { size, edges, rule } = self.world;
        format!("{rule}:{}{},{}", if edges == Edges::Torus { 'T' } else { 'P' }, size.width, size.height)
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
            for text in texts.iter().map(|text| printable(text)) {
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
