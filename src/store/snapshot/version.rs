//! The versions of the snapshot, and which one a world is written in.

use super::chunk::damaged;
use crate::life::World;
use crate::pattern::{Heading, fits_first_release};
use crate::text::{Message, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    One = 1,
    Two = 2,
    Three = 3,
}

impl Version {
    /// The earliest that holds the world, so that as many releases as possible open it.
    pub fn for_world(heading: &Heading) -> Self {
        let World { topology, rule } = heading.world;
        let fits = fits_first_release(topology) && heading.generation.to_u64().is_some();
        if rule.has_dying_states() {
            Self::Three
        } else if fits && rule.plain_counts().is_some() {
            Self::One
        } else {
            Self::Two
        }
    }

    pub fn numbered(number: u32) -> Result<Self, Message> {
        match number {
            0 => Err(damaged()),
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            3 => Ok(Self::Three),
            version => Err(msg!("format-newer", version = version)),
        }
    }
}
