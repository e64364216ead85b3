//! Restarting the same world from a fresh soup, possibly under another rule.

use std::sync::Arc;

use super::branch::{SaveState, title_of_new};
use super::edit::Edit;
use super::progress::OnProgress;
use super::state::Document;
use crate::life::engine::{Fill, PasteMode};
use crate::life::world::{Rect, Rule, Size, Soup, SoupSymmetry, World};
use crate::shared::text::Message;

/// The largest radius of a symmetric soup, in cells. It is limited because the disc is generated cell by
/// cell.
const MAX_DISC_RADIUS: i64 = 512;
/// The largest length of a soup without symmetry along an endless side, in cells.
const MAX_SOUP_SIDE: i64 = 4096;

pub struct Reseeding {
    pub rule: Rule,
    pub soup: Soup,
    /// With a symmetry, the soup is a disc rather than a rectangle.
    pub symmetry: Option<SoupSymmetry>,
    /// The area in which the soup is placed. A soup without symmetry uses it only along endless sides, and
    /// fills finite sides completely.
    pub near: Rect,
}

impl Reseeding {
    /// Returns the edit that adds the soup to an empty world.
    fn edit(&self, World { topology, .. }: World) -> Edit {
        let extent = topology.extent();
        let size = self.near.size;
        let Some(symmetry) = self.symmetry else {
            let rect = self.near.centred(size.min(Size { width: MAX_SOUP_SIDE, height: MAX_SOUP_SIDE }));
            return Edit::Fill { rect: topology.across_finite_sides(rect), fill: Fill::Soup(self.soup) };
        };
        let Size { width, height } = size.min(extent.size);
        let radius = ((width.min(height) - 1) / 2).min(MAX_DISC_RADIUS);
        let disc = self.soup.symmetric_disc(symmetry, &self.rule, radius);
        // In a world with dead edges, a pattern stays symmetric only if it is in the middle.
        let middle = if topology.has_dead_edges() { extent } else { self.near }.middle_cell();
        Edit::Paste { cells: Arc::new(disc.into()), col: middle.col, row: middle.row, mode: PasteMode::Or }
    }
}

impl Document {
    /// Restarts from a soup, as the undo step numbered `step`. If the soup is refused, the world is left as
    /// it was.
    pub(super) fn reseed(
        &mut self,
        step: u64,
        seeding: &Reseeding,
        progress: &mut OnProgress,
    ) -> Result<(), Message> {
        let world = self.engine().world().with_rule(seeding.rule.clone());
        world.check()?;
        self.restart(step, None, progress)?;
        let edits = [Edit::Rule(seeding.rule.clone()), seeding.edit(world)];
        // Undo takes back the whole restart, so these edits need no inverses.
        let at_rest = false;
        if let Err(cause) = edits.into_iter().try_for_each(|edit| self.edit(step, edit, at_rest)) {
            return self.timeline.undo().and(Err(cause));
        }
        // The edits turned autosaving on, but a series of soups must not displace the user's work from the
        // autosaves.
        let branch = self.branch_mut();
        branch.save_state = SaveState::OffUntilUsed;
        branch.title = Some(title_of_new(Some(seeding.soup)));
        Ok(())
    }
}
