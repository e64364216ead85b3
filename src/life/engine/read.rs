//! Reading an engine's cells: as a rectangle, in strips, as a picture or as a checksum.

use super::checksum::Checksum;
use super::fault::Fault;
use super::sample::{Sample, SampleArea, Texels};
use super::state::Engine;
use crate::life::world::tree::Tree;
use crate::life::world::{CellSource, Cells, Rect, STRIPS_AT_ONCE};
use crate::shared::memory;

/// The checksum of a bounded world reads every occupied block. This many take about a minute, and would fill 128 GiB as
/// tiles, so any world that tiles can run has its checksum under HashLife too.
const MOST_BLOCKS_IN_CHECKSUM: u64 = 1 << 27;

impl Engine {
    /// Returns the cells that are seen in `rect`, moved to start at (0, 0). It fails if they are part of a tree and
    /// too many to list.
    pub fn read(&mut self, rect: Rect) -> Result<Cells, Fault> {
        self.steppers.active_mut().read(rect)
    }

    /// Passes all occupied cells to `visit` in horizontal strips, from the top down. It fails for a tree that is too
    /// large to list. If there is room for two strips, the next one is read while `visit` works on the last.
    pub fn strips<E: From<Fault>>(
        &mut self,
        mut visit: impl FnMut(&Cells) -> Result<(), E>,
    ) -> Result<(), E> {
        let stepper = self.steppers.active_mut();
        let mut next = stepper.strip_from(i64::MIN);
        while let Some((strip, next_row)) = next? {
            let mut read_ahead = None;
            if memory::check_with_reserve(0, (STRIPS_AT_ONCE - 1) * strip.memory()).is_ok() {
                let read_next = || read_ahead = Some(stepper.strip_from(next_row));
                self.backend.processor.beside(read_next, || visit(&strip))?;
            } else {
                visit(&strip)?;
            }
            drop(strip);
            next = match read_ahead {
                // The next strip may fit now that this one has been freed.
                None | Some(Err(Fault::MemoryFull(_))) => stepper.strip_from(next_row),
                Some(outcome) => outcome,
            };
        }
        Ok(())
    }

    /// Returns the whole world as a quadtree, if the active algorithm keeps it that way. The cost of cloning it
    /// follows the number of distinct squares in the pattern.
    pub fn tree(&self) -> Option<&Tree> {
        self.steppers.active().tree()
    }

    /// Offers the whole world to a file writer or a picture, as a tree if there is one and otherwise in strips.
    pub fn cell_source(&mut self) -> CellSource<'_> {
        // The borrow checker rejects a single `match` here, because one arm returns a borrow of the tree.
        if self.tree().is_none() {
            return CellSource::new(|visit| self.strips(visit));
        }
        self.tree().expect("the tree was just seen").cell_source()
    }

    /// Returns a picture of `area`. The cost follows the texels, and the occupied tiles or distinct nodes in view.
    pub fn sample(&mut self, area: SampleArea) -> Result<Sample, Fault> {
        self.steppers.active_mut().sample(area)
    }

    /// Returns a picture of the cells that will differ [`super::sample::ACTIVITY_SPAN`] generations on, which it
    /// computes for everything in view. It misses births that would need a new tile, and it is blank while the
    /// world waits for the GPU's kernels.
    pub fn sample_activity(&mut self, area: SampleArea) -> Result<Sample, Fault> {
        let sample =
            self.unless_waiting_for_gpu(|engine| engine.steppers.active_mut().sample_activity(area))?;
        let blank = || Sample { area, texels: Texels::InMemory(vec![0; area.texel_count()]) };
        Ok(sample.unwrap_or_else(blank))
    }

    /// Returns a number that is equal for equal cells in worlds of one size, whatever the algorithm. In a bounded world
    /// it fails for a tree of more than [`MOST_BLOCKS_IN_CHECKSUM`].
    pub fn checksum(&mut self) -> Result<u64, Fault> {
        self.fill_checksum(Checksum::new(self.world.topology))
    }

    /// Returns a number that is equal in two generations of this world only if they have the same future. Unlike
    /// [`Self::checksum`], it never lists the cells of a tree.
    pub fn hash_of_state(&mut self) -> Result<u64, Fault> {
        let topology = self.world.topology;
        let checksum =
            if topology.suits_trees() { Checksum::by_positions() } else { Checksum::new(topology) };
        let hash = self.fill_checksum(checksum)?;
        Ok(self.hash_with_parity(hash))
    }

    /// Inverts a `hash` of the cells in odd generations if two rules alternate, since the same cells then evolve
    /// differently than in even ones.
    pub fn hash_with_parity(&self, hash: u64) -> u64 {
        if self.world.rule.alternates() && self.generation.is_odd() { !hash } else { hash }
    }

    fn fill_checksum(&mut self, mut checksum: Checksum) -> Result<u64, Fault> {
        match self.tree() {
            Some(tree) if checksum.can_take_tree() => checksum.set_tree(tree),
            Some(tree) if tree.block_count() > MOST_BLOCKS_IN_CHECKSUM => {
                return Err(Fault::TooLargeToFlatten);
            }
            Some(tree) => {
                let mut row = i64::MIN;
                while let Some((strip, next_row)) = tree.strip_of_any_tree_from(row)? {
                    checksum.add_strip(&strip);
                    row = next_row;
                }
            }
            None => self.strips(|strip| {
                checksum.add_strip(strip);
                Ok::<_, Fault>(())
            })?,
        }
        Ok(checksum.finish())
    }
}
