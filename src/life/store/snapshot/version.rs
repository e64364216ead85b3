//! The versions of the snapshot. All of them are read, and only the newest is written.

use super::chunk::damaged;
use crate::shared::text::{Message, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    One = 1,
    Two = 2,
    Three = 3,
    Four = 4,
}

impl Version {
    pub const NEWEST: Self = Self::Four;

    pub fn numbered(number: u32) -> Result<Self, Message> {
        match number {
            0 => Err(damaged()),
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            3 => Ok(Self::Three),
            4 => Ok(Self::Four),
            version => Err(msg!("format-newer", version = version)),
        }
    }
}
