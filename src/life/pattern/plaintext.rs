//! Writing plaintext (`.cells`): `!` comments, then a line for each row, with `.` for dead and `O` for alive.
//! The `drawing` module reads it.

use std::io::{self, Write};

use super::metadata::WorldMetadata;
use super::plaintext_field;
use super::rows::{live_bounds, write_rows};
use super::viewer::layout::Layout;
use super::write_limits::check_rows;
use crate::life::world::{Rect, StripProducer};

/// Writes the bounding box of the live cells. The rule, generation and position go in `!` lines, which other
/// programs take for comments.
pub fn write(metadata: &WorldMetadata, source: &mut StripProducer, out: &mut dyn Write) -> io::Result<()> {
    let live = live_bounds(source, |_, live| check_rows(live.size))?;
    let generation = metadata.generation_digits()?;
    // LifeViewer knows no position in this format, so its commands count from the top left corner.
    let corner = live.map_or(metadata.world.topology.extent().middle_cell(), Rect::top_left);
    let layout = Layout { is_bounded: false, ..metadata.layout(corner, live) };
    metadata.write_about(["!Name: ", "!Author: ", "!"], layout, plaintext_field::escaped, out)?;
    writeln!(out, "!Rule: {}", metadata.rule_and_suffix())?;
    if !metadata.generation.is_zero() {
        writeln!(out, "!Generation: {generation}")?;
    }
    let Some(live) = live else { return writeln!(out, ".") };
    writeln!(out, "!Position: {}", metadata.position_of(live.top_left()))?;
    write_rows(live, *b".O", source, out)
}
