//! Starting the schedule of a pattern that has just been placed: advancing the cells that are to be pasted some
//! generations on, as in `PASTE glider[3]`, and making the pastes of the first generation.

use std::collections::HashMap;
use std::sync::Arc;

use super::backends::Backends;
use crate::life::engine::{Engine, Fault, PasteMode};
use crate::life::world::{
    CellChanges, CellPos, Cells, Count, Rule, Schedule, Size, TimedPaste, Topology, World,
};
use crate::shared::text::{Message, msg};

/// The most work for advancing all pastes, in cells times generations.
const MOST_WORK: u64 = 1 << 27;
/// However few cells there are, a generation counts as this many.
const LEAST_CELLS: u64 = 4096;
/// The work is counted after each stretch of this many generations.
const STRETCH: u64 = 8;

/// Gives `engine` the `schedule`, which from then on lacks the first generation's pastes, since they have become part
/// of the cells. Returns a warning if any paste had to be left out.
pub fn start_schedule(
    engine: &mut Engine,
    schedule: &Schedule,
    backends: &Backends,
) -> Result<Option<Message>, Fault> {
    let mut evolver = Evolver::new(engine.world().rule.clone());
    let anchor = schedule.anchor.clone();
    let is_at_start = anchor.time_of(engine.generation()) == 0;
    let mut pastes = Vec::new();
    let mut left_out = Vec::new();
    for paste in schedule.changes.wanted_pastes() {
        // A saved world has run without the pastes that were not advanced at its start.
        let evolved = if is_at_start || paste.evolution == 0 { evolver.evolved(paste) } else { None };
        match evolved {
            Some(evolved) => pastes.push(evolved),
            None => left_out.push(paste.clone()),
        }
    }
    let notice = (!left_out.is_empty()).then(|| msg!("commands-evolution-too-long"));
    let changes = Arc::new(CellChanges::new(pastes, schedule.changes.kills_gliders).with_left_out(left_out));
    engine.set_schedule(Schedule { anchor: anchor.clone(), changes: Arc::clone(&changes) });
    if is_at_start {
        backends.retry_with_fallback(engine, Engine::make_first_pastes)?;
        engine.set_schedule(Schedule { anchor, changes: Arc::new(changes.remaining_after(0)) });
    }
    Ok(notice)
}

/// Advanced cells, and how far their top left corner has moved.
type Evolved = (Arc<Cells>, CellPos);

struct Evolver {
    rule: Rule,
    engine: Option<Engine>,
    known: HashMap<(*const Cells, u32), Option<Evolved>>,
    work: u64,
    blocks: u64,
}

impl Evolver {
    fn new(rule: Rule) -> Self {
        Self { rule, engine: None, known: HashMap::new(), work: 0, blocks: 0 }
    }

    /// Returns `None` if the paste takes too much work, or has grown beyond the limits.
    fn evolved(&mut self, paste: &TimedPaste) -> Option<TimedPaste> {
        let key = (Arc::as_ptr(&paste.cells), paste.evolution);
        if !self.known.contains_key(&key) {
            let evolved = self.advance(&paste.cells, paste.evolution.into());
            self.known.insert(key, evolved);
        }
        let (cells, shift) = self.known[&key].clone()?;
        self.blocks += CellChanges::cost_of(&cells)?;
        let corner = paste.corner.moved(shift.col, shift.row);
        (self.blocks <= CellChanges::MOST_BLOCKS).then_some(TimedPaste {
            cells,
            corner,
            evolution: 0,
            ..*paste
        })
    }

    fn advance(&mut self, cells: &Arc<Cells>, generations: u64) -> Option<Evolved> {
        if generations == 0 {
            return Some((Arc::clone(cells), CellPos::ORIGIN));
        }
        if self.work > MOST_WORK || self.blocks > CellChanges::MOST_BLOCKS {
            return None;
        }
        if self.engine.is_none() {
            self.engine = Engine::scratch(&World { topology: Topology::PLANE, rule: self.rule.clone() }).ok();
        }
        let engine = self.engine.as_mut()?;
        engine.clear();
        engine.set_generation(Count::ZERO);
        engine.paste(cells, 0, 0, PasteMode::Or).ok()?;
        let mut left = generations;
        while left > 0 && !engine.is_extinct() {
            self.work += left.min(STRETCH) * engine.occupied().saturating_u64().max(LEAST_CELLS);
            if self.work > MOST_WORK {
                return None;
            }
            left -= engine.advance(left.min(STRETCH)).ok()?;
        }
        Some(match engine.bounds().ok()? {
            Some(live) => (Arc::new(engine.read(live).ok()?), live.top_left()),
            None => (Arc::new(Cells::new(Size::ONE_CELL)), CellPos::ORIGIN),
        })
    }
}
