//! HashLife, for the plane and for plain tori. The cells are a quadtree ([`Tree`]) whose nodes cache their *results*,
//! which are their middle squares some generations later. Whatever repeats in space or in time is therefore computed
//! once. The pattern advances in *leaps* of 2^n generations.
//!
//! | File | Job |
//! |---|---|
//! | `leap`, `plan` | The length of each leap, and the nodes that it has to solve |
//! | `solver`, `job`, `worker`, `thread_choice` | Solving nodes, on many threads |
//! | `byte_nodes` | The smaller nodes in which the leaps of a rule file are solved |
//! | `recurrence` | Skipping whole periods |
//! | `state`, `collection` | The fields, the budget of memory, and collecting garbage |
//! | `edit`, `sample`, `changes` | Edits and pictures |

mod byte_nodes;
mod changes;
mod collection;
mod edit;
mod job;
mod leap;
mod plan;
mod recurrence;
mod sample;
mod solver;
mod state;
mod texel;
mod thread_choice;
mod worker;

use std::time::Duration;

pub use state::HashLife;

use super::edit_modes::{Fill, PasteMode};
use super::fault::Fault;
use super::sample::{Sample, SampleArea, Texels};
use super::stepper::{Algorithm, RoundLimit, Stepper};
use crate::life::world::tree::Tree;
use crate::life::world::{Cells, Count, Piece, Rect, Rule, World};
use crate::shared::memory;

/// The most bytes of results that are kept while another algorithm steps the world.
const MOST_IDLE_BYTES: u64 = 16 << 20;
/// [`Stepper::live_rects`] divides the tree into more parts than this, if it has that many blocks.
const LEAST_LIVE_RECTS: usize = 1024;
/// A picture with more pieces than this shows the whole width or height of a torus.
const MOST_PARTIAL_PIECES: usize = 4;

impl Stepper for HashLife {
    fn supports(world: &World) -> bool {
        world.topology.suits_trees() && !world.rule.fills_empty_space() && world.rule.range_rule().is_none()
    }

    fn algorithm(&self) -> Algorithm {
        Algorithm::HashLife
    }

    fn set_rule(&mut self, rule: &Rule) -> Result<(), Fault> {
        self.blocks = self.blocks.with_rule(rule.clone());
        self.solver.forget_results(&mut self.tree.nodes);
        self.restart_leaps();
        Ok(())
    }

    fn tree(&self) -> Option<&Tree> {
        Some(&self.tree)
    }

    fn free_caches(&mut self) {
        self.drop_caches();
    }

    fn trim_while_idle(&mut self) {
        if self.memory() > MOST_IDLE_BYTES.min(self.budget() / 16) {
            self.drop_tree();
        }
    }

    fn occupied(&self) -> Count {
        self.tree.population()
    }

    fn in_even_states(&self) -> Count {
        self.tree.in_even_states()
    }

    fn is_extinct(&self) -> bool {
        self.tree.is_empty()
    }

    fn memory(&self) -> u64 {
        self.bytes()
    }

    fn cell_updates(&self) -> u64 {
        self.cell_updates
    }

    fn is_odd(&self) -> bool {
        self.is_odd
    }

    fn set_parity(&mut self, is_odd: bool) {
        if is_odd != self.is_odd && self.blocks.alternates() {
            self.restart_leaps();
        }
        self.is_odd = is_odd;
    }

    fn repeats_after(&self) -> Option<Count> {
        self.recurrence.period().cloned()
    }

    fn round(&mut self, limit: &RoundLimit, time: Duration) -> Result<Count, Fault> {
        self.work_on_leap(limit, time)
    }

    fn read(&mut self, rect: Rect) -> Result<Cells, Fault> {
        if !self.topology.has_seams() || self.topology.extent().holds(rect) {
            return Ok(self.tree.read(rect)?);
        }
        let mut cells = Cells::new(rect.size);
        for piece in self.topology.pieces_once(rect) {
            let part = self.tree.read(piece.rect)?;
            memory::check(cells.memory(), part.memory())?;
            let seen = piece.to_copy.rect(piece.rect);
            cells.overlay(&part, seen.col - rect.col, seen.row - rect.row);
        }
        Ok(cells)
    }

    fn strip_from(&mut self, row: i64) -> Result<Option<(Cells, i64)>, Fault> {
        Ok(self.tree.strip_from(row)?)
    }

    fn block_count(&mut self) -> Result<u64, Fault> {
        Ok(self.tree.block_count())
    }

    fn bounds(&mut self) -> Result<Option<Rect>, Fault> {
        Ok(self.tree.bounds())
    }

    fn live_rects(&mut self) -> Result<Vec<Rect>, Fault> {
        Ok(self.tree.live_rects(LEAST_LIVE_RECTS))
    }

    fn paste(&mut self, cells: &Cells, cols: i64, rows: i64, mode: PasteMode) -> Result<(), Fault> {
        self.paste_cells(cells, cols, rows, mode)
    }

    fn paste_tree(
        &mut self,
        other: &Tree,
        rect: Rect,
        cols: i64,
        rows: i64,
        mode: PasteMode,
    ) -> Option<Result<(), Fault>> {
        Some(self.paste_other_tree(other, rect, cols, rows, mode))
    }

    fn fill(
        &mut self,
        rect: Rect,
        fill: Fill,
        _: &mut dyn FnMut(f32) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.fill_rect(rect, fill)
    }

    /// The nodes keep their results, in case the pattern comes back.
    fn clear(&mut self) {
        self.tree.clear();
        self.restart_leaps();
    }

    fn sample(&mut self, area: SampleArea) -> Result<Sample, Fault> {
        let pieces = sample::visible_pieces(self.topology, area);
        let placed = pieces.iter().map(|piece| (self.tree.root(), piece.to_copy.origin));
        Ok(Sample {
            area,
            texels: Texels::InMemory(sample::layers(&self.tree, placed, area, self.blocks.rule())),
        })
    }

    fn sample_activity(&mut self, area: SampleArea) -> Result<Sample, Fault> {
        let torus = self.topology.plain_torus();
        let mut changes_in =
            |view| changes::find_changes(&mut self.tree, torus, &self.blocks, self.is_odd, view);
        let pieces = sample::visible_pieces(self.topology, area);
        let placed: Vec<_> = if pieces.len() > MOST_PARTIAL_PIECES {
            let changes = changes_in(self.topology.extent())?;
            pieces.iter().map(|piece| (changes, piece.to_copy.origin)).collect()
        } else {
            let place = |piece: &Piece| changes_in(piece.rect).map(|changes| (changes, piece.to_copy.origin));
            pieces.iter().map(place).collect::<Result<_, _>>()?
        };
        Ok(Sample { area, texels: Texels::InMemory(sample::shades(&self.tree, placed, area)) })
    }
}
