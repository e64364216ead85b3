//! The interface between the engine and the algorithms that compute generations.
//!
//! To add an algorithm, implement [`Stepper`], give it a variant of [`Algorithm`], and list that in [`Algorithm::ALL`].
//! The compiler then points to the matches that need an arm for it.

use std::fmt;
use std::time::Duration;

use super::edit_modes::{Fill, PasteMode};
use super::fault::Fault;
use super::sample::{Sample, SampleArea};
use crate::life::world::tree::Tree;
use crate::life::world::{Cells, Count, Rect, Rule, World};

/// Names a kind of [`Stepper`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Tiles,
    HashLife,
}

impl Algorithm {
    /// A new world starts with the first of these that supports it. Unless the user pins one, the others that
    /// support it are tried as well.
    pub const ALL: [Self; 2] = [Self::Tiles, Self::HashLife];

    /// Returns the name that `--algorithm` and the JSON report use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
        }
    }

    /// Tells whether the algorithm remembers results, and so gets faster as it runs a pattern that repeats.
    /// Otherwise it works by brute force, at a rate that is known after a short time.
    pub fn is_memoizing(self) -> bool {
        match self {
            Self::Tiles => false,
            Self::HashLife => true,
        }
    }

    /// Tells whether the algorithm runs on the GPU when the back end has one.
    pub fn can_use_gpu(self) -> bool {
        match self {
            Self::Tiles => true,
            Self::HashLife => false,
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// Says how far one [round](Stepper::round) may go.
pub struct RoundLimit {
    /// The most generations that may pass, which is at least 1.
    pub generations: Count,
    /// Whether reaching that generation soon matters more than showing the generations on the way.
    pub is_goal: bool,
}

/// The GPU kernel that a stepper uses, as benchmarks report it.
pub struct KernelReport {
    /// The kernel's variant, in words.
    pub shape: String,
    /// Whether the variants are still being timed, so that another may take over.
    pub is_on_trial: bool,
}

/// Holds the cells of a world, and advances them by one algorithm.
///
/// A method without a comment does what the method of [`super::Engine`] with the same name does. A method that fails
/// must leave the cells as they were, unless the fault is [`Fault::Device`] or the caller has cancelled a fill.
pub trait Stepper: Send {
    /// Tells whether the algorithm can run the rule and the topology of `world`.
    fn supports(world: &World) -> bool
    where
        Self: Sized;

    fn algorithm(&self) -> Algorithm;

    /// Changes to a rule that has as many states as the old one, and that the stepper supports.
    fn set_rule(&mut self, rule: &Rule) -> Result<(), Fault>;

    /// Tells whether the cells belong to an odd generation, which matters under some B0 rules.
    fn is_odd(&self) -> bool;
    /// Sets what [`Self::is_odd`] returns, and leaves the cells as they are.
    fn set_parity(&mut self, is_odd: bool);

    fn prepare(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// Works for at most about `time`, and returns the generations that passed, which may be none.
    fn round(&mut self, limit: &RoundLimit, time: Duration) -> Result<Count, Fault>;

    /// Returns a number of generations after which every cell will be as it is now, if one is known.
    fn repeats_after(&self) -> Option<Count>;

    fn paste(&mut self, cells: &Cells, cols: i64, rows: i64, mode: PasteMode) -> Result<(), Fault>;

    /// Pastes a tree without listing its cells. A stepper that cannot do that returns `None`, and the engine
    /// then passes the cells to [`Self::paste`].
    fn paste_tree(
        &mut self,
        _tree: &Tree,
        _rect: Rect,
        _cols: i64,
        _rows: i64,
        _mode: PasteMode,
    ) -> Option<Result<(), Fault>> {
        None
    }

    /// See [`super::Engine::fill_with_progress`].
    fn fill(
        &mut self,
        rect: Rect,
        fill: Fill,
        progress: &mut dyn FnMut(f32) -> Result<(), Fault>,
    ) -> Result<(), Fault>;

    fn clear(&mut self);

    fn occupied(&self) -> Count;

    /// Returns the number of cells in the even states from 2 up.
    fn in_even_states(&self) -> Count;
    fn is_extinct(&self) -> bool;
    fn read(&mut self, rect: Rect) -> Result<Cells, Fault>;

    /// Returns the first *strip* from `row` down, and the row to ask for next. Start with `i64::MIN`. A strip has all
    /// live cells of some whole rows of 64x64 blocks, and is kept small enough for the memory that is free.
    fn strip_from(&mut self, row: i64) -> Result<Option<(Cells, i64)>, Fault>;

    /// Estimates how many 64x64 blocks all the strips have together.
    fn block_count(&mut self) -> Result<u64, Fault>;

    fn bounds(&mut self) -> Result<Option<Rect>, Fault>;

    /// Returns rectangles that together hold every live cell, each as small as its cells allow.
    fn live_rects(&mut self) -> Result<Vec<Rect>, Fault>;

    fn tree(&self) -> Option<&Tree> {
        None
    }

    fn sample(&mut self, area: SampleArea) -> Result<Sample, Fault>;
    fn sample_activity(&mut self, area: SampleArea) -> Result<Sample, Fault>;

    /// Returns the bytes that the stepper holds.
    fn memory(&self) -> u64;

    /// Frees everything that serves only speed.
    fn free_caches(&mut self);

    /// Frees large caches of an empty stepper, while another stepper has the world. Small ones may stay.
    fn trim_while_idle(&mut self) {}

    fn cell_updates(&self) -> u64;

    fn awake_fraction(&self) -> f64 {
        0.0
    }

    fn kernel(&self) -> Option<KernelReport> {
        None
    }
}
