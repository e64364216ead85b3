//! Running a round: its passes and census go to the queue in short submissions, with one wait at the end.

use std::num::NonZero;
use std::ops::Range;

use wgpu::{BindGroup, Buffer, BufferUsages, CommandEncoder, ComputePipeline};

use super::bands::{Band, Bands};
use super::kernels::Kernels;
use super::layout::{JOB_BYTES, Layouts, compile};
use super::source;
use crate::engine::tiles::{Outcome, Report, Round};
use crate::engine::tiling::Tiling;
use crate::gpu::Gpu;
use crate::text::Message;

const JOBS_PER_SUBMISSION: usize = 256;
/// No shape takes more than a workgroup for a tile, and every adapter allows this many.
const MOST_TILES_PER_JOB: usize = 65_535;

pub struct Dispatcher {
    census: ComputePipeline,
    jobs: Buffer,
    tiles: Buffer,
    results: Buffer,
    staging: Buffer,
    bindings: BindGroup,
}

/// Neighbours in the list of awake tiles that share a band and a kernel.
struct Group<'a> {
    band: &'a Band,
    pipeline: &'a ComputePipeline,
    slots: Range<usize>,
}

/// One dispatch.
struct Job<'a> {
    pipeline: &'a ComputePipeline,
    band: &'a BindGroup,
    workgroups: u32,
    tiles: usize,
    /// The `Job` of `job.wgsl`.
    uniform: [u32; 6],
}

impl Dispatcher {
    pub fn new(gpu: &Gpu, layouts: &Layouts, tiling: Tiling) -> Self {
        let bytes = 4 * (tiling.count() as u64 + 1);
        let buffer = |label, bytes, usage| gpu.buffer(label, bytes, usage | BufferUsages::COPY_DST);
        let jobs = buffer("jobs", JOBS_PER_SUBMISSION as u64 * JOB_BYTES, BufferUsages::UNIFORM);
        let tiles = buffer("awake tiles", bytes, BufferUsages::STORAGE);
        let results = buffer("results", bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let job = wgpu::BufferBinding { buffer: &jobs, offset: 0, size: NonZero::new(JOB_BYTES) };
        let resources =
            [wgpu::BindingResource::Buffer(job), tiles.as_entire_binding(), results.as_entire_binding()];
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layouts.job,
            entries: &entries,
        });
        let census = compile(&gpu.device, source::census(), [&layouts.census, &layouts.job]);
        Self {
            census,
            staging: buffer("results", bytes, BufferUsages::MAP_READ),
            jobs,
            tiles,
            results,
            bindings,
        }
    }

    pub fn run(
        &self,
        gpu: &Gpu,
        bands: &Bands,
        kernels: &Kernels,
        round: &Round<'_>,
    ) -> Result<Outcome, Message> {
        let tiling = bands.tiling;
        let (order, groups) = group(bands, kernels, round);
        let place = |id: u32| ((id / tiling.cols) << 16) | (id % tiling.cols);
        let places: Vec<u32> = order.iter().map(|index| place(round.tiles[*index])).collect();
        gpu.queue.write_buffer(&self.tiles, 0, bytemuck::cast_slice(&places));
        let mut cleared = vec![0; places.len() + 1];
        cleared[0] = if round.stop_when_empty { 0 } else { u32::MAX };
        gpu.queue.write_buffer(&self.results, 0, bytemuck::cast_slice(&cleared));

        let (mut waiting, mut load) = (Vec::new(), 0);
        for job in self.jobs(&groups, bands.front, kernels, round) {
            if load >= round.tiles_at_a_time || waiting.len() == JOBS_PER_SUBMISSION {
                gpu.queue.submit([self.encode(gpu, &std::mem::take(&mut waiting)).finish()]);
                load = 0;
            }
            load += job.tiles;
            waiting.push(job);
        }
        let (mut encoder, bytes) = (self.encode(gpu, &waiting), size_of_val(&cleared[..]) as u64);
        encoder.copy_buffer_to_buffer(&self.results, 0, &self.staging, 0, bytes);
        let results =
            gpu.submit_and_read(encoder, &self.staging, bytes, bytemuck::pod_collect_to_vec::<u8, u32>)?;

        let passes = results[0].min(round.passes);
        let mut reports = vec![Report::default(); order.len()];
        for (index, word) in order.into_iter().zip(&results[1..]) {
            reports[index] = Report { population: word & 0xff_ffff, changed: word >> 24 != 0 };
        }
        let area: u64 = round.tiles.iter().map(|id| tiling.rect(*id).size.area()).sum();
        Ok(Outcome { reports, passes, cell_updates: area * u64::from(passes * round.depth) })
    }

    /// Every pass over every group, then the census.
    fn jobs<'a>(
        &'a self,
        groups: &[Group<'a>],
        front: usize,
        kernels: &Kernels,
        round: &Round<'_>,
    ) -> Vec<Job<'a>> {
        let (shape, _) = kernels.for_depth(round.depth);
        let (birth, survival) = (kernels.rule().birth_mask().into(), kernels.rule().survival_mask().into());
        let most_tiles = round.tiles_at_a_time.min(MOST_TILES_PER_JOB);
        let mut jobs = Vec::new();
        for (pass, is_census) in (0..round.passes).map(|pass| (pass, false)).chain([(round.passes - 1, true)])
        {
            let read = (front + pass as usize) % 2;
            for &Group { band, pipeline, slots: Range { start, end } } in groups {
                // Equal shares, since a small last job would leave most of the device idle.
                let share = (end - start).div_ceil((end - start).div_ceil(most_tiles).max(1)).max(1);
                for first in (start..end).step_by(share) {
                    let tiles = share.min(end - first);
                    let uniform = [first as u32, tiles as u32, pass, round.depth, birth, survival];
                    jobs.push(if is_census {
                        Job {
                            pipeline: &self.census,
                            band: &band.census[read],
                            workgroups: tiles as u32,
                            tiles: tiles / 4,
                            uniform,
                        }
                    } else {
                        Job {
                            pipeline,
                            band: &band.step[read],
                            workgroups: shape.workgroups(tiles as u32),
                            tiles,
                            uniform,
                        }
                    });
                }
            }
        }
        jobs
    }

    fn encode(&self, gpu: &Gpu, jobs: &[Job<'_>]) -> CommandEncoder {
        let mut slots = vec![[0; JOB_BYTES as usize / 4]; jobs.len()];
        slots
            .iter_mut()
            .zip(jobs)
            .for_each(|(slot, job)| slot[..job.uniform.len()].copy_from_slice(&job.uniform));
        gpu.queue.write_buffer(&self.jobs, 0, bytemuck::cast_slice(&slots));
        let mut encoder = gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for (slot, job) in (0..).zip(jobs) {
            pass.set_pipeline(job.pipeline);
            pass.set_bind_group(0, job.band, &[]);
            pass.set_bind_group(1, &self.bindings, &[slot * JOB_BYTES as u32]);
            pass.dispatch_workgroups(job.workgroups, 1, 1);
        }
        drop(pass);
        encoder
    }
}

/// The indices of the round's tiles in the order in which they are listed for the shaders, and their groups.
fn group<'a>(bands: &'a Bands, kernels: &'a Kernels, round: &Round<'_>) -> (Vec<usize>, Vec<Group<'a>>) {
    let (anywhere, inland) = (kernels.for_depth(round.depth).1, kernels.inland(round.depth));
    let (mut order, mut groups) = (Vec::with_capacity(round.tiles.len()), Vec::new());
    for band in bands.all() {
        let [start, end] =
            [band.tiles.start, band.tiles.end].map(|id| round.tiles.partition_point(|other| *other < id));
        let is_inland = |index: &usize| inland.is_some() && band.is_inland(round.tiles[*index], bands.tiling);
        let (inner, outer): (Vec<_>, Vec<_>) = (start..end).partition(is_inland);
        for (indices, pipeline) in [(inner, inland.unwrap_or(anywhere)), (outer, anywhere)] {
            groups.push(Group { band, pipeline, slots: order.len()..order.len() + indices.len() });
            order.extend(indices);
        }
    }
    (order, groups)
}
