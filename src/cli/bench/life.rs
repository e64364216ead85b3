//! Timing Lifefield's own engines. Allocating, seeding and compiling are outside the clock.

use std::time::{Duration, Instant};

use super::{Facts, Trial};
use crate::engine::{Backend, Engine, Fill, PasteMode};
use crate::life::{Cells, Density, Edges, Rule, Size, Soup, World};
use crate::pattern::Pattern;
use crate::text::Message;

pub const SOUP: Soup = Soup { density: Density::HALF, seed: 1 };
/// A soup is seeded again at this age, long before it settles. Every pass depth divides it.
pub const SOUP_LIFETIME: u64 = 960;

/// Cell updates a second, counting only those that were computed.
pub fn soup(backend: &Backend, world: World, sample_time: Duration) -> Result<Trial, Message> {
    let mut engine = Engine::new(world, backend)?;
    let seed = move |engine: &mut Engine| {
        engine.set_generation(0);
        engine.fill(world.size.rect(), Fill::Soup(SOUP))
    };
    let seeding = Instant::now();
    seed(&mut engine)?;
    let seeding = seeding.elapsed();
    // One pass touches the second copy's memory.
    engine.prepare()?;
    while engine.generation() == 0 {
        engine.advance_for(Engine::FULL_SPEED, Duration::from_millis(1))?;
    }
    let facts = facts(&engine, "cell updates/s").with("seeding_seconds", seeding.as_secs_f64());
    Ok(facts.sampled_by(move || {
        let (before, mut time) = (engine.cell_updates(), Duration::ZERO);
        while time < sample_time {
            if engine.generation() >= SOUP_LIFETIME || engine.is_extinct() {
                seed(&mut engine)?;
            }
            let started = Instant::now();
            engine.advance_for(SOUP_LIFETIME - engine.generation(), sample_time)?;
            time += started.elapsed();
        }
        Ok((engine.cell_updates() - before) as f64 / time.as_secs_f64())
    }))
}

/// A sparse world: the rate should not depend on its size.
pub fn acorn(backend: &Backend, world: World, generations: u64) -> Result<Trial, Message> {
    let (mut engine, acorn) = (Engine::new(world, backend)?, cells("bo$3bo$2o2b3o!")?);
    let corner = world.size.centre(acorn.size());
    let run = move |engine: &mut Engine| {
        engine.clear()?;
        engine.paste(&acorn, corner.col.into(), corner.row.into(), PasteMode::Or)?;
        engine.prepare()?;
        let started = Instant::now();
        Ok(engine.advance(generations)? as f64 / started.elapsed().as_secs_f64())
    };
    run(&mut engine)?;
    Ok(facts(&engine, "generations/s")
        .with("population", engine.population())
        .sampled_by(move || run(&mut engine)))
}

/// A world so small that overhead is all there is to measure. On 40 x 40 the glider would be home
/// after every pass of 960 generations, and go to sleep.
pub fn glider(backend: &Backend, sample_time: Duration) -> Result<Trial, Message> {
    let world = World { size: Size { width: 50, height: 50 }, edges: Edges::Torus, rule: Rule::CONWAY };
    let mut engine = Engine::new(world, backend)?;
    engine.paste(&cells("bo$2bo$3o!")?, 0, 0, PasteMode::Or)?;
    engine.prepare()?;
    Ok(facts(&engine, "generations/s").sampled_by(move || {
        let (before, started) = (engine.cell_updates(), Instant::now());
        engine.advance_for(Engine::FULL_SPEED, sample_time)?;
        Ok((engine.cell_updates() - before) as f64
            / world.size.area() as f64
            / started.elapsed().as_secs_f64())
    }))
}

fn cells(rle: &str) -> Result<Cells, Message> {
    Ok(Pattern::read(rle.as_bytes(), "benchmark", None)?.cells)
}

fn facts(engine: &Engine, unit: &'static str) -> Facts {
    let (world, name) = (engine.world(), engine.backend().name());
    let facts = match engine.backend() {
        Backend::Cpu(cpu) => Facts::new(name, unit).with("threads", cpu.threads()),
        Backend::Gpu(gpu, tuning) => {
            let name = if gpu.is_hardware() { name } else { format!("{}, a software adapter", gpu.name()) };
            Facts::new(name, unit).with("kernel", tuning.shape_for(gpu, world.size).to_string())
        }
    };
    facts
        .with("backend", engine.backend().kind())
        .with("width", world.size.width)
        .with("height", world.size.height)
        .with("edges", world.edges.to_string())
        .with("rule", world.rule.to_string())
        .with("cell_bytes", engine.cell_memory())
}
