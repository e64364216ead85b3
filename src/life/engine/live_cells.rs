//! Reading a world without the *marks* of History and Super: the envelope, the other even states, and the differences
//! between the odd ones. What remains is the live cells in state 1, and the walls. That decides the future of the live
//! cells, except that some of Super's dead states delay a birth beside a wall by one generation as they vanish.
//!
//! Under every other rule there are no marks, and these methods read all states.

use super::checksum::Checksum;
use super::fault::Fault;
use super::state::Engine;
use crate::life::world::family::WALL;
use crate::life::world::{Cells, Rect, StateMap};

impl Engine {
    /// Tells whether no cell is alive and none can be born. Unlike [`Self::is_extinct`], it allows marks and walls to
    /// remain, and the engine does not stop for it.
    pub fn has_died_out(&self) -> bool {
        self.is_extinct()
            || (self.world.rule.family().keeps_history()
                && self.population().is_zero()
                && !self.awaits_paste())
    }

    /// Returns the map that removes the marks, if the rule has any.
    fn mark_removal(&self) -> Option<StateMap> {
        let new_state = |state| if state == WALL { WALL } else { state % 2 };
        self.world.rule.family().keeps_history().then(|| StateMap::from_fn(new_state))
    }

    /// Does the same as [`Self::read`] without the marks.
    pub fn read_without_marks(&mut self, rect: Rect) -> Result<Cells, Fault> {
        let cells = self.read(rect)?;
        Ok(self.mark_removal().map(|map| cells.mapped(&map)).unwrap_or(cells))
    }

    /// Does the same as [`Self::strips`] without the marks. A tree loses them first, so its envelope may have any size.
    pub fn strips_without_marks<E: From<Fault>>(
        &mut self,
        mut visit: impl FnMut(&Cells) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(map) = self.mark_removal() else { return self.strips(visit) };
        let Some(tree) = self.tree() else { return self.strips(|strip| visit(&strip.mapped(&map))) };
        let tree = tree.mapped(&map).map_err(Fault::from)?;
        let mut row = i64::MIN;
        while let Some((strip, next_row)) = tree.strip_from(row).map_err(Fault::from)? {
            visit(&strip)?;
            row = next_row;
        }
        Ok(())
    }

    /// Tells whether there are few enough cells for [`Self::strips_without_marks`].
    pub fn can_list_without_marks(&self) -> bool {
        let Some(tree) = self.tree().filter(|tree| tree.check_flat_size().is_err()) else { return true };
        self.mark_removal()
            .is_some_and(|map| tree.mapped(&map).and_then(|tree| tree.check_flat_size()).is_ok())
    }

    /// Does the same as [`Self::hash_of_state`] without the marks, so only the live cells need have the same future.
    pub fn hash_without_marks(&mut self) -> Result<u64, Fault> {
        let Some(map) = self.mark_removal() else { return self.hash_of_state() };
        let mut checksum = Checksum::by_positions();
        match self.tree() {
            Some(tree) => checksum.set_tree(&tree.mapped(&map)?),
            None => self.strips_without_marks(|strip| {
                checksum.add_strip(strip);
                Ok::<_, Fault>(())
            })?,
        }
        Ok(self.hash_with_parity(checksum.finish()))
    }
}
