//! One pass over one tile.

use std::ops::Range;

use super::circuit::{AnyRule, Circuit, Conway, GROUP, generation};
use super::gather::gather;
use super::grid::{Grid, LINES, TILE, Tile, WORDS};
use super::lanes::{LINE_WORDS, Lanes, Line};
use crate::engine::tiles::{PATCH_SIDE, Report, count_patches};
use crate::engine::tiling::TileId;
use crate::life::{Edges, Rect, Rule, low_bits};

/// 36 KiB: a tile, the deepest margin above and below, and room for the last group to overshoot.
const WORKBENCH_LINES: usize = LINES + 2 * 32 + GROUP;
const BLANK: Line = Line([0; LINE_WORDS]);

pub struct Job<'a> {
    pub front: &'a Grid,
    pub id: TileId,
    pub rule: Rule,
    /// From 1 to 32.
    pub depth: u32,
}

/// The report, and the cell updates that were really computed.
pub type Stepped = (Report, u64);

#[inline(always)]
pub fn step<V: Lanes>(job: &Job<'_>, target: &mut Option<Box<Tile>>) -> Stepped {
    let rect = job.front.tiling.rect(job.id);
    let (height, margins) = (rect.size.height as usize, 2 * job.depth as usize);
    let mut bench = [BLANK; WORKBENCH_LINES];
    gather::<V>(job.front, rect, job.depth, &mut bench[..height + margins]);

    let Some(rows) = rows_to_step(&bench[..height + margins], margins, job.rule) else {
        *target = None;
        let changed =
            job.front.occupied(job.id / job.front.tiling.cols, job.id % job.front.tiling.cols).is_some();
        return (Report { population: 0, changed }, 0);
    };
    let tile = target.get_or_insert_with(Tile::blank);
    let area = Rect { row: rect.row + rows.start as i64, ..rect };
    if job.rule == Rule::CONWAY {
        run::<V>(job, area, &mut bench[rows.start..], rows.len(), tile, Conway);
    } else {
        run::<V>(job, area, &mut bench[rows.start..], rows.len(), tile, AnyRule::new(job.rule));
    }
    let patch_rows = height.next_multiple_of(PATCH_SIDE);
    bench[rows.end..patch_rows].fill(BLANK);
    let report = scatter::<V>(&mut bench[..patch_rows], rect.size.width, job.front.tile(job.id), tile);
    if report.population == 0 {
        *target = None;
    }
    (report, rows.len() as u64 * u64::from(rect.size.width * job.depth))
}

/// The rows of the tile that can have live cells after the pass.
#[inline(always)]
fn rows_to_step(lines: &[Line], margins: usize, rule: Rule) -> Option<Range<usize>> {
    let height = lines.len() - margins;
    if rule.has_b0() {
        return Some(0..height);
    }
    let lives = |line: &Line| line.0.iter().fold(0, |any, word| any | word) != 0;
    let (first, last) = (lines.iter().position(lives)?, lines.iter().rposition(lives)?);
    Some(first.saturating_sub(margins)..height.min(last + 1))
}

/// Steps `height` rows from the top left of `area` through the whole pass.
#[inline(always)]
fn run<V: Lanes>(
    job: &Job<'_>,
    area: Rect,
    lines: &mut [Line],
    height: usize,
    target: &Tile,
    circuit: impl Circuit<V>,
) {
    let tiling = job.front.tiling;
    // Memory is idle while the workbench is stepped: fetch what this tile writes and the next one reads.
    let (row, col) = (job.id / tiling.cols, job.id % tiling.cols + 2);
    let depth = job.depth as usize;
    let upcoming = [
        &target.lines[..],
        &job.front.at(row, col).lines,
        &job.front.at(row.wrapping_sub(1), col).lines[LINES - depth..],
        &job.front.at(row + 1, col).lines[..depth],
    ];
    let mut upcoming = upcoming.map(|lines| {
        lines.as_flattened().chunks((lines.len() * WORDS).div_ceil(depth).next_multiple_of(LINE_WORDS))
    });
    for to_go in (0..depth).rev() {
        for share in &mut upcoming {
            share.next().unwrap_or_default().iter().step_by(LINE_WORDS).for_each(V::prefetch);
        }
        let count = height + 2 * to_go;
        generation(lines, count, circuit);
        if tiling.edges == Edges::Dead {
            kill_outside::<V>(
                &mut lines[..count],
                tiling.world.rect().moved(64 - area.col - to_go as i64, to_go as i64 - area.row),
            );
        }
    }
}

/// Clears the cells of `lines` outside `world`, which is in the workbench's coordinates.
#[inline(always)]
fn kill_outside<V: Lanes>(lines: &mut [Line], world: Rect) {
    let clamp = |row: i64| row.clamp(0, lines.len() as i64) as usize;
    let (top, bottom) = (clamp(world.row), clamp(world.bottom()));
    lines[..top].fill(BLANK);
    lines[bottom..].fill(BLANK);
    if world.col > 0 || world.right() < LINE_WORDS as i64 * 64 {
        keep_columns::<V>(lines, world.col..world.right());
    }
}

#[inline(always)]
fn keep_columns<V: Lanes>(lines: &mut [Line], kept: Range<i64>) {
    let mask = Line(std::array::from_fn(|word| {
        low_bits(kept.end - 64 * word as i64) & !low_bits(kept.start - 64 * word as i64)
    }));
    for line in lines {
        for word in (0..LINE_WORDS).step_by(V::WORDS) {
            V::load(&line.0[word..]).and(V::load(&mask.0[word..])).store(line, word);
        }
    }
}

/// Copies the stepped rows into `target`, counts them, and compares them with the tile as it was.
#[inline(always)]
fn scatter<V: Lanes>(lines: &mut [Line], width: u32, before: &Tile, target: &mut Tile) -> Report {
    if width < TILE.width {
        keep_columns::<V>(lines, 0..64 + i64::from(width));
    }
    for (line, kept) in lines.iter().zip(&mut target.lines) {
        kept.copy_from_slice(&line.0[1..]);
    }
    let mut population = 0;
    for (rows, patches) in lines.chunks_exact(PATCH_SIDE).zip(&mut target.patches) {
        let counts = count_patches::<LINE_WORDS>(bytemuck::cast_slice(rows));
        for (patch, count) in patches.iter_mut().zip(counts[1..].as_flattened()) {
            *patch = *count as u16;
            population += count;
        }
    }
    Report { population, changed: target.lines[..lines.len()] != before.lines[..lines.len()] }
}
