//! Pictures of the GPU's tiles. They are drawn on the device, and stay there.
//!
//! One shader counts the cells under each *texel* (pixel of the picture), and another turns the counts into shades.
//! A distant view adds up the stored populations of *patches*, which are squares of 32 x 32 cells. If the rule has
//! *marks*, which are the states from 3 up, a third shader finds the most salient, and under a rule file a fourth sums the
//! colours. A *page* is a pair of buffers of tiles (see `pool`).

use wgpu::{Buffer, BufferUsages};

use super::layout::{self, PictureParams};
use super::pool::Pool;
use super::program::Access::{Read, Write};
use super::program::{ComputeProgram, MAX_WORKGROUPS, storage_of};
use super::source;
use crate::life::engine::fault::Fault;
use crate::life::engine::sample::{SampleArea, Texels, layer_count};
use crate::life::engine::tiled::store::{Counted, PATCH_LEVEL, VisibleTile, VisibleTiles};
use crate::life::world::{ColourWeights, PictureKind, Rule};
use crate::shared::gpu::Gpu;

/// The tiles that one workgroup of `count_patches` handles.
const PATCH_TILES_PER_WORKGROUP: u32 = 8;
/// The threads in a workgroup of `shade`. Each writes one word of four texels.
const SHADE_WORKGROUP_SIZE: u32 = 64;
/// The shader has a colour for every age that eight planes can hold.
const COLOUR_COUNT: usize = 256;

#[derive(Clone)]
pub struct PicturePrograms {
    count_cells: ComputeProgram,
    count_patches: ComputeProgram,
    find_marks: ComputeProgram,
    sum_colours: ComputeProgram,
    shade: ComputeProgram,
}

#[derive(Default)]
pub struct Sampler {
    /// The area, the version of the tiles and the number of planes for which `lists` was made, if there was a version.
    listed: Option<(SampleArea, u64, u32)>,
    lists: Vec<TileList>,
    counts: Option<Buffer>,
}

/// Visible tiles that are in one page, and are few enough for one dispatch.
struct TileList {
    page: usize,
    buffer: Buffer,
    count: u32,
}

impl PicturePrograms {
    pub fn new(gpu: &Gpu) -> Self {
        let picture: &[_] = &[Read, Write, Write, Read];
        let counting =
            |entry| ComputeProgram::new(gpu, source::sample_shader(), entry, &[&[Read, Read, Read], picture]);
        Self {
            count_cells: counting("count_cells"),
            count_patches: counting("count_patches"),
            find_marks: counting("find_marks"),
            sum_colours: counting("sum_colours"),
            shade: ComputeProgram::new(gpu, source::sample_shader(), "shade", &[&[], picture]),
        }
    }
}

impl Sampler {
    pub fn sample(
        &mut self,
        gpu: &Gpu,
        programs: &PicturePrograms,
        pool: &Pool,
        rule: &Rule,
        area: SampleArea,
        tiles: &VisibleTiles<'_>,
    ) -> Result<Texels, Fault> {
        let kind = tiles.counted.picture_kind(rule, area.level);
        let shows_colours = kind == PictureKind::MeanColour;
        let counted_planes = kind.counted_planes() as u32;
        let layers = layer_count(kind) as u32;
        let wanted = tiles.version.map(|version| (area, version, counted_planes));
        if wanted.is_none() || wanted != self.listed {
            self.listed = wanted;
            self.lists = list_tiles(gpu, pool, (tiles.list)(area), counted_planes);
        }
        let pitch = area.width.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = u64::from(pitch) * u64::from(area.height * layers);
        let picture = PictureParams {
            level: area.level,
            width: area.width,
            height: area.height,
            pitch_words: pitch / 4,
            is_of_changes: (tiles.counted == Counted::Changes).into(),
            last_age: rule.last_age(),
            planes: rule.plane_count() as u32,
            shows_states: kind.shows_marks().into(),
            keeps_history: kind.keeps_history().into(),
            shows_colours: shows_colours.into(),
        };
        let mut colours = ColourWeights::of(rule).bytes().to_vec();
        colours.resize(COLOUR_COUNT, [0; 4]);
        // The sums of the colours' weights take one more layer.
        let count_layers = layers + u32::from(shows_colours);
        let count_bytes = size_of::<u32>() as u64 * u64::from(pitch) * u64::from(area.height * count_layers);
        let counts = pool.at_least(&mut self.counts, count_bytes)?;
        let buffer = gpu.buffer("sample", bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC);

        let uses_patches = area.level >= PATCH_LEVEL && tiles.counted == Counted::Live;
        let count = if uses_patches { &programs.count_patches } else { &programs.count_cells };
        let mut encoder = gpu.encoder();
        encoder.clear_buffer(&counts, 0, Some(count_bytes));
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_bind_group(
            1,
            &count.bind(
                gpu,
                1,
                &[
                    &storage_of(gpu, "picture", &[picture]),
                    &counts,
                    &buffer,
                    &storage_of(gpu, "colours", &colours),
                ],
            ),
            &[],
        );
        let mut run = |program: &ComputeProgram, tiles_per_workgroup: u32| {
            pass.set_pipeline(&program.pipeline);
            // A close view has few tiles with many texels each, so several workgroups share a tile.
            let workgroups_per_tile = 1 << PATCH_LEVEL.saturating_sub(area.level + 1);
            for list in &self.lists {
                let buffers = [pool.front_copy(list.page), &list.buffer, pool.back_copy(list.page)];
                pass.set_bind_group(0, &program.bind(gpu, 0, &buffers), &[]);
                pass.dispatch_workgroups(list.count.div_ceil(tiles_per_workgroup), workgroups_per_tile, 1);
            }
        };
        run(count, if uses_patches { PATCH_TILES_PER_WORKGROUP } else { 1 });
        if kind.shows_marks() && rule.plane_count() > 2 {
            run(&programs.find_marks, 1);
        } else if shows_colours {
            run(&programs.sum_colours, 1);
        }
        pass.set_pipeline(&programs.shade.pipeline);
        pass.set_bind_group(0, &programs.shade.bind(gpu, 0, &[]), &[]);
        pass.dispatch_workgroups(pitch / 4 / SHADE_WORKGROUP_SIZE, area.height, layers);
        drop(pass);
        // Waiting keeps this work out of the timing of the next round.
        gpu.wait(gpu.submit([encoder.finish()]))?;
        Ok(Texels::OnDevice { buffer, pitch })
    }
}

fn list_tiles(gpu: &Gpu, pool: &Pool, mut tiles: Vec<VisibleTile>, planes: u32) -> Vec<TileList> {
    tiles.sort_by_key(|tile| pool.page(tile.slot));
    let to_layout = |tile: &VisibleTile, plane| {
        let step = |cols, rows| tile.to_view.orientation.step(cols, rows).map(|step| step as i32);
        let origin = [tile.to_view.origin.col as i32, tile.to_view.origin.row as i32];
        layout::TileInView {
            start: pool.start(tile.slot, plane),
            plane,
            area: tile.area,
            origin,
            across: step(1, 0),
            down: step(0, 1),
        }
    };
    let pages = tiles.chunk_by(|one, next| pool.page(one.slot) == pool.page(next.slot));
    let list = |tiles: &[VisibleTile]| TileList {
        page: pool.page(tiles[0].slot),
        buffer: storage_of(
            gpu,
            "tiles in view",
            &tiles
                .iter()
                .flat_map(|tile| (0..planes).map(move |plane| to_layout(tile, plane)))
                .collect::<Vec<_>>(),
        ),
        count: tiles.len() as u32 * planes,
    };
    pages.flat_map(|tiles| tiles.chunks(MAX_WORKGROUPS / planes as usize)).map(list).collect()
}
