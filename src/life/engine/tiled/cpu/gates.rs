//! Running a rule's own [`Circuit`] without compiling it. The features of eight lines are computed in registers
//! and stored. Then each gate goes over all those lines, so that finding the gate's code costs next to nothing.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::lanes::{BLANK, LINE_WORDS, Lanes, ScratchLine};
use crate::life::engine::tiled::logic::{Circuit, Features, Gate, Triple};

pub const STRIP: usize = 8;
pub const STRIP_WORDS: usize = STRIP * LINE_WORDS;
/// One signal of a circuit, for as many cells as a block has.
pub type Strip = [ScratchLine; STRIP];

/// A register, with operators.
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
pub fn triple<V: Lanes>([left, middle, right]: [V; 3]) -> Triple<Register<V>> {
    Triple::new([Register(left), Register(middle), Register(right)])
}

/// Where the cells of a strip come from.
pub trait StripSource<V: Lanes> {
    /// The rows above, at and below the register that starts at the word `at` of the strip. The registers come
    /// down one column after another.
    fn around(&mut self, at: usize) -> [Triple<Register<V>>; 3];
}

pub fn signals_for(circuit: &Circuit, signals: &mut Vec<Strip>) {
    signals.resize(circuit.features.count() + circuit.gates.len(), [BLANK; STRIP]);
}

/// Leaves the cells in the first of `signals`, and whether they live in the last.
#[inline(always)]
pub fn run<V: Lanes>(circuit: &Circuit, cells: impl StripSource<V>, signals: &mut [Strip]) {
    let used = circuit.features_used | 1;
    // Each kind gets a loop of its own.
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
fn store_features<V: Lanes>(
    features: Features,
    used: u32,
    mut cells: impl StripSource<V>,
    signals: &mut [Strip],
) {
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

/// A truth table has to be part of the instructions, so this jumps to the loop for it.
#[inline(always)]
fn run_gate<V: Lanes>(table: u8, inputs: [&Strip; 3], output: &mut Strip) {
    macro_rules! jump {
        ($($table:literal)*) => {
            match table {
                $($table => gate::<V, $table>(inputs, output),)*
                _ => unreachable!("a gate has the least of its tables"),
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
