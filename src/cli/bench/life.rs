//! Timing Lifefield's own engines. Compiling is outside the clock, and so are allocating and seeding a soup.

use std::time::{Duration, Instant};

use super::{CaseInfo, PreparedCase};
use crate::life::engine::{Backend, Card, Engine, Fill, PasteMode, Processor, Tuning};
use crate::life::pattern::Pattern;
use crate::life::world::{Cells, Count, Density, Rule, Size, Soup, Topology, World};
use crate::shared::gpu::Gpu;
use crate::shared::text::Message;

pub const SOUP: Soup = Soup { density: Density::HALF, seed: 1 };
/// A soup is seeded again at this age, long before it settles. Every pass depth divides it.
pub const SOUP_LIFETIME: u64 = 960;
pub const ACORN: &str = "bo$3bo$2o2b3o!";
/// The cell updates a second of the card that the host is measured against, and how often that is drawn.
const CARD_RATE: f64 = 35e12;
const FRAME: Duration = Duration::from_micros(16_667);

/// Cell updates a second, counting only those that were computed. With `singly`, each generation is
/// asked for by itself, as at a low speed.
pub fn soup(
    backend: &Backend,
    world: World,
    sample_time: Duration,
    singly: bool,
) -> Result<PreparedCase, Message> {
    let mut engine = Engine::new(world, backend)?;
    let seeding = Instant::now();
    seed(&mut engine)?;
    let seeding = seeding.elapsed();
    let sample = move |engine: &mut Engine| {
        let (before, mut time) = (engine.cell_updates(), Duration::ZERO);
        while time < sample_time {
            if *engine.generation() >= SOUP_LIFETIME || engine.is_extinct() {
                seed(engine)?;
            }
            let goal = if singly { engine.generation() + 1 } else { SOUP_LIFETIME.into() };
            let started = Instant::now();
            engine.advance_towards(&goal, sample_time)?;
            time += started.elapsed();
        }
        Ok::<_, Message>((engine.cell_updates() - before) as f64 / time.as_secs_f64())
    };
    // One pass touches the second copy's memory.
    engine.prepare()?;
    while !singly && engine.generation().is_zero() {
        engine.advance_freely(Duration::from_millis(1))?;
    }
    // A smaller world never ends the trial.
    let is_large = world.topology.extent().size.area() >= 1 << 27;
    for _ in 0..if is_large { 100 } else { 0 } {
        if !singly && engine.kernel().is_some_and(|kernel| kernel.is_on_trial) {
            sample(&mut engine)?;
        }
    }
    let info = info(&engine, "cell updates/s").with("seeding_seconds", seeding.as_secs_f64());
    Ok(info.sampled_by(move || sample(&mut engine)))
}

pub fn seed(engine: &mut Engine) -> Result<(), Message> {
    engine.set_generation(Count::ZERO);
    Ok(engine.fill(engine.world().topology.extent(), Fill::Soup(SOUP))?)
}

/// How many times the host's work for a frame of soup fits into the time that a fast card takes over it.
/// The host's work is all the time in which it is not waiting for the device.
pub fn host(gpu: &Gpu, world: World) -> Result<PreparedCase, Message> {
    let tuning = Tuning::Rehearsal { cell_updates_per_second: CARD_RATE };
    let (mut engine, gpu) =
        (Engine::new(world, &Processor::Gpu(Card::new(gpu.clone(), tuning)).into())?, gpu.clone());
    seed(&mut engine)?;
    engine.prepare()?;
    let frame = move |engine: &mut Engine| {
        let (updates, waited, started) = (engine.cell_updates(), gpu.time_waited(), Instant::now());
        engine.advance_towards(&(engine.generation() + SOUP_LIFETIME), FRAME)?;
        let work = started.elapsed().saturating_sub(gpu.time_waited() - waited);
        Ok::<_, Message>((engine.cell_updates() - updates) as f64 / CARD_RATE / work.as_secs_f64())
    };
    // The first rounds list the tiles.
    for _ in 0..3 {
        frame(&mut engine)?;
    }
    Ok(info(&engine, "x a 35 T card").sampled_by(move || frame(&mut engine)))
}

/// Generations a second, on a new engine each time.
pub fn pattern(
    backend: &Backend,
    topology: Topology,
    cells: Cells,
    generations: u64,
) -> Result<PreparedCase, Message> {
    let (backend, place) = (backend.clone(), topology.extent().centred(cells.size()));
    let run = move || {
        let mut engine = Engine::new(World { topology, rule: Rule::CONWAY }, &backend)?;
        engine.paste(&cells, place.col, place.row, PasteMode::Or)?;
        engine.prepare()?;
        let started = Instant::now();
        Ok::<_, Message>((engine.advance(generations)? as f64 / started.elapsed().as_secs_f64(), engine))
    };
    let (_, engine) = run()?;
    let info = info(&engine, "generations/s").with("population", engine.population().saturating_u64());
    Ok(info.with("algorithm", engine.algorithm().name()).sampled_by(move || Ok(run()?.0)))
}

/// A world so small that overhead is all there is to measure. On 40 x 40 the glider would be home
/// after every 160 generations, which an engine may notice.
pub fn glider(backend: &Backend, sample_time: Duration) -> Result<PreparedCase, Message> {
    let world = World { topology: Topology::torus(Size { width: 50, height: 50 }), rule: Rule::CONWAY };
    let mut engine = Engine::new(world, backend)?;
    engine.paste(&cells(b"bo$2bo$3o!")?, 0, 0, PasteMode::Or)?;
    engine.prepare()?;
    Ok(info(&engine, "generations/s").sampled_by(move || {
        let (before, started) = (engine.generation().clone(), Instant::now());
        engine.advance_freely(sample_time)?;
        Ok(engine.generation().saturating_sub(&before).to_f64() / started.elapsed().as_secs_f64())
    }))
}

pub fn cells(file: &[u8]) -> Result<Cells, Message> {
    Ok(Pattern::read(file, "benchmark", None)?.cells.flattened()?.into_owned())
}

pub fn info(engine: &Engine, unit: &'static str) -> CaseInfo {
    let (World { topology, rule }, name) = (engine.world(), engine.backend().name());
    let info = match &engine.backend().processor {
        Processor::Cpu(cpu) => CaseInfo::new(name, unit).with("threads", cpu.threads()),
        Processor::Gpu(Card { gpu, .. }) => {
            let name = if gpu.is_hardware() { name } else { format!("{name}, a software adapter") };
            CaseInfo::new(name, unit).with("kernel", engine.kernel().map(|kernel| kernel.shape.to_string()))
        }
    };
    info.with("backend", engine.backend().kind())
        .with("width", topology.width())
        .with("height", topology.height())
        .with("edges", topology.edges().name())
        .with("rule", rule.to_string())
        .with("cell_bytes", engine.cell_memory())
}
