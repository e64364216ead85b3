//! Drivers miscompile. Each kernel therefore does a small job first, and its cells are compared with the CPU's.
//! That also makes a driver that compiles at the first dispatch do so outside the timed rounds.

use std::time::Duration;

use super::card::Card;
use super::dispatch::RoundPrograms;
use super::programs::Programs;
use super::recipe::{Kernel, Recipe};
use super::shape::Shape;
use super::soup::SoupMaker;
use super::tuning::Tuning;
use crate::life::engine::edit::{Fill, PasteMode};
use crate::life::engine::fault::Fault;
use crate::life::engine::stepper::Stepper;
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
pub struct Twins {
    pub on_gpu: Tiled,
    pub on_cpu: Tiled,
    world: World,
}

impl Prover {
    /// The kernel, if it compiles and is right.
    pub fn proven(&self, recipe: &Recipe) -> Result<Kernel, Message> {
        let kernel = recipe.compile(&self.gpu)?;
        let topology =
            if recipe.dead_edges { Topology::with_dead_edges(SIZE) } else { Topology::torus(SIZE) };
        self.require_agreement(self.stepped(recipe, &kernel, topology)?)?;
        Ok(kernel)
    }

    pub fn proven_soup_maker(&self) -> Result<SoupMaker, Message> {
        let maker = self.gpu.try_compile(|| SoupMaker::new(&self.gpu))?;
        self.require_agreement(self.seeded(&maker)?)?;
        Ok(maker)
    }

    /// A soup after some generations of `kernel`, which was made from `recipe`.
    pub fn stepped(&self, recipe: &Recipe, kernel: &Kernel, topology: Topology) -> Result<Twins, Fault> {
        let programs = Programs::trusting(self, Some((recipe.clone(), kernel.clone())), None);
        let mut twins = Twins::new(World { topology, rule: recipe.logic.rule }, programs, recipe.shape)?;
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
        let world = World { topology: Topology::torus(SOUP_SIZE), rule: Rule::CONWAY };
        let mut twins =
            Twins::new(world, Programs::trusting(self, None, Some(maker.clone())), Shape::SMALLEST)?;
        for tiles in [&mut twins.on_gpu, &mut twins.on_cpu] {
            tiles.fill(SOUP_SIZE.rect().grown(-3), Fill::Soup(soup()), |_| Ok::<_, Fault>(()))?;
        }
        Ok(twins)
    }

    fn require_agreement(&self, mut twins: Twins) -> Result<(), Message> {
        let wrong = || msg!("gpu-no-right-kernel", adapter = gpu::label(&self.gpu.adapter));
        if twins.agree()? { Ok(()) } else { Err(wrong()) }
    }
}

impl Twins {
    fn new(world: World, programs: Programs, shape: Shape) -> Result<Self, Fault> {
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
