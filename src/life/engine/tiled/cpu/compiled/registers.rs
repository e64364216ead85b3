//! Giving each value a register. When none is free, the value that is needed last goes to memory.

use super::encode::{Encoder, Operand};
use super::steps::{Kind, Step};
use super::{Address, Target};
use crate::life::engine::tiled::cpu::lanes::Line;
use crate::life::engine::tiled::logic::{Gate, Operator};

#[derive(Clone, Default)]
struct Value {
    /// The steps that still need it, the next one last.
    uses: Vec<usize>,
    home: Option<Address>,
}

struct Allocator {
    encoder: Encoder,
    values: Vec<Value>,
    /// The value in each register.
    held: Vec<Option<usize>>,
    free_homes: Vec<Address>,
    spare_bytes: usize,
}

/// The code, and the bytes of spare room that it needs.
pub fn assemble(steps: &[Step], target: Target) -> (Vec<u8>, usize) {
    let mut values = vec![Value::default(); steps.len()];
    for (index, step) in steps.iter().enumerate().rev() {
        step.inputs.iter().for_each(|input| values[*input].uses.push(index));
    }
    let held = vec![None; if target == Target::Avx2 { 16 } else { 32 }];
    let mut allocator =
        Allocator { encoder: Encoder::new(target), values, held, free_homes: Vec::new(), spare_bytes: 0 };
    steps.iter().enumerate().for_each(|(value, step)| allocator.add(value, step));
    (allocator.encoder.finish(), allocator.spare_bytes)
}

impl Allocator {
    fn add(&mut self, value: usize, Step { kind, inputs }: &Step) {
        match (*kind, &inputs[..]) {
            (Kind::Load(address), _) => self.values[value].home = Some(address),
            (Kind::Store(address), &[input]) => {
                let register = self.in_register(input, &[]);
                self.encoder.store(address, register);
                self.release(inputs);
            }
            (Kind::Ternary(table), &[a, b, c]) => self.add_ternary(value, Gate { inputs: [a, b, c], table }),
            (Kind::Logic(operator), &[first, second])
                if operator != Operator::AndNot && self.register_of(first).is_none() =>
            {
                self.add_plain(value, *kind, &[second, first])
            }
            _ => self.add_plain(value, *kind, inputs),
        }
        // Only now, or a value could be put there before the input has been read.
        for input in inputs {
            let Value { uses, home } = &mut self.values[*input];
            self.free_homes.extend(home.take_if(|home| uses.is_empty() && matches!(home, Address::Spare(_))));
        }
    }

    /// The first input must be in a register, and the second may be in memory.
    fn add_plain(&mut self, value: usize, kind: Kind, inputs: &[usize]) {
        let first = inputs.first().map(|input| self.in_register(*input, inputs));
        // The register for the result may be that of an input, which is read first.
        let second = inputs.get(1).map(|input| self.operand(*input));
        self.release(inputs);
        let result = self.take_register(value, inputs);
        self.encoder.compute(
            kind,
            result,
            first.unwrap_or(result),
            second.unwrap_or(Operand::Register(result)),
        );
    }

    fn add_ternary(&mut self, value: usize, gate: Gate) {
        let is_last_use = |input: usize| self.values[input].uses.len() == 1;
        let is_held = |input: usize| self.register_of(input).is_some();
        let best = gate.in_every_order().max_by_key(|Gate { inputs: [a, b, _], .. }| {
            (is_last_use(*a) && is_held(*a), is_held(*b), !is_held(*a))
        });
        let Gate { inputs, table } = best.unwrap_or(gate);
        let overwritten = self.register_of(inputs[0]).filter(|_| is_last_use(inputs[0]));
        let second = self.in_register(inputs[1], &inputs);
        let result = overwritten.unwrap_or_else(|| {
            let copy = self.take_register(value, &inputs);
            self.encoder.load(copy, self.operand(inputs[0]));
            copy
        });
        self.encoder.compute(Kind::Ternary(table), result, second, self.operand(inputs[2]));
        self.release(&inputs);
        self.held[result] = Some(value);
    }

    fn register_of(&self, value: usize) -> Option<usize> {
        self.held.iter().position(|held| *held == Some(value))
    }

    fn operand(&self, value: usize) -> Operand {
        let home =
            || Operand::Memory(self.values[value].home.expect("a value outside the registers has a home"));
        self.register_of(value).map_or_else(home, Operand::Register)
    }

    fn in_register(&mut self, value: usize, kept: &[usize]) -> usize {
        self.register_of(value).unwrap_or_else(|| {
            let (home, register) = (self.operand(value), self.take_register(value, kept));
            self.encoder.load(register, home);
            register
        })
    }

    /// For `value`, and not from those that are `kept`.
    fn take_register(&mut self, value: usize, kept: &[usize]) -> usize {
        let next_use = |register: &usize| match self.held[*register] {
            Some(held) if kept.contains(&held) => 0,
            Some(held) => self.values[held].uses.last().copied().unwrap_or(0),
            None => usize::MAX,
        };
        let register = (0..self.held.len()).rev().max_by_key(next_use).unwrap_or(0);
        if let Some(evicted) =
            self.held[register].replace(value).filter(|evicted| self.values[*evicted].home.is_none())
        {
            let home = self.free_homes.pop().unwrap_or_else(|| {
                self.spare_bytes += size_of::<Line>();
                Address::Spare((self.spare_bytes - size_of::<Line>()) as i32)
            });
            self.encoder.store(home, register);
            self.values[evicted].home = Some(home);
        }
        register
    }

    /// Counts a use of each, and frees the registers of those that have had their last.
    fn release(&mut self, inputs: &[usize]) {
        for &input in inputs {
            self.values[input].uses.pop();
            if let Some(register) = self.register_of(input).filter(|_| self.values[input].uses.is_empty()) {
                self.held[register] = None;
            }
        }
    }
}
