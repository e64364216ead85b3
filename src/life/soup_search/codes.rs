//! The codes in a search's results. Besides apgcodes, these are Catagolue's codes for what is no object.

use crate::life::pattern::apgcode;

pub(super) const GLIDER: &str = "xq4_153";
/// Cells that neither became objects nor grew, within the limits.
pub(super) const UNDECIDED: &str = "PATHOLOGICAL";

/// What a code stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    StillLife,
    Oscillator,
    Ship,
    /// A gun or a puffer, whose population grows by the same amount in each period. The code starts with `yl`.
    Growth,
    /// A soup that lived long, died late or left much: `methuselah_25k`, `messless_5h` or `megasized_30h`.
    Record,
    /// A soup that was given up: `PATHOLOGICAL`, or a code with `zz_` if it was growing.
    Undecided,
}

pub fn category(code: &str) -> Category {
    match code.as_bytes() {
        [b'x', b's', ..] => Category::StillLife,
        [b'x', b'p', ..] => Category::Oscillator,
        [b'x', b'q', ..] => Category::Ship,
        [b'y', b'l', ..] => Category::Growth,
        [b'm', b'e', ..] => Category::Record,
        _ => Category::Undecided,
    }
}

/// Returns the usual English name of what the code stands for, if it has one.
pub fn name(code: &str) -> Option<&'static str> {
    match code {
        "yl144_1_16_afb5f3db909e60548f086e22ee3353ac" => Some("Block-laying switch engine"),
        "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326" => Some("Glider-producing switch engine"),
        _ => apgcode::name(code),
    }
}
