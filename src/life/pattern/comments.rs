//! The comments of a pattern while it is being read, and making a script of the commands in them.

use std::sync::Arc;

use glam::I64Vec2;

use super::limits::{MAX_COMMENT_BYTES, comment_cost};
use super::lines::PIECE_BYTES;
use super::model::{About, Pattern, PatternPosition};
use super::viewer::blocks;
use super::viewer::layout::Layout;
use super::viewer::script::Script;
use crate::life::world::{CellPos, PasteLogic, Rule, StateMap, Topology};
use crate::shared::text::{Message, bytes, escape_controls, msg};

/// Turns the words of the commands into a script and some notices. It is passed in, because it reads RLE in its turn.
pub type ScriptReader = fn(&str, Layout) -> (Script, Vec<Message>);

#[derive(Default)]
pub struct Comments {
    lines: Vec<String>,
    /// The cost of all lines so far, including those that were dropped.
    pub bytes: usize,
    is_cut: bool,
    is_block_open: bool,
}

/// What the coordinates of a file's commands depend on.
#[derive(Clone, Copy)]
pub struct FileFrame {
    /// The top left corner of the live cells, in the file's own coordinates.
    pub corner: CellPos,
    /// Whether the format has Golly's coordinates for the commands too.
    pub uses_golly_coordinates: bool,
    /// The width and height that the file spells out. A macrocell file has none.
    pub size: I64Vec2,
}

impl Comments {
    pub fn push(&mut self, text: &str) {
        // No line is shortened yet, since it may be a long command.
        let line = escape_controls(&text.replace('\t', " "));
        self.bytes += comment_cost(&line);
        self.is_block_open = blocks::leaves_block_open(&line).unwrap_or(self.is_block_open);
        // The end of a line that came in pieces has been dropped.
        self.is_cut |= self.bytes > MAX_COMMENT_BYTES || text.len() + "#C ".len() >= PIECE_BYTES;
        if self.bytes <= MAX_COMMENT_BYTES {
            self.lines.push(line);
        }
    }

    /// Whether any of the text will be missing from the pattern.
    pub fn is_incomplete(&self) -> bool {
        let is_too_long = |line: &String| line.chars().count() > About::LONGEST_LINE;
        let mut without_commands = self.lines.clone();
        blocks::take_commands(&mut without_commands);
        self.is_cut || without_commands.iter().any(is_too_long)
    }

    /// Whether `line` has LifeViewer's commands although it is not marked as a comment.
    pub fn is_bare_commands(&self, line: &str) -> bool {
        blocks::is_bare_commands(line, self.is_block_open)
    }

    /// Gives `pattern` its comments and its script. `rule` is the one that gives the file's states their meaning.
    pub fn add_to(mut self, pattern: &mut Pattern, rule: &Rule, frame: FileFrame, read_script: ScriptReader) {
        if self.is_cut {
            pattern.notices.push(msg!("commands-cut", limit = bytes(MAX_COMMENT_BYTES as u64)));
        }
        let commands = blocks::take_commands(&mut self.lines);
        // Drop the blank comments at the end.
        while self.lines.pop_if(|comment| comment.is_empty()).is_some() {}
        pattern.about.comments = self.lines.iter().map(|line| About::sanitized(line)).collect();

        let is_bounded =
            frame.uses_golly_coordinates && pattern.topology.is_some_and(|world| world != Topology::PLANE);
        let (mut script, notices) =
            read_script(&commands, Layout { size: frame.size, is_bounded, ..Layout::default() });
        pattern.notices.extend(notices);
        if script.is_empty() {
            return;
        }
        let corner = match pattern.position {
            _ if !frame.uses_golly_coordinates => frame.corner,
            PatternPosition::Implied { on_plane, .. } if !is_bounded => on_plane,
            PatternPosition::Implied { centred: corner, .. } | PatternPosition::Stated(corner) => corner,
        };
        script.move_by(-corner.col, -corner.row);
        script.schedule.anchor.generation = pattern.generation.clone();
        let changes = &mut script.schedule.changes;
        let is_plain = |logic| [PasteLogic::OR, PasteLogic::COPY].contains(&logic);
        if rule.states() == 2 {
            *changes = Arc::new(changes.mapped(&StateMap::from_fn(|state| state.min(1))));
        } else if !rule.family().keeps_history()
            && !changes.pastes().iter().all(|paste| is_plain(paste.logic))
        {
            pattern.notices.push(msg!("commands-mode-with-states"));
        }
        pattern.about.script = script;
    }
}
