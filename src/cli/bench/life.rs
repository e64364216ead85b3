//! Timing Lifefield's own engines. Allocating, seeding and compiling are outside the clock.

use std::time::{Duration, Instant};

use super::Measurement;
use crate::engine::{Backend, Engine, Fill, PasteMode};
use crate::life::{Cells, Density, Edges, Rule, Size, Soup, World};
use crate::pattern::Pattern;
use crate::text::Message;

pub const SOUP: Soup = Soup { density: Density::HALF, seed: 1 };
/// A soup is seeded again at this age, long before it settles. Every pass depth divides it.
pub const SOUP_LIFETIME: u64 = 960;

/// Cell updates a second, counting only those that were computed.
pub fn soup(backend: &Backend, world: World, sample_time: Duration) -> Result<Measurement, Message> {
    let mut engine = Engine::new(world, backend)?;
    let seed = |engine: &mut Engine| {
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
    let measurement = Measurement::of(hardware(&engine), "cell updates/s", || {
        let (before, mut time) = (engine.cell_updates(), Duration::ZERO);
        while time < sample_time {
            if engine.generation() >= SOUP_LIFETIME || engine.is_extinct() {
                seed(&mut engine)?;
            }
            let started = Instant::now();
            engine.advance_for(SOUP_LIFETIME - engine.generation(), sample_time)?;
            time += started.elapsed();
        }
        Ok::<_, Message>((engine.cell_updates() - before) as f64 / time.as_secs_f64())
    })?;
    Ok(described(measurement, &engine).with("seeding_seconds", seeding.as_secs_f64()))
}

/// A sparse world: the rate should not depend on its size.
pub fn acorn(backend: &Backend, world: World, generations: u64) -> Result<Measurement, Message> {
    let (mut engine, acorn) = (Engine::new(world, backend)?, cells("bo$3bo$2o2b3o!")?);
    let corner = world.size.centre(acorn.size());
    let measurement = Measurement::of(hardware(&engine), "generations/s", || {
        engine.clear()?;
        engine.paste(&acorn, corner.col.into(), corner.row.into(), PasteMode::Or)?;
        engine.prepare()?;
        let started = Instant::now();
        Ok::<_, Message>(engine.advance(generations)? as f64 / started.elapsed().as_secs_f64())
    })?;
    Ok(described(measurement, &engine).with("population", engine.population()))
}

/// A world so small that overhead is all there is to measure. On 40 x 40 the glider would be home
/// after every pass of 960 generations, and go to sleep.
pub fn glider(backend: &Backend, sample_time: Duration) -> Result<Measurement, Message> {
    let world = World { size: Size { width: 50, height: 50 }, edges: Edges::Torus, rule: Rule::CONWAY };
    let mut engine = Engine::new(world, backend)?;
    engine.paste(&cells("bo$2bo$3o!")?, 0, 0, PasteMode::Or)?;
    engine.prepare()?;
    let measurement = Measurement::of(hardware(&engine), "generations/s", || {
        let (before, started) = (engine.cell_updates(), Instant::now());
        engine.advance_for(Engine::FULL_SPEED, sample_time)?;
        Ok::<_, Message>(
            (engine.cell_updates() - before) as f64
                / world.size.area() as f64
                / started.elapsed().as_secs_f64(),
        )
    })?;
    Ok(described(measurement, &engine))
}

fn cells(rle: &str) -> Result<Cells, Message> {
    Ok(Pattern::read(rle.as_bytes(), "benchmark", None)?.cells)
}

fn hardware(engine: &Engine) -> String {
    match engine.backend() {
        Backend::Gpu(gpu, _) if !gpu.is_hardware() => format!("{}, a software adapter", gpu.name()),
        backend => backend.name(),
    }
}

fn described(measurement: Measurement, engine: &Engine) -> Measurement {
    let world = engine.world();
    let measurement = match engine.backend() {
        Backend::Cpu(cpu) => measurement.with("threads", cpu.threads()),
        Backend::Gpu(gpu, tuning) => {
            measurement.with("kernel", tuning.shape_for(gpu, world.size).to_string())
        }
    };
    measurement
        .with("backend", engine.backend().kind())
        .with("width", world.size.width)
        .with("height", world.size.height)
        .with("edges", world.edges.to_string())
        .with("rule", world.rule.to_string())
        .with("cell_bytes", engine.cell_memory())
}
