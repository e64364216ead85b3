//! A shortcut for Conway's rule: a glider that is alone on its lines is moved by arithmetic.
//!
//! Gliders are all that stays active in most patterns, and stepping so few lines leaves the CPU mostly waiting for
//! the previous generation.

use std::ops::Range;
use std::sync::LazyLock;

use super::block::{BLOCK_MARGIN, step_block};
use super::lanes::{BLANK, LINE_WORDS, Portable, ScratchLine};
use crate::life::engine::tiled::area::Area;
use crate::life::engine::tiled::logic::Logic;
use crate::life::world::word_from;
use crate::life::world::{CellPos, EMPTY_BLOCK, RuleTable, block_bounds};

const SIDE: usize = 3;
const PERIOD: usize = 4;

/// A glider after some generations.
#[derive(Clone, Copy)]
struct GliderPhase {
    /// The 3 x 3 square, with its rows in bits 0 to 2, 3 to 5 and 6 to 8.
    cells: usize,
    /// How far the square has moved.
    by: CellPos,
}

/// Indexed by the cells of a 3 x 3 square. If they are a glider, the entry has its phases after 0 to 4 generations.
static GLIDER_PHASES: LazyLock<Vec<Option<[GliderPhase; PERIOD + 1]>>> = LazyLock::new(|| {
    let glider_phases = |cells: usize| {
        let phases = std::array::from_fn(|generations| phase(cells, generations));
        (phases[PERIOD].cells == cells && phases[PERIOD].by != CellPos::ORIGIN).then_some(phases)
    };
    let squares = 0..1usize << (SIDE * SIDE);
    squares.map(|cells| if cells.count_ones() == 5 { glider_phases(cells) } else { None }).collect()
});

/// Steps a 3 x 3 square. The result has to be right only for a glider, since no other square reappears in another
/// place.
fn phase(cells: usize, generations: usize) -> GliderPhase {
    let mut block = EMPTY_BLOCK;
    (0..SIDE).for_each(|row| block[32 + row] = (cells as u64 >> (SIDE * row) & 7) << 32);
    let middle = step_block::<Portable>(&block, &Logic::new(RuleTable::CONWAY), generations).0;
    block = std::array::from_fn(|row| middle.get(row).copied().unwrap_or(0).into());
    let live = block_bounds(&block, CellPos::ORIGIN)
        .filter(|live| live.size.width.max(live.size.height) == SIDE as i64);
    live.map_or(GliderPhase { cells: 0, by: CellPos::ORIGIN }, |live| GliderPhase {
        cells: square(|row| block[live.row as usize + row] >> live.col),
        by: live.top_left().moved(-BLOCK_MARGIN, -BLOCK_MARGIN),
    })
}

#[inline(always)]
fn square(row: impl Fn(usize) -> u64) -> usize {
    (0..SIDE).map(|index| (row(index) as usize & 7) << (SIDE * index)).sum()
}

/// If the lines `live` hold nothing but one glider, moves it as `depth` generations would, and returns its new
/// lines.
#[inline(always)]
pub fn move_lone_glider(
    buffer: &mut [ScratchLine],
    live: Range<usize>,
    depth: usize,
) -> Option<Range<usize>> {
    let lines: [ScratchLine; SIDE] = buffer[live.clone()].try_into().ok()?;
    let columns: [u64; LINE_WORDS] =
        std::array::from_fn(|word| lines[0].0[word] | lines[1].0[word] | lines[2].0[word]);
    let area =
        Some(Area::around(&columns, live.clone())).filter(|area| area.right - area.left == SIDE as i32)?;
    let phases = GLIDER_PHASES[square(|row| word_from(&lines[row].0, area.left.into()))].as_ref()?;
    let periods = (depth / PERIOD) as i64;
    let GliderPhase { cells, by } = phases[depth % PERIOD];
    // The buffer's contents drift up and to the right.
    let col = i64::from(area.left) + by.col + periods * phases[PERIOD].by.col + depth as i64;
    let top = usize::try_from(i64::from(area.top) + by.row + periods * phases[PERIOD].by.row - depth as i64)
        .ok()?;
    buffer[live].fill(BLANK);
    for (row, line) in buffer[top..top + SIDE].iter_mut().enumerate() {
        let wide = (cells as u128 >> (SIDE * row) & 7) << (col % 64);
        let words = line.0.iter_mut().skip(col as usize / 64);
        words.zip([wide as u64, (wide >> 64) as u64]).for_each(|(word, bits)| *word = bits);
    }
    Some(top..top + SIDE)
}
