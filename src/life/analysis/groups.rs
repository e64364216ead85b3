//! Sorts the live cells of a grid into *groups*: sets of cells that are linked by being within two cells of
//! each other.
//!
//! Each cell is widened to 2 x 2, to the right and down, so that such cells touch. The horizontal runs of
//! widened cells are then joined row by row. The time depends on the number of runs, not on the size of the
//! groups.

use std::ops::Range;

use super::bit_grid::BitGrid;
use super::shape::BitShape;
use super::union_find::UnionFind;
use crate::life::world::{CellPos, Rect, Size, low_bits, word_from};

/// A horizontal run of widened cells in the columns `start..end`. Columns and rows count from the grid's
/// corner.
#[derive(Clone, Copy)]
struct WideRun {
    row: u16,
    start: u16,
    end: u16,
    group: u32,
    /// The index of the group's next run, or 0 if this is its last.
    next: u32,
}

/// The first and last run of a group, and the columns `start..end` that its widened cells cover.
struct GroupExtent {
    first_run: u32,
    last_run: u32,
    start: u16,
    end: u16,
}

/// The groups of a grid, numbered in the reading order of their first cells.
pub struct Groups {
    pub grid: BitGrid,
    runs: Vec<WideRun>,
    runs_by_row: Vec<Range<usize>>,
    groups: Vec<GroupExtent>,
}

impl Groups {
    pub fn of(grid: BitGrid) -> Self {
        let mut runs = Vec::new();
        let mut runs_by_row = Vec::new();
        let mut joined = UnionFind::default();
        let mut above = 0..0;
        for row in 0..=grid.rect.size.height {
            let first = runs.len();
            add_runs(&grid, row, &mut runs);
            joined.grow(runs.len());
            // Walk along the runs of the row above and of this row together, and join those that touch.
            let mut upper = above.start;
            let mut lower = first;
            while upper < above.end && lower < runs.len() {
                if runs[upper].start <= runs[lower].end && runs[lower].start <= runs[upper].end {
                    joined.join(upper, lower);
                }
                if runs[upper].end < runs[lower].end {
                    upper += 1;
                } else {
                    lower += 1;
                }
            }
            above = first..runs.len();
            runs_by_row.push(above.clone());
        }

        // Number the groups, and chain the runs of each. The root of a set is its first run.
        let mut groups = Vec::new();
        for index in 0..runs.len() {
            let first = joined.root(index);
            let WideRun { start, end, .. } = runs[index];
            if first == index {
                runs[index].group = groups.len() as u32;
                groups.push(GroupExtent { first_run: index as u32, last_run: index as u32, start, end });
                continue;
            }
            runs[index].group = runs[first].group;
            let group = &mut groups[runs[first].group as usize];
            runs[group.last_run as usize].next = index as u32;
            group.last_run = index as u32;
            group.start = group.start.min(start);
            group.end = group.end.max(end);
        }
        Self { grid, runs, runs_by_row, groups }
    }

    pub fn count(&self) -> usize {
        self.groups.len()
    }

    /// Returns the group of the live cell at `pos`.
    pub fn at(&self, pos: CellPos) -> usize {
        let row = (pos.row - self.grid.rect.row) as usize;
        let runs = &self.runs[self.runs_by_row[row].clone()];
        let col = pos.col - self.grid.rect.col;
        let index = runs.partition_point(|run| i64::from(run.end) <= col);
        runs[index].group as usize
    }

    /// Returns the bounding box of the group's live cells.
    pub fn rect(&self, group: usize) -> Rect {
        let GroupExtent { first_run, last_run, start, end } = self.groups[group];
        let top = self.runs[first_run as usize].row;
        let bottom = self.runs[last_run as usize].row;
        // Widening added one column and one row, which are left out here.
        let size = Size { width: (end - start - 1).into(), height: (bottom - top).into() };
        Rect::new(self.grid.rect.top_left().moved(start.into(), top.into()), size)
    }

    /// Returns the group's first live cell in reading order.
    pub fn first(&self, group: usize) -> CellPos {
        self.span(&self.runs[self.groups[group].first_run as usize]).top_left()
    }

    /// Returns rectangles one row high that hold all the group's live cells and no others.
    pub fn spans(&self, group: usize) -> impl Iterator<Item = Rect> {
        let first = &self.runs[self.groups[group].first_run as usize];
        let runs =
            std::iter::successors(Some(first), |run| (run.next > 0).then(|| &self.runs[run.next as usize]));
        runs.map(|run| self.span(run))
    }

    fn span(&self, run: &WideRun) -> Rect {
        let start = self.grid.rect.top_left().moved(run.start.into(), run.row.into());
        Rect::new(start, Size { width: (run.end - run.start).into(), height: 1 })
    }

    /// Returns the group's cells within `area` as 64-bit words, each with the position of its bit 0.
    pub fn words(&self, group: usize, area: Rect) -> impl Iterator<Item = (CellPos, u64)> {
        self.spans(group).filter_map(move |span| span.intersection(area)).flat_map(move |span| {
            (span.col..span.right()).step_by(64).map(move |col| {
                let word = word_from(self.grid.row(span.row), col - self.grid.rect.col);
                (CellPos { col, row: span.row }, word & low_bits(span.right() - col))
            })
        })
    }

    /// Sorts `groups`, which must be in ascending order, into clusters. Two groups are linked if at most
    /// `gap` cells lie between their bounding boxes.
    pub fn clusters(&self, groups: &[usize], gap: i64) -> Vec<Vec<usize>> {
        let rects: Vec<_> = groups.iter().map(|group| self.rect(*group)).collect();
        let mut linked = UnionFind::default();
        linked.grow(groups.len());
        for (index, rect) in rects.iter().enumerate() {
            let near = rect.grown(gap + 1);
            let later = (index + 1..rects.len()).take_while(|other| rects[*other].row < near.bottom());
            for other in later {
                if near.intersection(rects[other]).is_some() {
                    linked.join(index, other);
                }
            }
        }
        let mut clusters = vec![Vec::new(); groups.len()];
        for (index, group) in groups.iter().enumerate() {
            clusters[linked.root(index)].push(*group);
        }
        clusters.retain(|cluster| !cluster.is_empty());
        clusters
    }

    /// Copies a group into `shape`, reusing its allocation. The group must be small enough for an object.
    pub fn copy_into(&self, group: usize, shape: &mut BitShape) {
        let rect = self.rect(group);
        shape.corner = rect.top_left();
        shape.rows.clear();
        shape.rows.resize(rect.size.height as usize, 0);
        for span in self.spans(group).take_while(|span| span.row < rect.bottom()) {
            let cells = self.grid.row_from(span.top_left()) & ((1 << span.size.width) - 1);
            shape.rows[(span.row - rect.row) as usize] |= cells << (span.col - rect.col);
        }
        self.grid.copy_ages_into(shape);
    }
}

/// Appends the runs of widened cells in one row. `row` counts from the grid's top, and may be one past its
/// bottom.
fn add_runs(grid: &BitGrid, row: i64, runs: &mut Vec<WideRun>) {
    let above = grid.row(grid.rect.row + row - 1);
    let here = grid.row(grid.rect.row + row);
    let word = |words: &[u64], index: usize| words.get(index).copied().unwrap_or(0);
    let mut previous_tall = 0;
    let mut previous_wide = 0;
    let mut start = None;
    for index in 0..above.len().max(here.len()) {
        // The cells are widened downwards, and then to the right. `ends` marks where runs start and end. The
        // `>> 63` carries the last cell of the previous word into this one.
        let tall = word(above, index) | word(here, index);
        let wide = tall | tall << 1 | previous_tall >> 63;
        let mut ends = wide ^ (wide << 1 | previous_wide >> 63);
        previous_tall = tall;
        previous_wide = wide;
        while ends != 0 {
            let col = index as u16 * 64 + ends.trailing_zeros() as u16;
            ends &= ends - 1;
            match start.take() {
                None => start = Some(col),
                Some(start) => runs.push(WideRun { row: row as u16, start, end: col, group: 0, next: 0 }),
            }
        }
    }
}
