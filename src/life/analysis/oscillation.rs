//! Measures what changes in an oscillator or a ship: its heat, and the period of each cell.
//!
//! The terms are those of the Life Lexicon. The *rotor* is the cells that change, and the *stator* the cells that are
//! always alive.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::scratch_run::{ScratchRun, includes, occupied};
use crate::life::world::{CellPos, Cells, Rect, Rule, Size};

/// The most states of cells that are recorded, at a byte each: the cells that are ever alive, times the period.
const MOST_STATES: usize = 1 << 25;
/// The longest side of a [`PeriodMap`], in cells.
const LONGEST_SIDE: i64 = 1024;

#[derive(Debug)]
pub struct Oscillation {
    /// The mean number of cells that change their state in a generation.
    pub heat: f64,
    /// The least and the greatest population.
    pub population: [u64; 2],
    /// A ship has none, and neither has an oscillator that is too large.
    pub map: Option<PeriodMap>,
}

/// The period of each cell of an oscillator.
#[derive(Debug)]
pub struct PeriodMap {
    /// The size of the rectangle around all phases.
    pub size: Size,
    /// The periods row by row. A cell that is never alive has 0, and one of the stator has 1.
    pub periods: Vec<u32>,
    /// How many cells have each period from 1 up.
    pub counts: BTreeMap<u32, u64>,
    /// The period of the whole oscillator.
    period: u32,
}

impl Oscillation {
    /// Runs `cells` alone for one `period`. Returns `None` unless they are then as before, in any position.
    pub fn of(rule: &Rule, cells: &Cells, period: u32, should_continue: &dyn Fn() -> bool) -> Option<Self> {
        let mut run = ScratchRun::new(rule, cells, should_continue)?;
        let first = run.cells()?;
        let mut now = first.clone();
        let mut changes = 0;
        let mut population = [u64::MAX, 0];
        let mut histories = Some(FxHashMap::<CellPos, Vec<u8>>::default());
        for generation in 0..period as usize {
            let live = now.population_under(rule);
            population = [population[0].min(live), population[1].max(live)];
            histories.take_if(|known| (known.len() + live as usize) * period as usize > MOST_STATES);
            if let Some(histories) = &mut histories {
                for pos in occupied(&now) {
                    histories.entry(pos).or_insert_with(|| vec![0; period as usize])[generation] =
                        now.state(pos);
                }
            }
            run.advance(1)?;
            let next = run.cells()?;
            changes += occupied(&now).filter(|pos| next.state(*pos) != now.state(*pos)).count();
            changes += occupied(&next).filter(|pos| !now.get(*pos)).count();
            now = next;
        }
        let from = first.bounds()?;
        let to = now.bounds()?;
        let shift = [to.col - from.col, to.row - from.row];
        if now.population() != first.population() || !includes(&now, &first, shift) {
            return None;
        }
        let map =
            histories.filter(|_| shift == [0, 0]).and_then(|histories| PeriodMap::of(&histories, period));
        Some(Self { heat: changes as f64 / f64::from(period), population, map })
    }
}

impl PeriodMap {
    /// `histories` has the states of each cell in the generations of one `period`.
    fn of(histories: &FxHashMap<CellPos, Vec<u8>>, period: u32) -> Option<Self> {
        let rect = histories.keys().map(|pos| pos.rect()).reduce(Rect::union)?;
        if rect.size.width.max(rect.size.height) > LONGEST_SIDE {
            return None;
        }
        let divisors: Vec<u32> = (1..=period).filter(|divisor| period.is_multiple_of(*divisor)).collect();
        let mut periods = vec![0; rect.size.area() as usize];
        let mut counts = BTreeMap::new();
        for (pos, states) in histories {
            let repeats_after = |lag: &u32| states[*lag as usize..] == states[..(period - lag) as usize];
            let own_period = divisors.iter().copied().find(repeats_after)?;
            periods[((pos.row - rect.row) * rect.size.width + pos.col - rect.col) as usize] = own_period;
            *counts.entry(own_period).or_default() += 1;
        }
        Some(Self { size: rect.size, periods, counts, period })
    }

    fn cells_of_period(&self, period: u32) -> u64 {
        self.counts.get(&period).copied().unwrap_or(0)
    }

    fn cells(&self) -> u64 {
        self.counts.values().sum()
    }

    pub fn stator(&self) -> u64 {
        self.cells_of_period(1)
    }

    pub fn rotor(&self) -> u64 {
        self.cells() - self.stator()
    }

    /// Returns the rotor's share of the cells that are ever alive.
    pub fn volatility(&self) -> f64 {
        self.rotor() as f64 / self.cells() as f64
    }

    /// Returns the share of those cells that has the full period.
    pub fn strict_volatility(&self) -> f64 {
        self.cells_of_period(self.period) as f64 / self.cells() as f64
    }
}
