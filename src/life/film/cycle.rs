//! Finds how a film's subject repeats, for a camera that travels with it and for a loop.

use glam::{DVec2, I64Vec2};

use super::follower::live_bounds;
use super::plan::{SeenObject, Subject};
use crate::life::analysis::{Classification, Identification};
use crate::life::document::{Trajectory, snapshot_cells};
use crate::life::engine::{Backend, Engine, Fault, PasteMode, Recurrence};
use crate::life::world::{CellPos, Cells, Count, Rect, Topology};
use crate::shared::text::{Message, msg};
use crate::shared::video::{FilmError, FilmProgress};

/// The longest period of a loop, and the most cells that it may have.
const LONGEST_PERIOD: u64 = 10_000;
const MOST_CELLS: u64 = 200_000;
/// A camera looks for a ship only up to this period and this number of cells, since most patterns are none.
const LONGEST_PERIOD_FOLLOWED: u64 = 512;
const MOST_CELLS_FOLLOWED: u64 = 32_000;

pub struct Cycle {
    pub pace: Recurrence,
    /// A rectangle that holds every phase if it travels at that pace. It is where it is in the generation `since`.
    pub area: Rect,
    pub since: Count,
}

/// Returns the cycle of a subject that a quick look shows to be a ship or an oscillator.
pub fn of_subject(subject: &Subject, engine: &mut Engine) -> Result<Option<Cycle>, Fault> {
    let topology = engine.world().topology;
    let is_small = engine.occupied() <= MOST_CELLS_FOLLOWED;
    let rect = match subject {
        Subject::Object(object) if !object.has_period => None,
        Subject::Object(object) => {
            let Trajectory { place, period, .. } = object.trajectory;
            let pace = Recurrence { period: period.into(), shift: place.shift };
            let since = engine.generation().clone();
            return Ok(Some(Cycle { pace, area: object.rect_at(&since).grown(2), since }));
        }
        // Other edges would stop or turn a ship, and a paste would add to it.
        _ if !topology.suits_trees() || engine.awaits_paste() || engine.world().rule.fills_empty_space() => {
            None
        }
        Subject::Pattern if is_small => engine.bounds_across_seams()?,
        Subject::Pattern => None,
        Subject::View(camera) => Some(camera.seen()),
        Subject::Area(rect) => Some(*rect),
    };
    let is_cheap =
        |rect: &Rect| topology.copies_under(*rect) <= 4 && (is_small || rect.size.area() <= 1 << 20);
    let Some(rect) = rect.filter(is_cheap) else { return Ok(None) };
    let cells = engine.read(rect)?;
    let mut copy = alone(engine, &cells, rect.top_left(), engine.generation())?;
    let Some(pace) = copy.run_until_shape_recurs(LONGEST_PERIOD_FOLLOWED)? else { return Ok(None) };
    outline(&mut copy, pace, engine.generation()).map(Some)
}

/// Returns a copy of the world in which to film a loop of `subject`, and the cycle in it. A view, an area or an object
/// is taken out of its surroundings, which would not repeat with it.
pub fn for_loop(
    subject: &Subject,
    engine: &mut Engine,
    progress: &FilmProgress,
) -> Result<(Engine, Cycle), FilmError> {
    if let Subject::View(camera) = subject {
        let seen = camera.seen();
        let shows_all = engine.world().topology.copies_under(seen) > 4
            || live_bounds(engine)?.is_none_or(|live| seen.holds(live));
        return for_loop(&if shows_all { Subject::Pattern } else { Subject::Area(seen) }, engine, progress);
    }
    let now = engine.generation().clone();
    let mut world = match subject {
        Subject::Object(object) if !engine.world().rule.fills_empty_space() => {
            let (cells, corner, generation) = match as_it_is_now(object, engine)? {
                Some(found) => (found.cells, found.place.rect.top_left(), now),
                None => {
                    let Trajectory { place, generation, .. } = &object.trajectory;
                    (object.cells.clone(), place.rect.top_left(), generation.clone())
                }
            };
            alone(engine, &cells, corner, &generation)?
        }
        Subject::Area(rect) if !engine.world().rule.fills_empty_space() => {
            if engine.occupied() > MOST_CELLS && rect.size.area() > 1 << 26 {
                return Err(too_large());
            }
            let cells = engine.read(*rect)?;
            alone(engine, &cells, rect.top_left(), &now)?
        }
        _ if engine.occupied() > MOST_CELLS => return Err(too_large()),
        _ => engine.copy_to(&Backend::one_core()?)?,
    };
    if world.occupied() > MOST_CELLS {
        return Err(too_large());
    }
    let live = world.bounds_across_seams()?.ok_or_else(|| msg!("film-nothing-to-loop"))?;
    if let Some(found) = on_the_plane(&mut world, live, progress)? {
        return Ok(found);
    }
    let cycle = match with_its_edges(&mut world, progress)? {
        Some(cycle) => Some(cycle),
        None => of_mechanism(&mut world, live, progress)?,
    };
    progress.check()?;
    Ok((world, cycle.ok_or_else(no_period)?))
}

fn too_large() -> FilmError {
    msg!("film-loop-too-large", limit = MOST_CELLS).into()
}

pub fn no_period() -> Message {
    msg!("film-no-period", limit = LONGEST_PERIOD)
}

/// Finds a small object in the world again, since a census keeps its cells only in a standard orientation.
fn as_it_is_now(object: &SeenObject, engine: &mut Engine) -> Result<Option<Identification>, Fault> {
    let rect = object.rect_at(engine.generation());
    let reach = rect.size.width.max(rect.size.height) / 2 + 1;
    let is_same = |found: &Identification| matches!(&found.classification, Classification::Object(kind) if kind.cells() == object.cells);
    Ok(snapshot_cells::object_near(engine, rect.middle_cell(), reach)?.filter(is_same))
}

/// Returns a plane with the rule of `engine` that has only `cells`, with their (0, 0) at `corner`.
fn alone(engine: &Engine, cells: &Cells, corner: CellPos, generation: &Count) -> Result<Engine, Fault> {
    let mut plane = Engine::scratch(&engine.world().with_topology(Topology::PLANE))?;
    plane.set_generation(generation.clone());
    plane.paste(cells, corner.col, corner.row, PasteMode::Or)?;
    Ok(plane)
}

/// Looks for a cycle that the cells in `live` have alone on the plane, where a ship meets no edge, and in `world` too.
fn on_the_plane(
    world: &mut Engine,
    live: Rect,
    progress: &FilmProgress,
) -> Result<Option<(Engine, Cycle)>, FilmError> {
    if world.world().rule.fills_empty_space() || world.awaits_paste() {
        return Ok(None);
    }
    let cells = world.read(live)?;
    let mut plane = alone(world, &cells, live.top_left(), world.generation())?;
    let Some(pace) = search(&mut plane, progress)? else { return Ok(None) };
    let mut later = world.copy_to(&Backend::one_core()?)?;
    later.advance(pace.period)?;
    if later.occupied() != world.occupied() || later.read(live.moved(pace.shift[0], pace.shift[1]))? != cells
    {
        return Ok(None);
    }
    let cycle = outline(&mut plane, pace, world.generation())?;
    Ok(Some((plane, cycle)))
}

/// Looks for a cycle that depends on the world's edges, such as an agar's.
fn with_its_edges(world: &mut Engine, progress: &FilmProgress) -> Result<Option<Cycle>, FilmError> {
    let topology = world.world().topology;
    if topology == Topology::PLANE {
        return Ok(None);
    }
    let mut copy = world.copy_to(&Backend::one_core()?)?;
    let Some(pace) = search(&mut copy, progress)? else { return Ok(None) };
    let cycle = outline(&mut copy, pace, world.generation())?;
    let fills_world = cycle.area.size.area() * 4 > topology.extent().size.area();
    Ok(Some(if fills_world { Cycle { area: topology.extent(), ..cycle } } else { cycle }))
}

/// Looks for something that repeats although the cells as a whole do not: a gun or a puffer, or a ship whose history
/// grows behind it.
fn of_mechanism(world: &mut Engine, live: Rect, progress: &FilmProgress) -> Result<Option<Cycle>, Fault> {
    let Some(snapshot) = snapshot_cells::isolated(world, live)? else { return Ok(None) };
    let Some(found) = snapshot.most_notable(&|| progress.check().is_ok()) else { return Ok(None) };
    let has_output = matches!(&found.classification, Classification::Mechanism(it) if !it.output.is_empty());
    let keeps_history = world.world().rule.family().keeps_history();
    let is_everything = has_output || (keeps_history && snapshot.population == found.cells.population());
    Ok(found.classification.motion().filter(|_| is_everything).map(|motion| Cycle {
        pace: Recurrence { period: motion.period.into(), shift: found.place.shift },
        area: found.place.rect.grown(4),
        since: world.generation().clone(),
    }))
}

/// Runs `engine` until its shape recurs. A pattern that has grown to several times its size is given up.
fn search(engine: &mut Engine, progress: &FilmProgress) -> Result<Option<Recurrence>, FilmError> {
    let most_cells = 4 * engine.occupied().saturating_u64() + 256;
    let pace = engine.run_until_shape_recurs_while(LONGEST_PERIOD, |cells| {
        cells <= most_cells && progress.check().is_ok()
    })?;
    progress.check()?;
    Ok(pace)
}

/// Runs a pattern for a period, to find the area of its cycle. It has run for exactly one period since `since`.
fn outline(engine: &mut Engine, pace: Recurrence, since: &Count) -> Result<Cycle, Fault> {
    let origin = engine.bounds()?.unwrap_or(CellPos::ORIGIN.rect());
    let shift = I64Vec2::from(pace.shift).as_dvec2();
    let mut first = DVec2::ZERO;
    let mut last = DVec2::ONE;
    for phase in 0..pace.period {
        let travelled = shift * phase as f64 / pace.period as f64;
        let corners = engine.bounds()?.unwrap_or(origin).corners();
        let [top_left, bottom_right] = corners.map(|corner| corner.minus(origin.corners()[0]) - travelled);
        first = first.min(top_left);
        last = last.max(bottom_right);
        engine.advance(1)?;
    }
    let [first, last] = [first.floor(), last.ceil() - 1.0].map(|offset| (offset - shift).as_i64vec2());
    let area =
        Rect::spanning(origin.top_left().moved(first.x, first.y), origin.top_left().moved(last.x, last.y));
    Ok(Cycle { pace, area, since: since.clone() })
}
