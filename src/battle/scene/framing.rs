//! The camera of the small battles. Its whole path is computed in advance as keyframes, so that it can arrive
//! at a fight before the fight begins.

use glam::{Vec2, Vec4, vec2};

use super::cue::Cue;
use super::{Board, ease};
use crate::battle::game::{Event, Replay, State};

/// The time between two keyframes, in seconds.
const PITCH: f32 = 0.2;
/// The camera shows a fight from this many seconds before each of its events.
const LEAD: f32 = 2.2;
/// The camera stays on a fight for this many seconds after each of its events.
const LINGER: f32 = 1.2;
/// Each keyframe is averaged with this many keyframes on either side.
const BLEND: usize = 6;
const CLOSEST: f32 = 1.85;
/// The limit on keyframes. The rest of a longer record is shown without close-ups.
const MOST_KEYS: usize = 10_000;
/// The least height of sky that stays in the picture, in stage units.
const LEAST_SKY: f32 = 250.0;

/// The camera at one time.
pub struct CloseUp {
    pub zoom: f32,
    /// The point of the unzoomed stage that appears at the top left.
    pub corner: Vec2,
    /// The board in this camera's perspective.
    pub board: Board,
}

impl CloseUp {
    pub fn whole(board: Board) -> CloseUp {
        CloseUp { zoom: 1.0, corner: Vec2::ZERO, board }
    }

    pub fn show(&self, at: Vec2) -> Vec2 {
        (at - self.corner) * self.zoom
    }
}

/// The cells to show at each keyframe, as (min column, min row, max column, max row).
#[derive(Default)]
pub struct Framing(Vec<Vec4>);

impl Framing {
    pub fn new(replay: &Replay, cues: &[Cue], duration: f32) -> Framing {
        let around = |bounds: Option<Vec4>, cell: Vec2| {
            let (min, max) = bounds
                .map_or((cell, cell), |all| (vec2(all.x, all.y).min(cell), vec2(all.z, all.w).max(cell)));
            Some(Vec4::new(min.x, min.y, max.x, max.y))
        };
        let mut state = replay.opening.clone();
        let count = ((duration / PITCH) as usize + 2).min(MOST_KEYS);
        let mut fights = vec![None; count];
        let mut everyone = Vec::new();
        let living = |state: &State| {
            let cells =
                state.units.iter().filter(|unit| unit.is_alive()).map(|unit| Board::coordinates(unit.cell));
            cells.fold(None, around).unwrap_or_default()
        };
        let key = |time: f32| ((time / PITCH) as usize).min(count);
        for cue in cues {
            everyone.resize(key(cue.at).max(everyone.len()), living(&state));
            if let Event::Engage { defender: unit, .. }
            | Event::Strike { target: unit, .. }
            | Event::Die { unit } = cue.event
            {
                for bounds in &mut fights[key(cue.at - LEAD)..key(cue.at + LINGER)] {
                    *bounds = around(*bounds, Board::coordinates(state.units[unit].cell));
                }
            }
            state.apply(&cue.event);
        }
        // At the end, leave room above the winners for the plaque with the result.
        everyone.resize(count, living(&state) - Vec4::Y * 1.5);
        let keys: Vec<_> =
            fights.into_iter().zip(everyone).map(|(fight, all)| fight.unwrap_or(all)).collect();
        let blended = |index: usize| {
            let near = index.saturating_sub(BLEND)..(index + BLEND + 1).min(count);
            let weighed = near.map(|other| (keys[other], (BLEND + 1 - other.abs_diff(index)) as f32));
            let (sum, total) = weighed
                .fold((Vec4::ZERO, 0.0), |(sum, total), (key, weight)| (sum + key * weight, total + weight));
            sum / total
        };
        Framing((0..count).map(blended).collect())
    }

    pub fn at(&self, time: f32, board: Board, stage: Vec2) -> CloseUp {
        let place = (time / PITCH).max(0.0);
        let Some([before, after]) = self.0.get(place as usize..).and_then(<[Vec4]>::first_chunk) else {
            return CloseUp::whole(board);
        };
        let cells = before.lerp(*after, place.fract());
        // The margins keep heads below the rosters and feet above the timeline.
        let farthest = board.point(vec2(cells.x, cells.y));
        let min = farthest - vec2(240.0, 270.0);
        let max = board.point(vec2(cells.z, cells.w)) + vec2(240.0, 130.0);
        let zoom = 1.0 + ((stage / (max - min)).min_element().clamp(1.0, CLOSEST) - 1.0) * ease(time / 1.2);
        // Spare height goes above the action, where the scenery is.
        let spare = (stage / zoom - (max - min)) * vec2(0.5, 0.85);
        let corner = (min - spare).clamp(Vec2::ZERO, stage - stage / zoom);
        let pivot = vec2(corner.x + stage.x / zoom / 2.0, farthest.y);
        CloseUp { zoom, corner, board: board.lowered(pivot, corner.y + LEAST_SKY / zoom) }
    }
}
