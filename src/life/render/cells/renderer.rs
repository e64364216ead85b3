//! The pipelines that draw cells. Those that only some rules or views need are compiled on first use.
//!
//! Some pipelines colour a *sample*, an engine's image in which each texel is a cell or a square of cells. The
//! [`ViewPrograms`] then put the coloured picture on the screen.

use std::cell::OnceCell;

use super::colouring::COLOUR_FORMAT;
use super::program::FragmentProgram;
use crate::life::world::CellGrid;
use crate::shared::gpu::Gpu;

/// The pipelines of life_view.wgsl for one kind of grid.
pub(super) struct ViewPrograms {
    /// Draws small cells as plain texels.
    pub texels: FragmentProgram,
    /// Draws large cells as tiles between grid lines.
    pub tiles: FragmentProgram,
    /// Draws large cells as icons.
    icons: OnceCell<FragmentProgram>,
    /// Dims what lies outside the world.
    pub veil: FragmentProgram,
}

pub struct LifeRenderer {
    pub(super) gpu: Gpu,
    pub(super) linear: wgpu::Sampler,
    /// Colours a sample whose texels have the same size as the previous sample's.
    pub(super) same_level: FragmentProgram,
    /// Colours a sample after a zoom has changed the size of the texels.
    pub(super) new_level: FragmentProgram,
    fading: OnceCell<FragmentProgram>,
    states: OnceCell<FragmentProgram>,
    file_states: OnceCell<FragmentProgram>,
    mean_colours: OnceCell<FragmentProgram>,
    glow: OnceCell<FragmentProgram>,
    squares: ViewPrograms,
    hexagons: OnceCell<ViewPrograms>,
    colour_module: wgpu::ShaderModule,
    view_module: wgpu::ShaderModule,
    format: wgpu::TextureFormat,
}

impl LifeRenderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let colour_module =
            gpu.device.create_shader_module(wgpu::include_wgsl!("../../../../shaders/life_colour.wgsl"));
        let view_module =
            gpu.device.create_shader_module(wgpu::include_wgsl!("../../../../shaders/life_view.wgsl"));
        let filter = wgpu::FilterMode::Linear;
        let linear = wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        };
        Self {
            gpu: gpu.clone(),
            linear: gpu.device.create_sampler(&linear),
            same_level: FragmentProgram::new(gpu, &colour_module, "same_level", COLOUR_FORMAT),
            new_level: FragmentProgram::new(gpu, &colour_module, "new_level", COLOUR_FORMAT),
            fading: OnceCell::new(),
            states: OnceCell::new(),
            file_states: OnceCell::new(),
            mean_colours: OnceCell::new(),
            glow: OnceCell::new(),
            squares: ViewPrograms {
                texels: FragmentProgram::new(gpu, &view_module, "texels", format),
                tiles: FragmentProgram::new(gpu, &view_module, "tiles", format),
                icons: OnceCell::new(),
                veil: FragmentProgram::new(gpu, &view_module, "veil", blended(format)),
            },
            hexagons: OnceCell::new(),
            colour_module,
            view_module,
            format,
        }
    }

    /// Returns the pipeline that colours a sample under a Generations rule.
    pub(super) fn fading(&self) -> &FragmentProgram {
        self.fading
            .get_or_init(|| FragmentProgram::new(&self.gpu, &self.colour_module, "fading", COLOUR_FORMAT))
    }

    /// Returns the pipeline that colours a sample under a rule whose states have colours of their own.
    pub(super) fn states(&self) -> &FragmentProgram {
        self.states
            .get_or_init(|| FragmentProgram::new(&self.gpu, &self.colour_module, "states", COLOUR_FORMAT))
    }

    /// Returns the pipeline that colours a sample under a rule file, if each texel has cells of only one state.
    pub(super) fn file_states(&self) -> &FragmentProgram {
        self.file_states.get_or_init(|| {
            FragmentProgram::new(&self.gpu, &self.colour_module, "file_states", COLOUR_FORMAT)
        })
    }

    /// Returns the pipeline that colours any other sample under a rule file.
    pub(super) fn mean_colours(&self) -> &FragmentProgram {
        self.mean_colours.get_or_init(|| {
            FragmentProgram::new(&self.gpu, &self.colour_module, "mean_colours", COLOUR_FORMAT)
        })
    }

    /// Returns the pipeline that draws the cells of `grid` as icons.
    pub(super) fn icons(&self, grid: CellGrid) -> &FragmentProgram {
        let entry = if grid == CellGrid::Squares { "icons" } else { "hexagonal_icons" };
        let compile = || FragmentProgram::new(&self.gpu, &self.view_module, entry, blended(self.format));
        self.programs(grid).icons.get_or_init(compile)
    }

    /// Returns the pipeline that colours a sample for the activity view.
    pub(super) fn glow(&self) -> &FragmentProgram {
        self.glow.get_or_init(|| {
            let source = wgpu::include_wgsl!("../../../../shaders/life_activity.wgsl");
            FragmentProgram::new(
                &self.gpu,
                &self.gpu.device.create_shader_module(source),
                "glow",
                COLOUR_FORMAT,
            )
        })
    }

    /// Returns the pipelines that put a picture on the screen, for `grid`.
    pub(super) fn programs(&self, grid: CellGrid) -> &ViewPrograms {
        let compile = |entry| FragmentProgram::new(&self.gpu, &self.view_module, entry, blended(self.format));
        match grid {
            CellGrid::Squares => &self.squares,
            CellGrid::Hexagons => self.hexagons.get_or_init(|| ViewPrograms {
                texels: compile("slanted_texels"),
                tiles: compile("hexagons"),
                icons: OnceCell::new(),
                veil: compile("slanted_veil"),
            }),
        }
    }
}

fn blended(format: wgpu::TextureFormat) -> wgpu::ColorTargetState {
    wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..format.into() }
}
