//! Reading the `@COLORS` and `@NAMES` sections. As in Golly, a line that makes no sense there is skipped.

use super::sections::{leading_number, section};

pub type Rgb = [u8; 3];

/// Returns the colour that the file gives each of its `states`, if it gives one.
pub fn read_colours(text: &str, states: u16) -> Vec<Option<Rgb>> {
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
pub fn on_gradient(first: Rgb, last: Rgb, state: u16, states: u16) -> Rgb {
    let share = f32::from(state - 1) / f32::from((states - 2).max(1));
    [0, 1, 2].map(|channel| {
        (f32::from(first[channel]) * (1.0 - share) + f32::from(last[channel]) * share).round() as u8
    })
}

/// Returns the name that the file gives each of its `states`, if it gives one.
pub fn read_names(text: &str, states: u16) -> Vec<Option<String>> {
    let mut names = vec![None; states.into()];
    for line in section(text, "NAMES").into_iter().flat_map(|section| section.lines()) {
        if let Some((state, name)) = line.text.split_once(char::is_whitespace)
            && let Some(slot) = state.parse().ok().and_then(|state: usize| names.get_mut(state))
        {
            *slot = Some(name.trim_start().to_owned());
        }
    }
    names
}
