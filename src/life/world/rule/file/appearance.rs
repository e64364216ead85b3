//! How the states of a rule file look and what they are called: its `@COLORS`, `@NAMES` and `@ICONS`. None of these keeps
//! a rule from running. As in Golly, a line of colours or names that makes no sense is skipped.

use glam::Vec3;

use super::ground::{Rgb, luma, on_dark, on_light, to_rgb, to_vector};
use super::icons::{Icons, read_icons};
use super::sections::{leading_number, section};
use crate::life::world::rule::colours::StateColour;
use crate::shared::text::Message;

/// If a file has colours for only some states, the others get theirs from this gradient, as in Golly.
const DEFAULT_GRADIENT: [Rgb; 2] = [[255, 0, 0], [255, 255, 0]];
/// A file's colour for state 0 can only count as light from this luma up.
const LEAST_LIGHT_LUMA: f32 = 0.3;
/// The most characters of a state's name that are kept.
const LONGEST_NAME: usize = 100;

pub struct Appearance {
    /// The colour of each state from 1 up, on a dark ground. It is empty if there are two states and no colours.
    colours: Vec<Rgb>,
    names: Vec<Option<String>>,
    icons: Option<Icons>,
    icon_fault: Option<Message>,
}

impl Appearance {
    /// Reads the sections of a whole file.
    pub fn read(text: &str, states: u16) -> Self {
        let (mut icons, icon_fault) = read_icons(text, states);
        let given = read_colours(text, states);
        let has_colours = given[1..].iter().any(Option::is_some);
        let colour_of = |state: u16| {
            let [first, last] = DEFAULT_GRADIENT;
            let of_icon = || icons.as_ref()?.mean_colour(state as u8);
            match given[usize::from(state)] {
                Some(colour) => Some(colour),
                None if has_colours => Some(on_gradient(first, last, state, states)),
                None => of_icon().or((states > 2).then(|| distinct_colour(state))),
            }
        };
        let colours: Vec<_> = (1..states).filter_map(colour_of).collect();
        let mean_luma = colours.iter().copied().map(luma).sum::<f32>() / colours.len().max(1) as f32;
        let is_for_light = given[0].is_some_and(|ground| luma(ground) > mean_luma.max(LEAST_LIGHT_LUMA));
        if let Some(icons) = &mut icons {
            icons.fit_to_dark_ground(is_for_light);
        }
        Self {
            colours: colours.into_iter().map(|colour| on_dark(colour, is_for_light)).collect(),
            names: read_names(text, states),
            icons,
            icon_fault,
        }
    }

    /// Tells whether cells have the rule's own colours. Otherwise it has two states, and looks like Life.
    pub fn has_colours(&self) -> bool {
        !self.colours.is_empty()
    }

    /// Returns the colour of `state`, or the background if the rule lacks it.
    pub fn colour_of(&self, state: u8) -> StateColour {
        let packed = |[red, green, blue]: Rgb| u32::from_be_bytes([0, red, green, blue]);
        match state.checked_sub(1).and_then(|index| self.colours.get(usize::from(index))) {
            Some(&colour) => StateColour::Own { on_dark: packed(colour), on_light: packed(on_light(colour)) },
            None if state == 1 => StateColour::Live,
            None => StateColour::Background,
        }
    }

    /// Returns the colour of each state from 1 up on a dark ground, if the rule [has colours](Self::has_colours).
    pub fn colours_on_dark(&self) -> &[Rgb] {
        &self.colours
    }

    pub fn name_of(&self, state: u8) -> Option<&str> {
        self.names.get(usize::from(state))?.as_deref()
    }

    /// Tells whether any state but 0 has a name.
    pub fn has_names(&self) -> bool {
        self.names[1..].iter().any(Option::is_some)
    }

    pub fn icons(&self) -> Option<&Icons> {
        self.icons.as_ref()
    }

    /// Returns why some icons were left out, with the line of the fault.
    pub fn icon_fault(&self) -> Option<&Message> {
        self.icon_fault.as_ref()
    }
}

/// Returns the colour that the file gives each of its `states`, if it gives one.
fn read_colours(text: &str, states: u16) -> Vec<Option<Rgb>> {
    let mut colours = vec![None; states.into()];
    for line in section(text, "COLORS").into_iter().flat_map(|section| section.statements()) {
        let numbers: Vec<_> = line.text.split_whitespace().map_while(leading_number).take(6).collect();
        let channels = |first: usize| [0, 1, 2].map(|channel| numbers[first + channel].min(255) as u8);
        if numbers.len() == 6 {
            for (colour, state) in colours[1..].iter_mut().zip(1..) {
                *colour = Some(on_gradient(channels(0), channels(3), state, states));
            }
        } else if numbers.len() >= 4
            && let Some(colour) = colours.get_mut(numbers[0] as usize)
        {
            *colour = Some(channels(1));
        }
    }
    colours
}

/// Returns the colour of `state` on a gradient from state 1 to the last of so many `states`.
fn on_gradient(first: Rgb, last: Rgb, state: u16, states: u16) -> Rgb {
    let share = f32::from(state - 1) / f32::from((states - 2).max(1));
    to_rgb(to_vector(first).lerp(to_vector(last), share))
}

/// Returns a colour for a file that has none. Each state's hue is a golden angle past that of the state before, and the
/// lightness changes every five states, so that states with near numbers never look alike.
fn distinct_colour(state: u16) -> Rgb {
    const FIRST_HUE: f32 = 0.46;
    const GOLDEN_TURN: f32 = 0.381_966;
    let hue = (FIRST_HUE + GOLDEN_TURN * f32::from(state - 1)).fract();
    let pure = (((hue + Vec3::new(3.0, 2.0, 1.0) / 3.0).fract() * 6.0 - 3.0).abs() - 1.0)
        .clamp(Vec3::ZERO, Vec3::ONE);
    let [least, most] = [[0.25, 0.92], [0.55, 1.0], [0.15, 0.68]][usize::from((state - 1) / 5 % 3)];
    to_rgb(least + pure * (most - least))
}

/// Returns the name that the file gives each of its `states`, if it gives one.
fn read_names(text: &str, states: u16) -> Vec<Option<String>> {
    let mut names = vec![None; states.into()];
    for line in section(text, "NAMES").into_iter().flat_map(|section| section.lines()) {
        if let Some((state, name)) = line.text.split_once(char::is_whitespace)
            && let Some(slot) = state.parse().ok().and_then(|state: usize| names.get_mut(state))
        {
            let printable = |letter: char| if letter.is_control() { ' ' } else { letter };
            *slot = Some(name.trim_start().chars().take(LONGEST_NAME).map(printable).collect());
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    fn colours(states: u16, section: &str) -> Vec<Rgb> {
        Appearance::read(&format!("@COLORS\n{section}"), states).colours
    }

    #[test]
    fn colours_are_given_singly_or_as_a_gradient_and_the_rest_are_gollys() {
        let gradient = colours(4, "0 200 0  200 200 100\n3 255 128 0 orange\n9 1 2 3\nnonsense");
        assert_eq!(gradient, [[0, 200, 0], [100, 200, 50], [255, 128, 0]]);
        assert_eq!(colours(4, "2 0 255 255"), [[255, 0, 0], [0, 255, 255], [255, 255, 0]]);
    }

    #[test]
    fn two_states_look_like_life_unless_the_file_colours_them() {
        assert_eq!(Appearance::read("", 2).colour_of(1), StateColour::Live);
        assert_eq!(colours(2, "1 255 0 0"), [[255, 0, 0]]);
    }

    #[test]
    fn black_on_white_stays_so_on_a_light_ground_and_is_reversed_on_a_dark_one() {
        let appearance = Appearance::read("@COLORS\n0 255 255 255\n1 0 0 0\n2 255 0 0", 3);
        let own = |on_dark, on_light| StateColour::Own { on_dark, on_light };
        let expected = [StateColour::Background, own(0xffffff, 0), own(0xff0000, 0xff0000)];
        assert_eq!([0, 1, 2].map(|state| appearance.colour_of(state)), expected);
    }

    #[test]
    fn without_colours_states_with_near_numbers_differ_clearly() {
        for near in colours(256, "").windows(6) {
            assert!(
                near[1..].iter().all(|other| to_vector(near[0]).distance(to_vector(*other)) > 0.2),
                "{near:?}"
            );
        }
    }

    #[test]
    fn names_are_free_text_without_control_characters() {
        let appearance = Appearance::read("@NAMES\n1  wire #1\x1b[2J\n7 absent", 3);
        assert_eq!([1, 2, 7].map(|state| appearance.name_of(state)), [Some("wire #1 [2J"), None, None]);
    }
}
