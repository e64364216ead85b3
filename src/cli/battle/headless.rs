//! Runs a battle without a window. It is fought or replayed at full speed, and then recorded, drawn, filmed
//! and reported.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use image::{ImageEncoder, RgbaImage, codecs::png::PngEncoder};

use super::finished::FinishedBattle;
use super::report::BattleReport;
use super::video::VideoOptions;
use crate::battle::game::legion::LegionRun;
use crate::battle::game::{Mode, Record, Replay, Setup, record};
use crate::battle::scene;
use crate::battle::scene::legion::Shot;
use crate::cli::progress::ProgressBar;
use crate::cli::{Failure, warn};
use crate::life::world::Size;
use crate::shared::files::write_atomically;
use crate::shared::text::{Language, Message, msg};

/// The longest side of a screenshot, in pixels. It equals wgpu's default limit on the side of a texture.
const MAX_PICTURE_SIDE: u32 = 8192;

#[derive(clap::Args)]
#[command(next_help_heading = "Headless options")]
#[group(skip)]
pub struct Options {
    /// Stop after this tick, even with no winner
    #[arg(long, value_name = "N")]
    max_ticks: Option<u64>,
    /// Draw the field at the last tick
    #[arg(long, value_name = "FILE.png", value_parser = parse_png_path)]
    screenshot: Option<PathBuf>,
    /// The screenshot's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = parse_size, requires = "screenshot")]
    picture_size: [u32; 2],
    /// How closely the screenshot looks at a legion
    #[arg(long, value_enum, default_value = "armies", requires = "screenshot")]
    shot: ShotOption,
    #[command(flatten)]
    video: VideoOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ShotOption {
    Armies,
    Front,
    Fighters,
}

impl Options {
    /// Returns whether the user gave any of these options.
    pub fn is_given(&self) -> bool {
        self.max_ticks.is_some() || self.screenshot.is_some() || self.video.is_given()
    }
}

fn parse_png_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = Path::new(text).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    if is_png { Ok(text.into()) } else { Err("the name must end in .png") }
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let size = text.parse().ok().map(|Size { width, height }| [width as u32, height as u32]);
    size.filter(|size| size.iter().all(|side| (64..=MAX_PICTURE_SIDE).contains(side)))
        .ok_or_else(|| format!("give a width and a height from 64 to {MAX_PICTURE_SIDE}, such as 1280x720"))
}

/// What the options outside [`Options`] say about the output.
pub struct Output<'a> {
    pub record_to: Option<&'a Path>,
    pub as_json: bool,
    pub is_muted: bool,
    /// The language of a film's text.
    pub language: Language,
}

/// Replays `game` if there is one, and otherwise fights a new battle.
pub fn fight(setup: &Setup, game: Option<Record>, options: &Options, output: Output) -> Result<(), Failure> {
    let Output { record_to, as_json, is_muted, language } = output;
    options.video.check()?;
    let last_tick = options.max_ticks.and_then(|ticks| ticks.try_into().ok()).unwrap_or(u32::MAX);
    let mut started = Instant::now();
    let mut battle = match game {
        Some(Record::Events(replay)) => FinishedBattle::Events(replay),
        Some(Record::Legion(record)) => FinishedBattle::Legion(LegionRun::replay(record)?.into()),
        None if setup.mode == Mode::Legion => FinishedBattle::Legion(LegionRun::fight(setup.legion()).into()),
        None => FinishedBattle::Events(Replay::play(setup)),
    };
    match &mut battle {
        FinishedBattle::Events(replay) => replay.stop_at(last_tick),
        FinishedBattle::Legion(run) => {
            // The reported time leaves out setting up the armies.
            started = Instant::now();
            simulate(run, last_tick)?;
        }
    }
    let mut report = BattleReport::of(&battle, started.elapsed());
    if let Some(path) = record_to {
        report.record = Some(save(&battle, path)?.display().to_string());
    }
    if let Some(path) = &options.screenshot {
        write_png(&draw_screenshot(&battle, options)?, path)?;
    }
    // The report comes first, so that a film that fails or is cancelled does not take the result and its seed along.
    let printed = writeln!(io::stdout(), "{}", if as_json { report.json() } else { report.to_string() });
    if options.video.is_given() {
        let record = battle.record();
        // The film fights a legion's battle again, and need not hold two of them.
        drop(battle);
        options.video.film(record, is_muted, language)?;
    }
    Ok(printed?)
}

fn simulate(run: &mut LegionRun, last_tick: u32) -> Result<(), Message> {
    let mut progress = ProgressBar::new("Fighting");
    while !run.is_over() && run.legion().tick() < last_tick {
        run.step()?;
        let legion = run.legion();
        let [brothers, monsters] = legion.strength();
        // Progress is the weaker army's losses or the time towards the tick limit, whichever is further
        // along.
        let losses = 1.0 - f64::from(2 * brothers.min(monsters)) / f64::from(legion.setup().units);
        let fraction = losses.max(f64::from(legion.tick()) / f64::from(last_tick));
        progress.show(fraction, || format!("tick {}: {brothers} against {monsters}", legion.tick()));
    }
    Ok(())
}

fn save(battle: &FinishedBattle, path: &Path) -> Result<PathBuf, Message> {
    let saved = record::save(&battle.record(), path)?;
    if saved != path {
        warn(&msg!("record-numbered", taken = path, file = saved.as_path()));
    }
    Ok(saved)
}

fn draw_screenshot(battle: &FinishedBattle, options: &Options) -> Result<RgbaImage, Message> {
    let shot = match options.shot {
        ShotOption::Armies => Shot::Armies,
        ShotOption::Front => Shot::Front,
        ShotOption::Fighters => Shot::Fighters,
    };
    match battle {
        FinishedBattle::Events(replay) => scene::screenshot(replay, replay.ticks(), options.picture_size),
        FinishedBattle::Legion(run) => scene::legion::screenshot(run, shot, options.picture_size),
    }
}

fn write_png(picture: &RgbaImage, path: &Path) -> Result<(), Message> {
    write_atomically(path, |file| {
        let colours = image::ExtendedColorType::Rgba8;
        PngEncoder::new(file)
            .write_image(picture, picture.width(), picture.height(), colours)
            .map_err(io::Error::other)
    })
}
