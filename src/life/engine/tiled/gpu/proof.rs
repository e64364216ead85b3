//! Drivers miscompile. Each kernel therefore does a small job first, and its cells are compared with the CPU's.
//! That also makes a driver that compiles at the first dispatch do so outside the timed rounds.

use std::time::Duration;

use super::cache::ProgramCache;
use super::card::Card;
use super::dispatch::RoundPrograms;
use super::kernel::{Kernel, KernelSpec};
use super::soup::SoupMaker;
use super::tuning::Tuning;
use crate::life::engine::edit::{Fill, PasteMode};
use crate::life::engine::fault::Fault;
use crate::life::engine::stepper::Stepper;
use crate::life::engine::tiled::kernel_shape::Shape;
use crate::life::engine::tiled::{Cpu, Processor, Simd, Tiled};
use crate::life::world::{Density, Rule, Size, Soup, Topology, World};
use crate::shared::gpu::{self, Gpu};
use crate::shared::text::{Message, msg};

/// A whole tile, and parts of three more.
pub const SIZE: Size = Size { width: 301, height: 531 };
/// Enough tiles for a soup to be made on the card.
const SOUP_SIZE: Size = Size { width: 701, height: 1451 };
/// A pass of full depth and a short one.
const GENERATIONS: u64 = 19;

pub struct Prover {
    pub gpu: Gpu,
    pub programs: RoundPrograms,
}

/// The same small world twice.
pub struct WorldPair {
    pub on_gpu: Tiled,
    pub on_cpu: Tiled,
    world: World,
}

impl Prover {
    /// The kernel, if it compiles and is right.
    pub fn proven(&self, spec: &KernelSpec) -> Result<Kernel, Message> {
        let kernel = spec.compile(&self.gpu)?;
        let topology = if spec.dead_edges { Topology::with_dead_edges(SIZE) } else { Topology::torus(SIZE) };
        self.require_agreement(self.stepped(spec, &kernel, topology)?)?;
        Ok(kernel)
    }

    pub fn proven_soup_maker(&self) -> Result<SoupMaker, Message> {
        let maker = self.gpu.try_compile(|| SoupMaker::new(&self.gpu))?;
        self.require_agreement(self.seeded(&maker)?)?;
        Ok(maker)
    }

    /// A soup after some generations of `kernel`, which was made from `spec`.
    pub fn stepped(
        &self,
        spec: &KernelSpec,
        kernel: &Kernel,
        topology: Topology,
    ) -> Result<WorldPair, Fault> {
        let programs = ProgramCache::trusting(self, Some((spec.clone(), kernel.clone())), None);
        let mut pair = WorldPair::new(World { topology, rule: spec.logic.rule }, programs, spec.shape)?;
        let cells = soup().cells(topology.extent().size);
        for tiles in [&mut pair.on_gpu, &mut pair.on_cpu] {
            tiles.paste_cells(&cells, 0, 0, PasteMode::Or)?;
            let mut left = GENERATIONS;
            // A wrong kernel may keep a world from getting anywhere.
            for _ in 0..10 * GENERATIONS {
                if left > 0 && !tiles.is_extinct() {
                    left -= tiles.advance(left, Duration::MAX)?;
                }
            }
        }
        Ok(pair)
    }

    pub fn seeded(&self, maker: &SoupMaker) -> Result<WorldPair, Fault> {
        let world = World { topology: Topology::torus(SOUP_SIZE), rule: Rule::CONWAY };
        let mut pair =
            WorldPair::new(world, ProgramCache::trusting(self, None, Some(maker.clone())), Shape::SMALLEST)?;
        for tiles in [&mut pair.on_gpu, &mut pair.on_cpu] {
            tiles.fill(SOUP_SIZE.rect().grown(-3), Fill::Soup(soup()), |_| Ok::<_, Fault>(()))?;
        }
        Ok(pair)
    }

    fn require_agreement(&self, mut pair: WorldPair) -> Result<(), Message> {
        let wrong = || msg!("gpu-no-right-kernel", adapter = gpu::label(&self.gpu.adapter));
        if pair.agree()? { Ok(()) } else { Err(wrong()) }
    }
}

impl WorldPair {
    fn new(world: World, programs: ProgramCache, shape: Shape) -> Result<Self, Fault> {
        let card = Card::with_programs(programs, Tuning::Fixed(shape));
        let cpu = Cpu::new(Some(1), Simd::best()).map_err(Fault::Refused)?;
        Ok(Self {
            on_gpu: Tiled::new(world, &Processor::Gpu(card), None)?,
            on_cpu: Tiled::new(world, &Processor::Cpu(cpu), None)?,
            world,
        })
    }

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
