//! The colour of each state of a rule.
//!
//! History, Super and Investigator have the hues that they have in Golly, by which people know their states. The
//! lightness is chosen for each background, so that live cells stand out and the traces of dead ones recede.

use super::family::Family;
use super::table::RuleTable;

/// Says which colour a state is drawn in. All but [`Self::Own`] are the theme's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StateColour {
    Background,
    /// The one colour of live cells under a rule of two states.
    Live,
    /// A place on the theme's gradient, from 0 for a live cell up to, but not including, 1 for one that has faded.
    Fading(f32),
    /// The green of state 1 under History, Super and Investigator.
    Unmarked,
    /// The blue of the *envelope*, which shows where cells have lived.
    Envelope,
    /// A colour of the rule's own, as `0xrrggbb` for each kind of background.
    Own {
        on_dark: u32,
        on_light: u32,
    },
}

const fn own(on_dark: u32, on_light: u32) -> StateColour {
    StateColour::Own { on_dark, on_light }
}

/// History has the first seven of these, but for [`MARKED_IN_HISTORY`]. On a light background, white becomes black.
const SUPER: [StateColour; 26] = [
    StateColour::Background,
    StateColour::Unmarked,
    StateColour::Envelope,
    own(0xffdcff, 0x47204f), // 3: pinkish white
    own(0xd9363e, 0xf0605c), // 4: red
    own(0xffe44d, 0xbf9400), // 5: yellow
    own(0x686d78, 0x8e9096), // 6: grey
    own(0xff7ab8, 0xd6408f), // 7: hot pink
    own(0x74288a, 0xd5a6e0), // 8: purple
    own(0x38b6ff, 0x0a78c7), // 9: sky blue
    own(0x11507a, 0x94c4e0), // 10: steel blue
    own(0x42d6c8, 0x0f8f8a), // 11: turquoise
    own(0x14683f, 0x9bd4ae), // 12: dark green
    own(0xffffff, 0x14181f), // 13: white
    own(0xff6a45, 0xf98d4f), // 14: tomato
    own(0xfa9585, 0xb8503f), // 15: salmon
    own(0xc9688c, 0xd983a4), // 16: old rose
    own(0xffa726, 0xd96c00), // 17: orange
    own(0xe3cb98, 0xdcc08a), // 18: wheat
    own(0x5ff7ff, 0x00aac8), // 19: cyan
    own(0xaeb2ba, 0xbdbec2), // 20: silver
    own(0xc4f78a, 0x6f9c1a), // 21: lime
    own(0xffb8c4, 0xf9b7c0), // 22: light pink
    own(0x14ffaa, 0x00ad6b), // 23: spring green
    own(0x34322f, 0x55555a), // 24: black
    own(0xff2e88, 0xc2004f), // 25: rose
];

/// State 3 of History is a greenish white.
const MARKED_IN_HISTORY: StateColour = own(0xe6ffe3, 0x0b2e17);

const INVESTIGATOR: [StateColour; 21] = [
    StateColour::Background,
    StateColour::Unmarked,
    own(0x30b8f5, 0x0a8fd0), // 2: sky blue
    own(0xe63c3c, 0xe03a3a), // 3: red
    own(0xf5f5f5, 0x14181f), // 4: white
    own(0x50535a, 0xc9c7c2), // 5: dark grey
    own(0xe649f5, 0xc71fd9), // 6: magenta
    own(0x542496, 0xb79be3), // 7: indigo
    own(0xfbe23a, 0xc9a200), // 8: yellow
    own(0x96821a, 0xd8ce7c), // 9: olive
    own(0x8fc41f, 0x6ea312), // 10: lime
    own(0x167a38, 0x9bd49c), // 11: dark green
    own(0xfb921f, 0xe07000), // 12: orange
    own(0x914f16, 0xe0a884), // 13: brown
    own(0x3d52ff, 0x2238d9), // 14: blue
    own(0xc0c2c7, 0x5c5f66), // 15: silver
    own(0x83868c, 0x95979c), // 16: grey
    own(0xfb7f99, 0xea6488), // 17: pink
    own(0xab1fa6, 0x8a1785), // 18: dark magenta
    own(0x16a08a, 0x0a8a80), // 19: teal
    own(0x0f5553, 0x88cdcf), // 20: dark teal
];

impl RuleTable {
    /// Returns the colour of `state`, or the background if the rule lacks it.
    pub fn colour_of(&self, state: u8) -> StateColour {
        match self.family() {
            _ if state == 0 || u16::from(state) >= self.states() => StateColour::Background,
            Family::Ordinary if self.has_dying_states() => {
                StateColour::Fading(f32::from(state - 1) / f32::from(self.states() - 1))
            }
            Family::Ordinary => StateColour::Live,
            Family::History if state == 3 => MARKED_IN_HISTORY,
            Family::History | Family::Super => SUPER[usize::from(state)],
            Family::Investigator => INVESTIGATOR[usize::from(state)],
        }
    }
}
