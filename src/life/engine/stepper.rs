//! What both algorithms do.

use std::time::Duration;

use super::edit::PasteMode;
use super::fault::Fault;
use super::sample::{Sample, SampleArea};
use crate::life::world::{Cells, Count, Rect};

/// How far a round may go.
pub struct Aim {
    /// In generations; at least 1.
    pub most: Count,
    /// Whether getting there soonest matters more than showing generations on the way.
    pub is_goal: bool,
}

/// The methods are those of [`super::Engine`], unless they say otherwise.
pub trait Stepper: Send {
    fn population(&self) -> Count;
    fn is_extinct(&self) -> bool;
    fn memory(&self) -> u64;
    fn cell_updates(&self) -> u64;

    /// Whether the cells are those of an odd generation, which matters to a rule that alternates.
    fn is_odd(&self) -> bool;
    fn set_parity(&mut self, is_odd: bool);

    /// A number of generations after which every cell is known to be as it is now.
    fn repeats_after(&self) -> Option<Count>;

    /// Works for about `time` at most, and returns the generations that passed, which may be none.
    fn round(&mut self, aim: &Aim, time: Duration) -> Result<Count, Fault>;

    fn read(&mut self, rect: Rect) -> Result<Cells, Fault>;

    /// The first strip from `row` down, and the row to ask for next. Start with `i64::MIN`.
    fn strip_from(&mut self, row: i64) -> Result<Option<(Cells, i64)>, Fault>;

    /// About how many blocks the strips have.
    fn block_count(&mut self) -> Result<u64, Fault>;

    fn bounds(&mut self) -> Result<Option<Rect>, Fault>;
    fn paste(&mut self, cells: &Cells, cols: i64, rows: i64, mode: PasteMode) -> Result<(), Fault>;
    fn clear(&mut self);
    fn sample(&mut self, area: SampleArea) -> Result<Sample, Fault>;
    fn sample_activity(&mut self, area: SampleArea) -> Result<Sample, Fault>;
}
