//! What a file says about a world besides its cells, and the parts of writing it that the formats share.
//!
//! *Golly's coordinates* count from the middle of the world, with y downwards.

use std::io::{self, Write};

use glam::I64Vec2;

use super::About;
use super::limits::{MAX_COMMENT_BYTES, comment_cost};
use super::viewer::layout::Layout;
use crate::life::world::{CellPos, Count, Rect, Topology, World};
use crate::shared::text::{Message, bytes, escape_controls, msg};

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
    pub fn rule_and_suffix(&self) -> String {
        let World { topology, ref rule } = self.world;
        topology.suffix().map_or_else(|| rule.to_string(), |suffix| format!("{rule}:{suffix}"))
    }

    /// Formats `cell` as `x,y` in Golly's coordinates.
    pub(super) fn position_of(&self, cell: CellPos) -> String {
        let origin = self.world.topology.extent().middle_cell();
        format!("{},{}", cell.col - origin.col, cell.row - origin.row)
    }

    /// Returns the layout of LifeViewer's commands in a file whose labels count from the cell `zero`. `live` is the
    /// rectangle that the file spells out, if it has one.
    pub(super) fn layout(&self, zero: CellPos, live: Option<Rect>) -> Layout {
        let origin = self.about.script.anchor().origin;
        Layout {
            shift: I64Vec2::new(origin.col.saturating_sub(zero.col), origin.row.saturating_sub(zero.row)),
            size: live.map_or(I64Vec2::ZERO, |live| I64Vec2::new(live.size.width, live.size.height)),
            is_bounded: self.world.topology != Topology::PLANE,
        }
    }

    /// Writes the name, the author, the comments and LifeViewer's commands. `prefixes` has the start of a line for each
    /// of the first three, and `escape` keeps a comment from being read as something else.
    pub(super) fn write_about(
        &self,
        prefixes: [&str; 3],
        layout: Layout,
        escape: fn(&str) -> String,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let About { name, author, comments, script } = &self.about;
        let [name_prefix, author_prefix, comment_prefix] = prefixes;
        for (prefix, text) in [(name_prefix, name), (author_prefix, author)] {
            if let Some(text) = text {
                writeln!(out, "{prefix}{}", escape_controls(text))?;
            }
        }
        let commands = script.counted_from(&self.generation).lines(layout);
        let lines: Vec<_> = comments.iter().chain(&commands).map(|line| escape_controls(line)).collect();
        if lines.iter().map(|line| comment_cost(line)).sum::<usize>() > MAX_COMMENT_BYTES {
            return Err(msg!("commands-too-long-to-write", limit = bytes(MAX_COMMENT_BYTES as u64)).into());
        }
        lines.iter().try_for_each(|line| writeln!(out, "{comment_prefix}{}", escape(line)))
    }
}
