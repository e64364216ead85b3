//! The versions of the legion's rules.
//!
//! A record is replayed by fighting the battle again from its seed, so a released version must never change.
//! To change the game, add a version with its own data file, and add a record of it to the test fixtures.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::soldier::{SoldierKind, SoldierStatus};
use crate::battle::game::data::{self, ByCharacter};

/// The newest version, which is the default.
pub const RULES_VERSION: u32 = 2;

pub static RULES_V1: LazyLock<RulesV1> =
    LazyLock::new(|| data::parse(include_str!("../../../../assets/battle/legion-1.toml")));
pub static RULES_V2: LazyLock<RulesV2> =
    LazyLock::new(|| data::parse(include_str!("../../../../assets/battle/legion-2.toml")));

/// Version 1, in which every soldier only marches and strikes. `legion-1.toml` explains the fields.
#[derive(Deserialize)]
pub struct RulesV1 {
    pub champion_rarity: u32,
    pub troops: ByCharacter<TroopStats>,
}

/// Version 2, with regiments of several kinds, powers and morale. `legion-2.toml` explains the fields.
#[derive(Deserialize)]
pub struct RulesV2 {
    pub regiment_fortune: u32,
    pub army_fortune: u32,
    pub nerve: [u32; 2],
    pub reserves_wait_for: [u32; 2],
    pub fresh_zeal: u32,
    pub tide: [u32; 2],
    pub volleys: u32,
    pub volley_range: i32,
    pub power_range: i32,
    pub kinds: StatsByKind,
    /// The leaders' powers, keyed by [`crate::battle::game::Skill::key`].
    pub powers: BTreeMap<String, Power>,
    pub volley: Power,
    pub formation: [Composition; 8],
}

#[derive(Clone, Copy, Deserialize)]
pub struct TroopStats {
    pub hp: u16,
    pub attack: u32,
    pub rest: u8,
}

#[derive(Deserialize)]
pub struct StatsByKind {
    spear: TroopStats,
    shield: TroopStats,
    archer: TroopStats,
    rider: TroopStats,
    champion: TroopStats,
    general: TroopStats,
}

impl StatsByKind {
    #[inline]
    pub fn of(&self, kind: SoldierKind) -> TroopStats {
        match kind {
            SoldierKind::Spear => self.spear,
            SoldierKind::Shield => self.shield,
            SoldierKind::Archer => self.archer,
            SoldierKind::Rider => self.rider,
            SoldierKind::Champion => self.champion,
            SoldierKind::General => self.general,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Power {
    pub radius: i32,
    pub sweep: i32,
    pub damage: u32,
    pub force: i32,
    pub touch: SoldierStatus,
}

/// The kinds of a formation's regiments, and the strength of their strikes in percent.
#[derive(Deserialize)]
pub struct Composition {
    regiments: String,
    pub vigour: u32,
}

impl Composition {
    pub fn kind(&self, regiment: usize) -> SoldierKind {
        match self.regiments.as_bytes()[regiment] {
            b'a' => SoldierKind::Archer,
            b'r' => SoldierKind::Rider,
            _ => SoldierKind::Spear,
        }
    }
}
