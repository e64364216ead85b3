//! Langton's ant, and the ants with more colours that are named by their turns.
//!
//! An ant turns as its cell's colour says, gives the cell the next colour, and steps forwards. Ants that step onto the
//! same cell vanish. With n colours, the states below n are cells without an ant. Four states follow for each colour,
//! for an ant that has arrived heading north, east, south or west.

use super::definition::Definition;
use super::direction::{Direction, Turn};
use super::icon::{Icon, Stroke};
use super::tree_text::tree_section;
use crate::shared::text::{Message, msg};

/// Each colour takes five of a rule's 256 states.
const MOST_TURNS: usize = 51;
const HEADINGS: [Direction; 4] = [Direction::North, Direction::East, Direction::South, Direction::West];

const ANT_COLOUR: u32 = 0xff4d3d;
/// The colours from 1 up are spread over this gradient, which keeps away from the ant's red.
const GROUND_COLOURS: [u32; 5] = [0x3cc8bc, 0x3567d6, 0x9a5be0, 0xe88ab8, 0xe8b63c];

/// The abdomen, the waist, the thorax and the head.
const BODY: [Stroke; 4] = [
    Stroke::line([-0.62, 0.0], [-0.48, 0.0], 0.25),
    Stroke::line([-0.4, 0.0], [0.4, 0.0], 0.07),
    Stroke::line([-0.04, 0.0], [0.1, 0.0], 0.14),
    Stroke::dot([0.46, 0.0], 0.19),
];
/// A feeler and three legs, each with a joint.
const LIMBS: [[[f32; 2]; 3]; 4] = [
    [[0.55, 0.08], [0.72, 0.26], [0.88, 0.2]],
    [[0.12, 0.08], [0.24, 0.42], [0.48, 0.62]],
    [[0.04, 0.08], [-0.02, 0.48], [-0.12, 0.8]],
    [[-0.04, 0.08], [-0.3, 0.42], [-0.68, 0.62]],
];
const LIMB_RADIUS: f32 = 0.04;

pub struct Ant {
    /// The turn on each colour.
    turns: Vec<Turn>,
}

impl Ant {
    /// Reads a letter for each colour: L for left, R for right, U for a U-turn and N for none.
    pub fn new(letters: &str) -> Result<Self, Message> {
        let turn = |letter| match letter {
            'L' => Some(Turn::Left),
            'R' => Some(Turn::Right),
            'U' => Some(Turn::Back),
            'N' => Some(Turn::Ahead),
            _ => None,
        };
        let turns: Option<Vec<_>> = letters.chars().map(turn).collect();
        let turns = turns.filter(|turns| (1..=MOST_TURNS).contains(&turns.len()));
        turns.map(|turns| Self { turns }).ok_or_else(|| msg!("built-in-ant-turns", most = MOST_TURNS))
    }

    fn colours(&self) -> u8 {
        self.turns.len() as u8
    }

    /// Returns the colour of a cell, and the heading of the ant on it.
    fn contents(&self, state: u8) -> (u8, Option<Direction>) {
        match state.checked_sub(self.colours()) {
            Some(ant) => (ant / 4, Some(HEADINGS[usize::from(ant % 4)])),
            None => (state, None),
        }
    }

    fn sends_ant_from(&self, state: u8, side: Direction) -> bool {
        let (colour, heading) = self.contents(state);
        heading.is_some_and(|heading| heading.turned(self.turns[usize::from(colour)]) == side.opposite())
    }

    fn next_state(&self, state: u8, ant_comes_from: &[bool; 4]) -> u8 {
        let (colour, ant) = self.contents(state);
        let colour = (colour + u8::from(ant.is_some())) % self.colours();
        let mut arrivals =
            (0..).zip(HEADINGS).filter(|(_, heading)| ant_comes_from[heading.opposite() as usize]);
        match (arrivals.next(), arrivals.next()) {
            (Some((heading_number, _)), None) => self.colours() + 4 * colour + heading_number,
            _ => colour,
        }
    }
}

impl Definition for Ant {
    fn states(&self) -> u8 {
        5 * self.colours()
    }

    fn transitions(&self) -> String {
        let tree = tree_section(
            self.states(),
            |state, side| self.sends_ant_from(state, side),
            |state, around| self.next_state(state, around),
        );
        format!(
            "An ant that turns by the colour under it, after Christopher Langton, Physica D 22, 1986.\n\n{tree}"
        )
    }

    fn name_of(&self, state: u8) -> Message {
        match self.contents(state) {
            (0, None) => msg!("built-in-empty"),
            (colour, None) => msg!("built-in-colour", colour = u32::from(colour)),
            (colour, Some(heading)) => {
                msg!("built-in-ant", colour = u32::from(colour), direction = heading.name())
            }
        }
    }

    fn colour_of(&self, state: u8) -> u32 {
        let (colour, None) = self.contents(state) else { return ANT_COLOUR };
        let last_stop = GROUND_COLOURS.len() - 1;
        let place = f32::from(colour - 1) / f32::from((self.colours() - 2).max(1)) * last_stop as f32;
        let stop = (place as usize).min(last_stop - 1);
        let [from, to] = [stop, stop + 1].map(|stop| GROUND_COLOURS[stop].to_be_bytes().map(f32::from));
        let share = place - stop as f32;
        u32::from_be_bytes(std::array::from_fn(|byte| {
            (from[byte] + (to[byte] - from[byte]) * share).round() as u8
        }))
    }

    fn icon_of(&self, state: u8) -> Icon {
        let (colour, Some(heading)) = self.contents(state) else { return Icon::plain_tile() };
        let limb_parts = LIMBS.iter().flat_map(|joints| joints.windows(2));
        let limbs = limb_parts.flat_map(|ends| Stroke::line(ends[0], ends[1], LIMB_RADIUS).on_both_sides());
        let tile_shade = if colour == 0 { 0.0 } else { 0.25 };
        Icon::drawn(limbs.chain(BODY).collect(), tile_shade).facing(heading)
    }
}
