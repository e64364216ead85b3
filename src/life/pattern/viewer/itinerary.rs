//! The view, the speed and the message that a [`Presentation`] asks for at each moment.
//!
//! A moment is a time, in generations, and the seconds for which the world has been *held* at that time, since the
//! camera may move while a `PAUSE` holds the world still. A *leg* is the way to one waypoint.

use glam::DVec2;

use super::presentation::{Presentation, Track, Waypoint, WaypointKind};
use crate::life::world::Size;
use crate::shared::easing::{geometric_mix, smoothstep};

/// LifeViewer's steps a second, unless a command says otherwise.
const USUAL_STEP_RATE: f64 = 60.0;

/// A view, with its middle in the script's coordinates. Whole numbers are the top left corners of cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScriptView {
    pub centre: DVec2,
    /// The size of a cell on the screen.
    pub zoom: f64,
}

struct Leg {
    /// The time of arrival.
    time: u64,
    /// The seconds for which the world has been held at that time on arrival.
    held: f64,
    /// The waypoint, with the settings that it inherits.
    goal: Waypoint,
}

pub struct Itinerary {
    /// The first is the start.
    legs: Vec<Leg>,
    points_of_interest: Vec<Waypoint>,
    track: DVec2,
    /// The cells by which a tracked pattern grows in a generation.
    growth: DVec2,
    pub stop_at: Option<u64>,
    pub loop_at: Option<u64>,
}

impl Itinerary {
    pub fn new(presentation: &Presentation) -> Self {
        let is_timed = presentation.has_timed_waypoints();
        let without_others = |waypoint: &Waypoint| Waypoint { others: Vec::new(), ..waypoint.clone() };
        let mut legs = vec![Leg { time: 0, held: 0.0, goal: without_others(&presentation.start) }];
        let mut points_of_interest = Vec::new();
        for (kind, waypoint) in &presentation.waypoints {
            let last = &legs[legs.len() - 1];
            let mut goal = last.goal.clone();
            goal.go_to(without_others(waypoint));
            match *kind {
                WaypointKind::Time(time) if time > last.time => legs.push(Leg { time, held: 0.0, goal }),
                WaypointKind::Time(_) => legs.push(Leg { goal, ..*last }),
                WaypointKind::Pause(seconds) => {
                    legs.push(Leg { time: last.time, held: last.held + seconds, goal })
                }
                WaypointKind::PointOfInterest { is_initial } => {
                    if is_initial && !is_timed {
                        legs[0].goal = goal.clone();
                    }
                    points_of_interest.push(goal);
                }
            }
        }
        let track = presentation.track.filter(|_| !is_timed);
        Self {
            legs,
            points_of_interest,
            track: presentation.track_velocity(),
            growth: if let Some(Track::Growing([ahead, behind])) = track {
                ahead - behind
            } else {
                DVec2::ZERO
            },
            stop_at: presentation.stop_at,
            loop_at: if let Some(Track::Looping { period, .. }) = track {
                Some(period)
            } else {
                presentation.loop_at
            },
        }
    }

    /// Whether the view is simply to follow the whole pattern.
    pub fn only_fits(&self) -> bool {
        matches!(&self.legs[..], [start] if start.goal.fits)
    }

    /// Returns the index of the leg that a moment lies on, and the fraction of that leg that has been covered.
    fn place_of(&self, time: u64, held: f64) -> (usize, f64) {
        if (time, held) == (0, 0.0) {
            return (0, 1.0);
        }
        let index = self.legs.partition_point(|leg| (leg.time, leg.held) <= (time, held));
        let (Some(from), Some(to)) = (self.legs.get(index - 1), self.legs.get(index)) else {
            return (index - 1, 1.0);
        };
        if from.time == to.time {
            (index, (held - from.held) / (to.held - from.held))
        } else {
            (index, (time - from.time) as f64 / (to.time - from.time) as f64)
        }
    }

    /// Returns the view at a moment. `opening` showed the whole pattern at the start, when it had `size`, and `fitted`
    /// shows all of it now.
    pub fn view(
        &self,
        time: u64,
        held: f64,
        opening: ScriptView,
        size: Size,
        fitted: ScriptView,
    ) -> ScriptView {
        let view_of = |leg: &Leg| if leg.goal.fits { fitted } else { stated_view(&leg.goal, opening) };
        let (index, fraction) = self.place_of(time, held);
        let from = view_of(&self.legs[index.saturating_sub(1)]);
        let to = view_of(&self.legs[index]);
        let eased = smoothstep(fraction);
        let grown = size.as_vector() + self.growth.abs() * time as f64;
        ScriptView {
            centre: from.centre.lerp(to.centre, eased) + self.track * time as f64,
            zoom: geometric_mix(from.zoom, to.zoom, eased) * size.as_vector().max_element()
                / grown.max_element(),
        }
    }

    /// Returns the generations a second from `time` on, if the script has a say in that.
    pub fn rate(&self, time: u64) -> Option<f64> {
        let goal = &self.legs[self.place_of(time, f64::INFINITY).0].goal;
        let has_rate = self.legs.len() > 1 || goal.steps_per_second.or(goal.step).is_some();
        has_rate.then(|| goal.steps_per_second.unwrap_or(USUAL_STEP_RATE) * goal.step.unwrap_or(1.0))
    }

    pub fn message(&self, time: u64, held: f64) -> Option<&str> {
        Some(self.legs[self.place_of(time, held).0].goal.message.as_ref()?.plain())
    }

    /// Returns the seconds for which the world is to be held at `time`.
    pub fn pause_at(&self, time: u64) -> f64 {
        let last = &self.legs[self.legs.partition_point(|leg| leg.time <= time) - 1];
        if last.time == time { last.held } else { 0.0 }
    }

    pub fn next_pause_after(&self, time: u64) -> Option<u64> {
        let ahead = &self.legs[self.legs.partition_point(|leg| leg.time <= time)..];
        ahead.iter().find(|leg| leg.held > 0.0).map(|leg| leg.time)
    }

    pub fn point_of_interest_count(&self) -> usize {
        self.points_of_interest.len()
    }

    /// Returns the view of a point of interest at `time`, and its message.
    pub fn point_of_interest(
        &self,
        index: usize,
        time: u64,
        opening: ScriptView,
    ) -> (ScriptView, Option<&str>) {
        let point = &self.points_of_interest[index];
        let mut view = stated_view(point, opening);
        view.centre += self.track * time as f64;
        (view, point.message.as_ref().map(|message| message.plain()))
    }
}

fn stated_view(waypoint: &Waypoint, opening: ScriptView) -> ScriptView {
    let centre = DVec2::new(waypoint.x.unwrap_or(opening.centre.x), waypoint.y.unwrap_or(opening.centre.y));
    ScriptView { centre, zoom: waypoint.zoom.unwrap_or(opening.zoom) }
}
