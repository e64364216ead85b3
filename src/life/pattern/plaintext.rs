//! Plaintext (`.cells`): `!` comments, then a row a line, with `.` for dead and `O` or `*` for alive.
//! It is read as any other `diagram` is.

use std::io::{self, Write};

use super::metadata::Heading;
use super::plaintext_field;
use super::rows::{live_bounds, write_rows};
use super::write_limits::check_rows;
use crate::life::world::Source;

/// Writes the smallest rectangle around the live cells. Other programs take the fields before it for comments.
pub fn write(metadata: &Heading, source: &mut Source, out: &mut dyn Write) -> io::Result<()> {
    let live = live_bounds(source, |_, live| check_rows(live.size))?;
    let generation = metadata.generation_digits()?;
    let mut metadata = metadata.clone();
    metadata.about.comments.iter_mut().for_each(|comment| *comment = plaintext_field::escaped(comment));
    metadata.write_about(["!Name: ", "!Author: ", "!"], usize::MAX, out)?;
    writeln!(out, "!Rule: {}", metadata.rule_and_suffix())?;
    if !metadata.generation.is_zero() {
        writeln!(out, "!Generation: {generation}")?;
    }
    let Some(live) = live else { return writeln!(out, ".") };
    writeln!(out, "!Position: {}", metadata.position_of(live.top_left()))?;
    write_rows(live, *b".O", source, out)
}
