//! Tests that the *proof*, the self-test of compiled code, accepts right code and rejects wrong code, on each
//! instruction set that this CPU has.

use std::collections::HashSet;
use std::time::Duration;

use proptest::prelude::*;

use super::operations::{self, Instruction, Operation};
use super::proof::test_strips;
use super::{CompiledCircuit, InstructionSet};
use crate::life::engine::allowance::Allowance;
use crate::life::engine::edit_modes::PasteMode;
use crate::life::engine::tiled::cpu::{Cpu, CpuTiles, Simd};
use crate::life::engine::tiled::logic::{Logic, LogicForm};
use crate::life::engine::tiled::scheduler::Scheduler;
use crate::life::world::reference::{
    self, any_rule_of_any_family, any_suffixed_rule, rule, seeded, state_soup,
};
use crate::life::world::{Neighbourhood, RuleTable, Size, Topology, World};

/// Every CPU that runs these tests must have AVX2, or they would check nothing.
fn instruction_sets() -> Vec<(Simd, InstructionSet)> {
    let with_set = |simd: Simd| match simd.name() {
        "AVX-512" => Some((simd, InstructionSet::Avx512)),
        "AVX2" => Some((simd, InstructionSet::Avx2)),
        _ => None,
    };
    let sets: Vec<_> = Simd::available().into_iter().filter_map(with_set).collect();
    assert!(!sets.is_empty(), "this CPU has no AVX2");
    sets
}

fn instructions_for(logic: &Logic, set: InstructionSet) -> Vec<Instruction> {
    operations::for_column(logic, set).unwrap()
}

/// Makes a store do nothing, or a shift take in no cells or the wrong ones. Returns whether it was either.
fn plant_fault(instruction: &mut Instruction) -> bool {
    instruction.operation = match instruction.operation {
        Operation::Store(address) => {
            instruction.inputs.clear();
            Operation::Load(address)
        }
        // This spoils only the first cells of each word.
        Operation::ShiftDown(_) => Operation::ShiftDown(64),
        Operation::Funnel(cells) => Operation::Funnel(cells + 1),
        _ => return false,
    };
    true
}

/// Compiles code that leaves out its last store.
///
/// # Safety
/// The CPU must have AVX2.
unsafe fn compile_with_fault(logic: &Logic) -> Option<CompiledCircuit> {
    let mut instructions = instructions_for(logic, InstructionSet::Avx2);
    assert!(plant_fault(instructions.last_mut().unwrap()));
    // SAFETY: the caller vouches for the CPU, and the fault adds no address.
    unsafe { CompiledCircuit::from_instructions(&instructions, logic, InstructionSet::Avx2) }
}

/// Steps a soup in two odd runs, so that a rule that alternates starts from both parities.
fn assert_steps_exactly(simd: Simd, rule: RuleTable) {
    let size = Size { width: 70, height: 40 };
    let world = World { topology: Topology::torus(size), rule: rule.into() };
    let soup = state_soup(size, rule.states(), 1);
    let cpu = Cpu::new(Some(1), simd).unwrap();
    let store = CpuTiles::new(cpu.clone(), rule.into(), Allowance::new(None));
    let mut tiles = Scheduler::with_store(&world, Box::new(store), cpu);
    tiles.paste_cells(&soup, 0, 0, PasteMode::Or).unwrap();
    for generation in [3, 6] {
        assert_eq!(tiles.advance(3, Duration::MAX), Ok(3));
        let expected = reference::advance(&soup, &world, generation).0;
        assert_eq!(tiles.read_rect(size.rect()).unwrap(), expected, "{rule} with {}", simd.name());
    }
}

/// Rules with their own circuits: isotropic, hexagonal, B0 and Generations rules.
const RULES: [&str; 8] =
    ["tlife", "B2/S34H", "B02-a3/S23", "B0123478/S34-i678", "/2/3", "345/2/4", "23/03/5", "34/2/256"];

#[test]
fn each_line_of_the_test_strips_has_every_neighbourhood_and_every_dying_state() {
    let [neighbourhoods, dying, _] = test_strips(&Vec::from_iter(0..=255));
    for rows in neighbourhoods.windows(3) {
        let square = |col: usize| [0, 1, 2].map(|row| [0, 1, 2].map(|right| rows[row][(col + right) % 512]));
        assert_eq!((0..512).map(square).collect::<HashSet<_>>().len(), 512);
    }
    assert!(neighbourhoods.as_flattened().iter().all(|state| *state <= 1));
    assert!(dying.iter().all(|line| (2..=255).all(|state| line.contains(&state))));
}

#[test]
fn right_code_is_accepted_and_gives_the_right_cells() {
    for (simd, _) in instruction_sets() {
        for name in RULES {
            assert!(
                simd.compile(&Logic::new(rule(name).table().unwrap())).is_some(),
                "{name} with {}",
                simd.name()
            );
            assert_steps_exactly(simd, rule(name).table().unwrap());
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_rule_with_its_own_circuit_gets_compiled_code(rule in prop_oneof![4 => any_rule_of_any_family(), 1 => any_suffixed_rule()]) {
        let logic = Logic::new(rule.table().unwrap());
        for (simd, _) in instruction_sets() {
            prop_assert_eq!(simd.compile(&logic).is_some(), matches!(logic.form(), LogicForm::Gates(_) | LogicForm::States(_)));
        }
    }
}

#[test]
fn code_is_rejected_for_a_rule_that_differs_in_one_neighbourhood_or_by_one_state() {
    for (simd, _) in instruction_sets() {
        let right = rule("tlife").table().unwrap();
        let code = simd.compile(&Logic::new(right)).unwrap();
        for flipped in 0..512 {
            let other =
                RuleTable::from_fn(Neighbourhood::Moore, |cells| right.next(cells) != (cells == flipped));
            assert!(!code.computes(&Logic::new(other)), "neighbourhood {flipped:o}");
        }
        let code = simd.compile(&Logic::new(right.with_states(255))).unwrap();
        assert!(
            !code.computes(&Logic::new(right.with_states(254)))
                && !code.computes(&Logic::new(right.with_states(256)))
        );
    }
}

#[test]
fn a_fault_in_any_store_or_shift_is_found() {
    let logic = Logic::new(rule("345/2/6").table().unwrap());
    for (_, set) in instruction_sets() {
        let right = instructions_for(&logic, set);
        let mut faults = 0;
        for index in 0..right.len() {
            let mut wrong = right.clone();
            if plant_fault(&mut wrong[index]) {
                // SAFETY: this CPU has the instruction set, and the fault adds no address.
                let code = unsafe { CompiledCircuit::from_instructions(&wrong, &logic, set) };
                assert!(code.is_none(), "instruction {index}, {:?}", right[index].operation);
                faults += 1;
            }
        }
        // 32 stores, 20 shifts of live cells, and 24 shifts of ages.
        assert_eq!(faults, 76);
    }
}

#[test]
fn the_interpreter_takes_over_from_rejected_code() {
    for (simd, _) in instruction_sets() {
        // SAFETY: a CPU with either instruction set has AVX2.
        let faulty = unsafe { simd.with_compiler(compile_with_fault) };
        for name in RULES {
            assert!(faulty.compile(&Logic::new(rule(name).table().unwrap())).is_none(), "{name}");
            assert_steps_exactly(faulty, rule(name).table().unwrap());
        }
    }
}
