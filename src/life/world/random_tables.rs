//! Test support: random `@TABLE` sections, and what they mean by the plainest reading of the format. This shares no code
//! with `rule/file/`, which it checks.

use proptest::prelude::*;

use super::{Rule, RuleFile};
use crate::shared::random::Random;

/// Each neighbourhood with its compass points, in the order of a transition, and its symmetries.
const SHAPES: [(&str, &str, &str); 4] = [
    ("vonNeumann", "N E S W", "none permute rotate4 rotate4reflect reflect_horizontal"),
    (
        "Moore",
        "N NE E SE S SW W NW",
        "none permute rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal",
    ),
    ("hexagonal", "N E SE S W NW", "none permute rotate2 rotate3 rotate6 rotate6reflect"),
    ("oneDimensional", "W E", "none permute reflect"),
];
/// The first variables have random sets of states. The others have every state, and are one for each cell.
const VARIABLES: &str = "zAbmnopqrstu";
const RANDOM_VARIABLES: usize = 3;

#[derive(Clone, Debug)]
pub struct RandomTable {
    pub states: u16,
    neighbourhood: &'static str,
    ring: Vec<&'static str>,
    symmetry: &'static str,
    variables: Vec<(String, Vec<u8>)>,
    lines: Vec<Vec<String>>,
}

impl RandomTable {
    /// Lists every neighbourhood with each of its symmetries.
    pub fn shapes() -> impl Iterator<Item = (&'static str, &'static str)> {
        SHAPES.into_iter().flat_map(|(name, _, all)| all.split(' ').map(move |symmetry| (name, symmetry)))
    }

    /// The table leaves empty space alone, unless it `fills` it.
    pub fn new(
        shape: (&'static str, &'static str),
        states: u16,
        line_count: usize,
        fills: bool,
        seed: u64,
    ) -> Self {
        let mut random = Random::new(seed);
        let mut below = |limit: usize| random.below(limit as u32) as usize;
        let (neighbourhood, symmetry) = shape;
        let (_, ring, _) = SHAPES.into_iter().find(|(name, ..)| *name == neighbourhood).unwrap();
        let ring: Vec<_> = ring.split(' ').collect();
        let mut variables = Vec::new();
        for (index, name) in VARIABLES.chars().enumerate() {
            let values: Vec<_> = if index < RANDOM_VARIABLES {
                [states, states, states, 2].map(|limit| below(limit.into()) as u8).into()
            } else {
                (0..states).map(|state| state as u8).collect()
            };
            variables.push((name.to_string(), values));
        }
        let mut lines = vec![vec!["0".to_owned(); ring.len() + 1]];
        lines[0].push(u8::from(fills).to_string());
        for _ in 0..line_count {
            let mut line = Vec::new();
            for cell in 0..=ring.len() {
                line.push(match below(ring.len() + 2) {
                    0 => below(2).to_string(),
                    1 => below(states.into()).to_string(),
                    2 | 3 => variables[below(RANDOM_VARIABLES)].0.clone(),
                    _ => variables[RANDOM_VARIABLES + cell].0.clone(),
                });
            }
            // With many states, a variable that has them all is only copied from the middle, to keep the table small.
            let copied = below(if states > 8 { 1 } else { line.len() });
            line.push(if below(3) == 0 { line[copied].clone() } else { below(states.into()).to_string() });
            lines.push(line);
        }
        Self { states, neighbourhood, ring, symmetry, variables, lines }
    }

    pub fn text(&self) -> String {
        let Self { states, neighbourhood, symmetry, .. } = self;
        let mut text = format!(
            "@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n"
        );
        for (name, values) in &self.variables {
            let values: Vec<_> = values.iter().map(u8::to_string).collect();
            text += &format!("var {name}={{{}}}\n", values.join(","));
        }
        self.lines.iter().fold(text, |text, line| text + &line.join(",") + "\n")
    }

    pub fn rule(&self) -> Rule {
        RuleFile::parse(&self.text()).unwrap().into()
    }

    /// Returns the function from nine cells, row by row, to the next state of the middle one.
    pub fn meaning(&self) -> impl Fn([u8; 9]) -> u8 {
        let lines: Vec<_> = self.lines.iter().flat_map(|line| self.without_bound_variables(line)).collect();
        move |square| {
            let compass = ["NW", "N", "NE", "W", "", "E", "SW", "S", "SE"];
            let at = |point: &&str| square[compass.iter().position(|other| other == point).unwrap()];
            let ring: Vec<_> = self.ring.iter().map(at).collect();
            let matches = |line: &&Vec<Vec<u8>>| {
                line[0].contains(&square[4]) && self.matches_in_some_image(&line[1..=ring.len()], &ring)
            };
            lines.iter().find(matches).map_or(square[4], |line| line[ring.len() + 1][0])
        }
    }

    /// Lists the states that each word of `line` allows, once for each choice of its repeated variables.
    fn without_bound_variables(&self, line: &[String]) -> Vec<Vec<Vec<u8>>> {
        let values =
            |word: &String| self.variables.iter().find(|(name, _)| name == word).map(|(_, values)| values);
        let is_bound =
            |word: &&String| values(word).is_some() && line.iter().filter(|other| other == word).count() > 1;
        // The name that is last in ASCII order changes most slowly.
        let Some(slowest) = line.iter().filter(is_bound).max() else {
            let states = |word: &String| values(word).cloned().unwrap_or_else(|| vec![word.parse().unwrap()]);
            return vec![line.iter().map(states).collect()];
        };
        let with_value = |value: &u8| {
            let replaced = |word: &String| if word == slowest { value.to_string() } else { word.clone() };
            self.without_bound_variables(&line.iter().map(replaced).collect::<Vec<_>>())
        };
        values(slowest).unwrap().iter().flat_map(with_value).collect()
    }

    fn matches_in_some_image(&self, sets: &[Vec<u8>], ring: &[u8]) -> bool {
        if self.symmetry == "permute" {
            // By Hall's theorem, the cells can be paired with the sets unless some group of sets has too few cells.
            return (1..1u32 << sets.len()).all(|group| {
                let is_wanted =
                    |cell: &&u8| (0..sets.len()).any(|set| group >> set & 1 == 1 && sets[set].contains(cell));
                ring.iter().filter(is_wanted).count() >= group.count_ones() as usize
            });
        }
        let mirrored = |point: &&str| {
            let swapped: String = point
                .chars()
                .map(|way| match way {
                    'E' => 'W',
                    'W' => 'E',
                    other => other,
                })
                .collect();
            ring[self.ring.iter().position(|other| *other == swapped).unwrap()]
        };
        let mut images = vec![ring.to_vec()];
        if self.symmetry.starts_with("reflect") {
            images.push(self.ring.iter().map(mirrored).collect());
        } else if self.symmetry.ends_with("reflect") {
            // The first neighbour stays in its place.
            images.push(ring[..1].iter().chain(ring[1..].iter().rev()).copied().collect());
        }
        let turns = self.symmetry.strip_prefix("rotate").map_or(1, |rest| rest[..1].parse().unwrap());
        images.iter_mut().any(|image| {
            (0..turns).any(|_| {
                image.rotate_left(ring.len() / turns);
                image.iter().zip(sets).all(|(cell, set)| set.contains(cell))
            })
        })
    }
}

/// Generates tables of every shape, from ones that get a small circuit to ones that are looked up.
pub fn any_table() -> impl Strategy<Value = RandomTable> {
    let shape = prop::sample::select(RandomTable::shapes().collect::<Vec<_>>());
    let states = prop_oneof![4 => 2u16..7, 2 => 7u16..40, 1 => Just(256)];
    (shape, states, 2usize..9, prop::bool::weighted(0.2), any::<u64>())
        .prop_map(|(shape, states, lines, fills, seed)| RandomTable::new(shape, states, lines, fills, seed))
}

/// Returns a rule that is too complex for a circuit.
pub fn looked_up_rule(fills_empty_space: bool) -> Rule {
    RandomTable::new(("Moore", "rotate4reflect"), 7, 12, fills_empty_space, 1).rule()
}
