//! Copying cells out of an engine for a census, or to tell what lies at a spot.

use super::frozen::guessed_bytes;
use super::progress::OnProgress;
use crate::analysis::{Sighting, Specimen};
use crate::engine::{Engine, Fault, available_memory};
use crate::life::{BLOCK_SIDE, BlockAt, Cells, Rect, Rule, Spot};
use crate::text::{Message, bytes, msg};

/// A rectangle that lies over more copies of the world is of a narrow world, which is read whole.
const MOST_COPIES: u128 = 16;

pub fn check_rule(rule: &Rule) -> Result<(), Message> {
    if rule.has_dying_states() { Err(msg!("census-two-states", states = rule.states())) } else { Ok(()) }
}

/// Of the cells that show in `rect`, or else of the whole world.
pub fn take(engine: &mut Engine, rect: Option<Rect>, progress: &mut OnProgress) -> Result<Specimen, Message> {
    check_rule(&engine.world().rule)?;
    // A tree has a limit of its own, and names it.
    let needed = rect.map_or(u128::MAX, |rect| rect.size.area() / 8).min(guessed_bytes(engine).into()) as u64;
    if needed > available_memory() / 2 {
        return Err(msg!("census-no-room", needed = bytes(needed)));
    }
    match rect {
        Some(rect) => Ok(around(engine, rect)?),
        None => whole(engine, |share| progress(share).map_err(Message::from)),
    }
}

/// What the nearest cell within `reach` of `spot` belongs to.
pub fn object_near(engine: &mut Engine, spot: Spot, reach: i64) -> Result<Option<Sighting>, Fault> {
    if engine.world().rule.has_dying_states() {
        return Ok(None);
    }
    let reach = reach.clamp(0, BLOCK_SIDE - 1);
    Ok(around(engine, spot.rect().grown(reach))?.object_near(spot, reach))
}

fn whole<E: From<Fault>>(
    engine: &mut Engine,
    mut progress: impl FnMut(f32) -> Result<(), E>,
) -> Result<Specimen, E> {
    let mut specimen = empty(engine, engine.world().topology.extent());
    let (population, mut copied) = (specimen.population.to_f64(), 0);
    engine.strips(|strip| {
        copied += strip.population();
        strip.blocks().for_each(|(at, block)| specimen.cells.adopt_block(at, Box::new(*block)));
        progress((copied as f64 / population) as f32)
    })?;
    Ok(specimen)
}

fn around(engine: &mut Engine, rect: Rect) -> Result<Specimen, Fault> {
    let (topology, mut specimen) = (engine.world().topology, empty(engine, rect));
    let wanted = rect.grown(Specimen::MARGIN + BLOCK_SIDE);
    if topology.copies_under(wanted) > MOST_COPIES {
        return Ok(Specimen { areas: specimen.areas, ..whole(engine, |_| Ok::<_, Fault>(()))? });
    }
    for piece in topology.pieces(wanted) {
        let Some(part) = piece.rect.whole_blocks().intersection(topology.extent()) else { continue };
        let first = BlockAt::holding(part.top_left());
        for (at, block) in engine.read(part)?.into_blocks() {
            specimen.cells.adopt_block(BlockAt { row: first.row + at.row, col: first.col + at.col }, block);
        }
    }
    Ok(specimen)
}

fn empty(engine: &Engine, rect: Rect) -> Specimen {
    let world = engine.world();
    Specimen {
        world,
        generation: engine.generation().clone(),
        population: engine.population(),
        areas: world.topology.pieces_once(rect).map(|piece| piece.rect).collect(),
        cells: Cells::over(world.topology.extent()),
        threads: engine.backend().threads(),
    }
}
