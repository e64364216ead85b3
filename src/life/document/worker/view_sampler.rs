//! Sampling the visible cells into a picture. After a brush stroke, only the rows of the picture that the
//! stroke touched are sampled again.
//!
//! A *texel* is one pixel of the picture. At zoom `level` it covers 2^`level` cells a side. The *revision* is
//! a number that increases with every change other than the passing of generations.

use crate::life::document::timeline::Timeline;
use crate::life::engine::{Engine, Fault, Sample, SampleArea};
use crate::life::world::{Count, Rect};

/// When zoomed out, a small square of cells counts towards the texel that contains its middle. That middle may be
/// this many cells away from a painted cell.
const SQUARE_REACH: i64 = 32;
/// The most zoomed-out level at which a picture is updated in part. Beyond it an entire tile counts towards one
/// texel, and a new picture is cheap anyway.
const MAX_LEVEL: u32 = 8;

/// The last picture. It shows the world at this revision and generation, except within `painted`.
struct LastSample {
    sample: Sample,
    revision: u64,
    generation: Count,
    painted: Vec<Rect>,
}

#[derive(Default)]
pub struct ViewSampler(Option<LastSample>);

impl ViewSampler {
    /// Records that every change between the revisions `before` and `after` lies within `rects`.
    pub fn note_paint(&mut self, before: u64, after: u64, rects: Vec<Rect>) {
        if let Some(last) = self.0.as_mut().filter(|last| last.revision == before) {
            last.revision = after;
            last.painted.extend(rects);
        }
    }

    pub fn sample(&mut self, timeline: &mut Timeline, area: SampleArea) -> Result<Sample, Fault> {
        let engine = &mut timeline.engine;
        let revision = timeline.revision;
        let generation = engine.generation().clone();
        let last = self.0.take().filter(|last| {
            last.sample.area == area && last.revision == revision && last.generation == generation
        });
        let updated = match last {
            Some(last) => patched(&last.sample, &last.painted, engine)?,
            None => None,
        };
        let sample = match updated {
            Some(sample) => sample,
            None => engine.sample(area)?,
        };
        self.0 = Some(LastSample { sample: sample.clone(), revision, generation, painted: Vec::new() });
        Ok(sample)
    }
}

/// Returns `sample` with the rows that `painted` touches sampled again, or `None` if a new picture is needed.
fn patched(sample: &Sample, painted: &[Rect], engine: &mut Engine) -> Result<Option<Sample>, Fault> {
    let area = sample.area;
    let topology = engine.world().topology;
    if area.level > MAX_LEVEL || area.has_excess_copies(topology) {
        return Ok(None);
    }
    // Where the painted rectangles appear in each visible copy of a world with joined edges.
    let images = topology.pieces(area.cells().grown(SQUARE_REACH)).flat_map(|piece| {
        painted.iter().filter_map(move |rect| Some(piece.to_copy.rect(rect.intersection(piece.rect)?)))
    });
    let touched = images.reduce(Rect::union).map(|rect| rect.grown(SQUARE_REACH + (1 << area.level)));
    let Some(touched) = touched.and_then(|rect| rect.intersection(area.cells())) else { return Ok(None) };
    let first_row = touched.row >> area.level;
    let last_row = (touched.bottom() - 1) >> area.level;
    let band =
        engine.sample(SampleArea { row: first_row, height: (last_row - first_row + 1) as u32, ..area })?;
    Ok(sample.with_lines(&band, engine.backend().gpu()))
}

#[test]
fn a_patched_picture_equals_a_fresh_one() {
    use crate::life::engine::{BackendChoice, Fallback, Fill};
    use crate::life::world::{CellPos, Density, Soup, Topology, World};
    let gpu = crate::shared::gpu::Gpu::for_tests();
    for (choice, rule, suffix, level) in [
        (BackendChoice::Cpu, "B3/S23", "K1500*,1111", 6),
        (BackendChoice::Cpu, "345/2/4", "S1000", 2),
        (BackendChoice::Cpu, "LifeHistory", "T1000", 3),
        (BackendChoice::Gpu, "345/2/4", "T1500,1111", 5),
    ] {
        let world =
            World { topology: Topology::from_suffix(suffix).unwrap().unwrap(), rule: rule.parse().unwrap() };
        let mut engine =
            Engine::new(&world, &Fallback::new(choice, None, Some(&gpu), None).unwrap().processor().into())
                .unwrap();
        engine.fill(world.topology.extent(), Fill::Soup(Soup { density: Density::HALF, seed: 1 })).unwrap();
        engine.advance(2).unwrap();
        let area = SampleArea {
            level,
            col: -5,
            row: -3,
            width: 2500 >> level,
            height: 1600 >> level,
            repeats: true,
        };
        let before = engine.sample(area).unwrap();
        let rect = CellPos { col: 300, row: 777 }.rect().grown(70);
        engine.fill(rect, Fill::Dead).unwrap();
        let patched = patched(&before, &[rect], &mut engine).unwrap().unwrap();
        let [fresh, patched, before] =
            [engine.sample(area).unwrap(), patched, before].map(|sample| sample.bytes(&gpu).unwrap());
        assert!(patched == fresh && patched != before, "{suffix}");
    }
}
