//! Finding the fastest kernel *shape* for the user's adapter, and remembering it. Shapes are variants of the
//! stepping shader that divide the work differently among threads.
//!
//! The shapes are timed in a *trial* on the user's own world, so nothing is delayed. Once that world is large and
//! busy under Conway's rule, each shape in turn steps it for a few rounds of work, and goes on while the next is
//! compiled. A shape that fails its self-test (see `proof`) drops out.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use wgpu::Adapter;

use crate::life::engine::tiled::kernel_shape::KernelShape;
use crate::shared::gpu::{describe, is_hardware};

/// This file maps each adapter and program version to the winning shape. It is only a cache: if it is missing or
/// unreadable, the trial runs again.
const CACHE_FILE: &str = "kernels.json";
/// A round is timed only if it has at least this many tiles and lasts for at least `SHORTEST_ROUND`. Smaller rounds
/// do not fill a card, and shorter ones are mostly overhead.
const MIN_TILES: usize = 1000;
const SHORTEST_ROUND: Duration = Duration::from_millis(3);
/// On a software adapter the fastest shape, in which one thread steps a whole tile, takes seconds to compile. That
/// pays off only for a world with room for this many tiles.
const MIN_SLOTS_FOR_COLUMNS: u64 = 256;
/// The rounds timed for each shape. The fastest counts, because other work on the machine can only slow a round
/// down.
const SAMPLES: u32 = 4;

/// How the shape of a card's kernels is chosen.
#[derive(Clone)]
pub enum Tuning {
    /// Always this shape, for tests.
    #[cfg(test)]
    Fixed(KernelShape),
    ByTrial {
        cache: Option<PathBuf>,
        winner: Arc<OnceLock<KernelShape>>,
    },
    /// A dry run, for timing the host's share of the work. The host submits all that a card of this speed would be
    /// given, but each dispatch runs only one workgroup, and every tile counts as busy. The resulting cells are
    /// meaningless.
    DryRun {
        cell_updates_per_second: f64,
    },
}

impl Tuning {
    pub fn by_trial(data_dir: Option<&Path>) -> Self {
        Self::ByTrial { cache: data_dir.map(|folder| folder.join(CACHE_FILE)), winner: Arc::default() }
    }

    /// Returns the winner of an earlier trial on this adapter.
    pub fn remembered(&self, adapter: &Adapter) -> Option<KernelShape> {
        let Self::ByTrial { cache, winner } = self else { return None };
        winner.get().copied().or_else(|| {
            let name = read_cache(cache.as_deref()?).remove(&cache_key(adapter))?;
            KernelShape::FOR_HARDWARE.iter().copied().find(|shape| shape.to_string() == name)
        })
    }

    pub fn remember(&self, adapter: &Adapter, shape: KernelShape) {
        let Self::ByTrial { cache, winner } = self else { return };
        winner.get_or_init(|| shape);
        if let Some(cache) = cache {
            // If the folder is read-only, the trial simply runs again in each process.
            let _ = write_cache(cache, adapter, shape);
        }
    }
}

struct Candidate {
    shape: KernelShape,
    samples: u32,
    /// The highest measured rate, in passes over single tiles a second.
    best_rate: f64,
}

impl Candidate {
    fn new(shape: KernelShape) -> Self {
        Self { shape, samples: 0, best_rate: 0.0 }
    }
}

pub struct ShapeTrial {
    tuning: Tuning,
    adapter: Adapter,
    /// The shapes in the order in which they are timed. After the trial, only the winner is left.
    candidates: Vec<Candidate>,
    /// The shape that is used instead of the candidates while the world is small.
    while_small: Option<KernelShape>,
    /// The shapes to try if all candidates are rejected.
    fallbacks: Vec<KernelShape>,
    /// The number of tiles in the rounds that have been timed.
    tiles: usize,
}

impl ShapeTrial {
    pub fn new(tuning: &Tuning, adapter: &Adapter) -> Self {
        let shapes = match (tuning, tuning.remembered(adapter)) {
            #[cfg(test)]
            (&Tuning::Fixed(shape), _) => vec![shape],
            (_, Some(shape)) => {
                let fallbacks =
                    KernelShape::FOR_HARDWARE.iter().copied().filter(|spare| *spare != shape).collect();
                return Self { fallbacks, ..Self::among(&[shape], tuning, adapter) };
            }
            (Tuning::DryRun { .. }, _) => vec![KernelShape::FOR_HARDWARE[0]],
            _ if is_hardware(adapter) => KernelShape::FOR_HARDWARE.to_vec(),
            _ => {
                return Self {
                    while_small: Some(KernelShape::SMALLEST),
                    fallbacks: vec![KernelShape::SMALLEST],
                    ..Self::among(&[KernelShape::FOR_SOFTWARE], tuning, adapter)
                };
            }
        };
        Self::among(&shapes, tuning, adapter)
    }

    fn among(shapes: &[KernelShape], tuning: &Tuning, adapter: &Adapter) -> Self {
        let candidates = shapes.iter().copied().map(Candidate::new).collect();
        Self {
            tuning: tuning.clone(),
            adapter: adapter.clone(),
            candidates,
            while_small: None,
            fallbacks: Vec::new(),
            tiles: 0,
        }
    }

    pub fn is_under_way(&self) -> bool {
        self.candidates.len() > 1
    }

    /// Returns the shape to step with now, or `None` if all have been rejected.
    pub fn shape(&self) -> Option<KernelShape> {
        let next = self.candidates.iter().find(|candidate| candidate.samples < SAMPLES);
        self.while_small.or(next.or(self.candidates.first()).map(|candidate| candidate.shape))
    }

    /// Notes that the world has room for `slots` tiles.
    pub fn note_size(&mut self, slots: u64) {
        if slots >= MIN_SLOTS_FOR_COLUMNS {
            self.while_small = None;
        }
    }

    /// Drops a shape that did not compile or computed wrong cells.
    pub fn reject(&mut self, shape: KernelShape) {
        self.while_small = None;
        self.candidates.retain(|candidate| candidate.shape != shape);
        if self.candidates.is_empty() {
            self.candidates = self.fallbacks.drain(..).map(Candidate::new).collect();
        }
    }

    /// Records the time of a round, and ends the trial once every shape has enough samples.
    pub fn record(&mut self, shape: KernelShape, tiles: usize, passes: u32, took: Duration) {
        if tiles < MIN_TILES || took < SHORTEST_ROUND {
            return;
        }
        // Rates are comparable only between rounds of similar size, so the trial starts again if the size changes
        // much.
        if tiles.abs_diff(self.tiles) > self.tiles / 4 {
            self.tiles = tiles;
            for candidate in &mut self.candidates {
                *candidate = Candidate::new(candidate.shape);
            }
        }
        let rate = tiles as f64 * f64::from(passes) / took.as_secs_f64();
        let needs_this_sample =
            |candidate: &&mut Candidate| candidate.shape == shape && candidate.samples < SAMPLES;
        if let Some(candidate) = self.candidates.iter_mut().find(needs_this_sample) {
            candidate.samples += 1;
            candidate.best_rate = candidate.best_rate.max(rate);
        }
        if self.candidates.iter().all(|candidate| candidate.samples == SAMPLES) {
            self.candidates.sort_by(|one, other| other.best_rate.total_cmp(&one.best_rate));
            self.candidates.truncate(1);
            if let Some(winner) = self.shape() {
                self.tuning.remember(&self.adapter, winner);
            }
        }
    }
}

fn cache_key(adapter: &Adapter) -> String {
    format!("{} with Lifefield {}", describe(adapter), env!("CARGO_PKG_VERSION"))
}

fn read_cache(cache: &Path) -> BTreeMap<String, String> {
    std::fs::read(cache).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

fn write_cache(cache: &Path, adapter: &Adapter, shape: KernelShape) -> std::io::Result<()> {
    let mut winners = read_cache(cache);
    winners.insert(cache_key(adapter), shape.to_string());
    cache.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    std::fs::write(cache, serde_json::to_vec_pretty(&winners)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shared::gpu::Gpu;

    #[test]
    fn the_fastest_shape_wins_and_is_remembered_in_place_of_a_damaged_cache() {
        let folder = tempfile::tempdir().unwrap();
        let adapter = Gpu::for_tests().adapter;
        std::fs::write(folder.path().join(CACHE_FILE), "{ damaged").unwrap();
        let tuning = || Tuning::by_trial(Some(folder.path()));
        let shapes = KernelShape::FOR_HARDWARE;
        let mut trial = ShapeTrial::among(shapes, &tuning(), &adapter);
        trial.reject(shapes[1]);
        // Neither a small round nor a round in a world of another size may count for the first shape.
        trial.record(shapes[0], 10, 9999, SHORTEST_ROUND);
        trial.record(shapes[0], 90_000, 9999, SHORTEST_ROUND);
        while trial.is_under_way() {
            let shape = trial.shape().unwrap();
            assert_ne!(shape, shapes[1]);
            trial.record(shape, 5000, 8, Duration::from_millis(if shape == shapes[2] { 10 } else { 11 }));
        }
        assert_eq!((trial.shape(), tuning().remembered(&adapter)), (Some(shapes[2]), Some(shapes[2])));
        let mut later = ShapeTrial::new(&tuning(), &adapter);
        assert!(!later.is_under_way());
        later.reject(shapes[2]);
        assert_eq!((later.shape(), later.is_under_way()), (Some(shapes[0]), true));
    }
}
