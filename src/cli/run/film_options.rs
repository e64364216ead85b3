//! The options of `lifefield run` that shape a film.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::GeneralOptions;
use crate::cli::world::parse_position;
use crate::life::engine::Engine;
use crate::life::film::{self, CameraMove, FilmOutput, Look, SeenObject, Subject};
use crate::life::gallery::{Scene, scenes};
use crate::life::world::{Count, Rect, Size, Topology, Xy};
use crate::shared::settings::Settings;
use crate::shared::text::{Message, msg};
use crate::shared::themes::Theme;
use crate::shared::video::{self, FrameRate};

/// The options that a scene settles for itself, or that need a run.
const NOT_FOR_SCENES: [&str; 19] = [
    "file",
    "load",
    "size",
    "edges",
    "rule",
    "soup",
    "soup_id",
    "at",
    "generations",
    "until_stable",
    "show",
    "save",
    "census",
    "json",
    "step",
    "loops",
    "camera",
    "view",
    "object",
];

#[derive(clap::Args)]
#[command(next_help_heading = "Film options")]
pub struct FilmOptions {
    /// Generations between the frames; there is a frame at the start and one after each step [default: 1, or as many as
    /// give 1,000 frames]
    #[arg(long, value_name = "N", value_parser = parse_step)]
    pub step: Option<Count>,
    /// Film one period of an oscillator, a ship or a gun, so that it loops without a jump; needs no --generations
    #[arg(long = "loop", conflicts_with = "camera")]
    pub loops: bool,
    /// follow travels with a ship, and keeps any other pattern in the frame [default: stay for --view and a world of up
    /// to 256x256, else follow]
    #[arg(long, value_parser = PossibleValuesParser::new(["stay", "follow", "zoom-out", "zoom-in"]).map(parse_camera))]
    camera: Option<CameraMove>,
    /// Film this rectangle of cells, given by its bottom-left corner and its size
    #[arg(long, value_name = "X,Y,WxH", value_parser = parse_view, allow_hyphen_values = true)]
    view: Option<(Xy, Size)>,
    /// Film the object nearest to this cell
    #[arg(long, value_name = "X,Y", value_parser = parse_position, allow_hyphen_values = true, conflicts_with = "view")]
    object: Option<Xy>,
    /// Film a scene of the gallery, in place of a run
    #[arg(long, value_name = "ID", value_parser = scene_parser(), conflicts_with_all = NOT_FOR_SCENES, requires = "out")]
    pub scene: Option<&'static Scene>,
    /// In pixels, up to 4096 a side, or 480p, 720p, 1080p, 1440p or 4k [default: 720p; a GIF fits its subject]
    #[arg(long, value_name = "WxH", value_parser = video::parse_size)]
    film_size: Option<[u32; 2]>,
    /// Frames a second, in place of --delay
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=240), conflicts_with = "delay")]
    fps: Option<u32>,
    /// The colours [default: the window's]
    #[arg(long, value_parser = PossibleValuesParser::new(Theme::ALL.map(Theme::name)).map(|name| Theme::from_name(&name)))]
    theme: Option<Theme>,
    /// Give all live cells one colour, and leave no trails
    #[arg(long)]
    no_ages: bool,
    /// Leave out the pattern's labels and a scene's captions
    #[arg(long)]
    no_labels: bool,
}

impl FilmOptions {
    pub fn is_any_given(&self) -> bool {
        let has_subject = self.view.is_some() || self.object.is_some() || self.scene.is_some();
        let has_motion = self.step.is_some() || self.loops || self.camera.is_some() || self.fps.is_some();
        has_subject
            || has_motion
            || self.film_size.is_some()
            || self.theme.is_some()
            || self.no_ages
            || self.no_labels
    }

    /// The look is that of the window's settings, where the options leave it open.
    pub fn output(&self, path: &Path, delay_ms: Option<u64>, general: &GeneralOptions) -> FilmOutput {
        let (settings, _) = Settings::load(&general.data_dir());
        let usual = Look::of(&settings, general.language());
        let look = Look {
            theme: self.theme.unwrap_or(usual.theme),
            shows_ages: usual.shows_ages && !self.no_ages,
            shows_labels: !self.no_labels,
            ..usual
        };
        let rate = self.fps.map(FrameRate::per_second).or(delay_ms.map(FrameRate::from_delay_ms));
        FilmOutput { path: path.to_owned(), size: self.film_size, rate, look }
    }

    pub fn subject(&self, engine: &mut Engine) -> Result<Subject, Message> {
        let topology = engine.world().topology;
        let cell_at = |xy: Xy| topology.to_cell_pos(xy).ok_or_else(|| msg!("film-outside-world"));
        Ok(match (self.view, self.object) {
            (Some((corner, size)), _) => {
                Subject::Area(Rect::new(cell_at(corner)?.moved(0, 1 - size.height), size))
            }
            (None, Some(place)) => Subject::Object(
                SeenObject::near(cell_at(place)?, engine)?.ok_or_else(|| msg!("film-no-object"))?,
            ),
            (None, None) => Subject::Pattern,
        })
    }

    pub fn camera(&self, topology: Topology) -> CameraMove {
        let stays = self.view.is_some() || (self.object.is_none() && film::is_shown_whole(topology));
        self.camera.unwrap_or(if stays { CameraMove::Stay } else { CameraMove::Follow })
    }
}

fn parse_step(text: &str) -> Result<Count, &'static str> {
    text.parse()
        .ok()
        .filter(|step: &Count| !step.is_zero())
        .ok_or("write a whole number from 1, such as 4 or 2^10")
}

fn parse_camera(name: String) -> CameraMove {
    match name.as_str() {
        "stay" => CameraMove::Stay,
        "zoom-out" => CameraMove::ZoomOut,
        "zoom-in" => CameraMove::ZoomIn,
        _ => CameraMove::Follow,
    }
}

fn parse_view(text: &str) -> Result<(Xy, Size), &'static str> {
    let parsed = text
        .rsplit_once(',')
        .and_then(|(corner, size)| parse_position(corner).ok().zip(size.trim().parse().ok()));
    parsed.ok_or("write the bottom-left corner and the size, such as -20,-10,64x48")
}

fn scene_parser() -> impl TypedValueParser<Value = &'static Scene> {
    PossibleValuesParser::new(scenes().iter().map(|scene| scene.id.as_str()))
        .try_map(|id| scenes().iter().find(|scene| scene.id == id).ok_or("there is no such scene"))
}
