//! A disc of random cells with mirror or rotational symmetry, which a symmetric rule preserves.

use super::{CellPos, Cells, Neighbourhood, Soup, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoupSymmetry {
    /// The left half mirrors the right.
    Mirror,
    /// Rotation by quarter turns, or by sixths of a turn on a hexagonal grid.
    Turns,
    /// Both mirroring and rotation.
    Kaleidoscope,
}

impl SoupSymmetry {
    /// Lists the rotations and reflections that must leave the soup unchanged, including the identity.
    fn group(self, grid: Neighbourhood) -> Vec<Symmetry> {
        let turns = grid.turns();
        match self {
            Self::Turns => turns,
            Self::Kaleidoscope => grid.symmetries(),
            Self::Mirror => {
                let swaps_sides =
                    |symmetry: &Symmetry| !turns.contains(symmetry) && symmetry.step([1, 0]) == [-1, 0];
                grid.symmetries().into_iter().filter(swaps_sides).chain([Symmetry::IDENTITY]).collect()
            }
        }
    }
}

impl Soup {
    /// Returns a symmetric disc around the cell (0, 0), in a square that extends `reach` cells from there.
    pub fn symmetric_disc(self, symmetry: SoupSymmetry, grid: Neighbourhood, reach: i64) -> Cells {
        let square = CellPos::ORIGIN.rect().grown(reach);
        let group = symmetry.group(grid);
        let noise = self.cells(square.size);
        let mut cells = Cells::over(square);
        for (col, row) in (-reach..=reach).flat_map(|row| (-reach..=reach).map(move |col| (col, row))) {
            let is_inside = match grid {
                // The bracket is the squared distance on a hexagonal grid, where the widest disc that fits the square
                // has a squared radius of 3/4 of `reach` squared.
                Neighbourhood::Hexagonal => 4 * (col * col - col * row + row * row) <= 3 * reach * reach,
                _ => col * col + row * row <= reach * reach,
            };
            // All symmetric images of a cell take their state from the same cell of the soup.
            let [source_col, source_row] =
                group.iter().map(|symmetry| symmetry.step([col, row])).min().unwrap_or_default();
            if is_inside && noise.get(CellPos { col: source_col + reach, row: source_row + reach }) {
                cells.add_run(CellPos { col, row }, 1);
            }
        }
        cells
    }
}

#[test]
fn a_disc_has_just_the_symmetries_asked_for() {
    use SoupSymmetry::*;
    let soup = Soup { density: super::Density::HALF, seed: 1 };
    for (grid, counts) in [(Neighbourhood::Moore, [2, 4, 8]), (Neighbourhood::Hexagonal, [2, 6, 12])] {
        let count = |symmetry| {
            let disc = soup.symmetric_disc(symmetry, grid, 20);
            let positions = || super::reference::positions(disc.size()).map(|pos| pos.moved(-20, -20));
            let keeps = |symmetry: &Symmetry| {
                let image = |pos: CellPos| symmetry.step([pos.col, pos.row]);
                positions()
                    .filter(|pos| disc.get(*pos))
                    .map(image)
                    .all(|[col, row]| disc.get(CellPos { col, row }))
            };
            grid.symmetries().into_iter().filter(keeps).count()
        };
        assert_eq!([Mirror, Turns, Kaleidoscope].map(count), counts);
    }
}
