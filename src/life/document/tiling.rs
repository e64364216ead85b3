//! Filling a rectangle with copies of a pattern.
//!
//! The copies are made in a tree, by doubling what is there. So the cost follows the squares of the result that differ,
//! and a vast rectangle takes little more than a small one.

use std::sync::Arc;

use super::progress::OnProgress;
use crate::life::world::{CellPos, Combine, Content, Rect};
use crate::shared::text::Message;

/// A result of up to this many blocks of 64 x 64 cells is returned as plain cells, which suit every algorithm.
const MOST_FLAT_BLOCKS: u64 = 4096;

/// A pattern to repeat.
pub struct Tile {
    pub cells: Content,
    /// The rectangle that is repeated, in the coordinates of `cells`. It must hold all the live ones.
    pub rect: Rect,
}

/// Returns `area` filled with copies of `tile`, moved to start at (0, 0). One copy has its top left at `corner`.
pub fn tiled(
    Tile { cells, rect: tile }: &Tile,
    corner: CellPos,
    area: Rect,
    progress: &mut OnProgress,
) -> Result<Content, Message> {
    // The first copy is the one that covers the top left cell of the area.
    let left = (area.col - corner.col).rem_euclid(tile.size.width);
    let above = (area.row - corner.row).rem_euclid(tile.size.height);
    let mut tree = cells.to_tree(area.col - left - tile.col, area.row - above - tile.row)?;
    let axes = [
        ([tile.size.width, 0], (left + area.size.width - 1) / tile.size.width + 1),
        ([0, tile.size.height], (above + area.size.height - 1) / tile.size.height + 1),
    ];
    for (axis, ([cols, rows], wanted)) in axes.into_iter().enumerate() {
        let mut copies = 1;
        while copies < wanted {
            progress((axis as f32 + copies as f32 / wanted as f32) / 2.0)?;
            // The last doubling overlaps the copies so far, so that it ends at the last one that is wanted.
            let added = copies.min(wanted - copies);
            let so_far = tree.copied()?;
            tree.paste(&so_far, added * cols, added * rows, Combine::Or)?;
            copies += added;
        }
    }
    let tree = tree.cropped(area)?;
    if tree.block_count() <= MOST_FLAT_BLOCKS {
        return Ok(tree.read(area)?.into());
    }
    Ok(Content::Tree { tree: Arc::new(tree), area })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::world::Size;
    use crate::life::world::reference::{cells_with_states, drawn, state_soup};

    #[test]
    fn every_cell_is_that_of_the_tile() {
        let area = Rect { col: -70, row: 1 << 50, size: Size { width: 150, height: 33 } };
        for (col, row, width, height) in [(0, 0, 7, 5), (20, 11, 9, 4), (0, 0, 200, 3), (149, 32, 1, 1)] {
            let pattern = state_soup(Size { width, height }, 5, 3);
            let tile = Tile { rect: pattern.rect(), cells: pattern.clone().into() };
            let in_tile = |pos: CellPos| CellPos {
                col: (pos.col - col).rem_euclid(width),
                row: (pos.row - row).rem_euclid(height),
            };
            let expected = cells_with_states(area.size, |pos| pattern.state(in_tile(pos)));
            assert_eq!(
                tiled(&tile, area.top_left().moved(col, row), area, &mut |_| Ok(())),
                Ok(expected.into())
            );
        }
    }

    #[test]
    fn a_vast_area_is_tiled_as_a_tree() {
        let block = drawn("OO OO");
        let tile = Tile { rect: Size { width: 3, height: 3 }.rect().moved(-1, 0), cells: block.into() };
        let side = 3 << 20;
        let area = Size { width: side, height: side }.rect();
        let result = tiled(&tile, CellPos::ORIGIN, area, &mut |_| Ok(())).unwrap();
        assert_eq!(result.population(), 4 << 40);
    }
}
