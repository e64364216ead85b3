//! The pass over one tile: gathering its window, finding which cells live, and ageing the others.

use std::ops::Range;

use super::prefixes::PrefixRows;
use super::window::{Window, checkerboard};
use super::{bit_sliced, prefixes};
use crate::life::engine::tiled::cpu::bands::{Bands, whole_bands};
use crate::life::engine::tiled::cpu::gates::Register;
use crate::life::engine::tiled::cpu::lanes::{BLANK, LINE_WORDS, Lanes, ScratchLine};
use crate::life::engine::tiled::cpu::plane::Plane;
use crate::life::engine::tiled::cpu::result::finish_tile;
use crate::life::engine::tiled::cpu::rows::{LINES, TileRows};
use crate::life::engine::tiled::cpu::tile_pass::{Stepped, TilePass};
use crate::life::engine::tiled::logic::{Ageing, RangeLogic};

/// The time for a row by prefixes, in bit-sliced terms: for each run, and apart from the runs.
const TERMS_FOR_A_RUN: usize = 10;
const TERMS_FOR_PREFIXES: usize = 70;
/// Testing a pair of bit-sliced thresholds takes about as long as adding this many terms, beyond the time by prefixes.
const TERMS_FOR_THRESHOLDS: usize = 1;

#[derive(Default)]
pub struct RangeBuffers {
    window: Window,
    prefixes: PrefixRows,
    /// For each of the rule's sums, the cells of each row that are born or survive by it.
    outcomes: [Vec<ScratchLine>; 2],
}

/// Does what [`step`](crate::life::engine::tiled::cpu::step::step) does, for a pass of one generation.
#[inline(always)]
pub fn step_range<V: Lanes>(
    pass: &TilePass<'_>,
    logic: &RangeLogic,
    planes: &mut [Plane],
    RangeBuffers { window, prefixes, outcomes }: &mut RangeBuffers,
    target: &mut TileRows,
) -> Stepped {
    let slot = pass.tile.slot;
    let before = &pass.front[slot as usize];
    let inside = pass.map.inside(slot);
    let rows = whole_bands(pass.tile.dirty.rows());
    let has_cells = window.gather(logic, pass.map, pass.front, slot, rows.clone());
    if !has_cells && !pass.logic.rule.fills_empty_space() {
        return (before.report_with(Default::default()), 0);
    }
    let is_bit_sliced = is_bit_sliced_faster(logic, rows.len());
    for (sum, outcomes) in logic.sums.iter().zip(outcomes.iter_mut()) {
        outcomes.resize(LINES, BLANK);
        if is_bit_sliced {
            bit_sliced::find_outcomes::<V>(logic, sum, pass.is_odd, window, rows.clone(), outcomes);
        } else {
            prefixes::find_outcomes(logic, sum, pass.is_odd, window, rows.clone(), prefixes, outcomes);
        }
    }
    let [lives, of_odd_cells] = outcomes;
    if logic.sums.len() == 2 {
        for row in rows.clone() {
            let odd_cells = checkerboard(row as i64, true);
            for (word, of_odd_cells) in lives[row].0.iter_mut().zip(of_odd_cells[row].0) {
                *word = *word & !odd_cells | of_odd_cells & odd_cells;
            }
        }
    }
    advance_states::<V>(before, lives, pass.logic.rule.last_age(), rows.clone(), planes);
    let report = finish_tile::<V>(planes, before, Bands::around(rows.clone()), inside, target);
    (report, (rows.end.min(inside.bottom as usize) - rows.start) as u64 * inside.right as u64)
}

fn is_bit_sliced_faster(logic: &RangeLogic, rows: usize) -> bool {
    let Some(terms) = logic.term_count() else { return false };
    let sum = &logic.sums[0];
    // A bit-sliced sum has to slide in from above the first row. The prefixes of those rows are needed too.
    let rows_above = 2 * logic.reach_down;
    let intervals = logic.conditions(false).iter().map(Vec::len).max().unwrap_or(0);
    let bit_sliced = (rows + rows_above) * terms + rows * 2 * intervals * TERMS_FOR_THRESHOLDS;
    let runs = sum.whole.len() + rows * sum.change.len().min(sum.whole.len());
    bit_sliced <= runs * TERMS_FOR_A_RUN + (rows + rows_above) * TERMS_FOR_PREFIXES
}

/// Puts the next generation of `rows` into `planes`, given the cells that are born or survive if they are not dying.
#[inline(always)]
fn advance_states<V: Lanes>(
    before: &TileRows,
    lives: &[ScratchLine],
    last_age: u32,
    rows: Range<usize>,
    planes: &mut [Plane],
) {
    let Some((occupied, ages)) = planes.split_first_mut() else { return };
    if ages.is_empty() {
        return occupied[rows.clone()].copy_from_slice(&lives[rows]);
    }
    for row in rows {
        let was_occupied = V::line_of(before.line(row));
        for (index, plane) in ages.iter_mut().enumerate() {
            plane[row] = V::line_of(before.plane(index + 1).line(row));
        }
        for word in (0..LINE_WORDS).step_by(V::WORDS) {
            let load = |line: &ScratchLine| Register(V::load(&line.0[word..]));
            let mut ageing = Ageing::new(last_age, Register(V::all(false)));
            let mut alive = load(&was_occupied);
            for (index, plane) in ages.iter().enumerate() {
                ageing.read_digit(index, load(&plane[row]));
                alive = alive & !load(&plane[row]);
            }
            let mut any = ageing.next_alive(alive, load(&lives[row]));
            for plane in ages.iter_mut() {
                let digit = ageing.next_digit(load(&plane[row]));
                digit.0.store(&mut plane[row], word);
                any = any | digit;
            }
            any.0.store(&mut occupied[row], word);
        }
    }
}
