//! History, Super and Investigator as bitwise logic. `world/rule/family.rs` defines them, and the words used here.
//!
//! The logic works on the bit planes as they are stored. It is written for the 26 states of Super, and the
//! [`Graph`](super::Graph) drops whatever concerns states that cannot occur.

use super::circuit::Circuit;
use super::features::Triple;
use super::graph::Wire;
use super::states::StateWires;
use crate::life::world::family::{StateSet, WALL, history, investigator};
use crate::life::world::{Family, Neighbourhood, RuleTable, planes_of};

/// Returns the next value of each plane of a cell. `base` is the circuit for the rule's births and survivals.
/// Only the `states` can occur. `input` gives a plane, a row and a column of the 3 x 3 cells around it.
pub fn next_planes<'a>(
    rule: &RuleTable,
    states: StateSet,
    base: &Circuit,
    input: impl Fn(usize, usize, usize) -> Wire<'a>,
) -> Vec<Wire<'a>> {
    let cell = |row, col| StateWires {
        planes: (0..rule.plane_count()).map(|plane| input(plane, row, col)).collect(),
        states,
    };
    let cells = [0, 1, 2].map(|row| [0, 1, 2].map(|col| cell(row, col)));
    let square = Square { cells, neighbourhood: rule.neighbourhood(), base };
    if rule.family() == Family::Investigator { square.investigator() } else { square.history() }
}

/// A cell and the eight around it.
struct Square<'a, 'b> {
    cells: [[StateWires<'a>; 3]; 3],
    neighbourhood: Neighbourhood,
    base: &'b Circuit,
}

impl<'a> Square<'a, '_> {
    fn own(&self) -> &StateWires<'a> {
        &self.cells[1][1]
    }

    /// Returns the outcome of the rule of two states, for the cells that `is_alive` picks.
    fn lives(&self, is_alive: impl Fn(&StateWires<'a>) -> Wire<'a>) -> Wire<'a> {
        self.base.wire(self.cells.each_ref().map(|row| Triple::new(row.each_ref().map(&is_alive))))
    }

    /// Returns whether any neighbour is in a wanted state. Each row is combined first, so that the results for
    /// neighbouring rows share that work.
    fn near(&self, is_wanted: impl Fn(u8) -> bool) -> Wire<'a> {
        let zero = self.own().planes[0].zero();
        let in_row = |row: usize| {
            let is_neighbour = |col: &usize| self.neighbourhood.cells() >> (8 - 3 * row - col) & 1 == 1;
            let cols = [0, 2, 1].into_iter().filter(is_neighbour);
            cols.fold(zero, |any, col| any | self.cells[row][col].is(&is_wanted))
        };
        in_row(0) | in_row(1) | in_row(2)
    }

    fn near_any(&self, states: StateSet) -> Wire<'a> {
        self.near(|state| states.has(state))
    }

    fn history(&self) -> Vec<Wire<'a>> {
        let own = self.own();
        let is_odd = |state: u8| state % 2 == 1;
        let alive = own.is(is_odd);
        let lives = self.lives(|cell| cell.is(is_odd));
        let is_hit = self.near(|state| state == WALL) & own.is(|state| history::near_wall(state).is_some());
        let mut next = own.planes.clone();
        own.change(&mut next, is_hit, history::near_wall);
        own.change(&mut next, alive & !lives & !is_hit, |state| {
            is_odd(state).then(|| history::after_death(state))
        });

        let is_born = !alive & lives & !is_hit;
        own.change(&mut next, is_born, |state| {
            (!is_odd(state)).then(|| history::after_birth(state).unwrap_or(1))
        });
        let inherits = is_born & own.is(|state| history::after_birth(state).is_none());
        for (wire, bit) in next.iter_mut().zip(self.inherited_planes()).skip(2) {
            *wire = *wire | inherits & bit;
        }

        let stays_dead = !alive & !lives & !is_hit;
        let mut change_label = |from: u8, to: u8, cause: Wire<'a>| {
            let event = stays_dead & own.is(|state| state == from) & cause;
            own.change(&mut next, event, |state| (state == from).then_some(to));
        };
        change_label(history::FLEETING_LABEL, 0, !alive.zero());
        for (from, to, cause) in history::LABEL_CHANGES {
            change_label(from, to, self.near_any(cause));
        }
        next
    }

    /// Returns the planes of the state that a cell inherits when it is born. The first two are those of every live
    /// state, so they mean nothing here.
    fn inherited_planes(&self) -> Vec<Wire<'a>> {
        let planes = 0..self.own().planes.len();
        let has_bit = |state: u8, plane: usize| planes_of(state).any(|set| set == plane);
        let is_colour = |state: u8| history::WITH_TRAIL.has(state) || history::WITHOUT_TRAIL.has(state);
        let near_colour_with =
            |plane: usize, bit: bool| self.near(|state| is_colour(state) && has_bit(state, plane) == bit);
        let plain = self.near_any(StateSet::of(&[1, 5]));
        let three = self.near(|state| state == 3);
        let seven = self.near(|state| state == 7);
        let with_trail = self.near_any(history::WITH_TRAIL);
        let without_trail = self.near_any(history::WITHOUT_TRAIL);
        // Two colours differ in some plane.
        let several_colours = planes.clone().skip(2).fold(plain.zero(), |any, plane| {
            any | near_colour_with(plane, true) & near_colour_with(plane, false)
        });
        let is_allowed = with_trail & !three | without_trail & !seven;
        let keeps_colour = is_allowed & !several_colours & !plain;
        let is_mixed = (without_trail | seven) & !keeps_colour & !plain & !three & !with_trail;
        let of_plane = |plane| {
            let kept = keeps_colour & near_colour_with(plane, true);
            if has_bit(history::MIXED, plane) { kept | is_mixed } else { kept }
        };
        planes.map(of_plane).collect()
    }

    fn investigator(&self) -> Vec<Wire<'a>> {
        let own = self.own();
        // For the states 0 and 1, plane 0 says whether the cell is alive.
        let alive = own.planes[0];
        let lives = self.lives(|cell| {
            let [for_dead, for_live] =
                investigator::COUNTED.map(|counted| cell.is(|state| counted.has(state)));
            alive & for_live | !alive & for_dead
        });
        let survives = lives & !self.near_any(investigator::KILLERS);
        let may_be_born = self.near(|state| state == 1) | !self.near_any(investigator::CATALYSTS);
        let is_born = lives & may_be_born | self.near_any(investigator::SPAWNERS);
        let is_fixed = own.is(|state| state > 1);
        let mut next = own.planes.clone();
        own.change(&mut next, is_fixed, |state| (state > 1).then(|| investigator::next_fixed_state(state)));
        next[0] = is_fixed | alive & survives | !alive & is_born;
        next
    }
}
