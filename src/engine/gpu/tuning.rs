//! Choosing a kernel shape by a short trial on the user's adapter, and remembering the winner.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use wgpu::Adapter;

use super::shape::Shape;
use crate::engine::{Backend, Engine, Fill};
use crate::gpu::{Gpu, describe, is_hardware};
use crate::life::{Density, Edges, Rule, Size, Soup, World};
use crate::text::Message;

/// Adapter and program version to shape. Only a cache: if it is missing or unreadable the trial runs again.
const CACHE_FILE: &str = "kernels.json";
/// Smaller worlds gain less from the best shape than the trial costs.
const SMALLEST_AREA_FOR_TRIAL: u64 = 4096 * 4096;
/// With a slow shader compiler, the later shapes go untried.
const LONGEST_TRIAL: Duration = Duration::from_secs(3);
/// The best sample counts, since other work on the machine can only slow one down.
const SAMPLES: usize = 4;
const SAMPLE_TIME: Duration = Duration::from_millis(50);

#[derive(Clone)]
pub enum Tuning {
    Fixed(Shape),
    ByTrial { cache: Option<PathBuf>, winner: Arc<OnceLock<Shape>> },
}

impl Tuning {
    pub fn by_trial(data_dir: Option<&Path>) -> Self {
        Self::ByTrial { cache: data_dir.map(|folder| folder.join(CACHE_FILE)), winner: Arc::default() }
    }

    pub fn shape_for(&self, gpu: &Gpu, world: Size) -> Shape {
        match self {
            Self::Fixed(shape) => *shape,
            Self::ByTrial { .. } if let Some(resident) = Shape::resident(world) => resident,
            Self::ByTrial { .. } if world.area() < SMALLEST_AREA_FOR_TRIAL => candidates(&gpu.adapter)[0],
            Self::ByTrial { cache, winner } => *winner.get_or_init(|| {
                self.remembered(&gpu.adapter).unwrap_or_else(|| {
                    let Some(fastest) = trial(gpu) else { return candidates(&gpu.adapter)[0] };
                    // With a read-only folder the trial simply runs in each process.
                    let _ = cache.as_deref().map(|cache| remember(cache, gpu, fastest));
                    fastest
                })
            }),
        }
    }

    /// The winner of an earlier trial on this adapter.
    pub fn remembered(&self, adapter: &Adapter) -> Option<Shape> {
        let Self::ByTrial { cache: Some(cache), .. } = self else { return None };
        let name = read_cache(cache).remove(&cache_key(adapter))?;
        candidates(adapter).iter().copied().find(|shape| shape.to_string() == name)
    }
}

fn candidates(adapter: &Adapter) -> &'static [Shape] {
    if is_hardware(adapter) { Shape::FOR_HARDWARE } else { Shape::FOR_SOFTWARE }
}

/// A shape that the driver cannot run is passed over.
fn trial(gpu: &Gpu) -> Option<Shape> {
    let started = Instant::now();
    let in_time = candidates(&gpu.adapter).iter().take_while(|_| started.elapsed() < LONGEST_TRIAL);
    let rates = in_time.filter_map(|shape| {
        let scopes = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation]
            .map(|kind| gpu.device.push_error_scope(kind));
        let rate = rate_of(gpu, *shape);
        let faults = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).count();
        Some((*shape, rate.ok().filter(|_| faults == 0)?))
    });
    rates.max_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(shape, _)| shape)
}

fn rate_of(gpu: &Gpu, shape: Shape) -> Result<f64, Message> {
    // Enough tiles to fill the device.
    let side = if gpu.is_hardware() { 16384 } else { 2048 };
    let world = World { size: Size { width: side, height: side }, edges: Edges::Torus, rule: Rule::CONWAY };
    let mut engine = Engine::new(world, &Backend::Gpu(gpu.clone(), Tuning::Fixed(shape)))?;
    engine.fill(world.size.rect(), Fill::Soup(Soup { density: Density::HALF, seed: 1 }))?;
    engine.advance(32)?;
    (0..SAMPLES).try_fold(0.0, |best: f64, _| {
        let (started, before) = (Instant::now(), engine.cell_updates());
        engine.advance_for(Engine::FULL_SPEED, SAMPLE_TIME)?;
        Ok(best.max((engine.cell_updates() - before) as f64 / started.elapsed().as_secs_f64()))
    })
}

fn cache_key(adapter: &Adapter) -> String {
    format!("{} with Lifefield {}", describe(adapter), env!("CARGO_PKG_VERSION"))
}

fn read_cache(cache: &Path) -> BTreeMap<String, String> {
    std::fs::read(cache).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

fn remember(cache: &Path, gpu: &Gpu, shape: Shape) -> std::io::Result<()> {
    let mut winners = read_cache(cache);
    winners.insert(cache_key(&gpu.adapter), shape.to_string());
    cache.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    std::fs::write(cache, serde_json::to_vec_pretty(&winners)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_winner_is_cached_and_a_damaged_cache_is_replaced() {
        let (folder, gpu) = (tempfile::tempdir().unwrap(), Gpu::for_tests());
        let (cache, large) = (folder.path().join(CACHE_FILE), Size { width: 8192, height: 8192 });
        std::fs::write(&cache, "{ damaged").unwrap();
        let tuning = || Tuning::by_trial(Some(folder.path()));
        let winner = tuning().shape_for(&gpu, large);
        assert_eq!(tuning().remembered(&gpu.adapter), Some(winner));

        let loser = *candidates(&gpu.adapter).iter().find(|shape| **shape != winner).unwrap();
        remember(&cache, &gpu, loser).unwrap();
        assert_eq!(tuning().shape_for(&gpu, large), loser);
    }
}
