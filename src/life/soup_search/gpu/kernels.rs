//! Assembles and compiles the kernels for one rule and one symmetry.

use super::sizes::{DIRECTORY_SIDE, MOST_GLIDERS, PASSES, SHAPE_PLACES, Sizes, WORKGROUP};
use crate::life::engine::{Access, ComputeProgram, row_functions, unroll};
use crate::life::soup_search::arena::{HEADINGS, NO_FRONT};
use crate::life::soup_search::gliders::{self, CLEARANCE};
use crate::life::soup_search::judge::{HANDOVER_GENERATION, LARGE_ASH, LATE_DEATH};
use crate::life::soup_search::rule::SearchRule;
use crate::life::soup_search::soup::SoupMaker;
use crate::shared::gpu::{self, Gpu};
use crate::shared::text::Message;

/// In a record of the output, this stands in place of the number of gliders if the soup is handed over.
pub const HANDED_OVER: u32 = u32::MAX;

const STATE: &str = include_str!("../../../../shaders/search/state.wgsl");
const STEP: &str = include_str!("../../../../shaders/search/step.wgsl");
const ROUND: &str = concat!(
    include_str!("../../../../shaders/search/gliders.wgsl"),
    include_str!("../../../../shaders/search/groups.wgsl"),
    include_str!("../../../../shaders/search/round.wgsl"),
);
/// Bind group 0, as `state.wgsl` declares it.
const STATE_GROUP: &[Access] = {
    use Access::{Read, Write};
    &[Write, Write, Write, Write, Write, Read, Read]
};

/// What the kernels depend on.
pub struct Recipe<'a> {
    pub rule: SearchRule,
    pub removes_gliders: bool,
    pub sizes: Sizes,
    /// See [`placements`].
    pub placements: &'a [u32],
}

pub struct Kernels {
    pub step: ComputeProgram,
    /// The kernels that end a round, each with its number of threads.
    pub round: [(ComputeProgram, u32); 5],
}

impl Kernels {
    pub fn compile(gpu: &Gpu, recipe: &Recipe<'_>) -> Result<Self, Message> {
        let Sizes { tiles, slots, .. } = recipe.sizes;
        let round = [
            ("survey", tiles),
            ("decide", slots),
            ("collect", tiles),
            ("release", tiles),
            ("restart", slots),
        ];
        let compile = || Self {
            step: ComputeProgram::new(
                gpu,
                recipe.step_source(),
                "main",
                &[STATE_GROUP, &[Access::ReadAtOffset]],
            ),
            round: round.map(|(name, threads)| {
                (ComputeProgram::new(gpu, recipe.round_source(), name, &[STATE_GROUP]), threads)
            }),
        };
        gpu::attempt(&gpu.adapter, || gpu.try_compile(compile))
    }
}

impl Recipe<'_> {
    fn constants(&self) -> String {
        let sizes = self.sizes;
        let unsigned = [
            ("WORKGROUP", WORKGROUP),
            ("PASSES", PASSES),
            ("DIRECTORY_SIDE", DIRECTORY_SIDE),
            ("SHAPE_PLACES", SHAPE_PLACES as u32),
            ("PLANES", sizes.planes),
            ("TILES", sizes.tiles),
            ("SLOTS", sizes.slots),
            ("LIST_LENGTH", sizes.list_length()),
            ("OUTPUT_WORDS", sizes.output_words()),
            ("PLACEMENTS", self.placements.len() as u32 - 1),
            ("HANDED_OVER", HANDED_OVER),
            ("HANDOVER_GENERATION", HANDOVER_GENERATION),
            ("MOST_GLIDERS", MOST_GLIDERS),
            ("LATE_DEATH", LATE_DEATH),
            ("LARGE_ASH", LARGE_ASH),
        ];
        unsigned.map(|(name, value)| format!("const {name} = {value}u;\n")).concat()
            + &format!("const CLEARANCE = {CLEARANCE}i;\nconst NO_FRONT = {NO_FRONT}i;\n")
            + &format!("const REMOVES_GLIDERS = {};\n", self.removes_gliders)
    }

    fn step_source(&self) -> String {
        let planes = self.sizes.planes;
        let step = unroll(STEP, &[("PLANES", planes), ("TILE_HALF", 6 * planes)]);
        self.constants() + STATE + &row_functions(self.rule.table()) + &step
    }

    fn round_source(&self) -> String {
        self.constants() + STATE + &glider_phases() + ROUND
    }
}

/// Returns the source of a function that gives the four phases of a glider, each as three rows of three bits.
fn glider_phases() -> String {
    let case = |(number, heading): (usize, [i32; 2])| {
        let phases = gliders::phases(heading)
            .map(|[top, middle, bottom]| format!("{}u", top | middle << 3 | bottom << 6));
        format!("if heading == {number}u {{ return vec4({}); }}\n", phases.join(", "))
    };
    let cases: String = HEADINGS.into_iter().enumerate().map(case).collect();
    format!("fn glider_phases(heading: u32) -> vec4<u32> {{\n{cases}return vec4(0u);\n}}\n")
}

/// Returns the contents of the buffer `placements`, which put a soup in the middle of its slot.
pub fn placements(maker: &SoupMaker) -> Vec<u32> {
    let offsets = [0, 1].map(|axis| {
        let places = || maker.tiles.iter().map(|tile| tile.place[axis]);
        (DIRECTORY_SIDE as i32 - places().min().unwrap_or(0) - places().max().unwrap_or(0)) / 2
    });
    let mut words = Vec::new();
    for tile in &maker.tiles {
        let [col, row] = [0, 1].map(|axis| (tile.place[axis] + offsets[axis]) as u32);
        let entry = row * DIRECTORY_SIDE + col;
        for (row, bits) in (0u32..).zip(&tile.rows) {
            words.extend(
                bits.iter()
                    .map(|[bit, col]| u32::from(*bit) | u32::from(*col) << 8 | row << 13 | entry << 18),
            );
        }
    }
    words.push(u32::MAX);
    words
}

/// The kernels that `shader_check` compiles, each with a name.
#[cfg(test)]
pub fn sample_of_kernels() -> Vec<(String, String)> {
    let maker = SoupMaker::new("k_".parse().unwrap(), Default::default(), Default::default());
    let placements = placements(&maker);
    let recipe = |rule: &str| {
        let rule = crate::life::world::reference::rule(rule);
        let sizes = Sizes::new(true, rule.plane_count(), &maker);
        Recipe {
            rule: SearchRule::new(&rule).unwrap(),
            removes_gliders: true,
            sizes,
            placements: &placements,
        }
    };
    vec![
        ("search-step".to_owned(), recipe("Life").step_source()),
        ("search-step-generations".to_owned(), recipe("/2/3").step_source()),
        ("search-round".to_owned(), recipe("Life").round_source()),
    ]
}
