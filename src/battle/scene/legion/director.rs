//! The automatic camera of a legion battle, which moves from the whole armies down to the fighting and back.
//!
//! Positions are in field units, in which a soldier is about 200 tall. `stage` is the size of the drawing
//! area. A power is a leader's special attack.

use glam::{Vec2, vec2};

use super::Camera;
use crate::battle::game::legion::{CELL, Legion};

/// Deaths within this distance of the nearest one count as the same fight.
const FIGHT_RADIUS: f32 = 2500.0;
/// A champion counts as fighting for this many ticks after a strike.
const RECENT_STRIKE_TICKS: u8 = 40;
/// A power attracts the camera until this many ticks after its end.
const POWER_LINGER_TICKS: u32 = 15;
/// A death attracts the camera for this many ticks.
const RECENT_DEATH_TICKS: u32 = 45;
/// At most this many soldiers and this many corpses are examined, so that the cost does not grow with the
/// armies.
const MAX_SAMPLE: usize = 4096;

/// The outline of the armies is a box for each of this many bands of depth.
const OUTLINE_BANDS: usize = 8;

/// The places that the camera may want to show at one tick, in field units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointsOfInterest {
    /// Points around the living soldiers, or around a sample of them in a large battle.
    outline: [[Vec2; 4]; OUTLINE_BANDS],
    /// The place for a close shot. By preference it is a power in use, then a champion fighting near the
    /// latest deaths, then those deaths themselves.
    pub focus: Option<Vec2>,
    /// The width of a regiment, or `None` under version 1 of the rules.
    regiment_width: Option<f32>,
}

impl PointsOfInterest {
    /// Picks the focus close to `near`, so that the camera stays with one fight. Without `near`, it takes the
    /// newest power or the fighting closest to the middle.
    pub fn of(legion: &Legion, near: Option<Vec2>) -> PointsOfInterest {
        let sample = legion.soldiers().iter().step_by(legion.soldiers().len() / MAX_SAMPLE + 1);
        let positions = sample.map(|soldier| soldier.position.as_vec2());
        let (min, max) =
            positions.clone().fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        // At the end, the result's plaque needs room above the winners.
        let headroom = if legion.winner().is_some() { 0.4 * (max.y - min.y) } else { 0.0 };
        let outline = outline(positions.chain([vec2(min.midpoint(max).x, min.y - headroom)]), min.y, max.y);
        let recent_deaths = legion
            .fallen()
            .iter()
            .rev()
            .take(MAX_SAMPLE)
            .take_while(|corpse| corpse.tick + RECENT_DEATH_TICKS > legion.tick());
        let recent_deaths = recent_deaths.map(|corpse| corpse.position.as_vec2());
        let regiment_width = legion.commander().map(|commander| commander.width as f32);
        let attacks = legion.commander().into_iter().flat_map(|commander| commander.attacks.iter().rev());
        let powers = attacks
            .filter(|attack| attack.skill.is_some() && legion.tick() < attack.end_tick + POWER_LINGER_TICKS);
        let is_near = |target: &Vec2| {
            near.zip(regiment_width)
                .is_none_or(|(near, regiment_width)| near.distance(*target) < 0.9 * regiment_width)
        };
        let power =
            powers.map(|attack| attack.path[0].as_vec2().midpoint(attack.path[1].as_vec2())).find(is_near);
        let near = near.unwrap_or(min.midpoint(max));
        let nearest = recent_deaths
            .clone()
            .min_by(|a, b| a.distance_squared(near).total_cmp(&b.distance_squared(near)));
        let centre_of_deaths = nearest.map(|nearest| {
            let around = recent_deaths.filter(|at| at.distance(nearest) < FIGHT_RADIUS);
            let (sum, count) = around.fold((Vec2::ZERO, 0.0), |(sum, count), at| (sum + at, count + 1.0));
            sum / count
        });
        let champion_or_centre = |centre| fighting_champion(legion, centre).unwrap_or(centre);
        let focus = power.or_else(|| centre_of_deaths.map(champion_or_centre));
        PointsOfInterest { outline, focus, regiment_width }
    }
}

/// Divides the depths from `far` to `near` into bands, and returns the corners of the box around the points of each. An
/// empty band repeats the first.
fn outline(points: impl Iterator<Item = Vec2>, far: f32, near: f32) -> [[Vec2; 4]; OUTLINE_BANDS] {
    let mut boxes = [None; OUTLINE_BANDS];
    for at in points {
        let band = ((at.y - far) / (near - far + 1.0) * OUTLINE_BANDS as f32) as usize;
        let [min, max] = boxes[band.min(OUTLINE_BANDS - 1)].get_or_insert([at; 2]);
        *min = at.min(*min);
        *max = at.max(*max);
    }
    boxes.map(|band| {
        let [min, max] = band.or(boxes[0]).unwrap_or_default();
        [min, vec2(max.x, min.y), vec2(min.x, max.y), max]
    })
}

/// Returns the position of the closest fighting champion within 16 grid cells of `near`.
fn fighting_champion(legion: &Legion, near: Vec2) -> Option<Vec2> {
    let near = near.as_ivec2();
    let reach = 16 * CELL;
    let rows = (near.y - reach) / CELL..=(near.y + reach) / CELL;
    let around = rows.flat_map(|row| legion.soldiers_in_row(row, near.x - reach..=near.x + reach));
    let champions =
        around.filter(|soldier| soldier.is_champion() && soldier.since_strike < RECENT_STRIKE_TICKS);
    champions
        .map(|champion| champion.position)
        .min_by_key(|at| at.distance_squared(near))
        .map(|at| at.as_vec2())
}

/// How closely the camera looks at the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    /// Both whole armies.
    Armies,
    /// A stretch of the front line, usually a little over two regiments wide.
    Front,
    /// A close-up of single soldiers.
    Fighters,
}

impl Shot {
    /// Returns the camera for this shot. Without a focus, every shot shows the whole armies.
    pub fn camera(self, points: &PointsOfInterest, stage: Vec2) -> Camera {
        let wide = Camera::framing(points.outline.as_flattened(), stage);
        match (self, points.focus) {
            (Shot::Front, Some(centre)) => {
                let zoom = points
                    .regiment_width
                    .map_or(0.15, |regiment_width| (stage.x / (2.3 * regiment_width)).min(0.22));
                Camera { centre, zoom: wide.zoom.max(zoom) }
            }
            (Shot::Fighters, Some(centre)) => Camera { centre, zoom: 0.42 },
            _ => wide,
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

    /// Returns whether the cycle is at its shot of the whole armies, so that any fight may be picked next.
    pub fn is_wide(&self) -> bool {
        self.shot_index == 0
    }

    /// Advances by `seconds`, and returns the shot that is due.
    pub fn next_shot(&mut self, seconds: f32) -> Shot {
        self.shot_seconds += seconds;
        let (_, duration) = SHOT_CYCLE[self.shot_index];
        if self.shot_seconds > duration {
            self.shot_index = (self.shot_index + 1) % SHOT_CYCLE.len();
            self.shot_seconds = 0.0;
        }
        SHOT_CYCLE[self.shot_index].0
    }

    /// Returns `camera` moved towards `goal` for `seconds`.
    pub fn glide(&mut self, camera: Camera, goal: Camera, seconds: f32) -> Camera {
        // Exponential easing at a rate of 1.8 per second, which does not depend on the frame rate.
        let fraction = 1.0 - (-seconds * 1.8).exp();
        let lead = approach(self.lead.unwrap_or(camera), goal, fraction);
        self.lead = Some(lead);
        approach(camera, lead, fraction)
    }
}

/// Returns the camera at `fraction` of the move from `from` to `to`. The zoom changes geometrically, and the pan
/// follows the change in the view's width, so that the goal stays in sight throughout.
fn approach(from: Camera, to: Camera, fraction: f32) -> Camera {
    let zoom = from.zoom * (to.zoom / from.zoom).powf(fraction);
    let width_change = to.zoom.recip() - from.zoom.recip();
    let keeps_zoom = width_change.abs() * from.zoom < 0.01;
    let pan = if keeps_zoom { fraction } else { (zoom.recip() - from.zoom.recip()) / width_change };
    Camera { centre: from.centre.lerp(to.centre, pan), zoom }
}
