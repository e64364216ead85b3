//! One generation of the scratch buffer under a rule with logic for all its states, where there is no machine code for it.
//!
//! Each step of the rule's [`Program`] is applied to a whole *strip* of eight lines of the buffer, so that choosing the
//! step costs little in comparison. The results *drift* one line up and one cell to the right (see `plane`).

use std::ops::Range;

use super::gates::{STRIP, STRIP_WORDS, Strip};
use super::lanes::{LINE_WORDS, Lanes};
use super::plane::Plane;
use crate::life::engine::tiled::logic::{GraphNode, Operator, Program, input_place};

/// Advances `lines`. `slots` must have as many entries as the program needs.
#[inline(always)]
pub fn generation<V: Lanes>(
    planes: &mut [Plane],
    lines: Range<usize>,
    program: &Program,
    slots: &mut [Strip],
) {
    for first in lines.clone().step_by(STRIP) {
        for (slot, step) in &program.steps {
            match *step {
                GraphNode::Constant(is_set) => {
                    words_mut(&mut slots[*slot]).fill(u64::MAX * u64::from(is_set))
                }
                GraphNode::Input(number) => {
                    let [plane, row, col] = input_place(number);
                    load::<V>(&planes[plane], first + row, col, &mut slots[*slot]);
                }
                GraphNode::Operation(operator, [one, other]) => {
                    let strips = slots.get_disjoint_mut([*slot, one, other]);
                    operate(operator, strips.expect("an operation has three different slots"));
                }
            }
        }
        let count = STRIP.min(lines.end - first);
        for (plane, output) in planes.iter_mut().zip(&program.outputs) {
            plane[first..first + count].copy_from_slice(&slots[*output][..count]);
        }
    }
}

/// Loads the lines from `first` on, as the left (0), middle (1) or right (2) column of each result's 3 x 3 cells.
#[inline(always)]
fn load<V: Lanes>(plane: &Plane, first: usize, col: usize, strip: &mut Strip) {
    let words: &[u64] = bytemuck::cast_slice(&plane[first..first + STRIP]);
    for at in (0..STRIP_WORDS).step_by(V::WORDS) {
        V::load_with_left_cells(words, at)[col].store(&mut strip[at / LINE_WORDS], at % LINE_WORDS);
    }
}

#[inline(always)]
fn operate(operator: Operator, [result, one, other]: [&mut Strip; 3]) {
    let words = words_mut(result).iter_mut().zip(words_mut(one).iter().zip(&*words_mut(other)));
    // Each arm has a constant operator, for which the compiler makes a loop of vector instructions.
    match operator {
        Operator::And => words.for_each(|(result, (one, other))| *result = one & other),
        Operator::AndNot => words.for_each(|(result, (one, other))| *result = !one & other),
        Operator::Or => words.for_each(|(result, (one, other))| *result = one | other),
        Operator::Xor => words.for_each(|(result, (one, other))| *result = one ^ other),
    }
}

#[inline(always)]
fn words_mut(strip: &mut Strip) -> &mut [u64] {
    bytemuck::cast_slice_mut(strip)
}
