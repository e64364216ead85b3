//! Writing plaintext (`.cells`): `!` comments, then a line for each row, with `.` for dead and `O` for alive.
//! The `drawing` module reads it.

use std::io::{self, Write};

use super::metadata::WorldMetadata;
use super::plaintext_field;
use super::rows::{live_bounds, write_rows};
use super::write_limits::check_rows;
use crate::life::world::StripProducer;

/// Writes the bounding box of the live cells. The rule, generation and position go in `!` lines, which other
/// programs take for comments.
pub fn write(metadata: &WorldMetadata, source: &mut StripProducer, out: &mut dyn Write) -> io::Result<()> {
    let live = live_bounds(source, |_, live| check_rows(live.size))?;
    let generation = metadata.generation_digits()?;
    let mut metadata = metadata.clone();
    for comment in &mut metadata.about.comments {
        *comment = plaintext_field::escaped(comment);
    }
    metadata.write_about(["!Name: ", "!Author: ", "!"], usize::MAX, out)?;
    writeln!(out, "!Rule: {}", metadata.rule_and_suffix())?;
    if !metadata.generation.is_zero() {
        writeln!(out, "!Generation: {generation}")?;
    }
    let Some(live) = live else { return writeln!(out, ".") };
    writeln!(out, "!Position: {}", metadata.position_of(live.top_left()))?;
    write_rows(live, *b".O", source, out)
}
