//! One generation of some *lines*, which are rows of a scratch buffer, by the fastest code that suits the rule.

use std::ops::Range;

use super::adders::{self, AnyRule, Carry, Conway, Envelope};
use super::compiled::CompiledCircuit;
use super::gates::{STRIP, Strip, signals_for};
use super::lanes::{BLANK, Lanes, ScratchLine};
use super::plane::{Layout, PLANE_LINES, Plane};
use super::prefetch::Prefetcher;
use super::{interpreter, lookup, states};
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
    pub envelope_step: EnvelopeStep,
}

/// What a generation of LifeHistory without marks does with the plane of the envelope. Updating that for two
/// generations costs no more than for one.
#[derive(Clone, Copy, PartialEq)]
pub enum EnvelopeStep {
    Update,
    /// The next generation must be [`Self::CatchUp`].
    Skip,
    CatchUp,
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
    envelope_carries: Vec<Carry>,
    /// The values of the inputs and gates of an interpreted circuit; see `gates` and `interpreter`.
    signals: Vec<Strip>,
    /// Memory for the values of compiled code that do not fit in registers.
    spill: Vec<Strip>,
}

impl KernelBuffers {
    /// Resizes the buffers for a rule.
    pub fn fit(&mut self, logic: &Logic, compiled: Option<&CompiledCircuit>) {
        self.spill.resize(compiled.map_or(0, CompiledCircuit::spill_strips), [BLANK; STRIP]);
        self.carries.resize(PLANE_LINES, Carry::default());
        self.envelope_carries.resize(PLANE_LINES, Carry::default());
        match logic.form() {
            LogicForm::Gates(circuit) => signals_for(circuit, &mut self.signals),
            LogicForm::States(program) => self.signals.resize(program.slot_count, [BLANK; STRIP]),
            _ => {}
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
    let KernelBuffers { carries, envelope_carries, signals, spill } = kernel.buffers;
    let count = lines.len();
    let Some((cells, other_planes)) = planes.split_first_mut() else { return };
    let cells = &mut cells[lines.start..];
    // Compiled code cannot start at line 0, so a strip that starts there is interpreted.
    let first_compiled = match kernel.compiled {
        Some(_) if lines.start > 0 => lines.start,
        Some(_) => lines.end.min(STRIP),
        None => lines.end,
    };
    let interpreted = lines.start..first_compiled;
    let form = match kernel.logic.form() {
        LogicForm::ConwayWithEnvelope if kernel.envelope_step == EnvelopeStep::Skip => &LogicForm::Conway,
        form => form,
    };
    // Each call has a constant layout, for which the compiler specialises it.
    match (form, layout) {
        (LogicForm::Conway, Layout::Interleaved) if !V::HAS_FUNNEL_SHIFTS => {
            adders::generation::<V>(cells, None, carries, count, Conway, Layout::Interleaved);
        }
        (LogicForm::Conway, Layout::SeparateWords) => {
            adders::generation::<V>(cells, None, carries, count, Conway, Layout::SeparateWords);
        }
        (LogicForm::Conway, _) => adders::generation::<V>(cells, None, carries, count, Conway, Layout::Plain),
        (LogicForm::ConwayWithEnvelope, _) => {
            let plane = &mut other_planes[0][lines.start..];
            if kernel.envelope_step == EnvelopeStep::CatchUp {
                let envelope = Envelope { lines: plane, carries: envelope_carries, is_behind: true };
                conway_with_envelope::<V>(cells, envelope, carries, count, layout);
            } else {
                let envelope = Envelope { lines: plane, carries: envelope_carries, is_behind: false };
                conway_with_envelope::<V>(cells, envelope, carries, count, layout);
            }
        }
        (LogicForm::Sums(tables), _) => {
            adders::generation::<V>(cells, None, carries, count, AnyRule::new(*tables), Layout::Plain);
        }
        (LogicForm::Gates(circuit), _) => {
            states::generation::<V>(planes, interpreted, circuit, kernel.logic.rule.last_age(), signals);
        }
        (LogicForm::States(program), _) => {
            interpreter::generation::<V>(planes, interpreted, program, signals)
        }
        (LogicForm::Range(_), _) => unreachable!("Larger than Life has a pass of its own"),
        (LogicForm::Lookup(file, _), _) => lookup::generation(planes, interpreted, file.tree()),
    }
    if let Some(compiled) = kernel.compiled {
        compiled.generation(planes, first_compiled..lines.end, spill);
    }
}

#[inline(always)]
fn conway_with_envelope<V: Lanes>(
    cells: &mut [ScratchLine],
    envelope: Envelope<'_>,
    carries: &mut [Carry],
    count: usize,
    layout: Layout,
) {
    if layout == Layout::Interleaved && !V::HAS_FUNNEL_SHIFTS {
        adders::generation::<V>(cells, Some(envelope), carries, count, Conway, Layout::Interleaved);
    } else {
        adders::generation::<V>(cells, Some(envelope), carries, count, Conway, Layout::Plain);
    }
}
