//! Converting the bit planes of a scratch buffer between their stored form and the *working form* in which a rule's
//! logic steps them. In the stored form, plane 0 has every cell that is not in state 0.
//!
//! | Rule | Working form |
//! |---|---|
//! | Generations | Plane 0 has only the live cells. The other planes keep the digits of the dying cells' ages. |
//! | LifeHistory without marks | Plane 0 has the live cells, and plane 1 those that are alive or have been. |
//! | Any other | The stored form |

use std::ops::Range;

use super::plane::Plane;
use crate::life::engine::tiled::logic::{Logic, LogicForm};

#[inline(always)]
pub fn to_working_form(logic: &Logic, planes: &mut [Plane], lines: Range<usize>) {
    match (logic.form(), planes) {
        (LogicForm::ConwayWithEnvelope, [first, second]) => {
            for (first, second) in words(first, lines.clone()).zip(words(second, lines)) {
                let occupied = *first;
                *first = occupied ^ *second;
                *second = occupied;
            }
        }
        (LogicForm::Gates(_), [cells, ages @ ..]) => toggle_dying(cells, ages, lines),
        _ => {}
    }
}

#[inline(always)]
pub fn to_stored_form(logic: &Logic, planes: &mut [Plane], lines: Range<usize>) {
    match (logic.form(), planes) {
        (LogicForm::ConwayWithEnvelope, [first, second]) => {
            for (first, second) in words(first, lines.clone()).zip(words(second, lines)) {
                let occupied = *second;
                *second = occupied ^ *first;
                *first = occupied;
            }
        }
        (LogicForm::Gates(_), [cells, ages @ ..]) => toggle_dying(cells, ages, lines),
        _ => {}
    }
}

#[inline(always)]
fn words(plane: &mut Plane, lines: Range<usize>) -> impl Iterator<Item = &mut u64> {
    bytemuck::cast_slice_mut(&mut plane[lines]).iter_mut()
}

#[inline(always)]
fn toggle_dying(cells: &mut Plane, ages: &[Plane], lines: Range<usize>) {
    if ages.is_empty() {
        return;
    }
    for line in lines {
        for (word, cells) in cells[line].0.iter_mut().enumerate() {
            *cells ^= ages.iter().fold(0, |dying, plane| dying | plane[line].0[word]);
        }
    }
}
