//! Labels, arrows and lines, and how each appears at a given time and zoom.
//!
//! Points count from the script's anchor, with y downwards, and whole numbers are the middles of cells. A *zoom* is the
//! size of a cell on the screen.

use glam::DVec2;

use super::text::QuotedText;
use super::words::LARGEST_NUMBER;

#[derive(Clone, Debug, PartialEq)]
pub struct Annotation {
    pub figure: Figure,
    /// A label has one point, an arrow has two, and the others have at least two.
    pub points: Vec<DVec2>,
    /// The zoom at which the annotation has the size of its style.
    pub zoom: f64,
    /// Whether it stays with the cells while the script's camera tracks a moving pattern.
    pub is_fixed: bool,
    pub style: Style,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Label(QuotedText),
    Arrow,
    Line,
    /// A filled polygon.
    Area,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alignment {
    Left,
    Centre,
    Right,
}

/// The times between which an annotation shows, and the generations that it takes to fade in and out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeSpan {
    pub first: u64,
    pub last: u64,
    pub fade: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub colour: [u8; 3],
    pub opacity: f64,
    /// The height of a label's font, or the thickness of a line.
    pub size: f64,
    /// Whether a label keeps its size at every zoom.
    pub has_fixed_size: bool,
    /// The length of an arrow's head, as a fraction of the arrow's.
    pub head: f64,
    /// The clockwise turn about the first point, in degrees.
    pub angle: f64,
    pub alignment: Alignment,
    /// The least and the greatest zoom at which it shows. Without them, these are a factor of 4 from its own.
    pub zoom_range: Option<[f64; 2]>,
    pub times: Option<TimeSpan>,
    /// The cells that it moves in a generation.
    pub velocity: DVec2,
    /// It shows only within this many cells of the middle of the view.
    pub view_distance: Option<f64>,
    /// This and the next matter only to LifeViewer.
    pub has_shadow: bool,
    pub has_fixed_angle: bool,
}

impl Style {
    /// LifeViewer's colour for whatever has none of its own.
    pub const PLAIN_COLOUR: [u8; 3] = [240, 255, 255];
    pub const OF_LINES: Self = Self {
        colour: Self::PLAIN_COLOUR,
        opacity: 1.0,
        size: 2.0,
        has_fixed_size: false,
        head: 0.2,
        angle: 0.0,
        alignment: Alignment::Centre,
        zoom_range: None,
        times: None,
        velocity: DVec2::ZERO,
        view_distance: None,
        has_shadow: true,
        has_fixed_angle: false,
    };
    pub const OF_LABELS: Self = Self { size: 18.0, ..Self::OF_LINES };
}

/// When, and from where, annotations are seen.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pub time: u64,
    pub zoom: f64,
    /// The point in the middle of the view.
    pub centre: DVec2,
    /// The cells that the script's camera moves in a generation.
    pub track: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appearance {
    /// How far the annotation has moved from its points, in cells.
    pub offset: DVec2,
    pub opacity: f64,
    /// The height of the font or the thickness of the line, on the screen.
    pub size: f64,
}

impl Annotation {
    pub const MOST: usize = 20_000;
    pub const MOST_POINTS: usize = 1000;
    /// No coordinate may be larger.
    pub const FARTHEST: f64 = LARGEST_NUMBER;

    /// Makes an annotation that the user adds while looking at the world with `zoom`. Unlike LifeViewer's default, it
    /// shows over a wide range of zooms, and a label does not grow with them.
    pub fn new(figure: Figure, points: Vec<DVec2>, zoom: f64, colour: [u8; 3]) -> Self {
        // Rounding to a power of two lets most annotations share their style. LifeViewer's limits are 64 and 2048.
        let zoom = zoom.log2().round().clamp(-40.0, 6.0).exp2();
        let mut style =
            Style { colour, zoom_range: Some([zoom / 32.0, (zoom * 128.0).min(2048.0)]), ..Style::OF_LINES };
        match figure {
            Figure::Label(_) => style = Style { size: 16.0, has_fixed_size: true, ..style },
            Figure::Arrow => {
                // The head is about 14 points long, in whole hundredths of the arrow.
                let head = 14.0 / (points[0].distance(points[1]) * zoom);
                style.head = (head.clamp(0.01, 0.4) * 100.0).round() / 100.0;
            }
            Figure::Line | Figure::Area => {}
        }
        Self { figure, points, zoom, is_fixed: true, style }
    }

    pub fn text(&self) -> Option<&str> {
        if let Figure::Label(text) = &self.figure { Some(text.plain()) } else { None }
    }

    pub fn moved(&self, by: DVec2) -> Self {
        Self { points: self.points.iter().map(|point| *point + by).collect(), ..self.clone() }
    }

    fn offset_at(&self, time: u64, track: DVec2) -> DVec2 {
        let own_time = time.saturating_sub(self.style.times.map_or(0, |times| times.first));
        self.style.velocity * own_time as f64 + if self.is_fixed { DVec2::ZERO } else { track * time as f64 }
    }

    /// Returns how the annotation appears, or `None` if it is invisible.
    pub fn appearance(&self, view: &Viewpoint) -> Option<Appearance> {
        let style = &self.style;
        let [least, greatest] = style.zoom_range.unwrap_or([self.zoom / 4.0, self.zoom * 4.0]);
        if view.zoom <= least || view.zoom >= greatest {
            return None;
        }
        // It fades over the outer quarters of the range of zooms, and over the last quarter of the distance.
        let place_in_range = (view.zoom / least).ln() / (greatest / least).ln();
        let mut opacity = style.opacity * (4.0 * place_in_range.min(1.0 - place_in_range)).min(1.0);
        if let Some(TimeSpan { first, last, fade }) = style.times {
            let from_nearer_end = view.time.checked_sub(first)?.min(last.checked_sub(view.time)?);
            opacity *= ((from_nearer_end + 1) as f64 / fade.max(1) as f64).min(1.0);
        }
        let offset = self.offset_at(view.time, view.track);
        if let Some(reach) = style.view_distance {
            opacity *= (4.0 * (1.0 - view.centre.distance(self.points[0] + offset) / reach)).clamp(0.0, 1.0);
        }
        let size = if style.has_fixed_size { style.size } else { style.size * view.zoom / self.zoom };
        (opacity > 0.0).then_some(Appearance { offset, opacity, size })
    }

    /// Returns the annotation for a script whose time counts from `time`, or `None` if it will never show again.
    pub(super) fn counted_from(&self, time: u64, track: DVec2) -> Option<Self> {
        let mut later = self.moved(self.offset_at(time, track));
        if let Some(times) = &mut later.style.times {
            times.last = times.last.checked_sub(time)?;
            times.first = times.first.saturating_sub(time);
            times.fade = times.fade.min((times.last - times.first) / 2);
        }
        Some(later)
    }
}
