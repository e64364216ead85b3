//! A scene's starting cells: small patterns and random cells, repeated around the middle.

use serde::Deserialize;

use crate::life::pattern::{Pattern, library};
use crate::life::world::tree::Tree;
use crate::life::world::{
    BLOCK_SIDE, BlockPos, CellPos, Cells, Density, Rect, Size, Soup, low_bits, planes_of,
};
use crate::shared::random::Random;

/// No part reaches further from the middle, in cells.
const REACH: i64 = 1 << 30;
/// The patterns that are too long to stand in `scenes.toml`, with the names that they have there.
const FILES: [(&str, &str); 4] = [
    ("breeder.rle", include_str!("../../../assets/gallery/breeder.rle")),
    ("primer.rle", include_str!("../../../assets/gallery/primer.rle")),
    ("counter.rle", include_str!("../../../assets/gallery/counter.rle")),
    ("constructor.rle", include_str!("../../../assets/gallery/constructor.rle")),
];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CellRecipe {
    parts: Vec<RecipePart>,
    symmetry: Option<RecipeSymmetry>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum RecipePart {
    /// The id of a pattern in the library, one of the [`FILES`], or else RLE. `at` is the column and the row of its top
    /// left.
    Pattern { pattern: String, at: [i64; 2] },
    /// An eighth of a disc of random cells, which [`RecipeSymmetry::Mirrors`] completes.
    Wedge { radius: i64, density: f64 },
    /// Single cells in any of these `states`, one near each point of a `grid` of so many columns and rows.
    Scattered { grid: [i64; 2], spacing: u32, states: Vec<u8> },
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum RecipeSymmetry {
    /// The four rotations by quarter turns.
    Turns,
    /// The four rotations and their mirror images.
    Mirrors,
}

impl CellRecipe {
    /// Returns the cells in a square that starts at (0, 0) and is centred on the recipe's origin.
    pub fn cells(&self, seed: u64) -> Cells {
        let mut parts = Cells::over(CellPos::ORIGIN.rect().grown(REACH));
        for part in &self.parts {
            match *part {
                RecipePart::Pattern { ref pattern, at: [col, row] } => {
                    parts.overlay(&small_pattern(pattern), col, row)
                }
                RecipePart::Wedge { radius, density } => {
                    add_wedge(&mut parts, radius, Soup { density: Density::new(density), seed });
                }
                RecipePart::Scattered { grid, spacing, ref states } => {
                    scatter(&mut parts, grid, spacing, states, Random::new(seed));
                }
            }
        }
        let live = parts.bounds().unwrap_or(CellPos::ORIGIN.rect());
        let reach = [-live.col, -live.row, live.right(), live.bottom()].into_iter().fold(0, i64::max);
        let mut cells = parts.cropped(CellPos::ORIGIN.rect().grown(reach));
        if let Some(RecipeSymmetry::Mirrors) = self.symmetry {
            cells.overlay(&cells.flipped_left_right(), 0, 0);
        }
        // Adding a quarter turn, and then a half turn of that sum, gives all four rotations.
        if self.symmetry.is_some() {
            cells.overlay(&cells.rotated_clockwise(), 0, 0);
            cells.overlay(&cells.flipped_left_right().flipped_top_bottom(), 0, 0);
        }
        cells
    }
}

/// Returns a row of `length` live cells.
pub fn line(length: i64) -> Pattern {
    let mut tree = Tree::default();
    let rect = CellPos::ORIGIN.rect().centred(Size { width: length, height: 1 });
    tree.fill(rect, 1).expect("the built-in scenes are valid");
    Pattern::of_tree(tree)
}

fn small_pattern(name_or_rle: &str) -> Cells {
    let rle = FILES.iter().find(|(name, _)| *name == name_or_rle).map_or(name_or_rle, |(_, rle)| rle);
    library::cells_of(rle)
}

/// Adds the cells of `soup` that lie within `radius` of the origin, between the origin's row and the diagonal
/// below it.
fn add_wedge(cells: &mut Cells, radius: i64, soup: Soup) {
    let (rows, cols) = Rect::spanning(CellPos::ORIGIN, CellPos { col: radius, row: radius }).block_ranges();
    for at in rows.flat_map(|row| (row..cols.end).map(move |col| BlockPos { row, col })) {
        let mut block = soup.block(at);
        let corner = at.top_left();
        let left_of = |col: i64| low_bits((col - corner.col).clamp(0, BLOCK_SIDE));
        for (word, row) in block.iter_mut().zip(corner.row..) {
            let rim_col = (radius * radius - row * row).max(0).isqrt();
            *word &= left_of(rim_col) & !left_of(row);
        }
        cells.add_block(at, &block);
    }
}

/// Each cell keeps to its own square of the grid. The one at the origin lies exactly there, where close views look.
fn scatter(cells: &mut Cells, [cols, rows]: [i64; 2], spacing: u32, states: &[u8], mut random: Random) {
    let grid = CellPos::ORIGIN.rect().centred(Size { width: cols, height: rows });
    for row in grid.row..grid.bottom() {
        for col in grid.col..grid.right() {
            let play = if [col, row] == [0, 0] { 1 } else { spacing * 2 / 3 };
            let [col, row] = [col, row].map(|index| {
                index * i64::from(spacing) + i64::from(random.below(play)) - i64::from(play / 2)
            });
            for plane in planes_of(random.pick(states)) {
                cells.plane_mut(plane).add_run(CellPos { col, row }, 1);
            }
        }
    }
}
