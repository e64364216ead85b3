//! How the CPU stores one tile: only the rows from its first live cell to its last, in one allocation so that they
//! can be streamed from memory. A blinker takes a few hundred bytes.
//!
//! A *line* is the words of one row. A *patch* is a square of 32 x 32 cells whose population is stored for distant
//! views. A *plane* has one bit for each cell; rules with more than two states need several.

use std::ops::Range;

use super::bands::Bands;
use crate::life::engine::tiled::area::Area;
use crate::life::engine::tiled::store::{
    AgeCounts, PATCH_SIDE, TileCells, TileReport, count_patches, patch_rows,
};
use crate::life::engine::tiled::tiling::Tiling;

pub const TILING: Tiling = Tiling::CPU;
/// The words in a row of a tile.
pub const WORDS: usize = TILING.width as usize / 64;
/// The rows in a tile.
pub const LINES: usize = TILING.height as usize;
/// The memory for one row, including its share of the patch counts.
pub const ROW_BYTES: u64 = size_of::<Words>() as u64 + 1;

pub type Words = [u64; WORDS];
pub static EMPTY_LINES: [Words; LINES] = [[0; WORDS]; LINES];

#[derive(Default)]
pub struct TileRows {
    /// The tile's population and bounds. `lines` holds exactly the rows of `report.live`.
    pub report: TileReport,
    pub lines: Vec<Words>,
    /// The populations of the patches, for each row of patches that `lines` overlaps.
    pub patches: Vec<[u16; WORDS * 2]>,
    /// The bands in which the pass or the edit that made these rows may have changed them.
    pub changed_bands: Bands,
    /// With more than two states, the planes from 1 on.
    age_planes: Vec<Self>,
}

static NO_ROWS: TileRows = TileRows {
    report: TileReport { population: 0, ages: AgeCounts::ZERO, live: Area::EMPTY, changed: Area::EMPTY },
    lines: Vec::new(),
    patches: Vec::new(),
    changed_bands: Bands::NONE,
    age_planes: Vec::new(),
};

impl TileRows {
    pub fn new(cells: &TileCells, report: TileReport) -> Self {
        let lines = cells.words.as_chunks().0.to_vec();
        let count = |rows: Range<usize>| {
            let counts = count_patches(&lines[rows.start - cells.top..rows.end - cells.top]);
            std::array::from_fn(|index| counts.as_flattened()[index] as u16)
        };
        Self {
            report,
            patches: patch_rows(report.live.rows()).map(count).collect(),
            lines,
            changed_bands: Bands::ALL,
            age_planes: Vec::new(),
        }
    }

    /// Returns the number of planes that are stored. Any further ones are empty.
    pub fn plane_count(&self) -> usize {
        self.age_planes.len() + 1
    }

    /// Plane 0 is these rows themselves.
    #[inline(always)]
    pub fn plane(&self, plane: usize) -> &Self {
        plane.checked_sub(1).map_or(self, |index| self.age_planes.get(index).unwrap_or(&NO_ROWS))
    }

    #[inline(always)]
    pub fn plane_mut(&mut self, plane: usize) -> &mut Self {
        let Some(index) = plane.checked_sub(1) else { return self };
        self.age_planes.resize_with(self.age_planes.len().max(plane), Self::default);
        &mut self.age_planes[index]
    }

    pub fn set_plane(&mut self, plane: usize, rows: Self) {
        let old = self.plane_mut(plane);
        *old = Self { age_planes: std::mem::take(&mut old.age_planes), ..rows };
    }

    /// Returns the report on all planes together.
    #[inline(always)]
    pub fn report_with(&self, changed: Area) -> TileReport {
        let ages = AgeCounts::of(self.age_planes.iter().map(|plane| plane.report.population));
        TileReport { changed, ages, ..self.report }
    }

    pub fn cells(&self) -> TileCells {
        TileCells { top: self.rows().start, words: self.lines.as_flattened().to_vec() }
    }

    pub fn memory(&self) -> u64 {
        self.lines.capacity() as u64 * ROW_BYTES + self.age_planes.iter().map(Self::memory).sum::<u64>()
    }

    #[inline(always)]
    pub fn rows(&self) -> Range<usize> {
        self.report.live.rows()
    }

    /// Returns the words of `row`, which are zero if it is not stored.
    #[inline(always)]
    pub fn line(&self, row: usize) -> &Words {
        self.lines.get(row.wrapping_sub(self.report.live.top as usize)).unwrap_or(&EMPTY_LINES[0])
    }

    /// Returns the longest run of lines from `row` down that are either all stored or all empty, and whether they
    /// are stored.
    #[inline(always)]
    pub fn run_from(&self, row: usize) -> (&[Words], bool) {
        match self.rows() {
            held if held.contains(&row) => (&self.lines[row - held.start..], true),
            held if row < held.start => (&EMPTY_LINES[row..held.start], false),
            _ => (&EMPTY_LINES[row..], false),
        }
    }

    /// Returns the populations in a row of patches, or `None` if none of its cells are stored.
    pub fn patch_row(&self, index: usize) -> Option<&[u16; WORDS * 2]> {
        self.patches.get(index.checked_sub(self.rows().start / PATCH_SIDE)?)
    }
}
