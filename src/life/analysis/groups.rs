//! Sorting the live cells of a grid into groups.
//!
//! Each cell is widened to 2 x 2, to the right and down, so that cells within two of each other touch. The runs
//! of widened cells are then joined row by row, which costs by the run whatever the size of the groups.

use std::ops::Range;

use super::grid::Grid;
use super::partition::Partition;
use super::shape::Shape;
use crate::life::world::{Rect, Size, Spot, low_bits, word_from};

/// Columns and rows count from the grid's corner.
#[derive(Clone, Copy)]
struct Run {
    row: u16,
    start: u16,
    end: u16,
    group: u32,
    /// The group's next run, or 0.
    next: u32,
}

struct Group {
    first_run: u32,
    last_run: u32,
    start: u16,
    end: u16,
}

/// Groups are numbered in the reading order of their first cells.
pub struct Groups {
    pub grid: Grid,
    runs: Vec<Run>,
    runs_by_row: Vec<Range<usize>>,
    groups: Vec<Group>,
}

impl Groups {
    pub fn of(grid: Grid) -> Self {
        let (mut runs, mut runs_by_row, mut joined) = (Vec::new(), Vec::new(), Partition::default());
        let mut above = 0..0;
        for row in 0..=grid.rect.size.height {
            let first = runs.len();
            add_runs(&grid, row, &mut runs);
            joined.grow(runs.len());
            let (mut upper, mut lower) = (above.start, first);
            while upper < above.end && lower < runs.len() {
                if runs[upper].start <= runs[lower].end && runs[lower].start <= runs[upper].end {
                    joined.join(upper, lower);
                }
                *(if runs[upper].end < runs[lower].end { &mut upper } else { &mut lower }) += 1;
            }
            above = first..runs.len();
            runs_by_row.push(above.clone());
        }

        let mut groups = Vec::new();
        for index in 0..runs.len() {
            let (first, Run { start, end, .. }) = (joined.first(index), runs[index]);
            if first == index {
                runs[index].group = groups.len() as u32;
                groups.push(Group { first_run: index as u32, last_run: index as u32, start, end });
                continue;
            }
            runs[index].group = runs[first].group;
            let group = &mut groups[runs[first].group as usize];
            runs[group.last_run as usize].next = index as u32;
            (group.last_run, group.start, group.end) =
                (index as u32, group.start.min(start), group.end.max(end));
        }
        Self { grid, runs, runs_by_row, groups }
    }

    pub fn count(&self) -> usize {
        self.groups.len()
    }

    /// The group of a live cell of the grid.
    pub fn at(&self, spot: Spot) -> usize {
        let runs = &self.runs[self.runs_by_row[(spot.row - self.grid.rect.row) as usize].clone()];
        runs[runs.partition_point(|run| i64::from(run.end) <= spot.col - self.grid.rect.col)].group as usize
    }

    /// Around the group's live cells.
    pub fn rect(&self, group: usize) -> Rect {
        let Group { first_run, last_run, start, end } = self.groups[group];
        let [top, bottom] = [first_run, last_run].map(|run| self.runs[run as usize].row);
        let size = Size { width: (end - start - 1).into(), height: (bottom - top).into() };
        Rect::new(self.grid.rect.top_left().moved(start.into(), top.into()), size)
    }

    /// Its first live cell in reading order.
    pub fn first(&self, group: usize) -> Spot {
        self.span(&self.runs[self.groups[group].first_run as usize]).top_left()
    }

    /// Parts of rows in which every live cell is the group's, and which hold them all.
    pub fn spans(&self, group: usize) -> impl Iterator<Item = Rect> {
        let first = &self.runs[self.groups[group].first_run as usize];
        let runs =
            std::iter::successors(Some(first), |run| (run.next > 0).then(|| &self.runs[run.next as usize]));
        runs.map(|run| self.span(run))
    }

    fn span(&self, run: &Run) -> Rect {
        let start = self.grid.rect.top_left().moved(run.start.into(), run.row.into());
        Rect::new(start, Size { width: (run.end - run.start).into(), height: 1 })
    }

    /// The group's cells within `area`, as words of 64 with the spots where they start.
    pub fn words(&self, group: usize, area: Rect) -> impl Iterator<Item = (Spot, u64)> {
        self.spans(group).filter_map(move |span| span.intersection(area)).flat_map(move |span| {
            (span.col..span.right()).step_by(64).map(move |col| {
                let word = word_from(self.grid.row(span.row), col - self.grid.rect.col);
                (Spot { col, row: span.row }, word & low_bits(span.right() - col))
            })
        })
    }

    /// `some` groups, which are in ascending order, in sets that are linked by gaps of at most `gap` cells.
    pub fn clusters(&self, some: &[usize], gap: i64) -> Vec<Vec<usize>> {
        let (rects, mut linked): (Vec<_>, _) =
            (some.iter().map(|group| self.rect(*group)).collect(), Partition::default());
        linked.grow(some.len());
        for (index, rect) in rects.iter().enumerate() {
            let near = rect.grown(gap + 1);
            let later = (index + 1..rects.len()).take_while(|other| rects[*other].row < near.bottom());
            later
                .filter(|other| near.intersection(rects[*other]).is_some())
                .for_each(|other| linked.join(index, other));
        }
        let mut clusters = vec![Vec::new(); some.len()];
        some.iter().enumerate().for_each(|(index, group)| clusters[linked.first(index)].push(*group));
        clusters.retain(|cluster| !cluster.is_empty());
        clusters
    }

    /// Puts a small group into `shape`, whose memory is used again.
    pub fn read(&self, group: usize, shape: &mut Shape) {
        let rect = self.rect(group);
        shape.corner = rect.top_left();
        shape.rows.clear();
        shape.rows.resize(rect.size.height as usize, 0);
        for span in self.spans(group).take_while(|span| span.row < rect.bottom()) {
            let cells = self.grid.line(span.top_left()) & ((1 << span.size.width) - 1);
            shape.rows[(span.row - rect.row) as usize] |= cells << (span.col - rect.col);
        }
    }
}

/// `row` counts from the grid's top, and may be one past its bottom.
fn add_runs(grid: &Grid, row: i64, runs: &mut Vec<Run>) {
    let [above, here] = [row - 1, row].map(|row| grid.row(grid.rect.row + row));
    let word = |words: &[u64], index: usize| words.get(index).copied().unwrap_or(0);
    let (mut last_tall, mut last_wide, mut start) = (0, 0, None);
    for index in 0..above.len().max(here.len()) {
        let tall = word(above, index) | word(here, index);
        let wide = tall | tall << 1 | last_tall >> 63;
        let mut ends = wide ^ (wide << 1 | last_wide >> 63);
        (last_tall, last_wide) = (tall, wide);
        while ends != 0 {
            let col = index as u16 * 64 + ends.trailing_zeros() as u16;
            ends &= ends - 1;
            match start.take() {
                None => start = Some(col),
                Some(start) => runs.push(Run { row: row as u16, start, end: col, group: 0, next: 0 }),
            }
        }
    }
}
