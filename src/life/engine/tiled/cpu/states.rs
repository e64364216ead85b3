//! One generation of the scratch buffer under a rule that has its own circuit, and perhaps dying states. The circuit
//! is interpreted (see `gates`), a *strip* of eight lines at a time. A *line* is a row of the buffer. The results
//! *drift* one line up and one cell to the right (see `plane`).
//!
//! The planes are in their working form; see `working_form`.

use std::ops::Range;

use super::gates::{self, Register, STRIP, Strip, Window};
use super::lanes::{EXTRA_LINES, LINE_WORDS, Lanes};
use super::plane::Plane;
use crate::life::engine::tiled::logic::{Ageing, Circuit};

/// Advances `lines` by one generation. `last_age` is the age of the last dying state, or 0 if the rule has none.
#[inline(always)]
pub fn generation<V: Lanes>(
    planes: &mut [Plane],
    lines: Range<usize>,
    circuit: &Circuit,
    last_age: u32,
    signals: &mut [Strip],
) {
    let Some((cells, ages)) = planes.split_first_mut() else { return };
    for first in lines.clone().step_by(STRIP) {
        let Some(window) = cells[first..].first_chunk::<{ STRIP + EXTRA_LINES }>() else { break };
        gates::run::<V>(circuit, Window::new(window), signals);
        let before = &signals[0];
        let lives = &signals[signals.len() - 1];
        let lines = first..lines.end.min(first + STRIP);
        // Passing constants for the common small numbers of states lets the compiler remove most of the ageing
        // logic.
        match last_age {
            0 => advance_ages::<V>(cells, &mut [], 0, lines, [before, lives]),
            1 => advance_ages::<V>(cells, &mut ages[..1], 1, lines, [before, lives]),
            2 => advance_ages::<V>(cells, &mut ages[..2], 2, lines, [before, lives]),
            _ => advance_ages::<V>(cells, ages, last_age, lines, [before, lives]),
        }
    }
}

/// Stores the next generation of all planes, given the old live cells and the circuit's output.
#[inline(always)]
fn advance_ages<V: Lanes>(
    cells: &mut Plane,
    ages: &mut [Plane],
    last_age: u32,
    lines: Range<usize>,
    [before, lives]: [&Strip; 2],
) {
    for ((line, before), lives) in lines.zip(before).zip(lives) {
        for word in (0..LINE_WORDS / V::WORDS).map(|column| column * V::WORDS) {
            let mut ageing = Ageing::new(last_age, Register(V::all(false)));
            for (index, plane) in ages.iter_mut().enumerate() {
                // The ages drift with the cells.
                let words: &[u64] = &bytemuck::cast_slice(plane)[(line + 1) * LINE_WORDS + word - 1..];
                let [digit, _] = V::load(&words[1..]).moved_right(V::load(words));
                digit.store(&mut plane[line], word);
                ageing.read_digit(index, Register(digit));
            }
            let alive = Register(V::load(&before.0[word..]));
            let lives = Register(V::load(&lives.0[word..]));
            ageing.next_alive(alive, lives).0.store(&mut cells[line], word);
            for plane in ages.iter_mut() {
                let digit = Register(V::load(&plane[line].0[word..]));
                ageing.next_digit(digit).0.store(&mut plane[line], word);
            }
        }
    }
}
