//! The versions of the legion's rules.
//!
//! A record is fought again from its seed, so a released version must play the same for ever. To change the
//! game, add a data file to [`VERSIONS`], make any new behaviour depend on a figure in it, and add a record
//! of the new version to the fixtures.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::battle::data::{self, ByCharacter};

const VERSIONS: [&str; 1] = [include_str!("../../../assets/battle/legion-1.toml")];

/// The version that new battles use.
pub const RULES_VERSION: u32 = VERSIONS.len() as u32;

#[derive(Deserialize)]
pub struct Rules {
    pub champion_rarity: u32,
    pub troops: ByCharacter<Troop>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Troop {
    pub hp: u16,
    pub attack: u32,
    pub rest: u8,
}

impl Rules {
    pub fn of_version(version: u32) -> &'static Rules {
        static PARSED: LazyLock<[Rules; VERSIONS.len()]> = LazyLock::new(|| VERSIONS.map(data::parse));
        &PARSED[version as usize - 1]
    }
}
