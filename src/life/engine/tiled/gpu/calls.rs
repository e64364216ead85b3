//! The list of dispatches that make up a round, and the programs and bindings that they use.
//!
//! The *survey* is the shader that counts each tile's cells and changes. A *plan* lists a round's tiles as *tasks*,
//! by *page* of buffers (see `plan`). The [glossary](crate::life::engine::tiled) defines the other terms.

use std::ops::Range;

use wgpu::{BindGroup, ComputePipeline};

use super::kernel::Kernel;
use super::plan::{PagePlan, Plan};
use super::pool::Pool;
use super::program::Access::{Read, Write};
use super::program::{ComputeProgram, MAX_WORKGROUPS, ROUND_GROUP};
use super::range::{RangeBatch, RangePlan, RangePrograms};
use super::source;
use crate::life::engine::tiled::store::Round;
use crate::shared::gpu::Gpu;

/// A paired pass keeps the old cells of this many planes of tiles at a time. They take 16 MiB, and are enough to
/// occupy a large GPU.
const MOST_KEPT_PLANES: usize = 1024;
/// Surveying or keeping this many tiles takes about as long as stepping one.
const SURVEYS_IN_A_STEP: usize = 4;
/// The most instructions in a dispatch or a submission that finds outcomes under Larger than Life. A slow integrated GPU
/// takes some tens of milliseconds for them, and a driver's watchdog allows two seconds.
const MOST_RANGE_WORK: u64 = 1 << 33;
const STRIPS_FOR_A_WORKGROUP: usize = 64;

/// The programs that a round needs besides its kernel.
#[derive(Clone)]
pub struct RoundPrograms {
    pub import: ComputeProgram,
    pub survey: ComputeProgram,
    pub keep: ComputeProgram,
    pub stamp: ComputeProgram,
}

impl RoundPrograms {
    pub fn new(gpu: &Gpu) -> Self {
        let survey_groups = [&[Write; 4], ROUND_GROUP];
        Self {
            import: ComputeProgram::new(
                gpu,
                source::import_shader(),
                "main",
                &[&[Read, Write, Read], ROUND_GROUP],
            ),
            survey: ComputeProgram::new(gpu, source::survey_shader(), "main", &survey_groups),
            keep: ComputeProgram::new(gpu, source::keep_shader(), "main", &survey_groups),
            stamp: ComputeProgram::new(gpu, source::stamp_shader(), "main", &[&[Write]]),
        }
    }
}

/// A plan, and the bind groups for its dispatches.
pub struct BoundPlan {
    pub plan: Plan,
    pub round: BindGroup,
    pub pages: Vec<PageBindings>,
    /// This is there under Larger than Life.
    pub range: Option<RangePlan>,
}

/// The bind groups of one page. Each pair is indexed by the copy of the tiles that is read.
pub struct PageBindings {
    pub imports: Vec<[BindGroup; 2]>,
    pub step: [BindGroup; 2],
    pub survey: [BindGroup; 2],
}

pub struct DispatchCall<'a> {
    pub pipeline: &'a ComputePipeline,
    pub bindings: &'a BindGroup,
    /// See [`Kernel::decision_tree`].
    pub decision_tree: Option<&'a BindGroup>,
    /// The range of tasks or of imports to work on.
    pub items: Range<usize>,
    pub workgroups: u32,
    pub pass_index: u32,
    /// The plane to survey.
    pub plane: u32,
    /// The cost of the dispatch, as the number of tiles that could be stepped in the same time.
    pub cost: usize,
}

/// Returns the most tiles whose old cells a paired pass keeps at a time.
pub fn most_kept_tiles(pool: &Pool) -> usize {
    MOST_KEPT_PLANES / pool.planes as usize
}

/// Lists the dispatches of a round: every pass over every page, and then the survey. With no `kernel`, the tiles are
/// only surveyed.
pub fn calls_of_round<'a>(
    programs: &'a RoundPrograms,
    bound: &'a BoundPlan,
    pool: &Pool,
    kernel: Option<&'a Kernel>,
    round: &Round<'_>,
) -> Vec<DispatchCall<'a>> {
    let mut list = CallList { programs, front: pool.front, planes: pool.planes, calls: Vec::new() };
    let pages = || bound.plan.pages.iter().zip(&bound.pages);
    let batch_limit = if round.is_paired { most_kept_tiles(pool) } else { usize::MAX };
    let batches =
        |page: &PagePlan| equal_batches(page.tasks.clone(), round.tiles_per_submission.min(batch_limit));
    for (pass, kernel) in round.passes.clone().filter_map(|pass| Some((pass, kernel?))) {
        if let Some((plan, programs)) = bound.range.as_ref().zip(kernel.range.as_ref()) {
            for batch in &plan.batches {
                list.gather(programs, batch, pass);
                list.find_outcomes(kernel, plan, batch, round.tiles_per_submission);
                let apply = workgroup_for_each(
                    &programs.apply,
                    &batch.apply[list.copy_read_by(pass)],
                    batch.tasks.clone(),
                );
                list.calls.push(DispatchCall { pass_index: pass, ..apply });
            }
            continue;
        }
        for (page, bindings) in pages() {
            list.import(page, bindings, pass);
            for tasks in batches(page) {
                if round.is_paired {
                    list.keep(bindings, tasks.clone());
                }
                list.step(kernel, bindings, tasks.clone(), pass);
                // The next batch overwrites the kept cells, so these tiles are surveyed now.
                if round.is_paired {
                    list.survey(bindings, tasks, round.passes.end);
                }
            }
        }
    }
    if !round.is_paired {
        for (page, bindings) in pages() {
            batches(page).for_each(|tasks| list.survey(bindings, tasks, round.passes.end));
        }
    }
    list.calls
}

/// Splits `tasks` into batches of up to `most`. They are equal, because a small last dispatch would leave most of the
/// device idle.
fn equal_batches(tasks: Range<usize>, most: usize) -> impl Iterator<Item = Range<usize>> {
    let batch_size = tasks.len().div_ceil(tasks.len().div_ceil(most));
    tasks.clone().step_by(batch_size).map(move |first| first..tasks.end.min(first + batch_size))
}

struct CallList<'a> {
    programs: &'a RoundPrograms,
    /// The index of the front copy, which pass 0 reads.
    front: usize,
    planes: u32,
    calls: Vec<DispatchCall<'a>>,
}

impl<'a> CallList<'a> {
    fn copy_read_by(&self, pass: u32) -> usize {
        (self.front + pass as usize) % 2
    }

    fn import(&mut self, page: &PagePlan, bindings: &'a PageBindings, pass_index: u32) {
        for (list, groups) in page.imports.iter().zip(&bindings.imports) {
            let bindings = &groups[self.copy_read_by(pass_index)];
            let call = workgroup_for_each(&self.programs.import.pipeline, bindings, 0..list.count as usize);
            self.calls.push(DispatchCall { pass_index, cost: 0, ..call });
        }
    }

    fn keep(&mut self, bindings: &'a PageBindings, tasks: Range<usize>) {
        self.calls.push(workgroup_for_each(
            &self.programs.keep.pipeline,
            &bindings.survey[self.front],
            tasks,
        ));
    }

    fn step(&mut self, kernel: &'a Kernel, bindings: &'a PageBindings, tasks: Range<usize>, pass_index: u32) {
        let workgroups = (tasks.len() as u32).div_ceil(kernel.tiles_per_workgroup);
        let cost = tasks.len();
        let call = workgroup_for_each(&kernel.pipeline, &bindings.step[self.copy_read_by(pass_index)], tasks);
        self.calls.push(DispatchCall {
            decision_tree: kernel.decision_tree.as_ref(),
            workgroups,
            pass_index,
            cost,
            ..call
        });
    }

    /// Fills the windows of a batch under Larger than Life, and counts their prefixes.
    fn gather(&mut self, programs: &'a RangePrograms, batch: &'a RangeBatch, pass: u32) {
        for (groups, count) in &batch.gather {
            self.calls.push(workgroup_for_each(
                &programs.gather,
                &groups[self.copy_read_by(pass)],
                0..*count,
            ));
        }
        if let Some((bindings, count)) = &batch.prefix {
            for lines in equal_batches(0..*count, MAX_WORKGROUPS) {
                self.calls
                    .push(DispatchCall { cost: 0, ..workgroup_for_each(&programs.prefix, bindings, lines) });
            }
        }
    }

    fn find_outcomes(
        &mut self,
        kernel: &'a Kernel,
        plan: &RangePlan,
        batch: &'a RangeBatch,
        tiles_per_submission: usize,
    ) {
        // The estimate of the device's speed may be far too high for a rule with much work, so that is limited as well.
        let most_strips = ((MOST_RANGE_WORK / plan.strips.work.max(1)) as usize)
            .min(tiles_per_submission.saturating_mul(plan.strips.per_tile()))
            .clamp(1, MAX_WORKGROUPS * STRIPS_FOR_A_WORKGROUP);
        for strips in equal_batches(0..batch.tasks.len() * plan.strips.per_tile(), most_strips) {
            self.calls.push(DispatchCall {
                workgroups: strips.len().div_ceil(STRIPS_FOR_A_WORKGROUP) as u32,
                cost: (tiles_per_submission as f64 * strips.len() as f64 / most_strips as f64).ceil()
                    as usize,
                ..workgroup_for_each(&kernel.pipeline, &batch.outcomes, strips)
            });
        }
    }

    /// `pass_index` is the number of passes in the series so far.
    fn survey(&mut self, bindings: &'a PageBindings, tasks: Range<usize>, pass_index: u32) {
        for plane in 0..self.planes {
            let call = workgroup_for_each(
                &self.programs.survey.pipeline,
                &bindings.survey[self.front],
                tasks.clone(),
            );
            self.calls.push(DispatchCall { pass_index, plane, ..call });
        }
    }
}

/// Returns a dispatch with a workgroup for each of `items`, at the cost of a survey.
fn workgroup_for_each<'a>(
    pipeline: &'a ComputePipeline,
    bindings: &'a BindGroup,
    items: Range<usize>,
) -> DispatchCall<'a> {
    let cost = items.len() / SURVEYS_IN_A_STEP;
    DispatchCall {
        pipeline,
        bindings,
        decision_tree: None,
        workgroups: items.len() as u32,
        items,
        pass_index: 0,
        plane: 0,
        cost,
    }
}
