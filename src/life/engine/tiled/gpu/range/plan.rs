//! The buffers and bind groups with which the tiles of a round are stepped. The tiles go through the shaders a *batch* at
//! a time, and all batches use the same scratch buffers, so those stay small in a world of any size.

use std::ops::Range;

use wgpu::{BindGroup, Buffer};

use super::method::{Method, Strips, TILE_WORDS};
use super::programs::{PREFIX_GROUP, RANGE_GROUP};
use super::rule_buffer::rule_buffer;
use super::windows::Windows;
use crate::life::engine::fault::Fault;
use crate::life::engine::tiled::gpu::layout::TILING;
use crate::life::engine::tiled::gpu::plan::Plan;
use crate::life::engine::tiled::gpu::pool::Pool;
use crate::life::engine::tiled::gpu::program::{MAX_WORKGROUPS, group_layout, storage_of};
use crate::life::engine::tiled::logic::RangeLogic;
use crate::life::engine::tiled::map::TileMap;
use crate::life::world::Rule;
use crate::shared::gpu::{Gpu, bind_buffers};

/// The tiles in a batch. A mask whose sum is long to start gets more, so that tall strips can keep a card busy.
const BATCH_TILES: Range<usize> = 1024..4096;
const BATCH_TILES_FOR_A_RUN: usize = 4;
const WORD_BYTES: u64 = size_of::<u32>() as u64;
const OUTCOME_BYTES: u64 = TILE_WORDS as u64 * TILING.height as u64 * WORD_BYTES;

#[derive(Default)]
pub struct RangeScratch {
    windows: Option<Buffer>,
    outcomes: Option<Buffer>,
}

pub struct RangePlan {
    pub strips: Strips,
    pub batches: Vec<RangeBatch>,
}

/// Each pair of bind groups is indexed by the copy of the tiles that is read. A number is a count of workgroups.
pub struct RangeBatch {
    pub tasks: Range<usize>,
    pub gather: Vec<([BindGroup; 2], usize)>,
    pub prefix: Option<(BindGroup, usize)>,
    pub outcomes: BindGroup,
    pub apply: [BindGroup; 2],
}

impl RangePlan {
    pub fn new(
        gpu: &Gpu,
        pool: &Pool,
        map: &TileMap,
        plan: &Plan,
        (rule, logic): (&Rule, &RangeLogic),
        scratch: &mut RangeScratch,
    ) -> Result<Self, Fault> {
        let method = Method::of(logic);
        // The prefixes take as much room again as the windows.
        let window_bytes = |words: u64| words * WORD_BYTES * if method == Method::Runs { 2 } else { 1 };
        let most_bytes = gpu.device.limits().max_storage_buffer_binding_size;
        let most_tiles =
            (logic.sums[0].whole.len() * BATCH_TILES_FOR_A_RUN).clamp(BATCH_TILES.start, BATCH_TILES.end);
        let mut layouts = Vec::new();
        for page in &plan.pages {
            let mut rest = page.tasks.clone();
            while !rest.is_empty() {
                let mut count = rest.len().div_ceil(rest.len().div_ceil(most_tiles));
                let windows = loop {
                    let windows = Windows::new(map, logic, &plan.slots()[rest.start..][..count]);
                    if window_bytes(windows.words).max(count as u64 * OUTCOME_BYTES) <= most_bytes {
                        break windows;
                    }
                    count = Some(count / 2).filter(|count| *count > 0).ok_or_else(|| pool.out_of_memory())?;
                };
                layouts.push((page.page, rest.start..rest.start + count, windows));
                rest.start += count;
            }
        }
        let window_words = layouts.iter().map(|(.., windows)| windows.words).max().unwrap_or(0);
        let batch_tiles = layouts.iter().map(|(_, tasks, _)| tasks.len()).max().unwrap_or(0);
        let strips = method.strips(logic, batch_tiles, gpu.is_hardware());
        let rule = &storage_of(
            gpu,
            "range rule",
            &rule_buffer(rule, logic, &method, strips.rows, window_words as u32),
        );
        let window_buffer = &pool.at_least(&mut scratch.windows, window_bytes(window_words))?;
        let outcomes = &pool.at_least(&mut scratch.outcomes, batch_tiles as u64 * OUTCOME_BYTES)?;

        let layout = group_layout(gpu, RANGE_GROUP);
        let bind = |read: &Buffer, written: &Buffer, list: &Buffer| {
            bind_buffers(&gpu.device, &layout, &[rule, read, written, list])
        };
        let batch = |(page, tasks, windows): (usize, Range<usize>, Windows<'_>)| {
            let mut gather = Vec::new();
            for (from_page, parts) in windows.parts(pool) {
                for parts in parts.chunks(MAX_WORKGROUPS / logic.layers.len()) {
                    let list = storage_of(gpu, "parts", parts);
                    let groups =
                        pool.copies(from_page).each_ref().map(|read| bind(read, window_buffer, &list));
                    gather.push((groups, parts.len() * logic.layers.len()));
                }
            }
            let prefix = (method == Method::Runs).then(|| windows.lines()).map(|lines| {
                let buffers = [rule, window_buffer, &storage_of(gpu, "lines", &lines)];
                (bind_buffers(&gpu.device, &group_layout(gpu, PREFIX_GROUP), &buffers), lines.len())
            });
            let copies = pool.copies(page);
            RangeBatch {
                tasks,
                gather,
                prefix,
                outcomes: bind(window_buffer, outcomes, &storage_of(gpu, "places", &windows.places())),
                apply: [0, 1].map(|read| bind(&copies[read], &copies[read ^ 1], outcomes)),
            }
        };
        Ok(Self { strips, batches: layouts.into_iter().map(batch).collect() })
    }
}
