//! The shaders of `shaders/range/`, with the code that is generated for a mask.

use std::collections::BTreeSet;

use super::method::Method;
use crate::life::engine::tiled::gpu::circuit::statements;
use crate::life::engine::tiled::gpu::program::Access::{self, Read, Write};
use crate::life::engine::tiled::gpu::program::{ComputeProgram, ROUND_GROUP};
use crate::life::engine::tiled::gpu::unroll::unroll;
use crate::life::engine::tiled::logic::{Graph, RangeLogic, add_up};
use crate::shared::gpu::Gpu;

/// Bind group 0 of `prefix.wgsl`, and that of the other shaders.
pub const PREFIX_GROUP: &[Access] = &[Read, Write, Read];
pub const RANGE_GROUP: &[Access] = &[Read, Read, Write, Read];

/// Concatenates the files that every shader here starts with, and the named ones of `shaders/range/`.
macro_rules! shaders {
    ($($name:literal),*) => {
        concat!(
            include_str!("../../../../../../shaders/tiles/tile.wgsl"),
            include_str!("../../../../../../shaders/tiles/round.wgsl"),
            include_str!("../../../../../../shaders/range/rule.wgsl"),
            $(include_str!(concat!("../../../../../../shaders/range/", $name, ".wgsl"))),*
        )
    };
}

const GATHER: &str = shaders!("transpose", "gather");
const PREFIX: &str = shaders!("prefix");
const APPLY: &str = shaders!("transpose", "apply");

/// The programs that run before and after the one that finds outcomes.
#[derive(Clone)]
pub struct RangePrograms {
    pub gather: wgpu::ComputePipeline,
    pub prefix: wgpu::ComputePipeline,
    pub apply: wgpu::ComputePipeline,
}

fn compile(gpu: &Gpu, source: String, group: &[Access]) -> wgpu::ComputePipeline {
    ComputeProgram::new(gpu, source, "main", &[group, ROUND_GROUP]).pipeline
}

impl RangePrograms {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gather: compile(gpu, unroll(GATHER, &[]), RANGE_GROUP),
            prefix: compile(gpu, PREFIX.to_owned(), PREFIX_GROUP),
            apply: compile(gpu, unroll(APPLY, &[]), RANGE_GROUP),
        }
    }
}

/// Compiles the program that finds outcomes.
pub fn outcome_program(gpu: &Gpu, logic: &RangeLogic) -> wgpu::ComputePipeline {
    compile(gpu, outcome_shader(logic), RANGE_GROUP)
}

fn outcome_shader(logic: &RangeLogic) -> String {
    match Method::of(logic) {
        Method::Runs => unroll(shaders!("strip", "runs"), &[]),
        Method::BitSliced { digits, .. } => {
            let shader = unroll(shaders!("strip", "bit_sliced"), &[("SUM_DIGITS", digits as u32)]);
            format!("const SUM_DIGITS = {digits}u;\n{shader}{}", next_sums(logic))
        }
    }
}

/// Returns the source of the function `next_sums` for `bit_sliced.wgsl`.
fn next_sums(logic: &RangeLogic) -> String {
    let graph = Graph::default();
    let digits = logic.digits();
    let mut inputs: Vec<_> = (0..digits).map(|digit| format!("sums.words[{digit}]")).collect();
    let mut loads = BTreeSet::new();
    let mut terms = Vec::new();
    for weight in [1, -1] {
        for (layer, row, col) in logic.sums[0].terms(weight) {
            let line = row * logic.layers.len() as i32 + layer as i32;
            let mut load = |word: i32| {
                let name = format!("w_{line}_{word}").replace('-', "m");
                loads.insert(format!(
                    "let {name} = window_word(at, pitch, rows_above, {row}, {line}, {word});\n"
                ));
                name
            };
            let term = graph.input(inputs.len());
            terms.push(if weight == 1 { term } else { !term });
            inputs.push(match col & 31 {
                0 => load(col >> 5),
                skip => {
                    format!("({} >> {skip}u) | ({} << {}u)", load(col >> 5), load((col >> 5) + 1), 32 - skip)
                }
            });
        }
    }
    // Half of the terms are subtracted by adding their complements, which adds 1 too much for each.
    let correction = (terms.len() / 2).wrapping_neg();
    let bits_of_weight = |digit: usize| {
        let of_correction = (correction >> digit & 1 == 1).then(|| !graph.zero());
        std::mem::take(&mut terms).into_iter().chain([graph.input(digit)]).chain(of_correction).collect()
    };
    let sums = add_up((0..digits).map(bits_of_weight).collect());
    let (nodes, outputs) = graph.needed_for(&sums[..digits]);
    let loads: String = loads.into_iter().collect();
    let code = statements(nodes, &inputs.iter().map(String::as_str).collect::<Vec<_>>());
    let results: String =
        (0..).zip(outputs).map(|(digit, node)| format!("next.words[{digit}] = v{node};\n")).collect();
    format!(
        "fn next_sums(sums: Digits, at: u32, pitch: u32, rows_above: i32) -> Digits {{\n\
         {loads}{code}var next: Digits;\n{results}return next;\n}}\n"
    )
}

/// Returns the shaders that `shader_check` compiles, each with a name.
#[cfg(test)]
pub fn sample_of_shaders() -> Vec<(String, String)> {
    let for_rule = |text| {
        let rule = crate::life::world::reference::rule(text);
        outcome_shader(&RangeLogic::new(rule.range_rule().unwrap()))
    };
    let shaders = [
        ("gather", unroll(GATHER, &[])),
        ("prefix", PREFIX.to_owned()),
        ("apply", unroll(APPLY, &[])),
        ("bosco", for_rule("R5,C2,S33-57,B34-45")),
        // The sums of this rule have eight digits, as many as a row has words.
        ("eight-digits", for_rule("R7,C2,S64-113,B65-95")),
        ("circle", for_rule("R20,C2,S400-700,B400-600,NC")),
        ("runs", for_rule("R500,C2,S,B1")),
    ];
    shaders.map(|(name, source)| (format!("range-{name}"), source)).into()
}
