//! Steps a shape by bitwise logic, under a rule that is a table of 512 outcomes. The shape is in empty space, or near
//! *fixed* cells, whose states do not depend on their surroundings.

use num_traits::{AsPrimitive, PrimInt};

use super::shape::{BitShape, set_bits, square_around};
use crate::life::world::family::investigator;
use crate::life::world::{Arrangement, CellPos, Family, RuleTable};

/// The birth and survival masks of B3/S23.
const CONWAY_COUNTS: [u16; 2] = [1 << 3, 1 << 2 | 1 << 3];
/// A shape up to this width fits in 64 bits, together with a new column on each side.
const WIDEST_NARROW_SHAPE: i64 = 62;

/// Each array has an entry for even generations and one for odd ones.
pub struct TableStepper {
    /// Neither of these rules has B0.
    rules: [RuleTable; 2],
    /// The birth and survival masks of each rule, if it depends only on the number of neighbours.
    counts: [Option<[u16; 2]>; 2],
    /// The number of states that a shape's cells can have, with state 0. It is 2 except under Generations.
    states: u16,
}

impl TableStepper {
    /// The stepper runs the cells that differ from empty space, which may be alive in even and in odd generations.
    pub fn new(rule: RuleTable, is_space_alive: [bool; 2]) -> Self {
        let [even, odd] = is_space_alive;
        let rules = [rule.against_background(even, odd), rule.against_background(odd, even)];
        let counts = rules.map(|rule| rule.with_states(2).plain_counts());
        let states = if rule.has_dying_states() { rule.states() } else { 2 };
        Self { rules, counts, states }
    }

    /// Returns the rule that leads from `generation` to the next.
    pub fn at(&self, generation: u32) -> &RuleTable {
        &self.rules[generation as usize % 2]
    }

    /// Returns the next state of the middle one of nine cells of a shape, which have no marks.
    pub fn next_state(&self, square: [u8; 9], generation: u32) -> u8 {
        self.at(generation).with_states(self.states).next_state(square)
    }

    /// Returns the next generation of `shape`, which is in `generation` and at most 126 cells wide.
    pub fn step(&self, shape: &BitShape, generation: u32) -> BitShape {
        if self.states > 2 {
            self.step_with_dying_cells(shape)
        } else {
            self.step_live_cells(shape, generation)
        }
    }

    /// Does the same as [`Self::step`] with `fixed` cells around, which have their states of generation 0. Births
    /// that they cause further than two cells from `shape` are left out.
    pub fn step_near(&self, shape: &BitShape, fixed: &BitShape, generation: u32) -> BitShape {
        let in_empty_space = self.step(shape, generation);
        if fixed.is_empty() {
            return in_empty_space;
        }
        let rule = self.at(generation);
        let has_blinked = rule.family() == Family::Investigator && generation % 2 == 1;
        let state = |pos: CellPos| match fixed.state(pos) {
            0 => shape.state(pos),
            state if has_blinked => investigator::next_fixed_state(state),
            state => state,
        };
        let lives = |pos: CellPos| rule.next_state(square_around(pos).map(state)) == 1;
        let near_shape = shape.reach();
        let near_fixed = fixed.reach();
        BitShape::over(shape.rect().grown(1), |start| {
            let near_both = near_shape.row_from(start) & near_fixed.row_from(start);
            let alive = set_bits(near_both).filter(|col| lives(start.moved(*col, 0)));
            alive.fold(in_empty_space.row_from(start) & !near_both, |row, col| row | 1 << col)
        })
    }

    /// Under Generations, a dying cell is no neighbour and cannot be born. It ages, as does a live cell that does not
    /// survive, and is dead after the last age.
    fn step_with_dying_cells(&self, shape: &BitShape) -> BitShape {
        let dying_in = |ages: &[Vec<u128>], index: usize| ages.iter().fold(0, |all, rows| all | rows[index]);
        let alive = shape.rows.iter().enumerate().map(|(index, row)| row & !dying_in(&shape.ages, index));
        let outcome = self.step_live_cells(&BitShape::new(shape.corner, alive.collect()), 0);

        // `next` starts as the shape with a margin of one cell, and with every digit that an age can have.
        let with_margin =
            |rows: &Vec<u128>| [0].into_iter().chain(rows.iter().map(|row| row << 1)).chain([0]).collect();
        let mut next = BitShape {
            corner: shape.corner.moved(-1, -1),
            rows: with_margin(&shape.rows),
            ages: shape.ages.iter().map(with_margin).collect(),
        };
        next.ages.resize(self.at(0).plane_count() - 1, vec![0; next.rows.len()]);
        let last_age = self.at(0).last_age();
        for (index, row) in next.rows.iter_mut().enumerate() {
            let lives = outcome.row_from(next.corner.moved(0, index as i64)) & !dying_in(&next.ages, index);
            let mut at_last_age = *row;
            // One is added to the age of each cell that does not live.
            let mut carry = *row & !lives;
            for (digit, rows) in next.ages.iter_mut().enumerate() {
                let with_digit = rows[index];
                at_last_age &= if last_age >> digit & 1 == 1 { with_digit } else { !with_digit };
                rows[index] ^= carry;
                carry &= with_digit;
            }
            *row = lives | *row & !at_last_age;
        }
        BitShape::new(next.corner, next.rows.clone()).with_ages_of(&[&next])
    }

    /// Steps a shape in which every cell is alive, as if the rule had two states.
    fn step_live_cells(&self, shape: &BitShape, generation: u32) -> BitShape {
        let rule = self.at(generation);
        match self.counts[generation as usize % 2] {
            Some(CONWAY_COUNTS) if shape.rect().size.width <= WIDEST_NARROW_SHAPE => {
                step_conway::<u64>(shape)
            }
            Some(CONWAY_COUNTS) => step_conway::<u128>(shape),
            Some(masks) => step_by(shape, |rows| row_by_counts(masks, rows[1], neighbour_counts(rows))),
            None => step_by(shape, |rows| row_by_table(rule, rows)),
        }
    }
}

/// Steps `shape` row by row. `next` computes a new row from the row above, the row itself and the row below.
fn step_by(shape: &BitShape, next: impl Fn([u128; 3]) -> u128) -> BitShape {
    let mut rows = Vec::with_capacity(shape.rows.len() + 2);
    let mut above = 0;
    let mut here = 0;
    for index in 0..shape.rows.len() + 2 {
        // The shift makes room for a new column on the left.
        let below = shape.rows.get(index).map_or(0, |row| row << 1);
        // No rule here has B0, so the gaps between the pieces of a shape stay empty.
        rows.push(if above | here | below == 0 { 0 } else { next([above, here, below]) });
        above = here;
        here = below;
    }
    BitShape::new(shape.corner.moved(-1, -1), rows)
}

/// Steps a shape under Conway's rule, which is most of the work of a census. It adds up each row only once, in a
/// `Word` that must have room for the shape and a new column on each side.
pub fn step_conway<Word>(shape: &BitShape) -> BitShape
where
    Word: PrimInt + Into<u128> + 'static,
    u128: AsPrimitive<Word>,
{
    // A full adder for each bit: `[sum, carry]`.
    let add = |a: Word, b: Word, c: Word| [a ^ b ^ c, a & b | c & (a ^ b)];
    let mut alive = Word::zero();
    // These count each cell together with its left and right neighbours, as binary digits `[ones, twos]`.
    let mut above = [Word::zero(); 2];
    let mut here = [Word::zero(); 2];
    let mut rows = Vec::with_capacity(shape.rows.len() + 2);
    rows.extend_from_slice(&shape.rows);
    rows.extend([0, 0]);
    // Each row is replaced by the next generation of the row above it.
    for row in &mut rows {
        // The shift makes room for a new column on the left.
        let row_below: Word = row.as_() << 1;
        let below = add(row_below << 1, row_below, row_below >> 1);
        let [ones, carry] = add(above[0], here[0], below[0]);
        let [some_twos, some_fours] = add(above[1], here[1], below[1]);
        let twos = some_twos ^ carry;
        let fours = some_fours ^ some_twos & carry;
        // The count includes the cell itself. It lives with a count of 3, or with 4 if it is alive already.
        *row = (ones & twos & !fours | alive & !(ones | twos) & fours).into();
        alive = row_below;
        above = here;
        here = below;
    }
    BitShape::new(shape.corner.moved(-1, -1), rows)
}

/// Computes a row by looking up each cell in the rule's table. It skips cells whose 3 x 3 square is empty.
fn row_by_table(rule: &RuleTable, rows: [u128; 3]) -> u128 {
    let any = rows[0] | rows[1] | rows[2];
    let arrangement_at = |col: i64| {
        // The cells `col - 1..=col + 1` of a row, reversed because the table wants the left one highest.
        let three_cells = |row: u128| (((row << 1) >> col) as u8).reverse_bits() >> 5;
        rows.into_iter().fold(0, |cells, row| cells << 3 | Arrangement::from(three_cells(row)))
    };
    set_bits(any << 1 | any | any >> 1)
        .filter(|col| rule.next(arrangement_at(*col)))
        .map(|col| 1 << col)
        .sum()
}

/// Computes a row from the birth and survival masks, the current row and its [`neighbour_counts`].
fn row_by_counts([birth, survival]: [u16; 2], alive: u128, count: [u128; 4]) -> u128 {
    let all_or_none = |all: bool| if all { u128::MAX } else { 0 };
    let with_count = |wanted: u32| {
        let lives =
            alive & all_or_none(survival >> wanted & 1 == 1) | !alive & all_or_none(birth >> wanted & 1 == 1);
        // Keep the cells whose count has the same four binary digits as `wanted`.
        (0..4).fold(lives, |cells, digit| cells & (count[digit] ^ all_or_none(wanted >> digit & 1 == 0)))
    };
    let counts = (0..=8).filter(|count| (birth | survival) >> count & 1 == 1);
    counts.fold(0, |cells, count| cells | with_count(count))
}

/// Counts the neighbours of each cell of the middle row. Returns four rows of bits, which hold the binary digits of
/// each cell's count: the ones, twos, fours and eights.
fn neighbour_counts([above, here, below]: [u128; 3]) -> [u128; 4] {
    // A full adder for each bit: `[sum, carry]`.
    let add = |a: u128, b: u128, c: u128| [a ^ b ^ c, a & b | c & (a ^ b)];
    let upper = add(above << 1, above, above >> 1);
    let lower = add(below << 1, below, below >> 1);
    let middle = add(here << 1, 0, here >> 1);
    let [ones, carry] = add(upper[0], middle[0], lower[0]);
    let [twos, fours] = add(upper[1], middle[1], lower[1]);
    [ones, twos ^ carry, fours ^ twos & carry, fours & twos & carry]
}

#[test]
fn the_steps_of_narrow_and_wide_shapes_equal_the_lookup_in_the_table() {
    use crate::shared::random::Random;

    let rule = TableStepper::new(RuleTable::CONWAY, [false; 2]);
    for width in [3, 40, 61, 62, 63, 64, 120] {
        let full = u128::MAX >> (128 - width);
        let random =
            |index: u64| u128::from(Random::nth(width, index)) << 64 | u128::from(Random::nth(0, index));
        // The full rows give the highest counts, and births beyond both sides. The empty ones make a gap.
        let rows = (0..60).map(|index| random(index) & full).chain([0, 0, 0, full, full, full]);
        let shape = BitShape::new(CellPos::ORIGIN, rows.collect());
        assert_eq!(
            rule.step(&shape, 0),
            step_by(&shape, |rows| row_by_table(&RuleTable::CONWAY, rows)),
            "{width}"
        );
    }
}
