//! A disc of random cells with mirror or rotational symmetry, which a symmetric rule preserves.

use super::{CellPos, Cells, Neighbourhood, Rule, Soup, Symmetry, planes_of};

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
    pub fn symmetric_disc(self, symmetry: SoupSymmetry, rule: &Rule, reach: i64) -> Cells {
        let grid = rule.neighbourhood();
        let square = CellPos::ORIGIN.rect().grown(reach);
        let group = symmetry.group(grid);
        let noise = self.cells_with_states(square.size, rule.soup_states());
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
            if is_inside {
                let state = noise.state(CellPos { col: source_col + reach, row: source_row + reach });
                planes_of(state).for_each(|plane| cells.plane_mut(plane).add_run(CellPos { col, row }, 1));
            }
        }
        cells
    }
}

#[test]
fn a_disc_has_just_the_symmetries_asked_for() {
    use SoupSymmetry::*;
    let soup = Soup { density: super::Density::HALF, seed: 1 };
    for (rule, counts) in [("Life", [2, 4, 8]), ("B2/S34H", [2, 6, 12]), ("WireWorld", [2, 4, 8])] {
        let rule = super::reference::rule(rule);
        let grid = rule.neighbourhood();
        let count = |symmetry| {
            let disc = soup.symmetric_disc(symmetry, &rule, 20);
            assert_eq!(u16::from(disc.highest_state()), rule.states() - 1);
            let positions = || super::reference::positions(disc.size()).map(|pos| pos.moved(-20, -20));
            let keeps = |symmetry: &Symmetry| {
                positions().filter(|pos| disc.get(*pos)).all(|pos| {
                    let [col, row] = symmetry.step([pos.col, pos.row]);
                    disc.state(CellPos { col, row }) == disc.state(pos)
                })
            };
            grid.symmetries().into_iter().filter(keeps).count()
        };
        assert_eq!([Mirror, Turns, Kaleidoscope].map(count), counts);
    }
}
