//! WireWorld, in which electrons run along wires.

use super::definition::Definition;
use super::icon::{Icon, Stroke};
use crate::shared::text::{Message, msg};

const HEAD: u8 = 1;
const TAIL: u8 = 2;
const WIRE: u8 = 3;

pub struct WireWorld;

impl Definition for WireWorld {
    fn states(&self) -> u8 {
        4
    }

    fn transitions(&self) -> String {
        include_str!("../../../../../assets/rules/WireWorld.table").to_owned()
    }

    fn name_of(&self, state: u8) -> Message {
        match state {
            HEAD => msg!("built-in-electron-head"),
            TAIL => msg!("built-in-electron-tail"),
            WIRE => msg!("built-in-wire"),
            _ => msg!("built-in-empty"),
        }
    }

    fn colour_of(&self, state: u8) -> u32 {
        match state {
            HEAD => 0x55e2ff,
            TAIL => 0x3388ff,
            _ => 0x84522c,
        }
    }

    fn icon_of(&self, state: u8) -> Icon {
        let spark = |radius, tile_shade| Icon::drawn(vec![Stroke::dot([0.0, 0.0], radius)], tile_shade);
        match state {
            HEAD => spark(0.8, 0.55),
            TAIL => spark(0.5, 0.45),
            _ => Icon::plain_tile(),
        }
    }
}
