//! Names the guns and puffers of a soup that grows for ever, with Catagolue's codes. Such a code is made from the
//! populations of the growing part alone, so it is the same in every phase and whatever debris is near.

use md5::{Digest, Md5};

use super::arena::{Arena, WorldNumber};
use super::codes;
use super::replay::Replay;
use crate::life::analysis::Finding;
use crate::life::world::{Cells, Rect};

/// The cells that are no objects are run together with the objects within each of these distances in turn, since a
/// puffer may need some of its own debris.
const MARGINS: [i64; 3] = [8, 32, 128];
/// The generations that a part gets, besides two periods, to recover from being cut out.
const RECOVERY: u32 = 256;
/// A soup with more separate parts is not examined.
const MOST_PARTS: usize = 16;

/// A part of a soup that grows.
pub struct GrowingPart {
    pub code: String,
    pub area: Rect,
}

/// Returns parts that hold every finding that is no object, and that together gain about `gain` cells in each `period`,
/// as the whole world does.
pub fn growing_parts(
    arena: &Arena,
    world: WorldNumber,
    findings: &[Finding],
    period: u32,
    gain: i64,
) -> Option<Vec<GrowingPart>> {
    let cells = arena.cells_of(arena.tiles_of(world));
    MARGINS.into_iter().find_map(|margin| {
        let areas = Some(areas_around_rest(findings, margin)).filter(|areas| areas.len() <= MOST_PARTS)?;
        let mut parts = Vec::new();
        let mut total_gain = 0;
        for area in areas {
            let (code, gain) = growth_of(arena, &cells, area, period)?;
            total_gain += gain;
            parts.push(GrowingPart { code, area });
        }
        // A part that does not grow is usually a puffer's debris that has yet to settle, which a wider margin takes in.
        let is_whole =
            margin == MARGINS[MARGINS.len() - 1] || parts.iter().all(|part| part.code != codes::UNDECIDED);
        // The gains differ a little if the debris oscillates, since they are not measured in the same phase.
        (is_whole && 10 * (total_gain - gain).abs() <= gain).then_some(parts)
    })
}

/// Returns separate rectangles around the findings that are no objects. None cuts through an object.
fn areas_around_rest(findings: &[Finding], margin: i64) -> Vec<Rect> {
    let mut areas = Vec::<Rect>::new();
    for finding in findings.iter().filter(|finding| finding.object.is_none()) {
        if areas.iter().any(|area| area.holds(finding.place.rect.grown(margin))) {
            continue;
        }
        let mut area = finding.place.rect.grown(margin);
        loop {
            let others = areas.iter().copied().chain(findings.iter().map(|finding| finding.place.rect));
            let larger = others.filter(|other| area.intersection(*other).is_some()).fold(area, Rect::union);
            if larger == area {
                break;
            }
            area = larger;
        }
        areas.retain(|other| !area.holds(*other));
        areas.push(area);
    }
    areas
}

/// Runs the cells in `area` alone. Returns their code and the cells that they gain in `long_period`, if their population
/// grows with a period that divides it.
fn growth_of(arena: &Arena, cells: &Cells, area: Rect, long_period: u32) -> Option<(String, i64)> {
    let populations =
        Replay::new(arena, cells, area, 2 * long_period + RECOVERY).populations(3 * long_period)?;
    let gain = populations[long_period as usize] - populations[0];
    Some((code_of(&populations, long_period as usize)?, gain))
}

/// Returns `yl`, then the period of the growth, the period of the debris, the cells gained in a period times the second
/// period, and a hash of how the gains are spread over the period.
fn code_of(populations: &[i64], long_period: usize) -> Option<String> {
    let gains = |lag: usize| populations.iter().zip(&populations[lag..]).map(|(now, later)| later - now);
    let repeats =
        |lag: usize, period: usize| gains(lag).zip(gains(lag).skip(period)).all(|(now, later)| now == later);
    let divisors = || (1..=long_period).filter(|divisor| long_period.is_multiple_of(*divisor));
    let period = divisors().find(|period| repeats(*period, *period))?;
    let debris_period = divisors().find(|debris_period| repeats(period, *debris_period))?;
    // apgsearch adds these up in 32 bits.
    let [sum, squares, cubes] = [1, 2, 3].map(|power| {
        gains(debris_period)
            .take(period)
            .fold(0i32, |sum, gain| sum.wrapping_add((gain as i32).wrapping_pow(power)))
    });
    if sum <= 0 {
        return Some(codes::UNDECIDED.to_owned());
    }
    Some(format!("yl{period}_{debris_period}_{sum}_{:x}", Md5::digest(format!("{squares}#{cubes}"))))
}
