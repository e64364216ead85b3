//! The requests that find something out about a world: what it is, its objects, where it settles, and how it looks.

use std::io::Cursor;
use std::path::PathBuf;

use image::{ImageFormat, Rgb, RgbImage, imageops};
use serde::Serialize;

use super::environment::Environment;
use super::wire::Reply;
use super::world::ScriptWorld;
use crate::life::analysis::CensusReport;
use crate::life::document::{self, Cancelled, SettlingSearch, snapshot_cells};
use crate::life::pattern::{About, DensityMap};
use crate::life::render::theme_colours::state_colours;
use crate::life::world::{Count, Rect, World};
use crate::shared::text::{Language, Message};
use crate::shared::themes::Theme;

/// The most pixels along a side of a picture, and of a cell in it.
const LONGEST_PICTURE_SIDE: u32 = 4096;
const LARGEST_CELL: u32 = 16;

#[derive(Serialize)]
struct Description {
    rule: String,
    states: u16,
    width: i64,
    height: i64,
    edges: &'static str,
    #[serde(flatten)]
    origin: Origin,
}

#[derive(Default, Serialize)]
struct Origin {
    name: String,
    comments: Vec<String>,
    path: Option<PathBuf>,
    is_scene: bool,
}

impl Origin {
    fn of(about: &About) -> Self {
        Self {
            name: about.name.clone().unwrap_or_default(),
            comments: about.comments.clone(),
            ..Self::default()
        }
    }
}

pub fn describe(world: &mut ScriptWorld, language: Language) -> Result<Reply, Message> {
    let own = world.own().filter(|own| own.is_new_work).map(|own| Origin::of(&own.without_cells().about));
    let mut origin = match (own, world.tab()) {
        (None, Some(tab)) => tab.call(move |document| {
            let identity = document.identity();
            Ok(Origin {
                name: identity.name.as_ref().map(|name| name.text(language)).unwrap_or_default(),
                path: identity.path().filter(|path| path.to_str().is_some()).cloned(),
                is_scene: document.is_scene(),
                ..Origin::of(document.about())
            })
        })?,
        (own, _) => own.unwrap_or_default(),
    };
    origin.name = world.name.clone().unwrap_or(origin.name);
    origin.path = world.path.clone().or(origin.path);
    let World { topology, rule } = world.world();
    Reply::of(Description {
        rule: topology.suffix().map_or_else(|| rule.to_string(), |suffix| format!("{rule}:{suffix}")),
        states: rule.states(),
        width: topology.width().unwrap_or(0),
        height: topology.height().unwrap_or(0),
        edges: topology.edges().name(),
        origin,
    })
}

/// Only the copying of the cells is done where they are, so that a tab stays alive meanwhile.
pub fn census(world: &mut ScriptWorld, environment: &Environment) -> Result<Reply, Message> {
    let stopper = environment.stopper.clone();
    let cells = world.read(move |engine| snapshot_cells::take(engine, None, &mut |_| stopper.check()))?;
    let stopper = &environment.stopper;
    let census = cells.census(&|_| stopper.check().is_ok()).map_err(snapshot_cells::out_of_memory_message)?;
    Reply::of(CensusReport::of(census.ok_or(Cancelled)?))
}

pub fn apgcode(world: &mut ScriptWorld) -> Result<Reply, Message> {
    let Some(bounds) = world.bounds()? else { return Reply::of("xs0_0") };
    Reply::of(world.read(move |engine| {
        let Some(mut cells) = snapshot_cells::isolated(engine, bounds)? else { return Ok(None) };
        cells.generation = engine.generation().clone();
        Ok(cells.as_one_object().map(|object| object.apgcode))
    })?)
}

/// Changes nothing if the search fails or is stopped.
pub fn settle(
    world: &mut ScriptWorld,
    generations: Option<Count>,
    environment: &Environment,
) -> Result<Reply, Message> {
    #[derive(Serialize)]
    struct Settled {
        stable_at: Count,
        period: u64,
        object_period: u64,
    }

    world.begin_run();
    let copy = world.read(|engine| Ok(engine.copy_to(&engine.backend().clone())?))?;
    let limit = copy.generation() + &generations.unwrap_or(SettlingSearch::MAX_GENERATIONS.into());
    let stopper = &environment.stopper;
    let (engine, cycle) =
        document::run_until_settled(copy, environment.backends.clone(), limit, &|| stopper.check())?;
    if world.own().is_some() {
        world.continue_with(engine)?;
    } else {
        // A tab runs there itself, so that its timeline is kept.
        while world.run_slice(engine.generation().clone())?.0 < *engine.generation() {
            stopper.check()?;
        }
    }
    Reply::of(cycle.map(|cycle| Settled {
        stable_at: cycle.first_generation,
        period: cycle.period,
        object_period: cycle.object_period,
    }))
}

pub fn picture(world: &mut ScriptWorld, rect: Rect, longest_side: u32) -> Result<Reply, Message> {
    let longest_side = longest_side.clamp(1, LONGEST_PICTURE_SIDE);
    let colours = state_colours(Theme::Midnight.palette(), &world.world().rule);
    let map = world.read(move |engine| {
        let world = engine.world().clone();
        DensityMap::of(&world, rect, longest_side, &mut engine.cell_source())
    })?;
    let [width, height] = [map.size().width, map.size().height].map(|side| side as u32);
    let (states, levels) = (map.states(), map.levels());
    let small = RgbImage::from_fn(width, height, |x, y| {
        let index = (y * width + x) as usize;
        // The level of a pixel that has only marks says nothing about their density.
        let level = if levels[index] == DensityMap::DEAD_LEVEL { u8::MAX } else { levels[index] };
        let share = f32::from(level) / 255.0;
        let [ground, colour] = [colours[0], colours[usize::from(states[index])]];
        Rgb(std::array::from_fn(|channel| {
            (f32::from(ground[channel]) * (1.0 - share) + f32::from(colour[channel]) * share).round() as u8
        }))
    });
    let cell = (longest_side / width.max(height)).clamp(1, LARGEST_CELL);
    let picture = imageops::resize(&small, width * cell, height * cell, imageops::FilterType::Nearest);
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).map_err(std::io::Error::other)?;
    Ok(Reply::of_payload(file.into_inner()))
}
