//! The colours that the paper-cut art, the effects and the panels share.

use crate::battle::game::{Character, Side};
use crate::battle::sprites::Colour;

pub const INK: Colour = Colour::hex(0x2A1A33);
pub const CREAM: Colour = Colour::hex(0xFFF3D9);
pub const GOLD: Colour = Colour::hex(0xF6BD3F);
pub const VERMILION: Colour = Colour::hex(0xDC3528);
pub const JADE: Colour = Colour::hex(0x7EE8B8);
/// The dark background of panels.
pub const LACQUER: Colour = Colour::hex(0x12232F);

pub fn of_character(character: Character) -> Colour {
    // In the order of `Character::ALL`: the seven brothers, the grandfather, the snake, the scorpion and the
    // minion.
    const COLOURS: [u32; Character::ALL.len()] = [
        0xF0503C, 0xF7861F, 0xF9CF2D, 0x45C868, 0x27C2CF, 0x5B8AF5, 0xA874FF, 0xDDA45C, 0xE0489A, 0xD9536F,
        0x9C88DB,
    ];
    Colour::hex(COLOURS[character.index()])
}

pub fn of_side(side: Side) -> Colour {
    [GOLD, Colour::hex(0xE86BB4)][side.index()]
}

/// Returns the colour of one of a side's eight regiments in a legion battle. Regiment 0 is the general's, and
/// the brothers' other regiments have the colour of the brother who leads them. The monsters have dark wine and
/// magenta, which no brother has.
pub fn of_regiment(side: Side, regiment: usize) -> Colour {
    const MONSTERS: [u32; 8] =
        [0x7A1F4B, 0xB8236F, 0x5C2A48, 0xCC2A86, 0x9A1A5C, 0x6E3552, 0xA31F4F, 0x861668];
    match (side, regiment) {
        (Side::Brothers, 0) => Colour::hex(0xF3E2B8),
        (Side::Brothers, _) => of_character(Character::ALL[regiment - 1]),
        (Side::Monsters, _) => Colour::hex(MONSTERS[regiment]),
    }
}

/// Returns the dark background colour of a side's panels.
pub fn panel_of_side(side: Side) -> Colour {
    Colour::hex([0x5E1622, 0x221A4D][side.index()])
}
