//! Stepping tiles of 24 x 24 cells, which suit the tiny worlds of a soup search.
//!
//! A pass reads a *window* of 32 x 32 cells, advances it by up to four generations, and keeps its middle. So that a
//! window needs four tiles instead of nine, each tile has two *halves*, which passes write in turn. Half 1 lies four
//! cells further right and down than half 0. Its window is half 0 of its own tile and of those to the right and below,
//! and the window of half 0 is half 1 of its own tile and of those to the left and above.
//!
//! Sixteen windows are stepped at a time, side by side in the lines of a scratch buffer, by the code that steps large
//! tiles. The planes stay in their working form; see `working_form`.

use bytemuck::{Pod, Zeroable};

use super::kernel::Kernel;
use super::lanes::{BLANK, EXTRA_LINES, Lanes, ScratchLine};
use super::plane::{Layout, Plane, invert};

const SIDE: usize = SmallTile::SIDE;
const WINDOW_SIDE: usize = SIDE + 2 * SmallTile::MARGIN;
/// The columns, and the rows, that a window takes from the next tile.
const OVERLAP: usize = WINDOW_SIDE - SIDE;
/// The windows that fit side by side in a line.
const BATCH: usize = 16;
/// The windows start at this line, because compiled code cannot start at line 0.
const FIRST_LINE: usize = 1;

/// One plane of one half of a tile: its rows from the top down, with the leftmost cell in bit 0.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct SmallTile(pub [u32; SIDE]);

impl SmallTile {
    pub const SIDE: usize = 24;
    /// The cells that a window has beyond each side of the tile. It is also the most generations in a pass.
    pub const MARGIN: usize = 4;
    pub const ROW_MASK: u32 = (1 << SIDE) - 1;
    pub const EMPTY: Self = Self([0; SIDE]);

    #[inline(always)]
    pub fn union(planes: &[Self]) -> Self {
        let mut union = planes[0];
        for plane in &planes[1..] {
            union.0.iter_mut().zip(&plane.0).for_each(|(all, row)| *all |= row);
        }
        union
    }
}

/// What is known of a tile without reading its cells. Dying cells count too.
#[derive(Clone, Copy, Default)]
pub struct SmallTileSummary {
    pub population: u32,
    /// Bit `column + row` is set if any cell on that diagonal is.
    pub rising_diagonals: u64,
    /// The same for bit `column + 23 - row`.
    pub falling_diagonals: u64,
}

impl SmallTileSummary {
    #[inline(always)]
    pub(super) fn of(planes: &[SmallTile]) -> Self {
        let rows = SmallTile::union(planes).0;
        let mut summary = Self::default();
        for (index, row) in rows.into_iter().enumerate() {
            summary.population += row.count_ones();
            summary.rising_diagonals |= u64::from(row) << index;
            summary.falling_diagonals |= u64::from(row) << (SIDE - 1 - index);
        }
        summary
    }
}

/// The numbers of the tiles that a window is read from: its own, the one beside it, the one above or below it, and
/// the diagonal one. The same four tiles read the result in the next pass.
pub type WindowTiles = [u32; 4];

/// The work of one pass.
pub struct SmallTilePass<'a> {
    /// Each plane of half 0 of tile 0, each plane of its half 1, and so on for every tile.
    pub cells: &'a mut [SmallTile],
    /// The tiles to step.
    pub windows: &'a [WindowTiles],
    /// The half that is written.
    pub half: usize,
    pub generations: usize,
    /// Receives a bit for each of the [`WindowTiles`] that has to be stepped next, because cells of its window now differ
    /// from what they were two passes ago.
    pub changes: &'a mut [u8],
}

/// The rows of a batch of windows. Each window takes two lines' worth of memory.
type Windows = [[ScratchLine; 2]; BATCH];

#[inline(always)]
pub fn step_small_tiles<V: Lanes>(
    pass: &mut SmallTilePass<'_>,
    kernel: &mut Kernel<'_>,
    planes: &mut [Plane],
) {
    // Each call has a constant half, for which the compiler specialises it.
    if pass.half == 0 {
        step_half::<V, 0>(pass, kernel, planes);
    } else {
        step_half::<V, 1>(pass, kernel, planes);
    }
}

#[inline(always)]
fn step_half<V: Lanes, const HALF: usize>(
    pass: &mut SmallTilePass<'_>,
    kernel: &mut Kernel<'_>,
    planes: &mut [Plane],
) {
    let generations = pass.generations;
    let plane_count = planes.len();
    let index_of = |tile: u32, half: usize, plane: usize| (2 * tile as usize + half) * plane_count + plane;
    let is_odd = HALF == 0 && generations % 2 == 1;
    let mut rows: Windows = [[BLANK; 2]; BATCH];
    pass.changes.fill(0);
    for (windows, changes) in pass.windows.chunks(BATCH).zip(pass.changes.chunks_mut(BATCH)) {
        for (plane, lines) in planes.iter_mut().enumerate() {
            for (tiles, rows) in windows.iter().zip(&mut rows) {
                let source = |which: usize| &pass.cells[index_of(tiles[which], 1 - HALF, plane)];
                read_window::<HALF>([source(0), source(1), source(2), source(3)], bytemuck::cast_mut(rows));
            }
            windows_to_lines::<V>(&rows, &mut lines[FIRST_LINE..][..WINDOW_SIDE]);
        }
        if kernel.logic.is_inverted(is_odd, 0) {
            invert(&mut planes[0][FIRST_LINE..][..WINDOW_SIDE]);
        }
        for generation in 1..=generations {
            let lines = FIRST_LINE..FIRST_LINE + WINDOW_SIDE - EXTRA_LINES * generation;
            kernel.generation(planes, lines, Layout::SeparateWords);
        }
        if kernel.logic.is_inverted(is_odd, generations) {
            invert(&mut planes[0][FIRST_LINE..][..WINDOW_SIDE]);
        }
        // Each generation has moved the cells up and right by one.
        let first_line = FIRST_LINE + SmallTile::MARGIN - generations;
        let first_bit = (SmallTile::MARGIN + generations) as u32;
        for (plane, lines) in planes.iter().enumerate() {
            lines_to_windows::<V>(&lines[first_line..][..WINDOW_SIDE], &mut rows);
            for ((tiles, rows), changes) in windows.iter().zip(&rows).zip(&mut *changes) {
                let target = &mut pass.cells[index_of(tiles[0], HALF, plane)];
                *changes |= store::<HALF>(bytemuck::cast_ref(rows), first_bit, target);
            }
        }
    }
}

#[inline(always)]
fn read_window<const HALF: usize>(tiles: [&SmallTile; 4], window: &mut [u32; WINDOW_SIDE]) {
    let [own, beside, next, diagonal] = tiles;
    let join = |own: u32, beside: u32| {
        if HALF == 1 { own | beside << SIDE } else { own << OVERLAP | beside >> (SIDE - OVERLAP) }
    };
    // The rows are gathered in a new array, which the compiler knows not to overlap the tiles, so it uses vectors.
    let mut rows = [0; WINDOW_SIDE];
    for row in 0..SIDE {
        rows[if HALF == 1 { row } else { OVERLAP + row }] = join(own.0[row], beside.0[row]);
    }
    for row in 0..OVERLAP {
        let from = if HALF == 1 { row } else { SIDE - OVERLAP + row };
        rows[if HALF == 1 { SIDE + row } else { row }] = join(next.0[from], diagonal.0[from]);
    }
    *window = rows;
}

/// Replaces `target` with the first of `rows`, from `first_bit` on. Returns the bits of [`SmallTilePass::changes`].
#[inline(always)]
fn store<const HALF: usize>(rows: &[u32; WINDOW_SIDE], first_bit: u32, target: &mut SmallTile) -> u8 {
    let mut new = SmallTile::EMPTY;
    for (new, row) in new.0.iter_mut().zip(rows) {
        *new = row >> first_bit & SmallTile::ROW_MASK;
    }
    let shared_columns = if HALF == 1 { u32::MAX << (SIDE - OVERLAP) } else { (1 << OVERLAP) - 1 };
    let first_shared_row = if HALF == 1 { SIDE - OVERLAP } else { 0 };
    let differences = |row: usize| new.0[row] ^ target.0[row];
    let mut anywhere = 0;
    let mut in_shared_rows = 0;
    for row in 0..OVERLAP {
        anywhere |= differences(row) | differences(OVERLAP + row) | differences(2 * OVERLAP + row);
        in_shared_rows |= differences(first_shared_row + row);
    }
    *target = new;
    u8::from(anywhere != 0)
        | u8::from(anywhere & shared_columns != 0) << 1
        | u8::from(in_shared_rows != 0) << 2
        | u8::from(in_shared_rows & shared_columns != 0) << 3
}

/// Puts row r of window w into line r, as its 32-bit lane number w.
#[inline(always)]
fn windows_to_lines<V: Lanes>(windows: &Windows, lines: &mut [ScratchLine]) {
    let lanes = 2 * V::WORDS;
    for first_window in (0..BATCH).step_by(lanes) {
        for first_row in (0..WINDOW_SIDE).step_by(lanes) {
            let mut square = [V::all(false); BATCH];
            for (register, window) in square.iter_mut().zip(&windows[first_window..][..lanes]) {
                *register = V::load(&window[first_row / BATCH].0[first_row % BATCH / 2..]);
            }
            for (register, line) in transposed(square).iter().zip(&mut lines[first_row..][..lanes]) {
                register.store(line, first_window / 2);
            }
        }
    }
}

/// Undoes [`windows_to_lines`] for the rows that a tile keeps.
#[inline(always)]
fn lines_to_windows<V: Lanes>(lines: &[ScratchLine], windows: &mut Windows) {
    let lanes = 2 * V::WORDS;
    for first_window in (0..BATCH).step_by(lanes) {
        for first_row in (0..SIDE).step_by(lanes) {
            let mut square = [V::all(false); BATCH];
            for (register, line) in square.iter_mut().zip(&lines[first_row..][..lanes]) {
                *register = V::load(&line.0[first_window / 2..]);
            }
            for (register, window) in transposed(square).iter().zip(&mut windows[first_window..][..lanes]) {
                register.store(&mut window[first_row / BATCH], first_row % BATCH / 2);
            }
        }
    }
}

/// Transposes the 32-bit lanes of as many registers as a register has such lanes. Each round shuffles the first
/// half of the registers into the second, like two halves of a deck of cards.
#[inline(always)]
fn transposed<V: Lanes>(mut square: [V; BATCH]) -> [V; BATCH] {
    for _ in 0..(2 * V::WORDS).ilog2() {
        let before = square;
        for index in 0..V::WORDS {
            [square[2 * index], square[2 * index + 1]] = before[index].zip(before[V::WORDS + index]);
        }
    }
    square
}
