//! Plaintext (`.cells`): `!` comments, then a row a line, with `.` for dead and `O` or `*` for alive.
//! It is read as any other `diagram` is.

use std::io::{self, Write};

use super::draft::escaped_remark;
use super::heading::Heading;
use super::limits::fits_first_release;
use super::rows::{live_bounds, write_rows};
use super::write_limits::check_rows;
use crate::life::{Rule, Source};

/// Writes the smallest rectangle around the live cells.
pub fn write(heading: &Heading, source: &mut Source, out: &mut dyn Write) -> io::Result<()> {
    let live = live_bounds(source, |_, live| check_rows(live.size))?;
    let mut heading = heading.clone();
    heading.about.comments.iter_mut().for_each(|comment| *comment = escaped_remark(comment));
    heading.write_about(["!Name: ", "!Author: ", "!"], usize::MAX, out)?;
    if !fits_first_release(heading.world.topology) {
        writeln!(out, "!Rule: {}", heading.rule_and_suffix())?;
        live.map_or(Ok(()), |live| writeln!(out, "!Position: {}", heading.position_of(live.top_left())))?;
    } else if heading.world.rule != Rule::CONWAY {
        writeln!(out, "!Rule: {}", heading.world.rule)?;
    }
    match live {
        Some(live) => write_rows(live, *b".O", source, out),
        None => writeln!(out, "."),
    }
}
