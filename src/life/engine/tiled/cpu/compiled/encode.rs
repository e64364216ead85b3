//! Encoding the few x86 instructions that a circuit needs, with VEX prefixes for AVX2 and EVEX prefixes for
//! AVX-512.

use super::machine::{Address, InstructionSet};
use super::operations::Operation;
use crate::life::engine::tiled::logic::Operator;

#[derive(Clone, Copy)]
pub enum Operand {
    Register(usize),
    Memory(Address),
}

/// The opcode map, the implied prefix and the opcode byte, as listed in Intel's manual.
type Opcode = [u8; 3];
const LOAD: Opcode = [1, 2, 0x6f];
const STORE: Opcode = [1, 2, 0x7f];
const SHIFT: Opcode = [1, 1, 0x73];
const COMPARE_EQUAL: Opcode = [1, 1, 0x76];
const FUNNEL: Opcode = [3, 1, 0x71];
const TERNARY: Opcode = [3, 1, 0x25];
const RETURN: u8 = 0xc3;
/// The registers of the first two arguments in the System V calling convention.
const RDI: u8 = 7;
const RSI: u8 = 6;

pub struct Encoder {
    instruction_set: InstructionSet,
    code: Vec<u8>,
}

impl Encoder {
    pub fn new(instruction_set: InstructionSet) -> Self {
        Self { instruction_set, code: Vec::new() }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.code.push(RETURN);
        self.code
    }

    pub fn load(&mut self, register: usize, from: Operand) {
        self.instruction(LOAD, register, 0, from, None);
    }

    pub fn store(&mut self, to: Address, register: usize) {
        self.instruction(STORE, register, 0, Operand::Memory(to), None);
    }

    pub fn compute(&mut self, operation: Operation, result: usize, first: usize, second: Operand) {
        // The opcodes of vpand, vpandn, vpor and vpxor, in the order of `Operator`.
        let logic = |operator: Operator| [1, 1, [0xdb, 0xdf, 0xeb, 0xef][operator as usize]];
        match operation {
            Operation::Logic(operator) => self.instruction(logic(operator), result, first, second, None),
            Operation::Constant(false) => self.instruction(logic(Operator::Xor), result, first, second, None),
            Operation::Constant(true) if self.instruction_set == InstructionSet::Avx2 => {
                self.instruction(COMPARE_EQUAL, result, first, second, None)
            }
            Operation::Constant(true) => self.instruction(TERNARY, result, first, second, Some(0xff)),
            // In a shift, the field for the first register selects the direction.
            Operation::ShiftUp(bits) => {
                self.instruction(SHIFT, 6, result, Operand::Register(first), Some(bits))
            }
            Operation::ShiftDown(bits) => {
                self.instruction(SHIFT, 2, result, Operand::Register(first), Some(bits))
            }
            Operation::Funnel(bits) => self.instruction(FUNNEL, result, first, second, Some(bits)),
            Operation::Ternary(table) => self.instruction(TERNARY, result, first, second, Some(table)),
            Operation::Load(_) | Operation::Store(_) => {
                unreachable!("loads and stores are encoded separately")
            }
        }
    }

    /// Appends one instruction. In the manual's terms, `first` is ModRM.reg, `second` is vvvv and `last` is
    /// ModRM.r/m.
    fn instruction(
        &mut self,
        [map, prefix, opcode]: Opcode,
        first: usize,
        second: usize,
        last: Operand,
        immediate: Option<u8>,
    ) {
        // `mode` is the top two bits of ModRM: a register, or a base register with a 32-bit offset.
        let (mode, third, offset) = match last {
            Operand::Register(register) => (0xc0, register as u8, None),
            Operand::Memory(Address::Cells(offset)) => (0x80, RDI, Some(offset)),
            Operand::Memory(Address::Spill(offset)) => (0x80, RSI, Some(offset)),
        };
        // The prefix holds, negated, the high bits of the first and third register numbers and all bits of the
        // second.
        let first = first as u8;
        let second = second as u8;
        let negated = |number: u8, bit: u8, position: u8| (!number >> bit & 1) << position;
        let high_bits = negated(first, 3, 7) | negated(third, 4, 6) | negated(third, 3, 5);
        // The 4 selects 256-bit registers under VEX, and is always set under EVEX.
        let middle = (!second & 15) << 3 | 4 | prefix;
        match self.instruction_set {
            InstructionSet::Avx2 => self.code.extend([0xc4, high_bits | map, middle]),
            // In the EVEX prefix, 0x80 selects 64-bit lanes and 0x40 selects 512-bit registers.
            InstructionSet::Avx512 => self.code.extend([
                0x62,
                high_bits | negated(first, 4, 4) | map,
                0x80 | middle,
                0x40 | negated(second, 4, 3),
            ]),
        }
        self.code.extend([opcode, mode | (first & 7) << 3 | third & 7]);
        self.code.extend(offset.into_iter().flat_map(i32::to_le_bytes).chain(immediate));
    }
}

#[test]
fn instructions_are_encoded_as_an_assembler_encodes_them() {
    let encoded = |instruction_set, operation, result, first, second| {
        let mut encoder = Encoder::new(instruction_set);
        encoder.compute(operation, result, first, second);
        encoder.code.iter().map(|byte| format!("{byte:02x}")).collect::<String>()
    };
    // vpandn ymm9, ymm2, [rdi - 8]
    assert_eq!(
        encoded(
            InstructionSet::Avx2,
            Operation::Logic(Operator::AndNot),
            9,
            2,
            Operand::Memory(Address::Cells(-8))
        ),
        "c4616ddf8ff8ffffff"
    );
    // vpternlogq zmm17, zmm24, zmm31, 0x96
    assert_eq!(
        encoded(InstructionSet::Avx512, Operation::Ternary(0x96), 17, 24, Operand::Register(31)),
        "6283bd4025cf96"
    );
    // vpshldq zmm1, zmm2, [rsi + 64], 2
    assert_eq!(
        encoded(InstructionSet::Avx512, Operation::Funnel(2), 1, 2, Operand::Memory(Address::Spill(64))),
        "62f3ed48718e4000000002"
    );
}
