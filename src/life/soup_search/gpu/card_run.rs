//! Runs one batch of soups on the card, and reads back what it has found.

use std::mem::offset_of;
use std::ops::Range;
use std::time::{Duration, Instant};

use wgpu::{BindGroup, Buffer, CommandEncoder};

use super::buffers::{Buffers, COUNTS_OFFSET, PASS_STRIDE, Totals};
use super::kernels::{Kernels, Recipe};
use super::sizes::{PASSES, SHAPE_PLACES, Sizes, WORKGROUP};
use crate::life::soup_search::judge::HANDOVER_GENERATION;
use crate::life::soup_search::soup::{SoupHash, SoupMaker};
use crate::shared::gpu::{DeviceFault, Gpu};
use crate::shared::text::{Message, msg};

/// Submissions take about this long, so that a desktop on the same card keeps drawing.
const SUBMISSION_TIME: Duration = Duration::from_millis(8);
const MOST_ROUNDS_IN_SUBMISSION: u32 = 64;
/// This is four times as long as any soup stays on the card. Only faulty kernels go on for longer without ending one.
const MOST_ROUNDS_WITHOUT_END: u32 = HANDOVER_GENERATION / PASSES;
/// A pass has a thread for a quarter of all tiles, and at the end of a batch this many for each soup that is left. If
/// more tiles are awake, some threads step several.
const THREADS_PER_SOUP: u32 = 32;
/// With at least this many threads, none steps so many tiles that a driver's limit on the turns of its loops matters.
const FEWEST_THREADS: u32 = 4 * WORKGROUP;

pub struct CardRun {
    gpu: Gpu,
    pub sizes: Sizes,
    kernels: Kernels,
    buffers: Buffers,
    state_group: BindGroup,
    pass_group: BindGroup,
    rounds_in_submission: u32,
}

/// What the card has counted in a batch.
pub struct CardCounts {
    /// The count for each place of the shape table.
    pub shapes: Vec<u32>,
    pub gliders: u32,
    pub tiles_stepped: u64,
}

impl CardRun {
    pub fn new(gpu: &Gpu, recipe: &Recipe<'_>) -> Result<Self, Message> {
        let kernels = Kernels::compile(gpu, recipe)?;
        // A buffer that does not fit is no fault of the device, which the window may be drawing with.
        let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let buffers = gpu.try_compile(|| Buffers::new(gpu, recipe.sizes, recipe.placements));
        if let Some(error) = pollster::block_on(scope.pop()) {
            return Err(DeviceFault::from(error).into());
        }
        let buffers = buffers?;
        Ok(Self {
            gpu: gpu.clone(),
            sizes: recipe.sizes,
            state_group: kernels.step.bind(gpu, 0, &buffers.state_group()),
            pass_group: kernels.step.bind_at_offsets(gpu, 1, &buffers.pass_numbers, size_of::<u32>() as u64),
            kernels,
            buffers,
            rounds_in_submission: 1,
        })
    }

    /// Replaces the keys of the shape table, and says whether the card may count gliders.
    pub fn set_counted(&self, keys: &[[u32; 2]], counts_gliders: bool) {
        self.gpu.queue.write_buffer(&self.buffers.shapes, 0, bytemuck::cast_slice(keys));
        self.set_total(offset_of!(Totals, counts_gliders), counts_gliders.into());
    }

    fn set_total(&self, offset: usize, value: u32) {
        self.gpu.queue.write_buffer(&self.buffers.work, offset as u64, bytemuck::bytes_of(&value));
    }

    /// Runs the soups with these indices, and passes `read_record` each record of the output: the soup's index, its
    /// gliders and its groups. Returns `None` if it is stopped, after which the card cannot run another batch.
    pub fn run(
        &mut self,
        indices: Range<u64>,
        maker: &mut SoupMaker,
        is_stopped: impl Fn() -> bool,
        mut read_record: impl FnMut(u64, u32, &[u32]),
    ) -> Result<Option<CardCounts>, Message> {
        let count = (indices.end - indices.start) as u32;
        for offset in [offset_of!(Totals, started), offset_of!(Totals, ended), offset_of!(Totals, gliders)] {
            self.set_total(offset, 0);
        }
        self.set_total(offset_of!(Totals, tiles_stepped), 0);
        let mut totals = Totals::default();
        let mut tiles_stepped = 0;
        let mut rounds_without_end = 0;
        let mut hashed = self.upload_hashes(maker, indices.start, 0..count.min(2 * self.sizes.slots));
        let mut staging = self.gpu.staging(size_of::<Totals>() as u64);
        let mut rounds = self.encode_rounds(count);
        while totals.ended < count {
            if is_stopped() {
                return Ok(None);
            }
            let started_at = Instant::now();
            let (mut encoder, threads) = rounds;
            self.set_total(offset_of!(Totals, step_threads), threads);
            encoder.copy_buffer_to_buffer(&self.buffers.work, 0, &staging, 0, staging.size());
            let readback = self.gpu.submit_for_reading(encoder, staging);
            // The next submission is prepared while the card works. A soup lasts more than eight rounds on average, so
            // these hashes are enough for both submissions.
            let wanted = totals.started + self.sizes.slots * (2 + self.rounds_in_submission / 4);
            hashed = self.upload_hashes(maker, indices.start, hashed..wanted.clamp(hashed, count));
            rounds = self.encode_rounds(count - totals.ended);
            let earlier = totals;
            (totals, staging) = readback.wait(&self.gpu, bytemuck::pod_read_unaligned::<Totals>)?;
            tiles_stepped += u64::from(totals.tiles_stepped.wrapping_sub(earlier.tiles_stepped));
            rounds_without_end = if totals.ended == earlier.ended {
                rounds_without_end + self.rounds_in_submission
            } else {
                0
            };
            if rounds_without_end > MOST_ROUNDS_WITHOUT_END {
                return Err(msg!("search-card-wrong"));
            }
            self.pace(started_at.elapsed());
            if totals.ended >= count || totals.output_words > self.sizes.output_words() / 2 {
                self.read_output(totals.output_words, |soup, gliders, groups| {
                    read_record(indices.start + u64::from(soup), gliders, groups)
                })?;
            }
        }
        let shapes = self.take_words(&self.buffers.shapes, COUNTS_OFFSET, SHAPE_PLACES as u32)?;
        Ok(Some(CardCounts { shapes, gliders: totals.gliders, tiles_stepped }))
    }

    /// Hashes these soups of the batch that starts at `first_index`. Returns how many then have their hashes.
    fn upload_hashes(&self, maker: &mut SoupMaker, first_index: u64, soups: Range<u32>) -> u32 {
        let hashes: Vec<SoupHash> =
            soups.clone().map(|soup| maker.hash(first_index + u64::from(soup))).collect();
        let offset = u64::from(soups.start) * size_of::<SoupHash>() as u64;
        self.gpu.queue.write_buffer(&self.buffers.hashes, offset, hashes.as_flattened());
        self.set_total(offset_of!(Totals, available), soups.end);
        soups.end
    }

    /// Returns the commands of a submission, and the number of threads in its passes.
    fn encode_rounds(&self, soups_left: u32) -> (CommandEncoder, u32) {
        let threads = soups_left.saturating_mul(THREADS_PER_SOUP).min(self.sizes.list_length() / 4);
        let threads = threads.next_multiple_of(WORKGROUP).max(FEWEST_THREADS);
        let mut encoder = self.gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_bind_group(0, &self.state_group, &[]);
        for _ in 0..self.rounds_in_submission {
            pass.set_pipeline(&self.kernels.step.pipeline);
            for number in 0..PASSES {
                pass.set_bind_group(1, &self.pass_group, &[number * PASS_STRIDE]);
                pass.dispatch_workgroups(threads / WORKGROUP, 1, 1);
            }
            for (kernel, threads) in &self.kernels.round {
                pass.set_pipeline(&kernel.pipeline);
                pass.dispatch_workgroups(threads / WORKGROUP, 1, 1);
            }
        }
        drop(pass);
        (encoder, threads)
    }

    fn pace(&mut self, last_submission: Duration) {
        let rounds = self.rounds_in_submission;
        let rounds = if last_submission < SUBMISSION_TIME { rounds + 1 } else { rounds * 3 / 4 };
        self.rounds_in_submission = rounds.clamp(1, MOST_ROUNDS_IN_SUBMISSION);
    }

    /// Reads the output, which is then empty again. `claimed` may count words that did not fit.
    fn read_output(
        &self,
        claimed: u32,
        mut read_record: impl FnMut(u32, u32, &[u32]),
    ) -> Result<(), DeviceFault> {
        if claimed == 0 {
            return Ok(());
        }
        let words =
            self.take_words(&self.buffers.output, 0, claimed.min(self.buffers.output.size() as u32 / 4))?;
        self.set_total(offset_of!(Totals, output_words), 0);
        let mut at = 0;
        while at < claimed.min(self.sizes.output_words()) as usize
            && let [soup, gliders, length, rest @ ..] = &words[at..]
            && let Some(groups) = rest.get(..*length as usize)
        {
            read_record(*soup, *gliders, groups);
            at += 3 + groups.len();
        }
        Ok(())
    }

    /// Reads some words of a buffer, and clears them.
    fn take_words(&self, buffer: &Buffer, offset: u64, count: u32) -> Result<Vec<u32>, DeviceFault> {
        let staging = self.gpu.staging(4 * u64::from(count));
        let mut encoder = self.gpu.encoder();
        encoder.copy_buffer_to_buffer(buffer, offset, &staging, 0, staging.size());
        encoder.clear_buffer(buffer, offset, Some(staging.size()));
        Ok(self.gpu.submit_for_reading(encoder, staging).wait(&self.gpu, bytemuck::pod_collect_to_vec)?.0)
    }
}
