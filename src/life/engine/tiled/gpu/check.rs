//! Comparing every kind of GPU program with the CPU, for a user who wants to confirm that a card computes
//! correctly.

use std::sync::Arc;

use rayon::prelude::*;

use super::calls::RoundPrograms;
use super::kernel::KernelSpec;
use super::proof::{Prover, SIZE, WorldPair};
use super::soup::SoupMaker;
use crate::life::engine::fault::Fault;
use crate::life::engine::sample::SampleArea;
use crate::life::engine::tiled::kernel_shape::KernelShape;
use crate::life::engine::tiled::logic::Logic;
use crate::life::world::{Edges, Family, Rule, RuleTable, Size, Topology};
use crate::shared::gpu::Gpu;
use crate::shared::text::Message;

/// The sides are multiples of 32, the largest square in which cells are counted, so that the CPU and the GPU count
/// the same squares for each pixel.
const PICTURE_WORLD_SIZE: Size = Size { width: 320, height: 544 };

/// Stands for LifeHistory in a world with no state above 2, which has a kernel of its own.
const UNMARKED_HISTORY: &str = "LifeHistory without marks";

pub struct KernelCheck {
    pub name: String,
    /// Whether the results equal the CPU's, or why the program could not run.
    pub is_right: Result<bool, Message>,
}

enum CheckJob {
    Step {
        rule: &'static str,
        edges: Edges,
        shape: KernelShape,
    },
    Soup,
    Pictures,
    /// Both stepping and pictures, so that the largest kernel is compiled only once.
    AllStates,
}

pub fn check_kernels(gpu: &Gpu) -> Result<Vec<KernelCheck>, Message> {
    let prover = Prover { gpu: gpu.clone(), programs: gpu.try_compile(|| RoundPrograms::new(gpu))? };
    let check = |job: CheckJob| KernelCheck { name: job.name(), is_right: job.run(&prover) };
    if gpu.is_single_threaded() {
        Ok(jobs(gpu).into_iter().map(check).collect())
    } else {
        Ok(jobs(gpu).into_par_iter().map(check).collect())
    }
}

/// Lists jobs that together cover each shape that the adapter may use, each form of logic, and each kind of edge.
fn jobs(gpu: &Gpu) -> Vec<CheckJob> {
    let step = |rule, edges, shape| CheckJob::Step { rule, edges, shape };
    let eight_rows = KernelShape::FOR_HARDWARE[0];
    let four_rows = KernelShape::FOR_HARDWARE[1];
    let mut jobs: Vec<_> =
        KernelShape::FOR_HARDWARE.iter().map(|shape| step("Life", Edges::Torus, *shape)).collect();
    jobs.extend([
        step("Life", Edges::Dead, eight_rows),
        step("Day & Night", Edges::Klein, eight_rows),
        step("HighLife", Edges::Sphere, four_rows),
        step("tlife", Edges::Cross, four_rows),
        step("Star Wars", Edges::Dead, four_rows),
        step("B03/S23", Edges::Dead, four_rows),
        step("Brian's Brain", Edges::Torus, four_rows),
        step(UNMARKED_HISTORY, Edges::Torus, four_rows),
        step("WireWorld", Edges::Dead, four_rows),
        step("JvN29", Edges::Torus, four_rows),
        step("R5,C2,S33-57,B34-45", Edges::Torus, four_rows),
        step("R50,C2,S3333-5192,B3025-6154", Edges::Dead, four_rows),
    ]);
    if !gpu.is_hardware() {
        jobs.extend(
            ["Life", "Brian's Brain"].map(|rule| step(rule, Edges::Torus, KernelShape::FOR_SOFTWARE)),
        );
    }
    jobs.extend([CheckJob::Soup, CheckJob::Pictures, CheckJob::AllStates]);
    jobs
}

impl CheckJob {
    fn name(&self) -> String {
        match *self {
            Self::Step { rule, edges, .. } if logic(rule).range().is_some() => {
                format!("{rule}, {}", edges.name())
            }
            Self::Step { rule, edges, shape } => {
                format!("{rule}, {}: {}", edges.name(), shape.fitted(&logic(rule)))
            }
            Self::AllStates => "LifeSuper, and pictures of its states".to_owned(),
            Self::Soup => "Soups".to_owned(),
            Self::Pictures => "Pictures of cells and of activity".to_owned(),
        }
    }

    fn run(&self, prover: &Prover) -> Result<bool, Message> {
        let gpu = &prover.gpu;
        let stepped = |rule, topology: Topology, shape| {
            let spec = KernelSpec { shape, dead_edges: topology.has_dead_edges(), logic: logic(rule) };
            Ok::<_, Message>(prover.step_on_both(&spec, &spec.compile(gpu)?, topology)?)
        };
        Ok(match *self {
            Self::Step { rule, edges, shape } => {
                // A sphere has to be square.
                let size = if edges == Edges::Sphere { Size { width: SIZE.height, ..SIZE } } else { SIZE };
                stepped(rule, Topology::new(edges, size)?, shape)?.agree()?
            }
            Self::Soup => prover.make_soup_on_both(&gpu.try_compile(|| SoupMaker::new(gpu))?)?.agree()?,
            Self::AllStates => {
                let mut pair =
                    stepped("LifeSuper", Topology::torus(PICTURE_WORLD_SIZE), KernelShape::SMALLEST)?;
                pair.agree()? && pictures_agree(gpu, pair)?
            }
            Self::Pictures => pictures_agree(
                gpu,
                stepped("Life", Topology::torus(PICTURE_WORLD_SIZE), KernelShape::SMALLEST)?,
            )?,
        })
    }
}

fn logic(rule: &str) -> Arc<Logic> {
    if rule == UNMARKED_HISTORY {
        return Arc::new(Logic::new(RuleTable::CONWAY.in_family(Family::History).narrowed_for(1)));
    }
    Arc::new(Logic::new(rule.parse::<Rule>().expect("the rules of the check are valid")))
}

fn pictures_agree(gpu: &Gpu, WorldPair { mut on_gpu, mut on_cpu, .. }: WorldPair) -> Result<bool, Fault> {
    for level in 0..7 {
        // The picture starts a little above and left of the world, so that it shows the world's repeats too.
        let area =
            SampleArea { level, col: -3, row: -2, width: 400 >> level, height: 600 >> level, repeats: true };
        let cells = [on_gpu.picture(area)?, on_cpu.picture(area)?];
        let activity = [on_gpu.picture_of_changes(area)?, on_cpu.picture_of_changes(area)?];
        for [one, other] in [cells, activity] {
            if one.bytes(gpu)? != other.bytes(gpu)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
