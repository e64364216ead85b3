//! Comparing sets of cells, and keeping or dropping the cells that lie under another set. A *mask* is a set of cells
//! of which only the positions matter. All the sets in one call must have the same coordinates.

use super::{Block, Cells, EMPTY_BLOCK};

impl Cells {
    /// Returns the cells that lie under `mask`, in their states.
    pub fn within(&self, mask: &Self) -> Self {
        self.filtered(mask, |word, mask| word & mask)
    }

    /// Returns the cells that do not lie under `mask`, in their states.
    pub fn without(&self, mask: &Self) -> Self {
        self.filtered(mask, |word, mask| word & !mask)
    }

    fn filtered(&self, mask: &Self, keep: impl Fn(u64, u64) -> u64) -> Self {
        let mut kept = Self::over(self.rect());
        for (plane, cells) in self.planes().enumerate() {
            for (at, block) in cells.blocks() {
                let mask = mask.block(at);
                kept.plane_mut(plane).add_block(at, &std::array::from_fn(|row| keep(block[row], mask[row])));
            }
        }
        kept
    }

    /// Adds, in state 1, each of the `cells` that is not in state 0 and has another state in `other`.
    pub fn add_differing(&mut self, cells: &Self, other: &Self) {
        let plane_count = cells.planes().count().max(other.planes().count());
        for (at, occupied) in cells.blocks() {
            let mut differing: Block = EMPTY_BLOCK;
            for plane in 0..plane_count {
                let [ours, theirs] = [cells, other]
                    .map(|cells| cells.planes().nth(plane).map_or(&EMPTY_BLOCK, |plane| plane.block(at)));
                for (row, word) in differing.iter_mut().enumerate() {
                    *word |= (ours[row] ^ theirs[row]) & occupied[row];
                }
            }
            if differing != EMPTY_BLOCK {
                self.adopt_block(at, Box::new(differing));
            }
        }
    }

    /// Returns what [`Self::add_differing`] would add for these cells.
    pub fn differing_from(&self, other: &Self) -> Self {
        let mut differing = Self::over(self.rect());
        differing.add_differing(self, other);
        differing
    }
}

#[test]
fn masks_and_differences_go_cell_by_cell() {
    use super::Size;
    use super::reference::{cells_from, cells_with_states, state_soup};
    let size = Size { width: 70, height: 9 };
    let cells = state_soup(size, 7, 1);
    let other = state_soup(size, 3, 2);
    let state_if = |is_kept: bool, pos| if is_kept { cells.state(pos) } else { 0 };
    assert_eq!(cells.within(&other), cells_with_states(size, |pos| state_if(other.get(pos), pos)));
    assert_eq!(cells.without(&other), cells_with_states(size, |pos| state_if(!other.get(pos), pos)));
    let differs = |pos| cells.get(pos) && cells.state(pos) != other.state(pos);
    assert_eq!(cells.differing_from(&other), cells_from(size, differs));
}
