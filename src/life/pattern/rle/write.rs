//! Writing a world as an RLE file: its position and comments, and then the header and body that `items` writes.

use std::io::{self, Write};

use super::LINE_LENGTH;
use super::items::write_items;
use crate::life::pattern::limits::MAX_BLOCKS;
use crate::life::pattern::metadata::WorldMetadata;
use crate::life::pattern::rows::{cropped, live_bounds};
use crate::life::pattern::write_limits::{check_length, min_rle_length, with_block_limit};
use crate::life::world::{Rect, StripProducer};

/// Writes a world so that Golly opens it at the same position, generation and topology.
pub fn write(metadata: &WorldMetadata, source: &mut StripProducer, out: &mut dyn Write) -> io::Result<()> {
    let rule = metadata.world.rule.clone();
    let mut min_length = 0;
    let mut blocks = 0;
    let live = live_bounds(source, |strip, _| {
        blocks += strip.block_count();
        min_length += min_rle_length(strip);
        // The second term counts the line breaks.
        check_length(min_length + min_length / LINE_LENGTH as u64)
    })?;
    // The reader aligns its blocks with the pattern's corner, so each block here may become four. If that
    // could pass the reader's limit, count them exactly.
    if let Some(live) = live.filter(|_| 4 * blocks * rule.plane_count() as u64 > MAX_BLOCKS) {
        with_block_limit(&rule, &mut cropped(live, source))(&mut |_| Ok(()))?;
    }
    let corner = live.map_or(metadata.world.topology.extent().middle_cell(), Rect::top_left);
    let generation = metadata.generation_digits()?;
    // Golly looks for this line only at the very top.
    writeln!(out, "#CXRLE Pos={} Gen={generation}", metadata.position_of(corner))?;
    let layout = metadata.layout(metadata.world.topology.extent().middle_cell(), live);
    metadata.write_about(["#N ", "#O ", "#C "], layout, str::to_owned, out)?;
    write_items(live, &metadata.rule_and_suffix(), rule.states() > 2, source, out)
}
