//! Test support: small rule files whose objects are known, and random ones under which soups leave objects behind.

use proptest::prelude::*;

use super::reference::table;
use super::{Cells, Density, Rule, RuleFile, Size, Soup, StateMap};
use crate::shared::random::Random;

/// Returns the rule of a `@TABLE`. Its `lines` can use the variables `any0` to `any7` for any state, and `off0` to
/// `off7` for any but state 1.
pub fn rule_file(states: u16, neighbourhood: &str, symmetries: &str, lines: &str) -> Rule {
    let further: String = (2..states).map(|state| format!(",{state}")).collect();
    let variables: String = (0..8)
        .map(|index| format!("var any{index}={{0,1{further}}}\nvar off{index}={{0{further}}}\n"))
        .collect();
    let headers = format!("n_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetries}");
    RuleFile::parse(&format!("@RULE Sample\n@TABLE\n{headers}\n{variables}{lines}")).unwrap().into()
}

/// Writes a birth/survival or Generations rule as a rule file. B0 is taken literally.
pub fn as_rule_file(notation: &str) -> Rule {
    let rule = table(notation);
    let line = |middle: u8, alive: usize| {
        let ring = (0..8).map(|index| if index < alive { "1,".to_owned() } else { format!("off{index},") });
        let mut square = std::array::from_fn(|index| u8::from(index < alive));
        square[8] = square[4];
        square[4] = middle;
        format!("{middle},{}{}\n", ring.collect::<String>(), rule.next_state(square))
    };
    let middles = (0..rule.states()).map(|state| state as u8);
    let lines: String = middles.flat_map(|middle| (0..=8).map(move |alive| line(middle, alive))).collect();
    rule_file(rule.states(), "Moore", "permute", &lines)
}

/// Bosco's rule, and one of its bugs, which moves five cells to the right in six generations.
pub const BOSCO: &str = "R5,C2,S33-57,B34-45";
pub const BUG: &str = "...OOO.... ..OOOOOO.. .OOOOOOOOO OO...OOOOO O....OOOOO O....OOOOO OO...OOOOO .OOOOOOOOO \
    ..OOOOOO.. ...OOO....";
/// Under this rule of triangles, upright cells fly right and down, and the others right and up.
pub const TRIANGLE_DRIFT: &str = "R1,C2,S1,B1,N@80L";

/// Returns a rule whose states point in directions. State 1 flies east and state 2 south, at the speed of light. State
/// 3 stays, and a 1 that flies into it becomes a 2 below it. Whatever else flies into it, or meets another cell, is
/// lost.
pub fn couriers() -> Rule {
    let lines = "0,2,any1,any2,1,0
        0,any0,any1,any2,1,1
        0,2,any1,any2,any3,2
        0,4,any1,any2,any3,2
        3,any0,any1,any2,1,4
        4,any0,any1,any2,any3,3
        1,any0,any1,any2,any3,0
        2,any0,any1,any2,any3,0";
    rule_file(5, "vonNeumann", "none", lines)
}

/// A random rule file, which uses only a few of its states.
#[derive(Clone, Debug)]
pub struct RandomRule {
    pub rule: Rule,
    used_states: [u8; 3],
}

impl RandomRule {
    pub fn soup(&self, size: Size, density: f64, seed: u64) -> Cells {
        let states = [&[0], &self.used_states[..]].concat();
        let cells = Soup { density: Density::new(density), seed }.cells_with_states(size, 4);
        cells.mapped(&StateMap::from_fn(|state| states[usize::from(state) % 4]))
    }
}

/// Generates rule files of every neighbourhood, with and without symmetries, that leave empty space alone.
pub fn any_random_rule() -> impl Strategy<Value = RandomRule> {
    let shapes = prop::sample::select(vec![
        ("Moore", 8, "none"),
        ("Moore", 8, "rotate4"),
        ("Moore", 8, "permute"),
        ("vonNeumann", 4, "none"),
        ("vonNeumann", 4, "rotate4reflect"),
        ("hexagonal", 6, "rotate3"),
        ("hexagonal", 6, "rotate6reflect"),
        ("oneDimensional", 2, "none"),
        ("oneDimensional", 2, "reflect"),
    ]);
    let states = prop::sample::select(vec![2, 3, 4, 4, 9, 256]);
    (shapes, states, any::<u64>()).prop_map(
        |((neighbourhood, ring, symmetries), states, seed): (_, u16, _)| {
            let used_states = [1, states / 2, states - 1].map(|state| state as u8);
            let mut random = Random::new(seed);
            let mut lines = String::new();
            for _ in 0..10 {
                let mut state = |zeros: usize| {
                    used_states.get(random.below(3 + zeros as u32) as usize).map_or(0, |state| *state)
                };
                let middle = state(1);
                let next = state(2);
                let mut neighbours: Vec<_> = (0..ring).map(|_| state(2 * ring)).collect();
                if middle == 0 {
                    // Births need two neighbours, or most soups would never calm down.
                    neighbours[..2].fill_with(|| state(0));
                }
                let token = |(index, state): (usize, &u8)| match state {
                    0 if random.below(3) == 0 => format!("any{index},"),
                    _ => format!("{state},"),
                };
                lines += &format!(
                    "{middle},{}{next}\n",
                    neighbours.iter().enumerate().map(token).collect::<String>()
                );
            }
            RandomRule { rule: rule_file(states, neighbourhood, symmetries, &lines), used_states }
        },
    )
}
