//! Timing the census of a soup's ash. The baseline is the time to step a fresh soup.

use std::time::Instant;

use super::case::BenchCase;
use super::life::{info, seed};
use super::measurement::PreparedCase;
use crate::life::document::snapshot_cells;
use crate::life::engine::{Backend, Engine};
use crate::life::world::{Rule, Size, Topology, World};
use crate::shared::text::Message;

/// The generation at which the census is taken.
const ASH_AGE: u64 = 10_000;
const BASELINE_GENERATIONS: u64 = 5000;
const BASELINE: &str = "census/16384/5000-generations";
const UNIT: &str = "times/s";

/// Sides and generations are divided by `shrink`.
pub fn cases(backend: &Backend, shrink: i64) -> Vec<BenchCase> {
    let world = |side: i64| World {
        topology: Topology::torus(Size { width: side / shrink, height: side / shrink }),
        rule: Rule::CONWAY,
    };
    let baseline_backend = backend.clone();
    let baseline_world = world(16384);
    let generations = BASELINE_GENERATIONS / shrink as u64;
    let mut cases = vec![BenchCase::new(BASELINE.to_owned(), &[], move || {
        prepare_stepping(&baseline_backend, &baseline_world, generations)
    })];
    for side in [16384, 65536] {
        let backend = backend.clone();
        let world = world(side);
        let prepare = move || prepare_census(&backend, &world, ASH_AGE / shrink as u64);
        cases.push(BenchCase::new(format!("census/{side}"), &[BASELINE], prepare));
    }
    cases
}

fn prepare_stepping(backend: &Backend, world: &World, generations: u64) -> Result<PreparedCase, Message> {
    let mut engine = Engine::new(world, backend)?;
    let prepared = info(&engine, UNIT).sampled_by(move || {
        seed(&mut engine)?;
        let started = Instant::now();
        engine.advance(generations)?;
        Ok(1.0 / started.elapsed().as_secs_f64())
    });
    Ok(prepared.with_fewer_samples())
}

/// The time includes copying the cells out of the engine.
fn prepare_census(backend: &Backend, world: &World, age: u64) -> Result<PreparedCase, Message> {
    let mut engine = Engine::new(world, backend)?;
    seed(&mut engine)?;
    engine.advance(age)?;
    let copy_bytes = snapshot_cells::take(&mut engine, None, &mut |_| Ok(()))?.cells.memory();
    let prepared = info(&engine, UNIT).with("copy_bytes", copy_bytes).sampled_by(move || {
        let started = Instant::now();
        std::hint::black_box(snapshot_cells::census_of_world(&mut engine, &|_| true)?);
        Ok(1.0 / started.elapsed().as_secs_f64())
    });
    Ok(prepared.with_fewer_samples())
}
