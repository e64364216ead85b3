//! The versions of the legion's rules.
//!
//! A record is replayed by fighting the battle again from its seed, so a released version must never change.
//! To change the game, add a version with its own data file, and add a record of it to the test fixtures.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::soldier::{Kind, Plight};
use crate::battle::game::data::{self, ByCharacter};

/// The newest version, which is the default.
pub const RULES_VERSION: u32 = 2;

pub static MELEE: LazyLock<Melee> =
    LazyLock::new(|| data::parse(include_str!("../../../../assets/battle/legion-1.toml")));
pub static TACTICS: LazyLock<Tactics> =
    LazyLock::new(|| data::parse(include_str!("../../../../assets/battle/legion-2.toml")));

/// Version 1, in which every soldier only marches and strikes. `legion-1.toml` explains the fields.
#[derive(Deserialize)]
pub struct Melee {
    pub champion_rarity: u32,
    pub troops: ByCharacter<Troop>,
}

/// Version 2, with regiments of several kinds, powers and morale. `legion-2.toml` explains the fields.
#[derive(Deserialize)]
pub struct Tactics {
    pub regiment_fortune: u32,
    pub army_fortune: u32,
    pub nerve: [u32; 2],
    pub reserves_wait_for: [u32; 2],
    pub fresh_zeal: u32,
    pub tide: [u32; 2],
    pub volleys: u32,
    pub volley_range: i32,
    pub power_range: i32,
    pub kinds: Kinds,
    /// The leaders' powers, keyed by [`crate::battle::game::Skill::key`].
    pub powers: BTreeMap<String, Power>,
    pub volley: Power,
    pub formation: [Array; 8],
}

#[derive(Clone, Copy, Deserialize)]
pub struct Troop {
    pub hp: u16,
    pub attack: u32,
    pub rest: u8,
}

#[derive(Deserialize)]
pub struct Kinds {
    spear: Troop,
    shield: Troop,
    archer: Troop,
    rider: Troop,
    champion: Troop,
    general: Troop,
}

impl Kinds {
    #[inline]
    pub fn of(&self, kind: Kind) -> Troop {
        match kind {
            Kind::Spear => self.spear,
            Kind::Shield => self.shield,
            Kind::Archer => self.archer,
            Kind::Rider => self.rider,
            Kind::Champion => self.champion,
            Kind::General => self.general,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Power {
    pub radius: i32,
    pub sweep: i32,
    pub damage: u32,
    pub force: i32,
    pub touch: Plight,
}

/// The kinds of a formation's regiments, and the strength of their strikes in percent.
#[derive(Deserialize)]
pub struct Array {
    regiments: String,
    pub vigour: u32,
}

impl Array {
    pub fn kind(&self, regiment: usize) -> Kind {
        match self.regiments.as_bytes()[regiment] {
            b'a' => Kind::Archer,
            b'r' => Kind::Rider,
            _ => Kind::Spear,
        }
    }
}
