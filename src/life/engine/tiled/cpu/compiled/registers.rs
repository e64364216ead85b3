//! Register allocation. When no register is free, the value whose next use is furthest away is *spilled* to memory.
//!
//! A *value* is the result of an instruction, and is identified by that instruction's index.

use super::encode::{Encoder, Operand};
use super::machine::{Address, InstructionSet};
use super::operations::{Instruction, Operation};
use crate::life::engine::tiled::cpu::lanes::ScratchLine;
use crate::life::engine::tiled::logic::{Gate, Operator};

#[derive(Clone, Default)]
struct Value {
    /// The instructions that still need the value, with the next one last.
    uses: Vec<usize>,
    /// Where the value is in memory, if it is there.
    memory_copy: Option<Address>,
}

struct Allocator {
    encoder: Encoder,
    values: Vec<Value>,
    /// The value in each register.
    held: Vec<Option<usize>>,
    free_spill_slots: Vec<Address>,
    spill_bytes: usize,
}

/// Returns the machine code, and the bytes of memory that it needs for spilled values.
pub fn assemble(instructions: &[Instruction], instruction_set: InstructionSet) -> (Vec<u8>, usize) {
    let mut values = vec![Value::default(); instructions.len()];
    for (index, instruction) in instructions.iter().enumerate().rev() {
        instruction.inputs.iter().for_each(|input| values[*input].uses.push(index));
    }
    let register_count = if instruction_set == InstructionSet::Avx2 { 16 } else { 32 };
    let held = vec![None; register_count];
    let mut allocator = Allocator {
        encoder: Encoder::new(instruction_set),
        values,
        held,
        free_spill_slots: Vec::new(),
        spill_bytes: 0,
    };
    instructions.iter().enumerate().for_each(|(value, instruction)| allocator.add(value, instruction));
    (allocator.encoder.finish(), allocator.spill_bytes)
}

impl Allocator {
    fn add(&mut self, value: usize, Instruction { operation, inputs }: &Instruction) {
        match (*operation, &inputs[..]) {
            (Operation::Load(address), _) => self.values[value].memory_copy = Some(address),
            (Operation::Store(address), &[input]) => {
                let register = self.ensure_in_register(input, &[]);
                self.encoder.store(address, register);
                self.release(inputs);
            }
            (Operation::Ternary(table), &[a, b, c]) => {
                self.add_ternary(value, Gate { inputs: [a, b, c], table })
            }
            // Only the second operand may be in memory, so those of a commutative operation are swapped.
            (Operation::Logic(operator), &[first, second])
                if operator != Operator::AndNot && self.register_of(first).is_none() =>
            {
                self.add_plain(value, *operation, &[second, first])
            }
            _ => self.add_plain(value, *operation, inputs),
        }
        // Spill slots are freed only after the instruction, or another value could overwrite an input before it is
        // read.
        for input in inputs {
            let Value { uses, memory_copy } = &mut self.values[*input];
            self.free_spill_slots.extend(
                memory_copy
                    .take_if(|memory_copy| uses.is_empty() && matches!(memory_copy, Address::Spill(_))),
            );
        }
    }

    /// Adds an instruction of up to two inputs. The first must be in a register, and the second may be in memory.
    fn add_plain(&mut self, value: usize, operation: Operation, inputs: &[usize]) {
        let first = inputs.first().map(|input| self.ensure_in_register(*input, inputs));
        // The result may reuse the register of an input, because inputs are read first.
        let second = inputs.get(1).map(|input| self.operand(*input));
        self.release(inputs);
        let result = self.take_register(value, inputs);
        self.encoder.compute(
            operation,
            result,
            first.unwrap_or(result),
            second.unwrap_or(Operand::Register(result)),
        );
    }

    /// Adds a three-input instruction. It overwrites its first input, so the inputs are reordered to avoid a copy
    /// if possible.
    fn add_ternary(&mut self, value: usize, gate: Gate) {
        let is_last_use = |input: usize| self.values[input].uses.len() == 1;
        let is_held = |input: usize| self.register_of(input).is_some();
        // Best is a first input whose register may be overwritten, then a second input that is in a register, then a
        // first input that has to be loaded anyway.
        let best = gate.in_every_order().max_by_key(|Gate { inputs: [a, b, _], .. }| {
            (is_last_use(*a) && is_held(*a), is_held(*b), !is_held(*a))
        });
        let Gate { inputs, table } = best.unwrap_or(gate);
        let overwritten = self.register_of(inputs[0]).filter(|_| is_last_use(inputs[0]));
        let second = self.ensure_in_register(inputs[1], &inputs);
        let result = overwritten.unwrap_or_else(|| {
            let copy = self.take_register(value, &inputs);
            self.encoder.load(copy, self.operand(inputs[0]));
            copy
        });
        self.encoder.compute(Operation::Ternary(table), result, second, self.operand(inputs[2]));
        self.release(&inputs);
        self.held[result] = Some(value);
    }

    fn register_of(&self, value: usize) -> Option<usize> {
        self.held.iter().position(|held| *held == Some(value))
    }

    fn operand(&self, value: usize) -> Operand {
        let memory_copy = || {
            Operand::Memory(
                self.values[value].memory_copy.expect("a value outside the registers is in memory"),
            )
        };
        self.register_of(value).map_or_else(memory_copy, Operand::Register)
    }

    /// Returns the register of `value`, and first loads it if necessary. The values in `kept` stay in their
    /// registers.
    fn ensure_in_register(&mut self, value: usize, kept: &[usize]) -> usize {
        self.register_of(value).unwrap_or_else(|| {
            let memory_copy = self.operand(value);
            let register = self.take_register(value, kept);
            self.encoder.load(register, memory_copy);
            register
        })
    }

    /// Assigns a register to `value`, and spills the value in it if necessary. The values in `kept` stay in their
    /// registers.
    fn take_register(&mut self, value: usize, kept: &[usize]) -> usize {
        let next_use = |register: &usize| match self.held[*register] {
            Some(held) if kept.contains(&held) => 0,
            Some(held) => self.values[held].uses.last().copied().unwrap_or(0),
            None => usize::MAX,
        };
        let register = (0..self.held.len()).rev().max_by_key(next_use).unwrap_or(0);
        if let Some(evicted) =
            self.held[register].replace(value).filter(|evicted| self.values[*evicted].memory_copy.is_none())
        {
            let memory_copy = self.free_spill_slots.pop().unwrap_or_else(|| {
                self.spill_bytes += size_of::<ScratchLine>();
                Address::Spill((self.spill_bytes - size_of::<ScratchLine>()) as i32)
            });
            self.encoder.store(memory_copy, register);
            self.values[evicted].memory_copy = Some(memory_copy);
        }
        register
    }

    /// Counts one use of each input, and frees the registers of those that are not needed again.
    fn release(&mut self, inputs: &[usize]) {
        for &input in inputs {
            self.values[input].uses.pop();
            if let Some(register) = self.register_of(input).filter(|_| self.values[input].uses.is_empty()) {
                self.held[register] = None;
            }
        }
    }
}
