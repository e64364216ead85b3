//! Plaintext (`.cells`): `!` comments, then a row a line, with `.` for dead and `O` or `*` for alive.
//! It is read as any other `diagram` is.

use std::io::{self, Write};

use super::heading::Heading;
use super::remark;
use super::rows::{live_bounds, write_rows};
use super::write_limits::check_rows;
use crate::life::world::Source;

/// Writes the smallest rectangle around the live cells. Other programs take the fields before it for comments.
pub fn write(heading: &Heading, source: &mut Source, out: &mut dyn Write) -> io::Result<()> {
    let live = live_bounds(source, |_, live| check_rows(live.size))?;
    let generation = heading.generation_digits()?;
    let mut heading = heading.clone();
    heading.about.comments.iter_mut().for_each(|comment| *comment = remark::escaped(comment));
    heading.write_about(["!Name: ", "!Author: ", "!"], usize::MAX, out)?;
    writeln!(out, "!Rule: {}", heading.rule_and_suffix())?;
    if !heading.generation.is_zero() {
        writeln!(out, "!Generation: {generation}")?;
    }
    let Some(live) = live else { return writeln!(out, ".") };
    writeln!(out, "!Position: {}", heading.position_of(live.top_left()))?;
    write_rows(live, *b".O", source, out)
}
