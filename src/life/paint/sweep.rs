//! Computes the cells under a round brush that moves in a straight line, as one *run* (a range of columns) in each row.

use std::ops::Range;

use glam::DVec2;

use crate::life::world::{BLOCK_SIDE, BlockPos, CellGrid, CellPos, Cells, EMPTY_BLOCK, Rect, Size, low_bits};

/// Returns the bounding square of a brush that is centred on `cell`.
pub fn brush_square(cell: CellPos, diameter: i64) -> Rect {
    let back = (diameter - 1) / 2;
    Rect::new(cell.moved(-back, -back), Size { width: diameter, height: diameter })
}

/// A convex shape, as a range of columns for each row from `top` down.
struct Runs {
    top: i64,
    rows: Vec<Range<i64>>,
}

impl Runs {
    /// Returns a brush on the cell (0, 0) that looks round when drawn on `grid`.
    fn disc(diameter: i64, grid: CellGrid) -> Self {
        // A disc with an even diameter is centred between cells.
        let middle = if diameter % 2 == 0 { 0.5 } else { 0.0 };
        // This is the step from one row to the next on the screen, in cell widths.
        let down = grid.to_plane().y_axis;
        // On hexagons, a brush of one or two cells would lose cells at its rim without a slightly larger
        // radius.
        let radius = diameter as f64 / 2.0 + if grid == CellGrid::Hexagons { 0.01 } else { 0.0 };
        let run = |row: i64| {
            let offset = down * (row as f64 - middle);
            let half_chord = (radius * radius - offset.y * offset.y).sqrt();
            let first = middle - half_chord - offset.x;
            let last = middle + half_chord - offset.x;
            first.ceil() as i64..last.floor() as i64 + 1
        };
        let top = (middle - radius / down.y).ceil() as i64;
        let bottom = (middle + radius / down.y) as i64;
        Self { top, rows: (top..=bottom).map(run).collect() }
    }

    /// Returns the area that this shape covers when it moves from (0, 0) to `offset`.
    fn swept(&self, offset: DVec2, diameter: i64) -> Self {
        let length = offset.abs().max_element() as i64;
        let top = self.top + offset.y.min(0.0) as i64;
        let mut rows = vec![0..0; self.rows.len() + offset.y.abs() as usize];
        // A wide brush leaves no gaps when it is put down only every few cells.
        for index in (0..length).step_by((diameter as usize / 16).max(1)).chain([length]) {
            let step = (offset * index as f64 / length.max(1) as f64).round().as_i64vec2();
            let covered_rows = rows[(self.top + step.y - top) as usize..].iter_mut().zip(&self.rows);
            for (row, run) in covered_rows.filter(|(_, run)| !run.is_empty()) {
                let start = run.start + step.x;
                let end = run.end + step.x;
                *row = if Range::is_empty(row) { start..end } else { row.start.min(start)..row.end.max(end) };
            }
        }
        Self { top, rows }
    }

    /// Returns the run in `row`, which is empty outside the shape.
    fn run(&self, row: i64) -> Range<i64> {
        usize::try_from(row - self.top).ok().and_then(|index| self.rows.get(index)).cloned().unwrap_or(0..0)
    }
}

/// Adds the cells of a [`Mark::Sweep`](super::Mark::Sweep) to `cells`.
pub fn add(cells: &mut Cells, from: CellPos, to: CellPos, diameter: i64, grid: CellGrid) {
    let disc = Runs::disc(diameter, grid);
    let swept = disc.swept(DVec2::new((to.col - from.col) as f64, (to.row - from.row) as f64), diameter);
    let top = from.row + swept.top;
    let bottom = top + swept.rows.len() as i64 - 1;
    for block_row in top.div_euclid(BLOCK_SIDE)..=bottom.div_euclid(BLOCK_SIDE) {
        // Each line of this row of blocks has a run to paint, and a run to leave out because the previous mark has
        // painted it. The runs are counted from `from`.
        let lines: [_; BLOCK_SIDE as usize] = std::array::from_fn(|line| {
            let row = block_row * BLOCK_SIDE + line as i64 - from.row;
            [swept.run(row), if from == to { 0..0 } else { disc.run(row) }]
        });
        let runs = lines.iter().map(|[run, _]| run).filter(|run| !run.is_empty());
        let Some(left) = runs.clone().map(|run| run.start).min() else { continue };
        let right = runs.map(|run| run.end).fold(left, i64::max);
        for block_col in
            (from.col + left).div_euclid(BLOCK_SIDE)..=(from.col + right - 1).div_euclid(BLOCK_SIDE)
        {
            let first = block_col * BLOCK_SIDE - from.col;
            let mut block = EMPTY_BLOCK;
            let bits = |run: &Range<i64>| low_bits(run.end - first) & !low_bits(run.start - first);
            for (word, [run, left_out]) in block.iter_mut().zip(&lines) {
                *word = bits(run) & !bits(left_out);
            }
            cells.add_block(BlockPos { row: block_row, col: block_col }, &block);
        }
    }
}
