//! The interpreter for a rule's own [`Circuit`]. A circuit's *signals* are its *features*, which are fixed functions
//! of a cell's neighbourhood, followed by the outputs of its gates.
//!
//! The interpreter works on a *strip* of eight *lines*, which are rows of 512 cells. The features of the strip are
//! computed in registers and stored. Then each gate is applied to the whole strip, so that the jump to the gate's
//! code costs little in comparison.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::lanes::{BLANK, EXTRA_LINES, LINE_WORDS, Lanes, ScratchLine};
use crate::life::engine::tiled::logic::{Circuit, Features, Gate, Triple};

/// The lines in a strip.
pub const STRIP: usize = 8;
pub const STRIP_WORDS: usize = STRIP * LINE_WORDS;
/// The values of one signal of a circuit for a strip.
pub type Strip = [ScratchLine; STRIP];

/// A SIMD register with the bitwise operators, so that the generic code in `logic` can use it.
#[derive(Clone, Copy)]
pub struct Register<V>(pub V);

macro_rules! operators {
    ($($operator:ident::$name:ident = $method:ident),*) => {$(
        impl<V: Lanes> $operator for Register<V> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}
operators!(BitAnd::bitand = and, BitOr::bitor = or, BitXor::bitxor = xor);

impl<V: Lanes> Not for Register<V> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.xor(V::all(true)))
    }
}

#[inline(always)]
fn triple<V: Lanes>([left, middle, right]: [V; 3]) -> Triple<Register<V>> {
    Triple::new([Register(left), Register(middle), Register(right)])
}

/// The lines that one strip reads, and the three rows that were loaded last.
pub struct Window<'a, V> {
    lines: &'a [ScratchLine; STRIP + EXTRA_LINES],
    rows: [Triple<Register<V>>; 3],
}

impl<'a, V: Lanes> Window<'a, V> {
    #[inline(always)]
    pub fn new(lines: &'a [ScratchLine; STRIP + EXTRA_LINES]) -> Self {
        Self { lines, rows: [triple([V::all(false); 3]); 3] }
    }

    /// Loads the register that starts at the word `at`, with the two cells to the left of each of its cells.
    #[inline(always)]
    fn row(&self, at: usize) -> Triple<Register<V>> {
        triple(V::load_with_left_cells(bytemuck::cast_slice(self.lines), at))
    }

    /// Returns the rows above, at and below the register that starts at the word `at` of the strip. Calls must go down
    /// one column of registers, and then down the next.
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

/// Gives `signals` the length that `circuit` needs.
pub fn signals_for(circuit: &Circuit, signals: &mut Vec<Strip>) {
    signals.resize(circuit.features.count() + circuit.gates.len(), [BLANK; STRIP]);
}

/// Runs the circuit on one strip. Afterwards the first of `signals` has the old cells, and the last has the
/// circuit's output.
#[inline(always)]
pub fn run<V: Lanes>(circuit: &Circuit, cells: Window<'_, V>, signals: &mut [Strip]) {
    // Feature 0 is the cell itself, which the caller needs even if no gate reads it.
    let used = circuit.features_used | 1;
    // Passing a constant makes the compiler specialise the loop for each set of features.
    match circuit.features {
        Features::Totalistic => store_features(Features::Totalistic, used, cells, signals),
        Features::Isotropic => store_features(Features::Isotropic, used, cells, signals),
        Features::Hexagonal => store_features(Features::Hexagonal, used, cells, signals),
        Features::Cells => store_features(Features::Cells, used, cells, signals),
    }
    for (index, &Gate { inputs: [a, b, c], table }) in (circuit.features.count()..).zip(&circuit.gates) {
        let (known, unknown) = signals.split_at_mut(index);
        run_gate::<V>(table, [&known[a], &known[b], &known[c]], &mut unknown[0]);
    }
}

#[inline(always)]
fn store_features<V: Lanes>(features: Features, used: u32, mut cells: Window<'_, V>, signals: &mut [Strip]) {
    let signals = &mut signals[..features.count()];
    for word in (0..LINE_WORDS / V::WORDS).map(|column| column * V::WORDS) {
        #[allow(clippy::needless_range_loop, reason = "it is the line of each signal, not the signal")]
        for line in 0..STRIP {
            features.compute(
                cells.around(line * LINE_WORDS + word),
                #[inline(always)]
                |index, Register(bits)| {
                    if used >> index & 1 == 1 {
                        bits.store(&mut signals[index][line], word);
                    }
                },
            );
        }
    }
}

/// Applies one gate to a strip. The truth table has to be a constant in the instructions, so this jumps to the loop
/// for that table.
#[inline(always)]
fn run_gate<V: Lanes>(table: u8, inputs: [&Strip; 3], output: &mut Strip) {
    macro_rules! jump {
        ($($table:literal)*) => {
            match table {
                $($table => gate::<V, $table>(inputs, output),)*
                _ => unreachable!("the inputs of a gate are ordered to give its smallest table"),
            }
        };
    }
    jump! {
        0 1 2 3 6 7 8 9 10 11 14 15 22 23 24 25 26 27 30 31 40 41 42 43 44 45 46 47 60 61 62 63 104 105 106 107
        110 111 126 127 128 129 130 131 134 135 136 137 138 139 142 143 150 151 152 153 154 155 158 159 168 169
        170 171 172 173 174 175 188 189 190 191 232 233 234 235 238 239 254 255
    }
}

#[inline(always)]
fn gate<V: Lanes, const TABLE: i32>([a, b, c]: [&Strip; 3], output: &mut Strip) {
    for line in 0..STRIP {
        for word in (0..LINE_WORDS / V::WORDS).map(|column| column * V::WORDS) {
            let a = V::load(&a[line].0[word..]);
            let b = V::load(&b[line].0[word..]);
            let c = V::load(&c[line].0[word..]);
            V::look_up::<TABLE>(a, b, c).store(&mut output[line], word);
        }
    }
}
