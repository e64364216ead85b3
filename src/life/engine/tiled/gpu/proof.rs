//! Checking a GPU program before it is used, because drivers sometimes miscompile.
//!
//! In its *proof*, a program does a small job, and the resulting cells are compared with those that the CPU
//! computes. This also makes a driver that compiles at the first dispatch do so before any round is timed.
//!
//! The programs are the *kernels*, which step tiles, and the *soup maker*, which fills them with random cells.

use std::sync::OnceLock;
use std::time::Duration;

use super::calls::RoundPrograms;
use super::kernel::{Kernel, KernelSpec};
use super::layout::TILING;
use super::program::{compile_with, program_fault};
use super::range::rule_for_proof;
use super::sample::PicturePrograms;
use super::soup::SoupMaker;
use super::tiles::{GpuOptions, GpuTiles, PAIRED_DEPTH, ProgramSource};
use crate::life::engine::allowance::Allowance;
use crate::life::engine::edit_modes::{Fill, PasteMode};
use crate::life::engine::fault::Fault;
use crate::life::engine::tiled::cpu::{Cpu, CpuTiles, Simd};
use crate::life::engine::tiled::logic::Logic;
use crate::life::engine::tiled::scheduler::Scheduler;
use crate::life::world::{Cells, Density, Rect, Rule, Size, Soup, StateMap, Topology, World};
use crate::shared::gpu::{self, Gpu};
use crate::shared::text::{Message, msg};

/// The size of the world in a kernel's proof: one whole tile, and parts of three more.
pub const SIZE: Size = Size { width: 301, height: 531 };
/// This world has enough tiles for its soup to be made on the GPU.
const SOUP_SIZE: Size = Size { width: 701, height: 1451 };
/// The generations of each pass: one of the full depth, three paired ones, of which the last depends on the
/// comparison of the others, and a short one.
const PASSES: [u32; 5] = [TILING.max_depth(), PAIRED_DEPTH, PAIRED_DEPTH, PAIRED_DEPTH, 3];
/// Under Larger than Life every pass has one generation.
const RANGE_PASSES: [u32; 2] = [1, 2];

pub struct Prover {
    pub gpu: Gpu,
    pub programs: RoundPrograms,
}

/// The same small world on both back ends.
pub struct WorldPair {
    pub on_gpu: Scheduler<Cpu>,
    pub on_cpu: Scheduler<Cpu>,
    world: World,
}

impl Prover {
    /// Compiles a kernel, and returns it if it passes its proof.
    pub fn compile_and_prove(&self, spec: &KernelSpec) -> Result<Kernel, Message> {
        let kernel = spec.compile(&self.gpu)?;
        let topology = if spec.dead_edges { Topology::with_dead_edges(SIZE) } else { Topology::torus(SIZE) };
        self.require_agreement(self.step_on_both(spec, &kernel, topology)?)?;
        Ok(kernel)
    }

    pub fn compile_and_prove_soup_maker(&self) -> Result<SoupMaker, Message> {
        let maker = self.gpu.try_compile(|| SoupMaker::new(&self.gpu))?;
        self.require_agreement(self.make_soup_on_both(&maker)?)?;
        Ok(maker)
    }

    /// Steps a soup on both back ends. The GPU uses `kernel`, which was compiled from `spec`.
    pub fn step_on_both(
        &self,
        spec: &KernelSpec,
        kernel: &Kernel,
        topology: Topology,
    ) -> Result<WorldPair, Fault> {
        let (rule, passes) = match spec.logic.rule.range_rule().zip(spec.logic.range()) {
            Some((rule, logic)) => (rule_for_proof(rule, logic), &RANGE_PASSES[..]),
            None => (spec.logic.rule.clone(), &PASSES[..]),
        };
        let world = World { topology, rule };
        let mut pair = self.empty_pair(&world, Some(kernel.clone()), None)?;
        let cells = soup_for(&world.rule, topology.extent().size);
        for tiles in [&mut pair.on_gpu, &mut pair.on_cpu] {
            tiles.paste_cells(&cells, 0, 0, PasteMode::Or)?;
            for &depth in passes {
                let mut generations_left = u64::from(depth);
                // The attempts are limited because a wrong kernel may keep the world from advancing.
                for _ in 0..10 * depth {
                    let is_extinct = tiles.occupied_cells() == 0 && !world.rule.fills_empty_space();
                    if generations_left > 0 && !is_extinct {
                        generations_left -= tiles.advance(generations_left, Duration::MAX)?;
                    }
                }
            }
        }
        Ok(pair)
    }

    /// Makes a soup on both back ends. The GPU uses `maker`.
    pub fn make_soup_on_both(&self, maker: &SoupMaker) -> Result<WorldPair, Fault> {
        let world = World { topology: Topology::torus(SOUP_SIZE), rule: Rule::CONWAY };
        let mut pair = self.empty_pair(&world, None, Some(maker.clone()))?;
        for tiles in [&mut pair.on_gpu, &mut pair.on_cpu] {
            // The border stays empty, to check that the soup is clipped to its rectangle.
            tiles.fill_rect(SOUP_SIZE.rect().grown(-3), Fill::Soup(soup()), |_| Ok::<_, Fault>(()))?;
        }
        Ok(pair)
    }

    fn empty_pair(
        &self,
        world: &World,
        kernel: Option<Kernel>,
        soup_maker: Option<SoupMaker>,
    ) -> Result<WorldPair, Fault> {
        let programs = UnprovenPrograms {
            gpu: self.gpu.clone(),
            logic: Logic::new(world.rule.clone()),
            kernel,
            soup_maker,
            rounds: self.programs.clone(),
            pictures: OnceLock::new(),
        };
        let cpu = Cpu::new(Some(1), Simd::best()).map_err(Fault::Refused)?;
        let gpu_tiles = GpuTiles::new(&self.gpu, programs, Allowance::new(None), GpuOptions::default())?;
        let cpu_tiles = CpuTiles::new(cpu.clone(), world.rule.clone(), Allowance::new(None));
        Ok(WorldPair {
            on_gpu: Scheduler::with_store(world, Box::new(gpu_tiles), cpu.clone()),
            on_cpu: Scheduler::with_store(world, Box::new(cpu_tiles), cpu),
            world: world.clone(),
        })
    }

    fn require_agreement(&self, mut pair: WorldPair) -> Result<(), Message> {
        if pair.agree()? { Ok(()) } else { Err(wrong_cells(&self.gpu)) }
    }
}

impl WorldPair {
    /// Whether both worlds have the same cells, and report the same population and bounds.
    pub fn agree(&mut self) -> Result<bool, Fault> {
        let extent = self.world.topology.extent();
        let state = |tiles: &mut Scheduler<Cpu>| {
            let population = (tiles.occupied_cells(), tiles.cells_in_even_states());
            let bounds = tiles.tile_bounds()?.reduce(Rect::union);
            Ok::<_, Fault>((population, bounds, tiles.read_rect(extent)?))
        };
        Ok(state(&mut self.on_gpu)? == state(&mut self.on_cpu)?)
    }
}

/// Supplies the kernel or the soup maker that is being proved, without checking it first.
struct UnprovenPrograms {
    gpu: Gpu,
    logic: Logic,
    kernel: Option<Kernel>,
    soup_maker: Option<SoupMaker>,
    rounds: RoundPrograms,
    pictures: OnceLock<Result<PicturePrograms, Message>>,
}

impl ProgramSource for UnprovenPrograms {
    fn logic(&self) -> &Logic {
        &self.logic
    }

    fn set_rule(&mut self, rule: Rule) {
        self.logic = Logic::new(rule);
        self.kernel = None;
    }

    fn kernel(&mut self, _: u64) -> Result<Kernel, Fault> {
        self.kernel.clone().ok_or_else(|| Fault::NoWorkingKernel { cause: wrong_cells(&self.gpu) })
    }

    fn rounds(&self) -> Result<RoundPrograms, Fault> {
        Ok(self.rounds.clone())
    }

    fn pictures(&self) -> Result<PicturePrograms, Fault> {
        let compiled = self.pictures.get_or_init(|| compile_with(&self.gpu, PicturePrograms::new));
        compiled.clone().map_err(|cause| program_fault(&self.gpu, cause))
    }

    fn soup_maker(&self) -> Option<SoupMaker> {
        self.soup_maker.clone()
    }
}

/// Returns the message that the device computes wrong cells.
pub fn wrong_cells(gpu: &Gpu) -> Message {
    msg!("gpu-no-right-kernel", adapter = gpu::label(&gpu.adapter))
}

/// Returns the soup of every proof. Its density has many binary digits, because the generator draws new random bits
/// for each digit.
fn soup() -> Soup {
    Soup { density: Density::new(0.37), seed: 0x5eed_0000_1234_abcd }
}

/// Returns [`soup`], sprinkled with every state of the rule that would not come about by itself.
fn soup_for(rule: &Rule, size: Size) -> Cells {
    let mut cells = soup().cells(size);
    if !rule.has_distinct_states() {
        return cells;
    }
    let occupied = cells.clone();
    for plane in 1..rule.plane_count() {
        let digit = Soup { density: Density::new(0.25), seed: plane as u64 };
        for (at, block) in occupied.blocks() {
            let drawn = digit.block(at);
            cells.plane_mut(plane).add_block(at, &std::array::from_fn(|row| block[row] & drawn[row]));
        }
    }
    cells.mapped(&StateMap::limiting_to(rule.states()))
}
