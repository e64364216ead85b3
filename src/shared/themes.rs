//! The colour themes. Panels have muted colours, so that the world stands out. Films use these too, so they need no
//! window.

use ecolor::Color32;

use crate::shared::text::{Message, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Midnight,
    Ember,
    Paper,
    /// Blue and yellow in even steps of lightness, which are distinct in red-green colour blindness.
    Beacon,
    /// Shades of grey, except for warnings, errors and the states that are known by their hues.
    Mono,
}

#[derive(Clone, Copy)]
pub struct Palette {
    pub dark: bool,
    /// The background of bars, cards and dialogs.
    pub panel: Color32,
    /// The background of buttons and fields on a panel.
    pub raised: Color32,
    pub line: Color32,
    pub text: Color32,
    /// Secondary text.
    pub weak: Color32,
    pub accent: Color32,
    pub warning: Color32,
    pub danger: Color32,
    /// Empty space in a world.
    pub world: Color32,
    /// Live cells from newborn to old.
    pub cells: [Color32; 3],
    pub trail: Color32,
    /// Live cells without a mark, under the rules that have marks. They are green in every theme, as in Golly.
    pub unmarked: Color32,
    /// Where cells have lived, under the rules that keep a history. It is blue in every theme, as in Golly.
    pub envelope: Color32,
}

/// Converts `0xrrggbb`.
pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const MIDNIGHT: Palette = Palette {
    dark: true,
    panel: rgb(0x121724),
    raised: rgb(0x1e2537),
    line: rgb(0x273047),
    text: rgb(0xe6ebf5),
    weak: rgb(0x939eb6),
    accent: rgb(0x5ee6c8),
    warning: rgb(0xffc66b),
    danger: rgb(0xff8087),
    world: rgb(0x090c15),
    cells: [rgb(0xe8fff3), rgb(0x3fe0c5), rgb(0x5585f5)],
    trail: rgb(0x48298a),
    unmarked: rgb(0x4ee88a),
    envelope: rgb(0x1a2b6b),
};

const EMBER: Palette = Palette {
    panel: rgb(0x1c1515),
    raised: rgb(0x2c2120),
    line: rgb(0x3a2c29),
    text: rgb(0xf5ebe3),
    weak: rgb(0xb09c91),
    accent: rgb(0xffad54),
    world: rgb(0x0f0a0a),
    cells: [rgb(0xfff6cf), rgb(0xffab40), rgb(0xde5145)],
    trail: rgb(0x761d45),
    unmarked: rgb(0x7fe05c),
    envelope: rgb(0x262a63),
    ..MIDNIGHT
};

const PAPER: Palette = Palette {
    dark: false,
    panel: rgb(0xfefdfb),
    raised: rgb(0xeeebe4),
    line: rgb(0xdcd7cc),
    text: rgb(0x14181f),
    weak: rgb(0x565c69),
    accent: rgb(0x0b7a75),
    warning: rgb(0x9a5b00),
    danger: rgb(0xbb2d3b),
    world: rgb(0xf6f2e9),
    cells: [rgb(0x10203a), rgb(0x14628c), rgb(0x2f9c94)],
    trail: rgb(0xf0bd8e),
    unmarked: rgb(0x14803c),
    envelope: rgb(0xc5d3f0),
};

const BEACON: Palette = Palette {
    accent: rgb(0xffd84a),
    warning: rgb(0xe69f00),
    danger: rgb(0xff9166),
    world: rgb(0x060b16),
    cells: [rgb(0xffea55), rgb(0xc4c3ae), rgb(0x4497e0)],
    trail: rgb(0x143c78),
    unmarked: rgb(0x6bf593),
    envelope: rgb(0x12306e),
    ..MIDNIGHT
};

const MONO: Palette = Palette {
    panel: rgb(0x141414),
    raised: rgb(0x262626),
    line: rgb(0x383838),
    text: rgb(0xffffff),
    weak: rgb(0xb0b0b0),
    accent: rgb(0xffffff),
    world: rgb(0x000000),
    cells: [rgb(0xffffff), rgb(0xdadada), rgb(0xa6a6a6)],
    trail: rgb(0x404040),
    unmarked: rgb(0x7fe596),
    envelope: rgb(0x222e5c),
    ..MIDNIGHT
};

impl Theme {
    pub const ALL: [Self; 5] = [Self::Midnight, Self::Ember, Self::Paper, Self::Beacon, Self::Mono];

    /// Returns the theme's name in the settings file.
    pub fn name(self) -> &'static str {
        ["midnight", "ember", "paper", "beacon", "mono"][self as usize]
    }

    pub fn from_name(name: &str) -> Self {
        Self::ALL.into_iter().find(|theme| theme.name() == name).unwrap_or(Self::Midnight)
    }

    pub fn label(self) -> Message {
        match self {
            Self::Midnight => msg!("theme-midnight"),
            Self::Ember => msg!("theme-ember"),
            Self::Paper => msg!("theme-paper"),
            Self::Beacon => msg!("theme-beacon"),
            Self::Mono => msg!("theme-mono"),
        }
    }

    pub fn palette(self) -> &'static Palette {
        [&MIDNIGHT, &EMBER, &PAPER, &BEACON, &MONO][self as usize]
    }
}
