//! Checking compiled code before it is used, in case the code generator or the CPU computes wrong cells.
//!
//! The code steps a few *test strips*. The expected results are looked up cell by cell in the rule's table, so they
//! share nothing with the circuit. Each line of a strip has its own instructions, and each word of a line its own
//! lane of a register. So every strip is run in many rotations, until every word of every line has met each of the
//! 512 neighbourhoods and each dying state.
//!
//! A B0 rule that alternates needs nothing more: the same code serves even and odd generations, and its input is
//! inverted for it.
//!
//! A *line* is a row of 512 cells, a *strip* is the eight lines that the code steps together, and a *plane* has one
//! bit for each cell.

use std::ops::Range;

use crate::life::engine::tiled::cpu::gates::STRIP;
use crate::life::engine::tiled::cpu::lanes::{BLANK, EXTRA_LINES, LINE_WORDS, ScratchLine};
use crate::life::engine::tiled::cpu::plane::{PLANE_LINES, Plane};
use crate::life::engine::tiled::logic::Logic;
use crate::life::world::{Rule, pack_states};
use crate::shared::random::Random;

/// The cells in a line, which are just as many as there are neighbourhoods.
const WIDTH: usize = 64 * LINE_WORDS;
/// The lines that stepping one strip reads.
const HEIGHT: usize = STRIP + EXTRA_LINES;
/// Compiled code cannot start at line 0.
const FIRST_LINE: usize = 1;
/// By how many cells a strip is rotated after each run. The rotations by a whole word take every cell through all
/// lanes, and the small ones bring other cells to the boundaries between words.
const ROTATIONS: [u32; 15] = [64, 64, 64, 64, 64, 64, 64, 9, 9, 9, 9, 9, 9, 9, 0];

/// The state of each cell: 0 for dead, 1 for alive, and any further ones. Each line is a ring, whose last cell is the
/// left neighbour of its first.
pub type TestStrip = [[u8; WIDTH]; HEIGHT];

/// Whether `generation` advances the given lines of the planes by one generation of the rule.
pub fn passes(logic: &Logic, mut generation: impl FnMut(&mut [Plane], Range<usize>)) -> bool {
    let rule = &logic.rule;
    let mut planes = vec![[BLANK; PLANE_LINES]; rule.plane_count()];
    for strip in test_strips(&logic.states().collect::<Vec<_>>()) {
        let mut input = to_planes(&strip, rule);
        let mut expected = to_planes(&stepped(&strip, rule), rule);
        for cells in ROTATIONS {
            for (plane, lines) in planes.iter_mut().zip(&input) {
                plane[FIRST_LINE..][..HEIGHT].copy_from_slice(lines);
            }
            generation(&mut planes, FIRST_LINE..FIRST_LINE + STRIP);
            for (plane, lines) in planes.iter().zip(&expected) {
                if plane[FIRST_LINE..].iter().zip(lines).any(|(result, line)| differ(result, line)) {
                    return false;
                }
            }
            for line in input.as_flattened_mut().iter_mut().chain(expected.as_flattened_mut()) {
                rotate(line, cells);
            }
        }
    }
    true
}

/// Returns three strips with these `states`, which start with 0 and 1. In the first, each line has all
/// neighbourhoods of those two. In the second, each line has all further states. The third is random, because the lines of the first
/// repeat and would hide a mix-up between them.
pub fn test_strips(states: &[u8]) -> [TestStrip; 3] {
    let columns = de_bruijn_columns();
    let neighbourhoods: TestStrip =
        std::array::from_fn(|line| columns.map(|column| column >> (line % 3) & 1));

    // Half of a line is dead, which is room for the 254 dying states that a rule can have.
    let mut dying = neighbourhoods;
    let dead_cells = dying.as_flattened_mut().iter_mut().filter(|state| **state == 0);
    for (cell, state) in dead_cells.zip(states[2..].iter().cycle()) {
        *cell = *state;
    }

    let mut random = Random::new(0);
    let mut mixed = [[0; WIDTH]; HEIGHT];
    for cell in mixed.as_flattened_mut() {
        // Three cells in four are dead or alive, so that births and survivals are common under many states too.
        let bound = if random.below(4) == 0 { states.len() as u32 } else { 2 };
        *cell = states[random.below(bound) as usize];
    }
    [neighbourhoods, dying, mixed]
}

/// Returns a ring of columns of three cells, in which each run of three columns occurs exactly once. This is the de
/// Bruijn sequence that results from always taking the largest column that makes a new run.
fn de_bruijn_columns() -> [u8; WIDTH] {
    let mut is_seen = [false; WIDTH];
    let mut run = 0;
    std::array::from_fn(|_| {
        // A run is three octal digits, one for each column. The next run drops the oldest and appends a new one.
        let first_candidate = run * 8 % WIDTH;
        run = (first_candidate..first_candidate + 8).rfind(|run| !is_seen[*run]).unwrap_or(first_candidate);
        is_seen[run] = true;
        (run % 8) as u8
    })
}

/// Returns the strip after a generation, moved one line up and one cell to the right as `plane` describes.
/// The last two lines are only read, so they stay as they are.
fn stepped(strip: &TestStrip, rule: &Rule) -> TestStrip {
    let mut next = *strip;
    for (rows, results) in strip.windows(3).zip(&mut next) {
        for (col, result) in results.iter_mut().enumerate() {
            *result = rule.next_state(std::array::from_fn(|index| {
                rows[index / 3][(col + WIDTH - 2 + index % 3) % WIDTH]
            }));
        }
    }
    next
}

/// Returns the planes in their working form; see `working_form`.
fn to_planes(strip: &TestStrip, rule: &Rule) -> Vec<[ScratchLine; HEIGHT]> {
    let mut result = vec![[BLANK; HEIGHT]; rule.plane_count()];
    for (line, states) in strip.iter().enumerate() {
        for (word, states) in states.as_chunks().0.iter().enumerate() {
            let mut planes = pack_states(states, result.len());
            if rule.has_dying_states() {
                planes[0] &= !planes[1..].iter().fold(0, |dying, digit| dying | digit);
            }
            result.iter_mut().zip(planes).for_each(|(plane, bits)| plane[line].0[word] = bits);
        }
    }
    result
}

/// Rotates a line to the left by up to 64 cells.
fn rotate(line: &mut ScratchLine, cells: u32) {
    let mut next = line.0[0];
    for word in line.0.iter_mut().rev() {
        let pair = u128::from(next) << 64 | u128::from(*word);
        next = *word;
        *word = (pair >> cells) as u64;
    }
}

/// Ignores the first two cells. The code takes their left neighbours from the end of the line above, which does no
/// harm in a tile because they are part of the margin.
fn differ(result: &ScratchLine, expected: &ScratchLine) -> bool {
    let difference = |word: usize| result.0[word] ^ expected.0[word];
    (1..LINE_WORDS).fold(difference(0) >> 2, |any, word| any | difference(word)) != 0
}
