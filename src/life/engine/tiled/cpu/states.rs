//! One generation of the scratch buffer under a rule that has its own circuit, and perhaps dying states. The circuit
//! is interpreted (see `gates`), a *strip* of eight lines at a time. A *line* is a row of the buffer. The results
//! *drift* one line up and one cell to the right (see `plane`).
//!
//! A *plane* has one bit for each cell. In a stored tile, plane 0 has every cell that is not dead. During a pass it
//! has only the cells that are alive. The other planes have the binary digits of the dying cells' ages.

use std::ops::Range;

use super::gates::{self, Register, STRIP, Strip, StripSource, triple};
use super::lanes::{EXTRA_LINES, LINE_WORDS, Lanes, ScratchLine};
use super::plane::Plane;
use crate::life::engine::tiled::logic::{Ageing, Circuit, Triple};

/// Converts plane 0 from the cells that are not dead to those that are alive, or back.
#[inline(always)]
pub fn toggle_dying(planes: &mut [Plane], lines: Range<usize>) {
    let Some((cells, ages)) = planes.split_first_mut().filter(|(_, ages)| !ages.is_empty()) else { return };
    for line in lines {
        for (word, cells) in cells[line].0.iter_mut().enumerate() {
            *cells ^= ages.iter().fold(0, |dying, plane| dying | plane[line].0[word]);
        }
    }
}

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
        gates::run::<V>(circuit, Window { lines: window, rows: [triple([V::all(false); 3]); 3] }, signals);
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

/// The lines that one strip reads, and the three rows that were loaded last.
struct Window<'a, V> {
    lines: &'a [ScratchLine; STRIP + EXTRA_LINES],
    rows: [Triple<Register<V>>; 3],
}

impl<V: Lanes> Window<'_, V> {
    /// Loads the register that starts at the word `at`, with the two cells to the left of each of its cells.
    #[inline(always)]
    fn row(&self, at: usize) -> Triple<Register<V>> {
        let words: &[u64] = bytemuck::cast_slice(self.lines);
        let right = V::load(&words[at..]);
        // At the start of a line this takes in unrelated cells, which affects only the margin.
        let [middle, left] =
            right.moved_right(if at == 0 { right.after([0; 2])[0] } else { V::load(&words[at - 1..]) });
        triple([left, middle, right])
    }
}

impl<V: Lanes> StripSource<V> for Window<'_, V> {
    #[inline(always)]
    fn around(&mut self, at: usize) -> [Triple<Register<V>>; 3] {
        // At the top of a column there are no earlier rows to reuse.
        if at < LINE_WORDS {
            self.rows[1] = self.row(at);
            self.rows[2] = self.row(at + LINE_WORDS);
        }
        self.rows = [self.rows[1], self.rows[2], self.row(at + 2 * LINE_WORDS)];
        self.rows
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
