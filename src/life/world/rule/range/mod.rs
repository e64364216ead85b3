//! Larger than Life and HROT: rules that count the live cells up to 500 cells away. `docs/larger-than-life.md` describes
//! them.
//!
//! | File | Job |
//! |---|---|
//! | `definition` | [`RangeRule`], and what B0 means for it |
//! | `mask` | [`Mask`]: which cells are neighbours, and what each weighs |
//! | `counts` | [`CountSet`]: the counts for which a cell is born, or survives |
//! | `notation` | Reading the spellings of Golly, MCell, Kellie Evans and Catagolue |
//! | `scaling` | Carrying a rule over to another neighbourhood |

mod counts;
mod definition;
mod mask;
mod notation;
mod scaling;
#[cfg(test)]
mod tests;

pub use counts::CountSet;
pub use definition::RangeRule;
pub use mask::{Grid, Mask, Shape};
pub use notation::read_range_rule;
