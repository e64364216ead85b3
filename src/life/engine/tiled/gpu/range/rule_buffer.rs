//! The buffer `rule` of `shaders/range/rule.wgsl`, which explains the fields.

use bytemuck::{Pod, Zeroable};

use super::method::Method;
use crate::life::engine::tiled::gpu::layout::Quad;
use crate::life::engine::tiled::logic::{RangeLogic, Run};
use crate::life::world::{Rule, plane_bits};

const EVEN_COLUMNS: u32 = 0x5555_5555;

type Span = [u32; 2];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Header {
    planes: u32,
    last_age: u32,
    layer_count: u32,
    sum_count: u32,
    reach_down: u32,
    empty_sum: u32,
    strip_rows: u32,
    prefixes: u32,
    /// The states of each layer, and the cells that it keeps in even and in odd rows.
    layers: [[Span; 2]; 5],
    sums: [[Span; 2]; 2],
    conditions: [[Span; 2]; 2],
}

#[derive(Default)]
struct Entries(Vec<Quad>);

impl Entries {
    fn add(&mut self, entries: impl IntoIterator<Item = Quad>) -> Span {
        let first = self.0.len() as u32;
        self.0.extend(entries);
        [first, self.0.len() as u32]
    }

    /// Adds `runs` in pairs of one weight. A run with a negative weight becomes one from its end back to its start.
    fn add_runs(&mut self, runs: &[Run], layer_count: usize) -> Span {
        let entry = |run: &Run| {
            let [start, end] = if run.weight > 0 { [run.start, run.end] } else { [run.end, run.start] };
            [run.row * layer_count as i32 + run.layer as i32, start, end, run.weight.abs()]
                .map(|number| number as u32)
        };
        let mut entries: Vec<_> = runs.iter().map(entry).collect();
        entries.sort_by_key(|[.., weight]| *weight);
        let pairs = entries.chunk_by(|one, next| one[3] == next[3]).flat_map(|alike| alike.chunks(2));
        // A run of no cells completes a pair.
        self.add(pairs.flat_map(|pair| [pair[0], pair.get(1).copied().unwrap_or_default()]))
    }
}

/// `prefixes` is the distance in words from the windows to their prefixes.
pub fn rule_buffer(
    rule: &Rule,
    logic: &RangeLogic,
    method: &Method,
    strip_rows: u32,
    prefixes: u32,
) -> Vec<Quad> {
    let mut header = Header {
        planes: rule.plane_count() as u32,
        last_age: rule.last_age(),
        layer_count: logic.layers.len() as u32,
        sum_count: logic.sums.len() as u32,
        reach_down: logic.reach_down as u32,
        empty_sum: logic.empty_sum,
        strip_rows,
        prefixes,
        ..Header::zeroed()
    };
    let mut entries = Entries::default();
    for (slot, layer) in header.layers.iter_mut().zip(&logic.layers) {
        let states = layer.states.iter().map(|state| [plane_bits(*state) as u32, 0, 0, 0]);
        let kept =
            |row: u32| layer.only_odd.map_or(u32::MAX, |is_odd| EVEN_COLUMNS << (row ^ u32::from(is_odd)));
        *slot = [entries.add(states), [kept(0), kept(1)]];
    }
    for (slot, is_odd) in header.conditions.iter_mut().zip([false, true]) {
        *slot = match method {
            Method::BitSliced { digits, .. } => {
                let entry = |[birth, survival]: [u32; 2], digit: usize| {
                    [birth, survival, 1, 1].map(|threshold| (threshold >> digit & 1).wrapping_sub(1))
                };
                let thresholds = logic.thresholds(is_odd).into_iter();
                [
                    entries
                        .add(thresholds.flat_map(|pair| (0..*digits).map(move |digit| entry(pair, digit)))),
                    [0; 2],
                ]
            }
            Method::Runs => logic.conditions(is_odd).each_ref().map(|intervals| {
                entries.add(intervals.iter().map(|sums| [*sums.start(), sums.end() - sums.start(), 0, 0]))
            }),
        };
    }
    for (slot, sum) in header.sums.iter_mut().zip(&logic.sums).filter(|_| *method == Method::Runs) {
        let change = if sum.slides() { &sum.change[..] } else { &[] };
        *slot = [&sum.whole[..], change].map(|runs| entries.add_runs(runs, logic.layers.len()));
    }
    [bytemuck::cast_slice(&[header]), &entries.0[..]].concat()
}
