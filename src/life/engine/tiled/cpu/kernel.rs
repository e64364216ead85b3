//! One generation of some *lines*, which are rows of a scratch buffer, by the fastest code that suits the rule.

use std::ops::Range;

use super::adders::{self, AnyRule, Carry, Conway};
use super::compiled::CompiledCircuit;
use super::gates::{STRIP, Strip, signals_for};
use super::lanes::{BLANK, Lanes};
use super::plane::{Layout, PLANE_LINES, Plane};
use super::prefetch::Prefetcher;
use super::states;
use crate::life::engine::tiled::logic::{Logic, LogicForm};

/// The function [`generation`], compiled for one instruction set. Its code is large, so it is called through a
/// pointer instead of being inlined into each of its callers.
pub type GenerationFn = fn(&mut Kernel<'_>, &mut [Plane], Range<usize>, Layout);

/// Everything that is needed to step lines under one rule.
pub struct Kernel<'a> {
    pub logic: &'a Logic,
    pub compiled: Option<&'a CompiledCircuit>,
    pub buffers: &'a mut KernelBuffers,
    pub prefetcher: Prefetcher<'a>,
    pub code: GenerationFn,
}

impl Kernel<'_> {
    /// Advances `lines` in place, and reads two more. Up to seven lines after `lines` may be stepped too.
    #[inline(always)]
    pub fn generation(&mut self, planes: &mut [Plane], lines: Range<usize>, layout: Layout) {
        (self.code)(self, planes, lines, layout);
    }
}

#[derive(Default)]
pub struct KernelBuffers {
    /// Words that `adders` passes from the right end of each line to the left end, if the lines are interleaved.
    carries: Vec<Carry>,
    /// The values of the inputs and gates of an interpreted circuit; see `gates`.
    signals: Vec<Strip>,
    /// Memory for the values of compiled code that do not fit in registers.
    spill: Vec<Strip>,
}

impl KernelBuffers {
    /// Resizes the buffers for a rule.
    pub fn fit(&mut self, logic: &Logic, compiled: Option<&CompiledCircuit>) {
        self.spill.resize(compiled.map_or(0, CompiledCircuit::spill_strips), [BLANK; STRIP]);
        self.carries.resize(PLANE_LINES, Carry::default());
        if let LogicForm::Gates(circuit) = logic.form() {
            signals_for(circuit, &mut self.signals);
        }
    }
}

/// See [`Kernel::generation`]. Only Conway's rule may have interleaved lines, and only it has code that gains from
/// separate words. The other rules step those as plain lines, which differs only in cells that are discarded.
#[inline(always)]
pub fn generation<V: Lanes>(
    kernel: &mut Kernel<'_>,
    planes: &mut [Plane],
    lines: Range<usize>,
    layout: Layout,
) {
    kernel.prefetcher.fetch_some::<V>();
    let KernelBuffers { carries, signals, spill } = kernel.buffers;
    let count = lines.len();
    let cells = &mut planes[0][lines.start..];
    // Each call has a constant layout, for which the compiler specialises it.
    match (kernel.logic.form(), layout) {
        (LogicForm::Conway, Layout::Interleaved) if !V::HAS_FUNNEL_SHIFTS => {
            adders::generation::<V>(cells, carries, count, Conway, Layout::Interleaved);
        }
        (LogicForm::Conway, Layout::SeparateWords) => {
            adders::generation::<V>(cells, carries, count, Conway, Layout::SeparateWords);
        }
        (LogicForm::Conway, _) => adders::generation::<V>(cells, carries, count, Conway, Layout::Plain),
        (LogicForm::Sums(tables), _) => {
            adders::generation::<V>(cells, carries, count, AnyRule::new(*tables), Layout::Plain);
        }
        (LogicForm::Gates(circuit), _) => {
            // Compiled code cannot start at line 0, so that line is interpreted.
            let first_compiled = kernel.compiled.map_or(lines.end, |_| lines.start.max(1)).min(lines.end);
            let last_age = kernel.logic.rule.last_age();
            states::generation::<V>(planes, lines.start..first_compiled, circuit, last_age, signals);
            if let Some(compiled) = kernel.compiled {
                compiled.generation(planes, first_compiled..lines.end, spill);
            }
        }
    }
}
