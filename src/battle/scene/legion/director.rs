//! The automatic camera of legion mode, which moves from the whole armies down to the fighting and back.

use glam::Vec2;

use super::Camera;
use crate::battle::game::legion::{CELL, Legion};

/// The places that the camera may want to show at one tick, in field units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointsOfInterest {
    /// With `max`, the corners of the box around the living soldiers.
    min: Vec2,
    max: Vec2,
    /// The place for a close shot. By preference it is a power in use, then a champion fighting near the
    /// latest deaths, then those deaths themselves.
    pub focus: Option<Vec2>,
    /// The width of a regiment, or `None` under version 1 of the rules.
    width: Option<f32>,
}

impl PointsOfInterest {
    /// Picks the focus close to `near`, so that the camera stays with one fight. Without `near`, it takes the
    /// newest power or the fighting closest to the middle.
    pub fn of(legion: &Legion, near: Option<Vec2>) -> PointsOfInterest {
        // A few thousand soldiers and corpses are enough, which keeps the cost independent of the armies.
        let sample = legion.soldiers().iter().step_by(legion.soldiers().len() / 4096 + 1);
        let (min, max) = sample
            .map(|soldier| soldier.position.as_vec2())
            .fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let recent_deaths =
            legion.fallen().iter().rev().take(4096).take_while(|corpse| corpse.tick + 45 > legion.tick());
        let recent_deaths = recent_deaths.map(|corpse| corpse.position.as_vec2());
        let width = legion.commander().map(|commander| commander.width as f32);
        let attacks = legion.commander().into_iter().flat_map(|commander| commander.attacks.iter().rev());
        let powers = attacks.filter(|attack| attack.skill.is_some() && legion.tick() < attack.end_tick + 15);
        let is_near =
            |target: &Vec2| near.zip(width).is_none_or(|(near, width)| near.distance(*target) < 0.9 * width);
        let power =
            powers.map(|attack| attack.path[0].as_vec2().midpoint(attack.path[1].as_vec2())).find(is_near);
        let near = near.unwrap_or(min.midpoint(max));
        let nearest = recent_deaths
            .clone()
            .min_by(|a, b| a.distance_squared(near).total_cmp(&b.distance_squared(near)));
        let deaths = nearest.map(|nearest| {
            let around = recent_deaths.filter(|at| at.distance(nearest) < 2500.0);
            let (sum, count) = around.fold((Vec2::ZERO, 0.0), |(sum, count), at| (sum + at, count + 1.0));
            sum / count
        });
        let focus =
            power.or_else(|| deaths.map(|deaths| fighting_champion(legion, deaths).unwrap_or(deaths)));
        PointsOfInterest { min, max, focus, width }
    }
}

fn fighting_champion(legion: &Legion, near: Vec2) -> Option<Vec2> {
    let near = near.as_ivec2();
    let reach = 16 * CELL;
    let rows = (near.y - reach) / CELL..=(near.y + reach) / CELL;
    let around = rows.flat_map(|row| legion.soldiers_in_row(row, near.x - reach..=near.x + reach));
    let champions = around.filter(|soldier| soldier.is_champion() && soldier.since_strike < 40);
    champions
        .map(|champion| champion.position)
        .min_by_key(|at| at.distance_squared(near))
        .map(|at| at.as_vec2())
}

/// How closely the camera looks at the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    Armies,
    Front,
    Fighters,
}

impl Shot {
    pub fn camera(self, points: &PointsOfInterest, stage: Vec2) -> Camera {
        let whole = Camera::fitting(points.min, points.max, stage);
        match (self, points.focus) {
            (Shot::Front, Some(centre)) => {
                let zoom = points.width.map_or(0.15, |width| (stage.x / (2.3 * width)).min(0.22));
                Camera { centre, zoom: whole.zoom.max(zoom) }
            }
            (Shot::Fighters, Some(centre)) => Camera { centre, zoom: 0.42 },
            _ => whole,
        }
    }
}

/// The cycle of shots, each with its duration in seconds.
const SHOT_CYCLE: [(Shot, f32); 4] =
    [(Shot::Armies, 6.0), (Shot::Front, 8.0), (Shot::Fighters, 7.0), (Shot::Front, 6.0)];

/// Cycles through the shots, and moves the camera smoothly between them.
#[derive(Default)]
pub struct Director {
    /// The current index in [`SHOT_CYCLE`].
    shot_index: usize,
    /// The time spent on the current shot, in seconds.
    shot_seconds: f32,
    /// The camera eases towards this intermediate camera, which itself eases towards the shot. That makes
    /// moves start as gently as they end.
    lead: Option<Camera>,
}

impl Director {
    /// Returns a director that skips the opening wide shot.
    pub fn closing_in() -> Director {
        Director { shot_index: 1, ..Director::default() }
    }

    /// Returns whether the whole armies are in view, so that any fight may be picked next.
    pub fn is_wide(&self) -> bool {
        self.shot_index == 0
    }

    /// Advances by `seconds`, and returns the shot that is due.
    pub fn next_shot(&mut self, seconds: f32) -> Shot {
        self.shot_seconds += seconds;
        if self.shot_seconds > SHOT_CYCLE[self.shot_index].1 {
            self.shot_index = (self.shot_index + 1) % SHOT_CYCLE.len();
            self.shot_seconds = 0.0;
        }
        SHOT_CYCLE[self.shot_index].0
    }

    /// Returns `camera` moved towards `goal` for `seconds`.
    pub fn glide(&mut self, camera: Camera, goal: Camera, seconds: f32) -> Camera {
        let share = 1.0 - (-seconds * 1.8).exp();
        let lead = approach(self.lead.unwrap_or(camera), goal, share);
        self.lead = Some(lead);
        approach(camera, lead, share)
    }
}

/// Moves `share` of the way. The zoom changes geometrically, and the pan follows the change in the view's
/// width, so that the goal stays in sight all the way.
fn approach(from: Camera, to: Camera, share: f32) -> Camera {
    let zoom = from.zoom * (to.zoom / from.zoom).powf(share);
    let narrowing = to.zoom.recip() - from.zoom.recip();
    let steady = narrowing.abs() * from.zoom < 0.01;
    let pan = if steady { share } else { (zoom.recip() - from.zoom.recip()) / narrowing };
    Camera { centre: from.centre.lerp(to.centre, pan), zoom }
}
