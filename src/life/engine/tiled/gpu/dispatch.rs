//! Running rounds on the device. Their passes and their survey go to the queue in short submissions, and the host
//! waits only when it asks for totals or reports.
//!
//! The *survey* is the shader that counts each tile's cells and changes. A *plan* lists a round's tiles as *tasks*,
//! and the *imports* that copy surrounding cells into their *overlays* (see `plan`). A *page* is a pair of buffers
//! of tiles (see `pool`), and *stamps* confirm that submissions ran (see `stamp`). The
//! [glossary](crate::life::engine::tiled) defines the other terms.

use std::collections::VecDeque;
use std::num::NonZero;
use std::ops::Range;

use bytemuck::Zeroable;
use wgpu::{BindGroupLayout, Buffer, BufferUsages, CommandEncoder};

use super::calls::{BoundPlan, DispatchCall, PageBindings, RoundPrograms, calls_of_round, most_kept_tiles};
use super::kernel::Kernel;
use super::layout::{self, Dispatch, OVERLAY_QUADS, QUAD_BYTES, TILE_BYTES};
use super::plan::{PagePlan, Plan};
use super::pool::Pool;
use super::program::{ROUND_GROUP, STEP_GROUP, group_layout};
use super::range::{RangePlan, RangeScratch};
use super::stamp::{STAMP_BYTES, Stamps};
use crate::life::engine::fault::Fault;
use crate::life::engine::tiled::logic::Logic;
use crate::life::engine::tiled::store::{Round, RoundTotals, TileReport};
use crate::shared::gpu::{DeviceFault, Gpu, Readback, bind_buffers};

const DISPATCHES_PER_SUBMISSION: usize = 256;
const DISPATCH_BYTES: u64 = size_of::<Dispatch>() as u64;
const TOTALS_BYTES: u64 = size_of::<layout::Totals>() as u64;

pub struct Dispatcher {
    gpu: Gpu,
    programs: RoundPrograms,
    stamps: Stamps,
    /// The number of submissions so far. The count of stamps on the device must reach the same value.
    submissions: u32,
    step_layout: BindGroupLayout,
    round_layout: BindGroupLayout,
    dispatches: Buffer,
    totals: Buffer,
    /// The buffer of overlays (see `import.wgsl`) for each page. These buffers and the next two grow until `clear`.
    overlays: Vec<Option<Buffer>>,
    reports: Option<Buffer>,
    /// The cells that a paired pass overwrites; see `keep.wgsl`.
    kept: Option<Buffer>,
    range_scratch: RangeScratch,
    bound: Option<BoundPlan>,
    in_flight: VecDeque<RoundInFlight>,
    spare_staging: Vec<Buffer>,
    /// Whether only the host's work is done, in order to time it. See `Tuning::DryRun`.
    pub is_dry_run: bool,
}

struct RoundInFlight {
    /// In the buffer, the totals are followed by the count of stamps.
    totals: Readback,
    submissions: u32,
    passes: Range<u32>,
    cell_updates_per_pass: u64,
}

impl Dispatcher {
    pub fn new(gpu: &Gpu, programs: RoundPrograms, is_dry_run: bool) -> Self {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_DST | BufferUsages::COPY_SRC;
        Self {
            gpu: gpu.clone(),
            stamps: Stamps::new(gpu, &programs.stamp),
            programs,
            submissions: 0,
            step_layout: group_layout(gpu, STEP_GROUP),
            round_layout: group_layout(gpu, ROUND_GROUP),
            dispatches: gpu.buffer("dispatches", DISPATCHES_PER_SUBMISSION as u64 * DISPATCH_BYTES, usage),
            totals: gpu.buffer("totals", TOTALS_BYTES, usage),
            overlays: Vec::new(),
            reports: None,
            kept: None,
            range_scratch: RangeScratch::default(),
            bound: None,
            in_flight: VecDeque::new(),
            spare_staging: Vec::new(),
            is_dry_run,
        }
    }

    /// Frees every buffer that grows with the world.
    pub fn clear(&mut self) {
        self.bound = None;
        self.reports = None;
        self.kept = None;
        self.overlays = Vec::new();
        self.range_scratch = RangeScratch::default();
    }

    /// Creates the plan and the buffers that `round` needs, unless those of the last round still fit.
    /// Call [`Self::clear`] when the rule changes.
    pub fn prepare(&mut self, pool: &Pool, logic: &Logic, round: &Round<'_>) -> Result<(), Fault> {
        let slots = || round.tiles.iter().map(|tile| tile.slot);
        self.bound.take_if(|bound| !bound.plan.is_valid_for(round.map, pool, slots()));
        if self.bound.is_none() {
            let plan = Plan::new(&self.gpu, round.map, pool, slots().collect());
            let range = logic.range().map(|range| {
                RangePlan::new(
                    &self.gpu,
                    pool,
                    round.map,
                    &plan,
                    (&logic.rule, range),
                    &mut self.range_scratch,
                )
            });
            self.bound = Some(BoundPlan { range: range.transpose()?, ..self.bind(pool, plan)? });
        }
        Ok(())
    }

    /// Starts the round that was prepared. With no `kernel`, its tiles are only surveyed.
    pub fn start(
        &mut self,
        pool: &Pool,
        kernel: Option<&Kernel>,
        logic: &Logic,
        round: &Round<'_>,
    ) -> Result<(), Fault> {
        let Some(bound) = &self.bound else { return Ok(()) };
        let mut totals = layout::Totals::zeroed();
        // The shaders stop storing results once a pass leaves no live cell. Starting the count of surviving passes
        // at the largest value turns that off.
        totals.survived = if round.stop_when_empty && !self.is_dry_run { 0 } else { u32::MAX };
        // The count of passes is kept from one round of a series to the next.
        let skipped = if round.passes.start == 0 { 0 } else { size_of_val(&totals.survived) };
        self.gpu.queue.write_buffer(&self.totals, skipped as u64, &bytemuck::bytes_of(&totals)[skipped..]);

        let mut waiting = Vec::new();
        let mut cost = 0;
        let mut submissions = 1;
        for call in calls_of_round(&self.programs, bound, pool, kernel, round) {
            if cost >= round.tiles_per_submission || waiting.len() == DISPATCHES_PER_SUBMISSION {
                let encoder = self.encode(bound, &std::mem::take(&mut waiting), logic, round);
                let submission = self.gpu.submit([encoder.finish()]);
                // Some drivers would otherwise wait inside the next submission, which a dry run would count as the
                // host's work.
                if self.is_dry_run {
                    self.gpu.wait(submission)?;
                }
                cost = 0;
                submissions += 1;
            }
            cost += call.cost;
            waiting.push(call);
        }
        let mut encoder = self.encode(bound, &waiting, logic, round);
        let staging =
            self.spare_staging.pop().unwrap_or_else(|| self.gpu.staging(TOTALS_BYTES + STAMP_BYTES));
        encoder.copy_buffer_to_buffer(&self.totals, 0, &staging, 0, TOTALS_BYTES);
        self.stamps.copy_count(&mut encoder, &staging, TOTALS_BYTES);
        self.submissions = self.submissions.wrapping_add(submissions);
        self.in_flight.push_back(RoundInFlight {
            submissions: self.submissions,
            totals: self.gpu.submit_for_reading(encoder, staging),
            passes: round.passes.clone(),
            cell_updates_per_pass: bound.plan.cells * u64::from(round.depth),
        });
        Ok(self.gpu.check()?)
    }

    /// Waits for the oldest round in flight.
    pub fn totals(&mut self) -> Result<RoundTotals, Fault> {
        let Some(round) = self.in_flight.pop_front() else { return Ok(RoundTotals::default()) };
        let read = |bytes: &[u8]| -> (layout::Totals, u32) {
            let (totals, stamps) = bytes.split_at(TOTALS_BYTES as usize);
            (bytemuck::pod_read_unaligned(totals), bytemuck::pod_read_unaligned(stamps))
        };
        let ((totals, stamps), staging) = round.totals.wait(&self.gpu, read)?;
        if stamps != round.submissions {
            return Err(self.gpu.report(DeviceFault::Lost).into());
        }
        self.spare_staging.push(staging);
        let passes = totals.survived.min(round.passes.end);
        Ok(RoundTotals {
            passes,
            // The survey sums each tile's population divided by 256, and the remainder, in two 32-bit counters.
            population: u64::from(totals.population_high) * 256 + u64::from(totals.population_low),
            in_even_states: u64::from(totals.in_even_states_high) * 256
                + u64::from(totals.in_even_states_low),
            changed_tiles: totals.changed_tiles as usize,
            cell_updates: round.cell_updates_per_pass * u64::from(passes.saturating_sub(round.passes.start)),
        })
    }

    /// Waits for the last round that was started.
    pub fn reports(&self) -> Result<Vec<TileReport>, Fault> {
        let (Some(bound), Some(reports)) = (&self.bound, &self.reports) else { return Ok(Vec::new()) };
        let bytes = (bound.plan.slots().len() * size_of::<TileReport>()) as u64;
        let mut encoder = self.gpu.encoder();
        let staging = self.gpu.staging(bytes);
        encoder.copy_buffer_to_buffer(reports, 0, &staging, 0, bytes);
        Ok(self.gpu.submit_for_reading(encoder, staging).wait(&self.gpu, bytemuck::pod_collect_to_vec)?.0)
    }

    fn bind(&mut self, pool: &Pool, plan: Plan) -> Result<BoundPlan, Fault> {
        let reports =
            pool.at_least(&mut self.reports, (plan.slots().len() * size_of::<TileReport>()) as u64)?;
        let largest_page = plan.pages.iter().map(|page| page.tasks.len()).max().unwrap_or_default();
        let kept_planes = largest_page.min(most_kept_tiles(pool)) as u64 * u64::from(pool.planes);
        let kept = pool.at_least(&mut self.kept, kept_planes * TILE_BYTES)?;
        let pages = plan
            .pages
            .iter()
            .map(|page| self.bind_page(pool, page, &reports, &kept))
            .collect::<Result<_, _>>()?;
        let dispatch =
            wgpu::BufferBinding { buffer: &self.dispatches, offset: 0, size: NonZero::new(DISPATCH_BYTES) };
        let resources = [
            wgpu::BindingResource::Buffer(dispatch),
            plan.tasks.as_entire_binding(),
            self.totals.as_entire_binding(),
        ];
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let descriptor =
            wgpu::BindGroupDescriptor { label: None, layout: &self.round_layout, entries: &entries };
        let round = self.gpu.device.create_bind_group(&descriptor);
        Ok(BoundPlan { plan, round, pages, range: None })
    }

    fn bind_page(
        &mut self,
        pool: &Pool,
        page: &PagePlan,
        reports: &Buffer,
        kept: &Buffer,
    ) -> Result<PageBindings, Fault> {
        let gpu = &self.gpu;
        let copies = pool.copies(page.page);
        self.overlays.resize(self.overlays.len().max(page.page + 1), None);
        // There is room for one more overlay, because the offset 0 stands for a tile that has none.
        let bytes = u64::from((page.overlays + 1) * pool.planes * OVERLAY_QUADS) * QUAD_BYTES;
        let overlays = &pool.at_least(&mut self.overlays[page.page], bytes)?;
        if page.overlays > 0 {
            // An import replaces only its own bits, so the bits left by an earlier plan have to be cleared.
            let mut encoder = gpu.encoder();
            encoder.clear_buffer(overlays, 0, Some(bytes));
            gpu.submit([encoder.finish()]);
        }
        let imports = page.imports.iter().map(|list| {
            [0, 1].map(|read| {
                self.programs.import.bind(
                    gpu,
                    0,
                    &[&pool.copies(list.from_page)[read], overlays, &list.buffer],
                )
            })
        });
        Ok(PageBindings {
            imports: imports.collect(),
            step: [0, 1].map(|read| {
                bind_buffers(&gpu.device, &self.step_layout, &[&copies[read], &copies[read ^ 1], overlays])
            }),
            survey: [0, 1].map(|read| {
                self.programs.survey.bind(gpu, 0, &[&copies[read], &copies[read ^ 1], reports, kept])
            }),
        })
    }

    /// Records `calls` and a stamp as the commands of one submission.
    fn encode(
        &self,
        bound: &BoundPlan,
        calls: &[DispatchCall<'_>],
        logic: &Logic,
        round: &Round<'_>,
    ) -> CommandEncoder {
        // Bit n says whether the kernel holds the complement of the cells after n generations, as under some B0
        // rules.
        let inversions = (0..u32::BITS as usize)
            .map(|step| u32::from(logic.is_inverted(round.is_odd, step)) << step)
            .sum();
        let dispatch = |call: &DispatchCall<'_>| Dispatch {
            first: call.items.start as u32,
            end: call.items.end as u32,
            pass_index: call.pass_index,
            depth: round.depth,
            plane: call.plane,
            inversions,
            kept_planes: if round.is_paired { logic.rule.plane_count() as u32 } else { 0 },
            ..Dispatch::zeroed()
        };
        let dispatches: Vec<_> = calls.iter().map(dispatch).collect();
        self.gpu.queue.write_buffer(&self.dispatches, 0, bytemuck::cast_slice(&dispatches));
        let mut encoder = self.gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for (index, call) in (0..).zip(calls) {
            pass.set_pipeline(call.pipeline);
            pass.set_bind_group(0, call.bindings, &[]);
            pass.set_bind_group(1, &bound.round, &[index * DISPATCH_BYTES as u32]);
            pass.set_bind_group(2, call.decision_tree, &[]);
            pass.dispatch_workgroups(if self.is_dry_run { 1 } else { call.workgroups }, 1, 1);
        }
        self.stamps.add(&mut pass);
        drop(pass);
        encoder
    }
}
