//! One generation of the scratch buffer under a rule file that is too complex for bitwise logic.
//!
//! A *strip* of eight lines of the buffer is unpacked to a byte for each cell. The cells that have anything near them are
//! then looked up in the rule's decision tree. The results *drift* one line up and one cell to the right (see `plane`).

use std::ops::Range;

use super::bands::set_bits;
use super::gates::STRIP;
use super::lanes::{EXTRA_LINES, LINE_WORDS};
use super::plane::Plane;
use crate::life::world::decision::DecisionTree;
use crate::life::world::{pack_states, unpack_states};

/// The bytes from one line to the next.
const PITCH: usize = 64 * LINE_WORDS;
/// A result lies this many cells to the right of the first of its three columns.
const LEFT: usize = 2;

pub fn generation(planes: &mut [Plane], lines: Range<usize>, tree: &DecisionTree) {
    if lines.is_empty() {
        return;
    }
    // The bytes start with two spare ones, so the index of a result is also that of the top left of its 3x3 square.
    let mut cells = [0; LEFT + (STRIP + EXTRA_LINES) * PITCH];
    let mut next = [0; PITCH];
    let highest = (tree.states() - 1) as u8;
    let fills_empty_space = tree.next_state([0; 9]) != 0;
    for first in lines.clone().step_by(STRIP) {
        let strip = first..lines.end.min(first + STRIP);
        let unpacked = cells[LEFT..].as_chunks_mut::<64>().0.chunks_mut(LINE_WORDS);
        for (line, words) in (first..strip.end + EXTRA_LINES).zip(unpacked) {
            for (word, states) in words.iter_mut().enumerate() {
                *states = [0; 64];
                if planes[0][line].0[word] != 0 {
                    // The margin may have leftovers that are no state of the rule.
                    let words = planes.iter().map(|plane| plane[line].0[word]);
                    *states = unpack_states(words).map(|state| state.min(highest));
                }
            }
        }
        for line in strip {
            let wanted =
                if fills_empty_space { [u64::MAX; LINE_WORDS] } else { near_cells(&planes[0], line) };
            let cols =
                (0..).zip(wanted).flat_map(|(word, cells)| set_bits(cells).map(move |bit| 64 * word + bit));
            next.fill(0);
            tree.look_up(&cells[(line - first) * PITCH..], PITCH, cols, |col, state| next[col] = state);
            for (word, states) in next.as_chunks::<64>().0.iter().enumerate() {
                let packed =
                    if wanted[word] == 0 { Default::default() } else { pack_states(states, planes.len()) };
                planes.iter_mut().zip(packed).for_each(|(plane, bits)| plane[line].0[word] = bits);
            }
        }
    }
}

/// Returns the results of `line` whose 3x3 square has an `occupied` cell.
fn near_cells(occupied: &Plane, line: usize) -> [u64; LINE_WORDS] {
    let mut before = 0;
    std::array::from_fn(|word| {
        let any = occupied[line..=line + EXTRA_LINES].iter().fold(0, |any, line| any | line.0[word]);
        let from_left = before >> 62 | before >> 63;
        before = any;
        any | any << 1 | any << 2 | from_left
    })
}
