//! [`RangeRule`]: a mask, and the counts for birth and survival. B0 means what it does at range 1; see `rule/b0.rs`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::counts::CountSet;
use super::mask::{Grid, Mask, Shape};
use crate::life::world::rule::neighbourhood::{Arrangement, CENTRE, Neighbourhood};
use crate::life::world::rule::table::RuleTable;
use crate::shared::text::{Message, msg};

/// The most intervals for birth, and for survival. Each costs time for every cell.
pub const MOST_INTERVALS: usize = 1024;

/// Two of these are equal however they were spelled. States from 2 up are the dying states of Generations.
#[derive(Clone, Debug)]
pub struct RangeRule {
    mask: Arc<Mask>,
    states: u16,
    /// These are counts by the [weights](Mask::weight) of the mask, as in HROT's spelling.
    births: CountSet,
    survivals: CountSet,
    /// If the rule is written in MCell's spelling, whether a cell counts itself there.
    mcell_counts_middle: Option<bool>,
}

impl RangeRule {
    /// Counts that no cell can have are left out, and so are negative ones, which match nothing in Golly.
    pub fn new(
        mask: Arc<Mask>,
        states: u16,
        births: &CountSet,
        survivals: &CountSet,
    ) -> Result<Self, Message> {
        if let Some(listed) = mask.weighted_states().filter(|listed| *listed != usize::from(states)) {
            return Err(msg!("range-rule-state-weights", found = listed, states = states));
        }
        if births.intervals().len().max(survivals.intervals().len()) > MOST_INTERVALS {
            return Err(msg!("range-rule-too-many-intervals", most = MOST_INTERVALS));
        }
        let limits = 0..=*mask.possible_counts().end();
        let births = births.limited_to(&limits);
        let survivals = survivals.limited_to(&limits);
        Ok(Self { mask, states, births, survivals, mcell_counts_middle: None })
    }

    /// Returns the same rule, which is written in MCell's spelling if that can express it.
    pub fn in_mcell_spelling(self, counts_middle: bool) -> Self {
        Self { mcell_counts_middle: Some(counts_middle), ..self }
    }

    pub fn mask(&self) -> &Arc<Mask> {
        &self.mask
    }

    pub fn states(&self) -> u16 {
        self.states
    }

    pub fn births(&self) -> &CountSet {
        &self.births
    }

    pub fn survivals(&self) -> &CountSet {
        &self.survivals
    }

    /// Returns the next state of a cell in `state` that has this `count`. B0 is taken literally.
    pub fn next_state(&self, state: u8, count: i64) -> u8 {
        match state {
            0 => self.births.contains(count).into(),
            1 if self.survivals.contains(count) => 1,
            _ => ((u16::from(state) + 1) % self.states) as u8,
        }
    }

    /// Tells whether a cell in empty space is born.
    pub fn has_b0(&self) -> bool {
        self.births.contains(self.mask.count_amid(0))
    }

    /// Tells whether B0 is taken literally, as it is with dying states or if empty space has a count of its own.
    pub fn fills_empty_space(&self) -> bool {
        self.has_b0() && (self.states > 2 || self.mask.count_amid(0) != 0)
    }

    pub fn keeps_full_space(&self) -> bool {
        self.survivals.contains(self.mask.count_amid(1))
    }

    /// Tells whether even and odd generations run different rules.
    pub fn alternates(&self) -> bool {
        self.has_b0() && !self.fills_empty_space() && !self.keeps_full_space()
    }

    /// See [`RuleTable::in_generation`]. With negative weights the result may have negative counts, which no text can
    /// express.
    pub fn in_generation(&self, is_odd: bool) -> Self {
        let mut rule = self.clone();
        if !self.has_b0() || self.fills_empty_space() {
            return rule;
        }
        let is_background_alive_before = is_odd || !self.alternates();
        let is_background_alive_after = !is_odd || !self.alternates();
        if is_background_alive_before {
            let full_count = self.mask.count_amid(1);
            rule.births = self.survivals.subtracted_from(full_count);
            rule.survivals = self.births.subtracted_from(full_count);
        }
        if is_background_alive_after {
            rule.births = rule.births.complement(&self.mask.possible_counts());
            rule.survivals = rule.survivals.complement(&self.mask.possible_counts());
        }
        rule
    }

    /// Returns the same rule as a table of 512 outcomes, if it looks only at the live cells of a 3x3 square.
    pub fn as_table(&self) -> Option<RuleTable> {
        let mask = &self.mask;
        let weighs_only_live_cells = (0..=255).all(|state| state == 1 || mask.state_weight(state) == 0);
        if mask.range() > 1 || mask.grid() == Grid::Triangles || !weighs_only_live_cells {
            return None;
        }
        // The places come in reading order, as the bits of an arrangement do from bit 8 down.
        let weights = || (0..9).rev().zip(mask.places().map(|[col, row]| i64::from(mask.weight(col, row))));
        let used: Arrangement = weights().map(|(bit, weight)| u16::from(weight != 0) << bit).sum();
        let smaller =
            if mask.grid() == Grid::Hexagons { Neighbourhood::Hexagonal } else { Neighbourhood::VonNeumann };
        let neighbourhood =
            if used & !(smaller.cells() | CENTRE) == 0 { smaller } else { Neighbourhood::Moore };
        let lives = |cells: Arrangement| {
            let sum: i64 = weights().map(|(bit, weight)| i64::from(cells >> bit & 1) * weight).sum();
            self.next_state(u8::from(cells & CENTRE != 0), sum * i64::from(mask.state_weight(1))) == 1
        };
        Some(RuleTable::from_fn(neighbourhood, lives).with_states(self.states))
    }

    fn meaning(&self) -> (u16, &CountSet, &CountSet, &Mask) {
        (self.states, &self.births, &self.survivals, &self.mask)
    }
}

impl PartialEq for RangeRule {
    fn eq(&self, other: &Self) -> bool {
        self.meaning() == other.meaning()
    }
}

impl Eq for RangeRule {}

impl Hash for RangeRule {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.meaning().hash(hasher);
    }
}

/// Writes the rule as Golly does.
impl fmt::Display for RangeRule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mask, births, survivals, .. } = self;
        write!(out, "R{},C{},", mask.range(), if self.states > 2 { self.states } else { 0 })?;
        match (self.mcell_counts_middle, survivals.intervals(), births.intervals()) {
            (Some(counts_middle), [survival], [birth]) => {
                let middle = i64::from(counts_middle);
                write!(out, "M{middle},S{}..{},", survival.start() + middle, survival.end() + middle)?;
                write!(out, "B{}..{},N{mask}", birth.start(), birth.end())
            }
            _ if mask.shape() == Shape::Moore => write!(out, "S{survivals},B{births}"),
            _ => write!(out, "S{survivals},B{births},N{mask}"),
        }
    }
}
