//! Assembling the source of each shader from the files in `shaders/tiles/` and from generated code. Each of those
//! files says what its shader does. A *kernel* is the shader that steps tiles, and is generated for each rule.

use super::circuit::{lookup_functions, next_cells, next_plane, next_planes, rule_functions};
use super::layout::TILING;
use super::unroll::unroll;
use crate::life::engine::tiled::kernel_shape::{ConwayCircuit, KernelShape};
use crate::life::engine::tiled::logic::{Logic, LogicForm};
use crate::life::world::RuleTable;

/// Concatenates the named files of `shaders/tiles/` at compile time.
macro_rules! shaders {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../../../../../shaders/tiles/", $name, ".wgsl"))),*) };
}

/// Returns the shader that copies in the cells around a tile that a kernel cannot read directly.
pub fn import_shader() -> String {
    unroll(shaders!("tile", "round", "import"), &[])
}

/// Returns the shader that counts the cells of each tile and finds out what changed.
pub fn survey_shader() -> String {
    unroll(shaders!("tile", "round", "survey"), &[])
}

/// Returns the shader that keeps the cells that a paired pass overwrites.
pub fn keep_shader() -> String {
    shaders!("tile", "round", "keep").to_owned()
}

/// Returns the shader that counts finished submissions.
pub fn stamp_shader() -> String {
    shaders!("stamp").to_owned()
}

/// Returns the shader that draws pictures of the world.
pub fn sample_shader() -> String {
    unroll(shaders!("tile", "sample"), &[])
}

/// Returns the shader that fills tiles with random cells.
pub fn soup_shader() -> String {
    unroll(shaders!("tile", "soup"), &[])
}

/// Returns the kernel for a rule. `dead_edges` is whether the world has edges beyond which all cells stay dead.
pub fn step_shader(shape: KernelShape, dead_edges: bool, logic: &Logic) -> String {
    let shape = shape.fitted(logic);
    let by_sums = |circuit: &str| {
        [
            circuit,
            shaders!("sums", "envelope"),
            if shape.is_column { shaders!("step_column") } else { shaders!("step") },
        ]
        .concat()
    };
    let by_gates = |circuit: &str| {
        let kernel =
            if shape.is_column { shaders!("step_gates_column") } else { shaders!("exchange", "step_gates") };
        [&next_plane(&logic.rule), circuit, shaders!("planes"), kernel].concat()
    };
    let kernel = match (logic.form(), shape.circuit) {
        (LogicForm::Gates(circuit), _) => by_gates(&next_cells(circuit)),
        (LogicForm::Conway | LogicForm::ConwayWithEnvelope, ConwayCircuit::TwoInputs) => {
            by_sums(shaders!("circuit_two"))
        }
        (LogicForm::Conway | LogicForm::ConwayWithEnvelope, ConwayCircuit::ThreeInputs) => {
            by_sums(shaders!("circuit_three"))
        }
        (LogicForm::States(program), _) if shape.is_column => {
            next_planes(program) + shaders!("around", "step_states_column")
        }
        (LogicForm::States(program), _) => {
            next_planes(program) + shaders!("around", "exchange", "step_states")
        }
        (LogicForm::Lookup(file, _), _) => {
            lookup_functions(file.tree()) + shaders!("around", "lookup", "exchange", "step_states")
        }
        (LogicForm::Range(_), _) => unreachable!("Larger than Life has shaders of its own"),
        (LogicForm::Sums(tables), _) => by_sums(&(rule_functions(*tables) + shaders!("circuit_adders"))),
    };
    let rows = shape.rows;
    let planes = logic.rule.plane_count() as u32;
    let constants = [
        // The rows that a thread steps at a time, and the number of pairs among them.
        ("ROWS", rows),
        ("PAIRS", rows / 2),
        // The tiles that a workgroup steps.
        ("TILES", shape.tiles_per_workgroup()),
        // The bits for each cell, and how many of them are binary digits of a dying cell's age.
        ("PLANES", planes),
        ("DIGITS", planes - 1),
    ];
    let declarations = constants.map(|(name, value)| format!("const {name} = {value}u;\n")).concat();
    // `tile.wgsl` declares `MAX_DEPTH` itself, but `unroll` needs its value too. `WINDOW_ROWS` also counts the rows
    // above and below those of a thread.
    let loop_counts =
        [&constants[..], &[("MAX_DEPTH", TILING.max_depth()), ("WINDOW_ROWS", rows + 2)]].concat();
    let parts = [shaders!("tile", "round", "rows"), &kernel].concat();
    let switches = [
        ("DEAD_EDGES", dead_edges),
        ("ALTERNATES", logic.rule.alternates()),
        ("HAS_ENVELOPE", matches!(logic.form(), LogicForm::ConwayWithEnvelope)),
    ];
    let switches = switches.map(|(name, is_on)| format!("const {name} = {is_on};\n")).concat();
    format!("{declarations}{switches}{}", unroll(&parts, &loop_counts))
}

/// Returns the functions `next_two_rows` and `next_plane` under an ordinary rule, for a kernel that is written
/// elsewhere. `two_rows_by_gates.wgsl` describes the first, and [`next_plane`] the second.
pub fn row_functions(rule: RuleTable) -> String {
    let logic = Logic::new(rule);
    let two_rows = match logic.form() {
        LogicForm::Conway => shaders!("circuit_three", "two_rows_by_sums").to_owned(),
        LogicForm::Sums(tables) => rule_functions(*tables) + shaders!("circuit_adders", "two_rows_by_sums"),
        LogicForm::Gates(circuit) => next_cells(circuit) + shaders!("two_rows_by_gates"),
        _ => unreachable!("the other forms belong to rules that are not ordinary"),
    };
    two_rows + &next_plane(&logic.rule)
}

/// The kernels that `shader_check` compiles, each with a name. Every family of rules, every shape and every
/// file in `shaders/tiles/` must be among them.
#[cfg(test)]
pub fn sample_of_kernels() -> Vec<(String, String)> {
    let fixed = [
        ("import", import_shader()),
        ("survey", survey_shader()),
        ("keep", keep_shader()),
        ("stamp", stamp_shader()),
        ("sample", sample_shader()),
        ("soup", soup_shader()),
    ];
    let mut kernels = Vec::from(fixed.map(|(name, source)| (name.to_owned(), source)));
    kernels.extend(super::range::sample_of_shaders());
    let logic = |rule| Logic::new(crate::life::world::reference::rule(rule));
    for (index, shape) in KernelShape::FOR_HARDWARE.iter().enumerate() {
        kernels.push((format!("conway-shape-{index}"), step_shader(*shape, false, &logic("Life"))));
    }
    let for_cards = KernelShape::FOR_HARDWARE[0];
    let columns = KernelShape::FOR_SOFTWARE;
    // This table has no symmetry, and so it has one of the largest circuits.
    let map = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIxAgAAWaH7oaIDogGiA6ICAAIAAaIDogIxAgACAAIAAAAAAAA";
    // The last field says whether the world has dead edges.
    for (name, rule, shape, dead_edges) in [
        ("conway-dead-edges", "Life", for_cards, true),
        ("conway-columns", "Life", columns, false),
        ("birth-survival", "B36/S23", for_cards, true),
        ("b0-alternating", "B03/S23", for_cards, true),
        ("b0-alternating-torus", "B03/S23", for_cards, false),
        ("b0-alternating-columns", "B03/S23", columns, true),
        ("b0-alternating-isotropic", "B02-a3/S23", for_cards, true),
        ("b0-with-s8", "B0123478/S34678", for_cards, false),
        ("isotropic", "tlife", for_cards, false),
        ("map", map, for_cards, false),
        ("hexagonal", "B2/S34H", for_cards, true),
        ("von-neumann", "B13/S012V", for_cards, false),
        ("generations", "345/2/4", for_cards, true),
        ("generations-many-states", "34/2/200H", for_cards, false),
        ("generations-columns", "/2/3", columns, false),
    ] {
        kernels.push((name.to_owned(), step_shader(shape, dead_edges, &logic(rule))));
    }
    for (name, rule, highest_state, shape, dead_edges) in [
        ("envelope", "LifeHistory", 1, for_cards, true),
        ("envelope-columns", "LifeHistory", 1, columns, false),
        ("history", "LifeHistory", 6, for_cards, true),
        ("super", "LifeSuper", 25, for_cards, false),
    ] {
        let logic = Logic::new(logic(rule).rule.narrowed_for(highest_state));
        kernels.push((name.to_owned(), step_shader(shape, dead_edges, &logic)));
    }
    let looked_up = Logic::new(crate::life::world::random_tables::looked_up_rule(false));
    for (name, logic, shape) in [
        ("wireworld", logic("WireWorld"), for_cards),
        ("wireworld-columns", logic("WireWorld"), columns),
        ("looked-up", looked_up, for_cards),
    ] {
        kernels.push((name.to_owned(), step_shader(shape, true, &logic)));
    }
    kernels
}
