//! Dying out under History and Super. Marks remain after the last live cell, so the engine runs on, and the generation
//! in which that cell died has to be found afterwards by a search for settling.

use super::batch::run_until_settled;
use super::state::Document;
use crate::life::engine::Engine;
use crate::life::world::Count;
use crate::life::world::family::WALL;
use crate::shared::text::Message;

/// Tells whether no cell can change any more because the world has died out. A world that may have Super's labels runs on
/// until it is empty, since those change without live cells.
pub(super) fn has_nothing_to_run(engine: &Engine) -> bool {
    engine.is_extinct() || (engine.has_died_out() && engine.highest_possible_state() <= WALL)
}

impl Document {
    /// Returns a copy of a world that has just been opened, if [`Self::generation_of_death`] may need it. That is so for
    /// cells that cannot be opened again, such as those from a pipe.
    pub fn copy_for_generation_of_death(&mut self) -> Result<Option<Engine>, Message> {
        let has_source = self.branch().source.is_some();
        let engine = &mut self.timeline.engine;
        if has_source || !engine.world().rule.family().keeps_history() {
            return Ok(None);
        }
        Ok(Some(engine.copy_to(&engine.backend().clone())?))
    }

    /// Returns the first generation with no live cell, if the world has died out. Under History and Super it runs the
    /// world again, from `start` or else from its source, so the document must not have been edited.
    pub fn generation_of_death(&mut self, start: Option<Engine>) -> Result<Option<Count>, Message> {
        let engine = &self.timeline.engine;
        let now = engine.generation().clone();
        if !engine.has_died_out() || !engine.world().rule.family().keeps_history() {
            return Ok(engine.has_died_out().then_some(now));
        }
        let start = match (start, &self.branch().source) {
            (Some(start), _) => start,
            (None, Some(source)) => source.reopen(&self.timeline.backends, &self.saves)?,
            (None, None) => return Ok(None),
        };
        let (_, cycle) = run_until_settled(start, self.timeline.backends.clone(), now, &|| Ok(()))?;
        Ok(cycle.map(|cycle| cycle.first_generation))
    }
}
