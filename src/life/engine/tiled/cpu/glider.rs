//! A shortcut for Conway's rule: a lone glider is moved by arithmetic instead of being stepped.
//!
//! A tile is stepped in a scratch buffer, whose *lines* are rows of 512 cells. Gliders are all that stays active in
//! most patterns, and stepping only three lines leaves the CPU mostly waiting for the previous generation.
//!
//! Stepping makes the buffer's contents *drift* one line up and one cell to the right in each generation (see
//! `plane`). The shortcut has to add the same drift.
//!
//! A glider's 3 x 3 cells are *packed* into nine bits, with their rows in bits 0 to 2, 3 to 5 and 6 to 8.

use std::ops::Range;
use std::sync::LazyLock;

use super::adders::Conway;
use super::block::{BLOCK_MARGIN, step_by_sums};
use super::lanes::{BLANK, LINE_WORDS, Portable, ScratchLine};
use crate::life::engine::tiled::area::Area;
use crate::life::world::word_from;
use crate::life::world::{CellPos, EMPTY_BLOCK, block_bounds};

/// The width and height of a glider in every phase, in cells.
const SIDE: usize = 3;
/// The generations after which a glider has its first shape again.
const PERIOD: usize = 4;
const POPULATION: u32 = 5;
/// The bits of one packed row.
const ROW_MASK: usize = (1 << SIDE) - 1;
/// The row and the column at the centre of a block of 64 x 64 cells.
const BLOCK_CENTRE: usize = 32;

/// A glider after some generations.
#[derive(Clone, Copy)]
struct GliderPhase {
    /// The packed cells.
    cells: usize,
    /// How far the top left of the glider's bounds has moved, without any drift.
    displacement: CellPos,
}

/// Indexed by packed cells. If they are a glider, the entry has its phases after 0 to 4 generations.
static GLIDER_PHASES: LazyLock<Vec<Option<[GliderPhase; PERIOD + 1]>>> = LazyLock::new(|| {
    let glider_phases = |cells: usize| {
        let phases = std::array::from_fn(|generations| phase_after(cells, generations));
        (phases[PERIOD].cells == cells && phases[PERIOD].displacement != CellPos::ORIGIN).then_some(phases)
    };
    let patterns = 0..1usize << (SIDE * SIDE);
    patterns.map(|cells| if cells.count_ones() == POPULATION { glider_phases(cells) } else { None }).collect()
});

/// Steps packed cells by `generations`. The result has no cells if it is not three cells across. It has to be right
/// only for a glider, since no other 3 x 3 pattern reappears in another position.
fn phase_after(cells: usize, generations: usize) -> GliderPhase {
    let mut block = EMPTY_BLOCK;
    (0..SIDE).for_each(|row| {
        block[BLOCK_CENTRE + row] = ((cells >> (SIDE * row) & ROW_MASK) as u64) << BLOCK_CENTRE
    });
    let middle = step_by_sums::<Portable>(&block, Conway, generations).0;
    block = std::array::from_fn(|row| middle.get(row).copied().unwrap_or(0).into());
    let live = block_bounds(&block, CellPos::ORIGIN)
        .filter(|live| live.size.width.max(live.size.height) == SIDE as i64);
    live.map_or(GliderPhase { cells: 0, displacement: CellPos::ORIGIN }, |live| GliderPhase {
        cells: pack_rows(|row| block[live.row as usize + row] >> live.col),
        // The cells started at the centre of the block, which is `BLOCK_MARGIN` from the corner of its middle.
        displacement: live.top_left().moved(-BLOCK_MARGIN, -BLOCK_MARGIN),
    })
}

/// Packs the lowest three bits of `row(0)`, `row(1)` and `row(2)`.
#[inline(always)]
fn pack_rows(row: impl Fn(usize) -> u64) -> usize {
    (0..SIDE).map(|index| (row(index) as usize & ROW_MASK) << (SIDE * index)).sum()
}

/// If the lines `live` hold nothing but one glider, moves it as a pass of `depth` generations would, and returns its
/// new lines. Otherwise returns `None`, and leaves the buffer alone.
#[inline(always)]
pub fn move_lone_glider(
    buffer: &mut [ScratchLine],
    live: Range<usize>,
    depth: usize,
) -> Option<Range<usize>> {
    // The conversion fails unless there are exactly three lines.
    let lines: [ScratchLine; SIDE] = buffer[live.clone()].try_into().ok()?;
    let columns: [u64; LINE_WORDS] =
        std::array::from_fn(|word| lines[0].0[word] | lines[1].0[word] | lines[2].0[word]);
    let area =
        Some(Area::around(&columns, live.clone())).filter(|area| area.right - area.left == SIDE as i32)?;
    let packed = pack_rows(|row| word_from(&lines[row].0, area.left.into()));
    let phases = GLIDER_PHASES[packed].as_ref()?;
    let periods = (depth / PERIOD) as i64;
    let GliderPhase { cells, displacement } = phases[depth % PERIOD];
    let per_period = phases[PERIOD].displacement;
    let drift = depth as i64;
    let col = i64::from(area.left) + displacement.col + periods * per_period.col + drift;
    let top = i64::from(area.top) + displacement.row + periods * per_period.row - drift;
    let top = usize::try_from(top).ok()?;
    buffer[live].fill(BLANK);
    for (row, line) in buffer[top..top + SIDE].iter_mut().enumerate() {
        // The row may straddle two words.
        let wide = (cells as u128 >> (SIDE * row) & ROW_MASK as u128) << (col % 64);
        let words = line.0.iter_mut().skip(col as usize / 64);
        words.zip([wide as u64, (wide >> 64) as u64]).for_each(|(word, bits)| *word = bits);
    }
    Some(top..top + SIDE)
}
