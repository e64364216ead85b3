//! What a film shows, how it looks, and where it goes.

use std::path::PathBuf;

use crate::life::document::Trajectory;
use crate::life::render::Camera;
use crate::life::world::{Cells, Count, Rect};
use crate::shared::settings::Settings;
use crate::shared::text::Language;
use crate::shared::themes::Theme;
use crate::shared::video::FrameRate;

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
}

impl SeenObject {
    /// Returns where the object is in a generation, if nothing has disturbed it. The place may lie beyond a joined edge.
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
