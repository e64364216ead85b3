//! A cell's state as wires of a [`Graph`](super::Graph), one for each bit *plane* (see `world/states.rs`), and logic that
//! tests and changes it.

use super::graph::Wire;
use crate::life::world::family::StateSet;
use crate::life::world::{plane_bits, planes_of};

#[derive(Clone)]
pub struct StateWires<'a> {
    pub planes: Vec<Wire<'a>>,
    /// The states that can occur. What the logic does with any other combination of the planes does not matter.
    pub states: StateSet,
}

impl<'a> StateWires<'a> {
    /// Returns a wire that is set for the cells whose state is wanted.
    pub fn is(&self, is_wanted: impl Fn(u8) -> bool) -> Wire<'a> {
        self.decode(|state| Some(is_wanted(state)))
    }

    /// Like [`Self::is`], but the result does not matter for a state that gives `None`, which saves logic.
    pub fn decode(&self, outcome: impl Fn(u8) -> Option<bool>) -> Wire<'a> {
        let mut table = vec![None; 1 << self.planes.len()];
        for state in self.states.iter() {
            table[plane_bits(state)] = outcome(state);
        }
        from_table(&table, &self.planes, self.planes[0].zero())
    }

    /// Changes the cells of `next` that are set in `event` from the state that they have in `self` to `new_state` of
    /// it. That may be `None` for a state in which the event never happens. No two events may change one cell.
    pub fn change(&self, next: &mut [Wire<'a>], event: Wire<'a>, new_state: impl Fn(u8) -> Option<u8>) {
        for (plane, wire) in next.iter_mut().enumerate() {
            let has_bit = |state: u8| planes_of(state).any(|set| set == plane);
            let flips = self.decode(|state| new_state(state).map(|new| has_bit(new) != has_bit(state)));
            *wire = *wire ^ (event & flips);
        }
    }
}

/// Builds logic for a truth table in which `None` may be either value. Input n is bit n of an index into the table.
pub fn from_table<'a>(table: &[Option<bool>], inputs: &[Wire<'a>], zero: Wire<'a>) -> Wire<'a> {
    let is_never = |part: &[Option<bool>], value: bool| !part.contains(&Some(value));
    let (last, others) = match inputs.split_last() {
        _ if is_never(table, true) => return zero,
        Some((last, others)) if !is_never(table, false) => (*last, others),
        _ => return !zero,
    };
    let (clear, set) = table.split_at(table.len() / 2);
    let of = |part: &[Option<bool>]| from_table(part, others, zero);
    if clear.iter().zip(set).all(|(one, other)| one.zip(*other).is_none_or(|(one, other)| one == other)) {
        // The last input makes no difference.
        of(&clear.iter().zip(set).map(|(one, other)| one.or(*other)).collect::<Vec<_>>())
    } else if is_never(set, false) {
        last | of(clear)
    } else if is_never(clear, false) {
        !last | of(set)
    } else {
        last & of(set) | !last & of(clear)
    }
}
