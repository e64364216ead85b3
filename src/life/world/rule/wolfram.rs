//! Wolfram's elementary rules, such as `W110`, which have one dimension.
//!
//! As in Golly, time runs down the world: live cells stay, and a dead cell is born if the three cells above it say so.
//! That is an ordinary table. Read as a binary number, those three cells select a bit of the rule's number.

use super::{Arrangement, CENTRE, Neighbourhood, RuleTable};
use crate::shared::text::{Message, msg};

/// Shifting an [`Arrangement`] right by this many bits leaves its top row.
const TOP_ROW_SHIFT: Arrangement = 6;

/// Returns the rule for the `digits` after the `W`.
pub(super) fn read(digits: &str) -> Result<RuleTable, Message> {
    let number: u8 = digits.parse().map_err(|_| msg!("built-in-wolfram-number"))?;
    if number % 2 == 1 {
        return Err(msg!("built-in-wolfram-odd", number = number));
    }
    Ok(table(number))
}

/// Returns the number of `rule`, if it is one that [`read`] can make.
pub(super) fn number_of(rule: &RuleTable) -> Option<u8> {
    let number = (1..8).map(|above| u8::from(rule.next(above << TOP_ROW_SHIFT)) << above).sum();
    (table(number) == *rule).then_some(number)
}

fn table(number: u8) -> RuleTable {
    RuleTable::from_fn(Neighbourhood::Moore, |cells| {
        cells & CENTRE != 0 || number >> (cells >> TOP_ROW_SHIFT) & 1 == 1
    })
}
