//! What a film shows, how it looks, and where it goes.

use std::path::PathBuf;

use crate::life::analysis::Identification;
use crate::life::document::{Trajectory, snapshot_cells};
use crate::life::engine::{Engine, Fault};
use crate::life::render::Camera;
use crate::life::world::{CellPos, Cells, Count, Rect};
use crate::shared::settings::Settings;
use crate::shared::text::Language;
use crate::shared::themes::Theme;
use crate::shared::video::FrameRate;

/// How far from a given place an object may lie, in cells.
const OBJECT_REACH: i64 = 32;

#[derive(Clone)]
pub enum Subject {
    /// All the cells, or all of a small world.
    Pattern,
    /// What a camera of the window sees. The camera is in points.
    View(Camera),
    Area(Rect),
    Object(SeenObject),
}

#[derive(Clone)]
pub struct SeenObject {
    pub trajectory: Trajectory,
    /// Its cells in the generation of the trajectory, from (0, 0).
    pub cells: Cells,
    /// Whether it is known to repeat. The trajectory of anything else just stands still.
    pub has_period: bool,
}

impl SeenObject {
    /// Returns the object that is nearest to `cell`, or the gun or puffer that it is a part of.
    pub fn near(cell: CellPos, engine: &mut Engine) -> Result<Option<Self>, Fault> {
        let Some(seen) = snapshot_cells::object_near(engine, cell, OBJECT_REACH)? else { return Ok(None) };
        let around = snapshot_cells::cells_for_mechanism_search(engine, seen.place.cell)?;
        let Identification { place, cells, classification } =
            around.and_then(|around| around.look_closer(&seen, &|| true)).unwrap_or(seen);
        let period = classification.motion().map(|motion| motion.period);
        let trajectory =
            Trajectory { place, period: period.unwrap_or(1), generation: engine.generation().clone() };
        Ok(Some(Self { trajectory, cells, has_period: period.is_some() }))
    }

    /// Returns where the object is in a generation, if nothing has disturbed it. The place may lie beyond a joined
    /// edge.
    pub(super) fn rect_at(&self, generation: &Count) -> Rect {
        self.trajectory.place_at(generation).unwrap_or(self.trajectory.place).rect
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CameraMove {
    Stay,
    /// Travels with a subject that is a ship, and otherwise keeps all the cells in the frame.
    Follow,
    /// Goes from the subject to all the cells, over the length of the film.
    ZoomOut,
    ZoomIn,
}

/// A film of so many generations from the current one.
#[derive(Clone)]
pub struct Run {
    pub subject: Subject,
    pub camera: CameraMove,
    /// The generations between two frames, at least 1.
    pub step: Count,
    pub generations: Count,
}

#[derive(Clone)]
pub struct FilmOutput {
    pub path: PathBuf,
    /// The width and height in pixels. Without them, the film gets a size that suits its subject and its format.
    pub size: Option<[u32; 2]>,
    /// Without a rate, the film gets one that suits its kind.
    pub rate: Option<FrameRate>,
    pub look: Look,
}

/// The window's options for showing a world.
#[derive(Clone, Copy)]
pub struct Look {
    pub theme: Theme,
    pub language: Language,
    pub shows_ages: bool,
    pub shows_icons: bool,
    /// Whether the pattern's labels and a scene's captions are shown.
    pub shows_labels: bool,
    pub shows_activity: bool,
    /// Whether the world is repeated beyond its joined edges.
    pub shows_copies: bool,
    pub guards_against_strobing: bool,
}

impl Look {
    pub fn of(settings: &Settings, language: Language) -> Self {
        Self {
            theme: Theme::from_name(settings.theme.as_deref().unwrap_or_default()),
            language,
            shows_ages: settings.age_colours,
            shows_icons: settings.icons,
            shows_labels: true,
            shows_activity: false,
            shows_copies: settings.repeats,
            guards_against_strobing: settings.strobe_guard,
        }
    }
}
