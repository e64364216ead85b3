//! apgsearch's 20 symmetries, which say where the 256 bits of a soup's hash go.

use std::fmt;
use std::str::FromStr;

use crate::shared::text::{Message, msg};

/// The side of the square that the bits fill, row by row, before any images are added.
const SIDE: i32 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SearchSymmetry {
    /// The index in [`FORMS`].
    form: usize,
    /// Whether each cell is doubled in both directions, as the prefix `i` asks.
    is_inflated: bool,
}

#[derive(Clone, Copy)]
enum Images {
    /// There are none, and the rows have this many cells.
    None {
        width: i32,
    },
    Mirror,
    Diagonal,
    HalfTurn,
    QuarterTurns,
    TwoMirrors,
    TwoDiagonals,
    All,
}

/// Each symmetry's name and images. The two numbers say whether the vertical and the horizontal axis pass through
/// cells (0) or between them (1).
const FORMS: [(&str, Images, [i32; 2]); 20] = [
    ("C1", Images::None { width: SIDE }, [0, 0]),
    ("C2_1", Images::HalfTurn, [0, 0]),
    ("C2_2", Images::HalfTurn, [1, 0]),
    ("C2_4", Images::HalfTurn, [1, 1]),
    ("C4_1", Images::QuarterTurns, [0, 0]),
    ("C4_4", Images::QuarterTurns, [1, 1]),
    ("D2_+1", Images::Mirror, [0, 0]),
    ("D2_+2", Images::Mirror, [0, 1]),
    ("D2_x", Images::Diagonal, [0, 0]),
    ("D4_+1", Images::TwoMirrors, [0, 0]),
    ("D4_+2", Images::TwoMirrors, [1, 0]),
    ("D4_+4", Images::TwoMirrors, [1, 1]),
    ("D4_x1", Images::TwoDiagonals, [0, 0]),
    ("D4_x4", Images::TwoDiagonals, [1, 1]),
    ("D8_1", Images::All, [0, 0]),
    ("D8_4", Images::All, [1, 1]),
    ("8x32", Images::None { width: 32 }, [0, 0]),
    ("4x64", Images::None { width: 64 }, [0, 0]),
    ("2x128", Images::None { width: 128 }, [0, 0]),
    ("1x256", Images::None { width: 256 }, [0, 0]),
];

impl SearchSymmetry {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..FORMS.len()).map(|form| Self { form, is_inflated: false })
    }

    /// Lists the number of each bit together with each `[column, row]` that it brings to life. Bit 0 is the highest of
    /// the hash's first byte. `id` may be cut off after the root.
    ///
    /// apgsearch runs the mirror image of the soup that Catagolue shows. That matters only on a hexagonal grid, where
    /// the soup is therefore mirrored too.
    pub(super) fn placements(self, id: &str, is_hexagonal: bool) -> Vec<(u8, [i32; 2])> {
        let (name, images, axes) = FORMS[self.form];
        // apgsearch once had this symmetry the other way round, and marked the roots of that time.
        let is_transposed = name == "C2_2" && !id.starts_with("l_");
        let width = if let Images::None { width } = images { width } else { SIDE };
        let scale = if self.is_inflated { 2 } else { 1 };
        let mut placements = Vec::new();
        for bit in 0..=u8::MAX {
            let [x, y] = [i32::from(bit) % width, i32::from(bit) / width];
            for [x, y] in images_of(if is_transposed { [y, x] } else { [x, y] }, images, axes) {
                let x = if is_hexagonal { SIDE - 1 - x } else { x };
                let square =
                    (0..scale * scale).map(|cell| [scale * x + cell % scale, scale * y + cell / scale]);
                placements.extend(square.map(|cell| (bit, cell)));
            }
        }
        placements
    }
}

/// Returns the cells that take their state from the cell `(x, y)` of the square.
fn images_of([x, y]: [i32; 2], images: Images, [a, b]: [i32; 2]) -> Vec<[i32; 2]> {
    let half_turn = |[x, y]: [i32; 2]| [[x, y], [-a - x, -b - y]];
    let mirrors = |[x, y]: [i32; 2]| [[-a - x, y], [x, -b - y]];
    // Each triangle of the square, together with its transpose, fills the square again.
    let triangle = |is_in_it: bool| [[x, y], [y, x]].into_iter().filter(move |_| is_in_it);
    match images {
        Images::None { .. } => vec![[x, y]],
        Images::Mirror => vec![[x, y], [x, -b - y]],
        Images::Diagonal => triangle(x >= y).collect(),
        Images::HalfTurn => half_turn([x, y]).to_vec(),
        Images::QuarterTurns => [half_turn([x, y]), half_turn([y, -a - x])].concat(),
        Images::TwoMirrors => [half_turn([x, y]), mirrors([x, y])].concat(),
        Images::TwoDiagonals => {
            triangle(x >= y).flat_map(half_turn).chain(triangle(x <= y).flat_map(mirrors)).collect()
        }
        Images::All => triangle(x >= y).flat_map(|cell| [half_turn(cell), mirrors(cell)].concat()).collect(),
    }
}

impl fmt::Display for SearchSymmetry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", if self.is_inflated { "i" } else { "" }, FORMS[self.form].0)
    }
}

impl FromStr for SearchSymmetry {
    type Err = Message;

    /// Catagolue writes G for C and H for D where a GPU has run the search. The soups are the same.
    fn from_str(text: &str) -> Result<Self, Message> {
        let lower = text.trim().to_ascii_lowercase();
        let plain = lower.strip_prefix('i').unwrap_or(&lower).replace('g', "c").replace('h', "d");
        let form = FORMS.iter().position(|(name, ..)| name.eq_ignore_ascii_case(&plain));
        let unknown =
            || msg!("search-unknown-symmetry", symmetry = text, known = FORMS.map(|form| form.0).join(", "));
        Ok(Self { form: form.ok_or_else(unknown)?, is_inflated: lower.starts_with('i') })
    }
}
