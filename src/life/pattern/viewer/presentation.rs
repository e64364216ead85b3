//! What a script says about the view and the pace, as the commands state it. `itinerary` works out what follows.

use glam::DVec2;

use super::text::QuotedText;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Presentation {
    pub(super) start: Waypoint,
    pub(super) waypoints: Vec<(WaypointKind, Waypoint)>,
    pub starts_running: bool,
    /// The time to go to when the pattern is opened.
    pub start_from: Option<u64>,
    pub stop_at: Option<u64>,
    /// The time at which the run begins again.
    pub loop_at: Option<u64>,
    pub(super) track: Option<Track>,
    /// The commands for pastes that are only kept, each with line breaks between its words.
    pub(super) refused_pastes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WaypointKind {
    /// The camera arrives at this time.
    Time(u64),
    /// The camera takes this many seconds to arrive, during which the world stands still.
    Pause(f64),
    /// The camera goes here when the user asks, and at the start if it `is_initial`.
    PointOfInterest { is_initial: bool },
}

/// A setting that is `None` stays as it was at the waypoint before.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Waypoint {
    /// The middle of the view. Whole numbers are the top left corners of cells.
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub zoom: Option<f64>,
    /// Whether the view is fitted to the pattern instead.
    pub fits: bool,
    pub steps_per_second: Option<f64>,
    /// The generations in a step.
    pub step: Option<f64>,
    pub message: Option<QuotedText>,
    /// The runs of commands that were not understood, each with line breaks between its words.
    pub others: Vec<String>,
}

/// A steady movement of the camera. Velocities are in cells a generation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Track {
    Steady(DVec2),
    /// The run begins again after `period` generations.
    Looping {
        period: u64,
        velocity: DVec2,
    },
    /// The velocities of the right and bottom edges of the pattern, and of its left and top edges.
    Growing([DVec2; 2]),
}

impl Presentation {
    /// Returns the cells that the camera moves in a generation. Timed waypoints take precedence over that.
    pub fn track_velocity(&self) -> DVec2 {
        match self.track.filter(|_| !self.has_timed_waypoints()) {
            None => DVec2::ZERO,
            Some(Track::Steady(velocity) | Track::Looping { velocity, .. }) => velocity,
            Some(Track::Growing([ahead, behind])) => ahead.midpoint(behind),
        }
    }

    pub fn has_points_of_interest(&self) -> bool {
        self.waypoints.iter().any(|(kind, _)| matches!(kind, WaypointKind::PointOfInterest { .. }))
    }

    pub(super) fn has_timed_waypoints(&self) -> bool {
        self.waypoints.iter().any(|(kind, _)| !matches!(kind, WaypointKind::PointOfInterest { .. }))
    }

    /// Whether there is anything to follow, besides the commands that were not understood.
    pub fn has_directions(&self) -> bool {
        let Waypoint { x, y, zoom, fits, steps_per_second, step, message, others: _ } = &self.start;
        let has_setting = [x, y, zoom, steps_per_second, step].iter().any(|setting| setting.is_some());
        let has_time = self.start_from.or(self.stop_at).or(self.loop_at).is_some();
        let moves = *fits || self.track.is_some() || !self.waypoints.is_empty();
        has_setting || has_time || moves || message.is_some() || self.starts_running
    }

    /// Returns the waypoint that the commands being read belong to.
    pub(super) fn last_waypoint(&mut self) -> &mut Waypoint {
        self.waypoints.last_mut().map_or(&mut self.start, |(_, waypoint)| waypoint)
    }

    /// Returns the presentation for a script whose time counts from `time`. The waypoints up to then become its start.
    pub(super) fn counted_from(&self, time: u64) -> Self {
        if time == 0 {
            return self.clone();
        }
        let remaining = |at: Option<u64>| at?.checked_sub(time).filter(|remaining| *remaining > 0);
        let mut later = Self {
            waypoints: Vec::new(),
            start_from: remaining(self.start_from),
            stop_at: remaining(self.stop_at),
            loop_at: remaining(self.loop_at),
            ..self.clone()
        };
        let mut reached = 0;
        for (kind, waypoint) in self.waypoints.iter().cloned() {
            if let WaypointKind::Time(at) = kind {
                reached = at.max(reached);
            }
            match kind {
                WaypointKind::Time(_) | WaypointKind::Pause(_) if reached <= time => {
                    later.start.go_to(waypoint)
                }
                WaypointKind::Time(_) => later.waypoints.push((WaypointKind::Time(reached - time), waypoint)),
                _ => later.waypoints.push((kind, waypoint)),
            }
        }
        let tracked = self.track_velocity() * time as f64;
        for waypoint in later.waypoints.iter_mut().map(|(_, waypoint)| waypoint).chain([&mut later.start]) {
            waypoint.x = waypoint.x.map(|x| x + tracked.x);
            waypoint.y = waypoint.y.map(|y| y + tracked.y);
        }
        later
    }
}

impl Waypoint {
    /// Takes on the settings of `next`, and keeps those that it lacks.
    pub(super) fn go_to(&mut self, next: Self) {
        self.x = next.x.or(self.x);
        self.y = next.y.or(self.y);
        self.zoom = next.zoom.or(self.zoom);
        self.fits = next.fits;
        // Either of these commands sets the whole speed.
        if next.steps_per_second.is_some() || next.step.is_some() {
            self.steps_per_second = next.steps_per_second;
            self.step = next.step;
        }
        self.message = next.message;
        self.others.extend(next.others);
    }
}
