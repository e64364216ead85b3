//! Changes that a pattern's file wants made to the cells while the world runs: pastes in given generations, and the
//! removal of escaping gliders.
//!
//! A file's commands have coordinates and a *time* of their own, which an [`Anchor`] ties to the world.

use std::sync::Arc;

use super::{BLOCK_SIDE, CellPos, Cells, Count, StateMap};

/// The cell from which a file's commands count their coordinates, and what their time is in one generation.
#[derive(Clone, Debug, PartialEq)]
pub struct Anchor {
    pub origin: CellPos,
    pub generation: Count,
    /// This is 0 unless the generations have been renumbered.
    pub time: u64,
}

impl Default for Anchor {
    fn default() -> Self {
        Self { origin: CellPos::ORIGIN, generation: Count::ZERO, time: 0 }
    }
}

impl Anchor {
    pub fn time_of(&self, generation: &Count) -> u64 {
        generation.since(&self.generation).saturating_add(self.time)
    }

    pub fn generation_at(&self, time: u64) -> Count {
        &self.generation + time.saturating_sub(self.time)
    }

    pub fn moved(&self, cols: i64, rows: i64) -> Self {
        let col = self.origin.col.saturating_add(cols);
        let row = self.origin.row.saturating_add(rows);
        Self { origin: CellPos { col, row }, ..self.clone() }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schedule {
    pub anchor: Anchor,
    pub changes: Arc<CellChanges>,
}

impl Schedule {
    /// Returns the first generation after `generation` that has a paste.
    pub fn next_paste_after(&self, generation: &Count) -> Option<Count> {
        // This is asked in every round of every run, so the usual case comes first.
        self.changes.last_time?;
        let time = self.changes.next_time_after(self.anchor.time_of(generation))?;
        Some(self.anchor.generation_at(time))
    }

    /// Returns the generation of the last paste. It lies about 2^64 generations on if the pastes never end.
    pub fn last_paste(&self) -> Option<Count> {
        Some(self.anchor.generation_at(self.changes.last_time?))
    }

    pub fn has_paste_after(&self, generation: &Count) -> bool {
        self.changes.last_time.is_some_and(|last| self.anchor.time_of(generation) < last)
    }

    pub fn pastes_for_ever(&self) -> bool {
        self.changes.last_time == Some(u64::MAX)
    }
}

/// The truth table of a paste, numbered as in LifeViewer. From the highest of its four bits down, it has the results
/// for a pasted and an old cell that are dead and dead, dead and alive, alive and dead, and alive and alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PasteLogic(pub u8);

impl PasteLogic {
    pub const COPY: Self = Self(0b0011);
    pub const OR: Self = Self(0b0111);

    pub fn result(self, is_pasted_alive: bool, is_old_alive: bool) -> bool {
        self.0 & (0b1000 >> (2 * u8::from(is_pasted_alive) + u8::from(is_old_alive))) != 0
    }
}

/// When a paste is made.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing {
    pub first: u64,
    pub repeat: Option<Repeat>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeat {
    /// The interval in generations, which is at least 1.
    pub every: u64,
    /// The time after which no more pastes are made.
    pub until: Option<u64>,
    /// The columns and rows by which each paste lies beyond the one before.
    pub shift: [i64; 2],
}

impl Timing {
    /// Returns this timing with another first time. A repetition never ends before it begins.
    pub fn starting_at(self, first: u64) -> Self {
        let not_earlier =
            |repeat: Repeat| Repeat { until: repeat.until.map(|until| until.max(first)), ..repeat };
        Self { first, repeat: self.repeat.map(not_earlier) }
    }

    fn next_after(self, time: u64) -> Option<u64> {
        if time < self.first {
            return Some(self.first);
        }
        let Repeat { every, until, .. } = self.repeat?;
        let next = time.checked_add(every - (time - self.first) % every)?;
        until.is_none_or(|until| next <= until).then_some(next)
    }

    fn is_due_at(self, time: u64) -> bool {
        time == self.first || (time > self.first && self.next_after(time - 1) == Some(time))
    }

    fn last(self) -> u64 {
        match self.repeat {
            None => self.first,
            Some(Repeat { until: None, .. }) => u64::MAX,
            Some(Repeat { until: Some(until), every, .. }) => {
                self.first + until.saturating_sub(self.first) / every * every
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TimedPaste {
    /// The cells start at (0, 0). The dead ones in their rectangle count too, unless the logic ignores them.
    pub cells: Arc<Cells>,
    /// Where the cells' top left corner goes the first time, counted from the anchor.
    pub corner: CellPos,
    /// The generations by which the cells have yet to be advanced on their own. This is done when a world is opened.
    pub evolution: u32,
    pub logic: PasteLogic,
    pub timing: Timing,
}

impl TimedPaste {
    /// Returns where the cells' top left corner goes at `time`, counted from the anchor.
    pub fn corner_at(&self, time: u64) -> CellPos {
        let Some(Repeat { every, shift: [cols, rows], .. }) = self.timing.repeat else { return self.corner };
        let repeats = i64::try_from((time - self.timing.first) / every).unwrap_or(i64::MAX);
        CellPos {
            col: self.corner.col.saturating_add(cols.saturating_mul(repeats)),
            row: self.corner.row.saturating_add(rows.saturating_mul(repeats)),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CellChanges {
    /// Pastes of the same generation are made in this order.
    pastes: Vec<TimedPaste>,
    /// The time and the index of each paste that is made only once, in order.
    single: Vec<(u64, usize)>,
    /// The indices of the other pastes.
    repeating: Vec<usize>,
    last_time: Option<u64>,
    /// Pastes that would be too much work. They are never made, but are written to files.
    left_out: Vec<TimedPaste>,
    pub kills_gliders: bool,
}

impl CellChanges {
    /// The longest side of one paste, in cells, which is that of LifeViewer's largest grid.
    pub const LONGEST_SIDE: i64 = 1 << 14;
    /// The most blocks of 64 x 64 cells that the rectangles of all pastes may cover, added up for each bit of a state. This limits both their
    /// memory and the work in one generation.
    pub const MOST_BLOCKS: u64 = 1 << 17;
    pub const MOST_PASTES: usize = 50_000;
    pub const MOST_REPEATING: usize = 1000;

    pub fn new(pastes: Vec<TimedPaste>, kills_gliders: bool) -> Self {
        let (repeating, single): (Vec<_>, Vec<_>) =
            (0..pastes.len()).partition(|index| pastes[*index].timing.repeat.is_some());
        let mut single: Vec<_> =
            single.into_iter().map(|index| (pastes[index].timing.first, index)).collect();
        single.sort_unstable();
        let last_time = pastes.iter().map(|paste| paste.timing.last()).max();
        Self { pastes, single, repeating, last_time, left_out: Vec::new(), kills_gliders }
    }

    pub fn with_left_out(self, left_out: Vec<TimedPaste>) -> Self {
        Self { left_out, ..self }
    }

    /// Returns what `cells` count towards [`Self::MOST_BLOCKS`], or `None` if a side is too long.
    pub fn cost_of(cells: &Cells) -> Option<u64> {
        let blocks =
            |side: i64| (side <= Self::LONGEST_SIDE).then(|| (side as u64).div_ceil(BLOCK_SIDE as u64));
        Some(blocks(cells.size().width)? * blocks(cells.size().height)? * cells.planes().count() as u64)
    }

    pub fn is_empty(&self) -> bool {
        self.pastes.is_empty() && self.left_out.is_empty() && !self.kills_gliders
    }

    pub fn pastes(&self) -> &[TimedPaste] {
        &self.pastes
    }

    /// Returns the pastes that are made, and then those that are left out.
    pub fn wanted_pastes(&self) -> impl Iterator<Item = &TimedPaste> {
        self.pastes.iter().chain(&self.left_out)
    }

    pub fn highest_state(&self) -> u8 {
        self.wanted_pastes().map(|paste| paste.cells.highest_state()).max().unwrap_or(0)
    }

    fn next_time_after(&self, time: u64) -> Option<u64> {
        let single = self.single.get(self.single.partition_point(|(at, _)| *at <= time)).map(|(at, _)| *at);
        let repeating = self.repeating.iter().filter_map(|index| self.pastes[*index].timing.next_after(time));
        repeating.chain(single).min()
    }

    /// Returns the pastes that are due at `time`, in order.
    pub fn due_at(&self, time: u64) -> Vec<&TimedPaste> {
        let from_now = &self.single[self.single.partition_point(|(at, _)| *at < time)..];
        let single = from_now.iter().take_while(|(at, _)| *at == time).map(|(_, index)| *index);
        let repeating =
            self.repeating.iter().copied().filter(|index| self.pastes[*index].timing.is_due_at(time));
        let mut due: Vec<_> = single.chain(repeating).collect();
        due.sort_unstable();
        due.into_iter().map(|index| &self.pastes[index]).collect()
    }

    /// Returns what remains to be done after the pastes of `time`, with the time counted from there.
    pub fn remaining_after(&self, time: u64) -> Self {
        let remaining = |paste: &TimedPaste| {
            let next = paste.timing.next_after(time)?;
            // LifeViewer refuses a repetition that ends before its second paste.
            let repeat = paste.timing.repeat.filter(|_| paste.timing.next_after(next).is_some());
            let repeat =
                repeat.map(|repeat| Repeat { until: repeat.until.map(|until| until - time), ..repeat });
            let timing = Timing { first: next - time, repeat };
            Some(TimedPaste { corner: paste.corner_at(next), timing, ..paste.clone() })
        };
        // A paste that was left out at time 0 has not become part of the cells.
        let left_out = if time == 0 {
            self.left_out.clone()
        } else {
            self.left_out.iter().filter_map(remaining).collect()
        };
        Self::new(self.pastes.iter().filter_map(remaining).collect(), self.kills_gliders)
            .with_left_out(left_out)
    }

    /// Returns the same changes with other states in the pasted cells.
    pub fn mapped(&self, map: &StateMap) -> Self {
        let mapped = |paste: &TimedPaste| {
            if map.keeps_up_to(paste.cells.highest_state()) {
                paste.clone()
            } else {
                TimedPaste { cells: Arc::new(paste.cells.mapped(map)), ..paste.clone() }
            }
        };
        Self::new(self.pastes.iter().map(mapped).collect(), self.kills_gliders)
            .with_left_out(self.left_out.iter().map(mapped).collect())
    }
}
