//! Choosing the logic with which HashLife steps a block.
//!
//! Under History, Super and Investigator, a block of 64 x 64 cells seldom has more than a few of the states. A *variant*
//! of the logic for just those is several times smaller than the general one. Making it takes milliseconds, so a set of
//! states gets its own variant only once it has been met often.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::compiled::CompiledCircuit;
use crate::life::engine::tiled::logic::Logic;
use crate::life::world::family::StateSet;
use crate::life::world::{Block, Family, Rule, RuleTable};

/// Stepping this many blocks with the general logic of Super takes about as long as making a variant. Tests have a
/// lower number, so that small patterns get variants.
const BLOCKS_BEFORE_VARIANT: u32 = if cfg!(test) { 40 } else { 300 };
/// These limit the memory, since there are millions of possible sets.
const MOST_SETS: usize = 4096;
const MOST_VARIANTS: usize = 256;

pub struct Variant {
    pub logic: Logic,
    pub compiled: OnceLock<Option<CompiledCircuit>>,
}

impl Variant {
    fn new(logic: Logic) -> Arc<Self> {
        Arc::new(Self { logic, compiled: OnceLock::new() })
    }
}

pub struct Variants {
    general: Arc<Variant>,
    known: Mutex<KnownSets>,
}

#[derive(Default)]
struct KnownSets {
    /// For the states in a block: all that they can lead to.
    reachable: FxHashMap<StateSet, StateSet>,
    /// For such a reachable set: how many blocks have had it, and its variant.
    block_counts: FxHashMap<StateSet, u32>,
    variants: FxHashMap<StateSet, Arc<Variant>>,
}

impl Variants {
    pub fn new(rule: Rule) -> Self {
        Self { general: Variant::new(Logic::new(rule)), known: Mutex::default() }
    }

    /// Returns the logic for all states of the rule.
    #[inline]
    pub fn general(&self) -> &Logic {
        &self.general.logic
    }

    /// Replaces `chosen` with a variant for each block. `blocks` has all planes of one block after another.
    pub fn choose(&self, blocks: &[Block], chosen: &mut Vec<Option<Arc<Variant>>>) {
        let rule = &self.general().rule;
        chosen.clear();
        let has_variants =
            |table: &RuleTable| table.family() != Family::Ordinary && !table.is_unmarked_history();
        let Some(table) = rule.table().filter(has_variants) else {
            return chosen.resize(blocks.len() / rule.plane_count(), Some(Arc::clone(&self.general)));
        };
        for states in blocks.chunks(rule.plane_count()).map(states_in) {
            let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
            chosen.push(Some(Arc::clone(
                known.variant_for(self.general(), &table, states).unwrap_or(&self.general),
            )));
        }
    }
}

impl KnownSets {
    /// Counts a block with these `states`, and returns their variant if they have earned one.
    fn variant_for(&mut self, general: &Logic, rule: &RuleTable, states: StateSet) -> Option<&Arc<Variant>> {
        if self.reachable.len() == MOST_SETS {
            self.reachable.clear();
            self.block_counts.clear();
        }
        let states = *self.reachable.entry(states).or_insert_with(|| rule.reachable_from(states));
        let count = self.block_counts.entry(states).or_default();
        *count = count.saturating_add(1);
        if *count == BLOCKS_BEFORE_VARIANT && self.variants.len() < MOST_VARIANTS {
            self.variants.entry(states).or_insert_with(|| Variant::new(general.for_states(states)));
        }
        self.variants.get(&states)
    }
}

fn states_in(planes: &[Block]) -> StateSet {
    // Telling the states 1 and 2 apart would take most of the time, and every variant has both. So only the rows with a
    // higher state are looked at.
    let mut states = StateSet::EMPTY;
    let mut higher_rows = [0; size_of::<Block>() / size_of::<u64>()];
    for plane in &planes[2..] {
        higher_rows.iter_mut().zip(plane).for_each(|(any, row)| *any |= row);
    }
    for row in (0..higher_rows.len()).filter(|row| higher_rows[*row] != 0) {
        let mut cells = higher_rows[row];
        while cells != 0 {
            // The first of the remaining cells gives a state, and all others in that state are then done.
            let col = cells.trailing_zeros();
            let mut age = 0;
            let mut alike = cells;
            for plane in planes[1..].iter().rev() {
                let digit = plane[row] >> col & 1;
                age = age << 1 | digit as u8;
                alike &= plane[row] ^ digit.wrapping_sub(1);
            }
            states = states.with(age + 1);
            cells &= !alike;
        }
    }
    states.with(2)
}
