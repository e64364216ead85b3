//! The camera of a real-time or turn-based battle. Its whole path is computed in advance as keyframes, so
//! that it can arrive at a fight before the fight begins. Lengths are in
//! [stage units](crate::battle::scene::Picture), and `stage` is the size of the drawing area.

use glam::{Vec2, Vec4, vec2};

use super::scheduled_event::ScheduledEvent;
use super::{Board, ease};
use crate::battle::game::{Event, Replay, State};

/// The time between two keyframes, in seconds.
const KEYFRAME_SECONDS: f32 = 0.2;
/// The camera shows a fight from this many seconds before each of its events.
const LEAD_SECONDS: f32 = 2.2;
/// The camera stays on a fight for this many seconds after each of its events.
const LINGER_SECONDS: f32 = 1.2;
/// Each keyframe is averaged with this many keyframes on either side.
const BLEND_KEYFRAMES: usize = 6;
const MAX_ZOOM: f32 = 1.85;
/// The limit on keyframes. The rest of a longer record is shown without close-ups.
const MAX_KEYFRAMES: usize = 10_000;
/// The height of sky that the camera tries to keep in the picture, in stage units.
const MIN_SKY: f32 = 250.0;

/// The camera at one time.
pub struct CameraView {
    pub zoom: f32,
    /// The point of the unzoomed stage that appears at the top left.
    pub corner: Vec2,
    /// The board in this camera's perspective.
    pub board: Board,
}

impl CameraView {
    pub fn unzoomed(board: Board) -> CameraView {
        CameraView { zoom: 1.0, corner: Vec2::ZERO, board }
    }

    /// Converts a point of the unzoomed stage to where this camera shows it.
    pub fn to_screen(&self, at: Vec2) -> Vec2 {
        (at - self.corner) * self.zoom
    }
}

/// The cells to show at each keyframe, as (min column, min row, max column, max row).
#[derive(Default)]
pub struct CameraPath(Vec<Vec4>);

impl CameraPath {
    pub fn new(replay: &Replay, schedule: &[ScheduledEvent], duration: f32) -> CameraPath {
        // Extends `bounds` to include `cell`.
        let extend_bounds = |bounds: Option<Vec4>, cell: Vec2| {
            let (min, max) = bounds
                .map_or((cell, cell), |all| (vec2(all.x, all.y).min(cell), vec2(all.z, all.w).max(cell)));
            Some(Vec4::new(min.x, min.y, max.x, max.y))
        };
        let mut state = replay.opening.clone();
        let count = ((duration / KEYFRAME_SECONDS) as usize + 2).min(MAX_KEYFRAMES);
        // A keyframe shows the current fights, or all living units if there is no fight.
        let mut fight_bounds = vec![None; count];
        let mut living_bounds = Vec::new();
        let bounds_of_living = |state: &State| {
            let cells =
                state.units.iter().filter(|unit| unit.is_alive()).map(|unit| Board::coordinates(unit.cell));
            cells.fold(None, extend_bounds).unwrap_or_default()
        };
        let keyframe_at = |time: f32| ((time / KEYFRAME_SECONDS) as usize).min(count);
        for scheduled in schedule {
            living_bounds
                .resize(keyframe_at(scheduled.at).max(living_bounds.len()), bounds_of_living(&state));
            if let Event::Engage { defender: unit, .. }
            | Event::Strike { target: unit, .. }
            | Event::Die { unit } = scheduled.event
            {
                for bounds in &mut fight_bounds
                    [keyframe_at(scheduled.at - LEAD_SECONDS)..keyframe_at(scheduled.at + LINGER_SECONDS)]
                {
                    *bounds = extend_bounds(*bounds, Board::coordinates(state.units[unit].cell));
                }
            }
            state.apply(&scheduled.event);
        }
        // At the end, leave room above the winners for the plaque with the result.
        living_bounds.resize(count, bounds_of_living(&state) - Vec4::Y * 1.5);
        let keyframes: Vec<_> =
            fight_bounds.into_iter().zip(living_bounds).map(|(fight, all)| fight.unwrap_or(all)).collect();
        let blended = |index: usize| {
            let near = index.saturating_sub(BLEND_KEYFRAMES)..(index + BLEND_KEYFRAMES + 1).min(count);
            let mut sum = Vec4::ZERO;
            let mut total = 0.0;
            for other in near {
                let weight = (BLEND_KEYFRAMES + 1 - other.abs_diff(index)) as f32;
                sum += keyframes[other] * weight;
                total += weight;
            }
            sum / total
        };
        CameraPath((0..count).map(blended).collect())
    }

    /// Returns the camera at `time` seconds, interpolated between two keyframes.
    pub fn at(&self, time: f32, board: Board, stage: Vec2) -> CameraView {
        let keyframe_position = (time / KEYFRAME_SECONDS).max(0.0);
        let Some([before, after]) = self.0.get(keyframe_position as usize..).and_then(<[Vec4]>::first_chunk)
        else {
            return CameraView::unzoomed(board);
        };
        let cells = before.lerp(*after, keyframe_position.fract());
        // The margins keep heads below the rosters and feet above the timeline.
        let farthest = board.point(vec2(cells.x, cells.y));
        // The rows differ in width, so either of the two may reach furthest to a side.
        let nearest = board.point(vec2(cells.z, cells.w));
        let left = farthest.x.min(board.point(vec2(cells.x, cells.w)).x);
        let right = nearest.x.max(board.point(vec2(cells.z, cells.y)).x);
        let min = vec2(left - 240.0, farthest.y - 270.0);
        let max = vec2(right + 240.0, nearest.y + 145.0);
        let fitting_zoom = (stage / (max - min)).min_element().clamp(1.0, MAX_ZOOM);
        // The zoom eases in over the battle's first 1.2 seconds.
        let zoom = 1.0 + (fitting_zoom - 1.0) * ease(time / 1.2);
        // Spare height goes above the action, where the scenery is.
        let spare = (stage / zoom - (max - min)) * vec2(0.5, 0.85);
        let corner = (min - spare).clamp(Vec2::ZERO, stage - stage / zoom);
        // The camera is lowered to keep some sky in the picture.
        let pivot = vec2(corner.x + stage.x / zoom / 2.0, farthest.y);
        CameraView { zoom, corner, board: board.lowered(pivot, corner.y + MIN_SKY / zoom) }
    }
}
