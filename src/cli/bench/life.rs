//! Timing Lifefield's own engines. Compiling kernels, allocating a world and seeding a soup do not count towards a
//! rate.

use std::time::{Duration, Instant};

use super::measurement::{CaseInfo, PreparedCase};
use crate::life::engine::{
    Algorithm, Backend, Card, Cpu, Engine, Fault, Fill, PasteMode, Processor, Simd, Tuning,
};
use crate::life::pattern::Pattern;
use crate::life::world::{Cells, Count, Density, Rule, Size, Soup, StateMap, Topology, World, planes_for};
use crate::shared::gpu::Gpu;
use crate::shared::text::Message;

pub const SOUP: Soup = Soup { density: Density::HALF, seed: 1 };
/// A soup is seeded again at this generation, long before it settles. It is a multiple of the number of generations
/// that any back end computes in one pass over the world.
pub const SOUP_LIFETIME: u64 = 960;
pub const ACORN: &str = "bo$3bo$2o2b3o!";
/// The cell updates a second of the imagined GPU that [`host`] measures against.
const CARD_RATE: f64 = 35e12;
/// The length of a frame at 60 Hz.
const FRAME: Duration = Duration::from_micros(16_667);

/// A smaller world has too few tiles for the GPU ever to finish tuning its kernel.
const SMALLEST_TUNED_AREA: u128 = 1 << 27;
const MOST_TUNING_SAMPLES: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Stepping {
    FullSpeed,
    /// Each generation is requested separately, as the window does at a low speed.
    OneGeneration,
}

/// Times a soup in cell updates a second, on tiles, counting only the cells that were really computed.
pub fn soup(
    backend: &Backend,
    world: &World,
    sample_time: Duration,
    stepping: Stepping,
) -> Result<PreparedCase, Message> {
    let mut engine = Engine::new(world, &on_tiles(backend))?;
    let seeding_started = Instant::now();
    seed(&mut engine)?;
    let seeding_time = seeding_started.elapsed();
    let sample = move |engine: &mut Engine| {
        let before = engine.cell_updates();
        let mut time = Duration::ZERO;
        // On a busy machine the time may be up before any cell has been computed, and such a sample has no rate.
        while time < sample_time || engine.cell_updates() == before {
            if *engine.generation() >= SOUP_LIFETIME || engine.is_extinct() {
                seed(engine)?;
            }
            let goal = match stepping {
                Stepping::FullSpeed => SOUP_LIFETIME.into(),
                Stepping::OneGeneration => engine.generation() + 1,
            };
            let started = Instant::now();
            engine.advance_towards(&goal, sample_time)?;
            time += started.elapsed();
        }
        Ok::<_, Message>((engine.cell_updates() - before) as f64 / time.as_secs_f64())
    };
    engine.prepare()?;
    if stepping == Stepping::FullSpeed {
        // The first pass is slower, since it touches the memory of the tiles' second copies for the first time.
        while engine.generation().is_zero() {
            engine.advance_freely(Duration::from_millis(1))?;
        }
        if world.topology.extent().size.area() >= SMALLEST_TUNED_AREA {
            for _ in 0..MOST_TUNING_SAMPLES {
                if !engine.kernel().is_some_and(|kernel| kernel.is_on_trial) {
                    break;
                }
                sample(&mut engine)?;
            }
        }
    }
    let info = info(&engine, "cell updates/s").with("seeding_seconds", seeding_time.as_secs_f64());
    Ok(info.sampled_by(move || sample(&mut engine)))
}

/// Times the first `generations` of a soup of `size`, on a new engine for each sample. Every cell of the soup counts
/// as updated in every generation, as it does for Golly, whether or not it had to be computed.
pub fn whole_soup(
    backend: &Backend,
    world: &World,
    size: Size,
    generations: u64,
) -> Result<PreparedCase, Message> {
    let area = world.topology.extent().centred(size);
    whole_run(backend, world, size, generations, move |engine| engine.fill(area, Fill::Soup(SOUP)))
}

/// Does the same as [`whole_soup`] for `cells` that fill a bounded world.
pub fn dense_cells(
    backend: &Backend,
    world: &World,
    cells: Cells,
    generations: u64,
) -> Result<PreparedCase, Message> {
    whole_run(backend, world, cells.size(), generations, move |engine| {
        engine.paste(&cells, 0, 0, PasteMode::Or)
    })
}

fn whole_run(
    backend: &Backend,
    world: &World,
    size: Size,
    generations: u64,
    populate: impl Fn(&mut Engine) -> Result<(), Fault> + 'static,
) -> Result<PreparedCase, Message> {
    let new_engine = {
        let backend = backend.clone();
        let world = world.clone();
        move || {
            let mut engine = Engine::new(&world, &backend)?;
            populate(&mut engine)?;
            engine.prepare()?;
            Ok::<_, Message>(engine)
        }
    };
    let info = info(&new_engine()?, "cell updates/s").with("generations", generations);
    Ok(info.sampled_by(move || {
        let mut engine = new_engine()?;
        let started = Instant::now();
        let passed = engine.advance(generations)?;
        Ok(size.area() as f64 * passed as f64 / started.elapsed().as_secs_f64())
    }))
}

/// Returns [`SOUP`] with its cells in random odd states up to 25, which are the live states of Super.
pub fn coloured_soup(side: i64) -> Cells {
    let soup = SOUP.cells(Size { width: side, height: side });
    let mut cells = soup.clone();
    for plane in 2..planes_for(25) {
        let digit = Soup { seed: plane as u64, ..SOUP };
        for (at, block) in soup.blocks() {
            let drawn = digit.block(at);
            cells.plane_mut(plane).add_block(at, &std::array::from_fn(|row| block[row] & drawn[row]));
        }
    }
    cells.mapped(&StateMap::from_fn(|state| state % 26))
}

/// Times runs of a million generations of a torus whose soup has settled, in runs a second. The CPU settles the soup,
/// and each run gets a fresh copy, so it has to find out for itself that the world repeats.
pub fn settled_soup(
    backend: &Backend,
    world: &World,
    settling_generations: u64,
) -> Result<PreparedCase, Message> {
    let mut settled = Engine::new(world, &Processor::Cpu(Cpu::new(None, Simd::best())?).into())?;
    seed(&mut settled)?;
    settled.advance(settling_generations)?;
    let backend = backend.clone();
    let mut copy = settled.copy_to(&backend)?;
    copy.prepare()?;
    Ok(info(&copy, "runs/s").sampled_by(move || {
        let mut engine = settled.copy_to(&backend)?;
        // A tree would make the copy start with HashLife.
        engine.pin_algorithm(Some(Algorithm::Tiles))?;
        engine.pin_algorithm(None)?;
        timed_run(&mut engine, 1_000_000)
    }))
}

/// Times runs of a hundred generations of a fresh soup, in runs a second.
pub fn fresh_soup(backend: &Backend, world: &World) -> Result<PreparedCase, Message> {
    let mut engine = Engine::new(world, backend)?;
    seed(&mut engine)?;
    engine.prepare()?;
    Ok(info(&engine, "runs/s").sampled_by(move || {
        seed(&mut engine)?;
        timed_run(&mut engine, 100)
    }))
}

fn timed_run(engine: &mut Engine, generations: u64) -> Result<f64, Message> {
    engine.prepare()?;
    let started = Instant::now();
    engine.advance(generations)?;
    Ok(1.0 / started.elapsed().as_secs_f64())
}

/// Fills the world with [`SOUP`], and resets it to generation 0.
pub fn seed(engine: &mut Engine) -> Result<(), Message> {
    engine.set_generation(Count::ZERO);
    Ok(engine.fill(engine.world().topology.extent(), Fill::Soup(SOUP))?)
}

/// Times the CPU's part in stepping a soup on the GPU, which is all the time that it is not waiting for the device. The
/// result is how many times that work fits into the time that a GPU of [`CARD_RATE`] would take.
pub fn host(gpu: &Gpu, world: &World) -> Result<PreparedCase, Message> {
    let tuning = Tuning::DryRun { cell_updates_per_second: CARD_RATE };
    let mut engine = Engine::new(world, &on_tiles(&Processor::Gpu(Card::new(gpu.clone(), tuning)).into()))?;
    let gpu = gpu.clone();
    seed(&mut engine)?;
    engine.prepare()?;
    let frame = move |engine: &mut Engine| {
        let updates = engine.cell_updates();
        let waited = gpu.time_waited();
        let started = Instant::now();
        engine.advance_towards(&(engine.generation() + SOUP_LIFETIME), FRAME)?;
        let work = started.elapsed().saturating_sub(gpu.time_waited() - waited);
        Ok::<_, Message>((engine.cell_updates() - updates) as f64 / CARD_RATE / work.as_secs_f64())
    };
    // The first frames are not typical, since they build the list of awake tiles.
    for _ in 0..3 {
        frame(&mut engine)?;
    }
    Ok(info(&engine, "x a 35 T card").sampled_by(move || frame(&mut engine)))
}

/// Times a pattern under Conway's rule in generations a second, on a new engine for each sample.
pub fn pattern(
    backend: &Backend,
    topology: Topology,
    cells: Cells,
    generations: u64,
) -> Result<PreparedCase, Message> {
    let backend = backend.clone();
    let destination = topology.extent().centred(cells.size());
    let run = move || {
        let mut engine = Engine::new(&World { topology, rule: Rule::CONWAY }, &backend)?;
        engine.paste(&cells, destination.col, destination.row, PasteMode::Or)?;
        engine.prepare()?;
        let started = Instant::now();
        let rate = engine.advance(generations)? as f64 / started.elapsed().as_secs_f64();
        Ok::<_, Message>((rate, engine))
    };
    let (_, engine) = run()?;
    let info = info(&engine, "generations/s").with("population", engine.population().saturating_u64());
    Ok(info.with("algorithm", engine.algorithm().name()).sampled_by(move || Ok(run()?.0)))
}

/// Times a glider in a world so small that only the overhead is measured.
pub fn glider(backend: &Backend, sample_time: Duration) -> Result<PreparedCase, Message> {
    let world = World { topology: Topology::torus(Size { width: 50, height: 50 }), rule: Rule::CONWAY };
    let mut engine = Engine::new(&world, &on_tiles(backend))?;
    engine.paste(&cells(b"bo$2bo$3o!")?, 0, 0, PasteMode::Or)?;
    engine.prepare()?;
    Ok(info(&engine, "generations/s").sampled_by(move || {
        let before = engine.generation().clone();
        let started = Instant::now();
        while *engine.generation() == before {
            engine.advance_freely(sample_time)?;
        }
        Ok(engine.generation().saturating_sub(&before).to_f64() / started.elapsed().as_secs_f64())
    }))
}

fn on_tiles(backend: &Backend) -> Backend {
    Backend { algorithm: Some(Algorithm::Tiles), ..backend.clone() }
}

/// Reads the cells of a pattern file.
pub fn cells(file: &[u8]) -> Result<Cells, Message> {
    Ok(Pattern::read(file, "benchmark", None)?.cells.flattened()?.into_owned())
}

/// Describes an engine's hardware and world for the report.
pub fn info(engine: &Engine, unit: &'static str) -> CaseInfo {
    let World { topology, rule } = engine.world();
    let name = engine.backend().name();
    let info = match &engine.backend().processor {
        Processor::Cpu(cpu) => CaseInfo::new(name, unit).with("threads", cpu.threads()),
        Processor::Gpu(Card { gpu, .. }) => {
            let name = if gpu.is_hardware() { name } else { format!("{name}, a software adapter") };
            CaseInfo::new(name, unit).with("kernel", engine.kernel().map(|kernel| kernel.shape))
        }
    };
    info.with("backend", engine.backend().kind())
        .with("width", topology.width())
        .with("height", topology.height())
        .with("edges", topology.edges().name())
        .with("rule", rule.to_string())
        .with("cell_bytes", engine.cell_memory())
}
