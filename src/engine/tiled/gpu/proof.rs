//! Drivers miscompile. Each kernel therefore does a small job first, and its cells are compared with the CPU's.
//! That also makes a driver that compiles at the first dispatch do so outside the timed rounds.

use std::sync::Arc;
use std::time::Duration;

use super::dispatch::{Dispatcher, RoundPrograms};
use super::kernels::Kernels;
use super::pool::Pool;
use super::recipe::{Kernel, Recipe};
use super::soup::SoupMaker;
use super::tuning::{Trial, Tuning};
use super::{GpuTiles, Soups};
use crate::engine::edit::{Fill, PasteMode};
use crate::engine::fault::Fault;
use crate::engine::memory::Allowance;
use crate::engine::stepper::Stepper;
use crate::engine::tiled::logic::Logic;
use crate::engine::tiled::{Cpu, Processor, Simd, Tiled};
use crate::gpu::Gpu;
use crate::life::{Density, Rule, Size, Soup, Topology, World};

/// A whole tile, and parts of three more.
pub const SIZE: Size = Size { width: 301, height: 531 };
/// Enough tiles for a soup to be made on the card.
const SOUP_SIZE: Size = Size { width: 701, height: 1451 };
/// A pass of full depth and a short one.
const GENERATIONS: u64 = 19;

#[derive(Clone)]
pub struct Prover {
    pub gpu: Gpu,
    pub programs: RoundPrograms,
}

/// The same small world twice.
pub struct Twins {
    pub on_gpu: Tiled,
    pub on_cpu: Tiled,
    world: World,
}

impl Prover {
    /// The kernel, if it compiles and is right.
    pub fn proven(&self, recipe: &Recipe) -> Option<Kernel> {
        let kernel = recipe.compile(&self.gpu).ok()?;
        let topology =
            if recipe.dead_edges { Topology::with_dead_edges(SIZE) } else { Topology::torus(SIZE) };
        self.stepped(&kernel, &recipe.logic, topology).ok()?.agree().ok()?.then_some(kernel)
    }

    /// A soup after some generations.
    pub fn stepped(&self, kernel: &Kernel, logic: &Arc<Logic>, topology: Topology) -> Result<Twins, Fault> {
        let mut twins = self.twins(topology, logic, Some(kernel.clone()), Soups::OnCpu)?;
        let cells = soup().cells(topology.extent().size);
        for tiles in [&mut twins.on_gpu, &mut twins.on_cpu] {
            tiles.paste_cells(&cells, 0, 0, PasteMode::Or)?;
            let mut left = GENERATIONS;
            // A wrong kernel may keep a world from getting anywhere.
            for _ in 0..10 * GENERATIONS {
                if left > 0 && !tiles.is_extinct() {
                    left -= tiles.advance(left, Duration::MAX)?;
                }
            }
        }
        Ok(twins)
    }

    pub fn seeded(&self, maker: &SoupMaker) -> Result<Twins, Fault> {
        let logic = Arc::new(Logic::new(Rule::CONWAY));
        let mut twins = self.twins(Topology::torus(SOUP_SIZE), &logic, None, Soups::OnCard(maker.clone()))?;
        for tiles in [&mut twins.on_gpu, &mut twins.on_cpu] {
            tiles.fill(SOUP_SIZE.rect().grown(-3), Fill::Soup(soup()), |_| Ok::<_, Fault>(()))?;
        }
        Ok(twins)
    }

    fn twins(
        &self,
        topology: Topology,
        logic: &Arc<Logic>,
        kernel: Option<Kernel>,
        soups: Soups,
    ) -> Result<Twins, Fault> {
        let (gpu, tuning, world) = (&self.gpu, Tuning::by_trial(None), World { topology, rule: logic.rule });
        let (only_kernel, no_trial) =
            (Arc::new(move |_: &Recipe| kernel.clone()), Trial::among(&[], &tuning, &gpu.adapter));
        let store = GpuTiles::from_parts(
            self.clone(),
            Pool::new(gpu, world.rule.plane_count() as u32, Allowance::new(None)),
            Kernels::new(only_kernel, no_trial, Arc::clone(logic), topology.has_dead_edges()),
            Dispatcher::new(gpu, self.programs.clone(), false),
            soups,
        );
        let cpu = Cpu::new(Some(1), Simd::best()).map_err(Fault::Refused)?;
        Ok(Twins {
            on_gpu: Tiled::with_store(world, &Processor::Gpu(gpu.clone(), tuning), Box::new(store)),
            on_cpu: Tiled::new(world, &Processor::Cpu(cpu), None)?,
            world,
        })
    }
}

impl Twins {
    /// In their cells, and in what the survey makes of them.
    pub fn agree(&mut self) -> Result<bool, Fault> {
        let whole = self.world.topology.extent();
        let state = |tiles: &mut Tiled| {
            Ok::<_, Fault>((tiles.population(), tiles.bounds()?, tiles.read_rect(whole)?))
        };
        Ok(state(&mut self.on_gpu)? == state(&mut self.on_cpu)?)
    }
}

/// Its density has many binary digits, each of which the generator treats apart.
fn soup() -> Soup {
    Soup { density: Density::new(0.37), seed: 0x5eed_0000_1234_abcd }
}
