//! The versions of the legion's rules, whose values are read from `assets/battle/legion-*.toml`.
//!
//! A record is replayed by fighting the battle again from its seed, so a released version must never change.
//! To change the game, add a version with its own data file, and add a record of it to the test fixtures.
//!
//! Lengths are in percent of a regiment's width. A pair of numbers is an inclusive range from which a value
//! is drawn at random, unless its comment says otherwise.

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

/// Version 1, in which every soldier only marches and strikes.
#[derive(Deserialize)]
pub struct RulesV1 {
    /// One soldier in this many is a champion, who is far tougher and strikes every enemy in reach.
    pub champion_rarity: u32,
    pub troops: ByCharacter<TroopStats>,
}

/// Version 2, with regiments of several kinds, powers and morale.
#[derive(Deserialize)]
pub struct RulesV2 {
    /// The greatest percentage by which chance makes a regiment's strikes weaker or stronger.
    pub regiment_fortune: u32,
    /// The greatest percentage by which chance makes a whole army's strikes weaker or stronger.
    pub army_fortune: u32,
    /// The recent losses, in percent of a regiment, above which the regiment flees.
    pub nerve: [u32; 2],
    /// The percentage of an army that has fallen when its reserves march.
    pub reserves_wait_for: [u32; 2],
    /// The bonus to the strikes of a regiment that leaves the reserve or has rallied, in percentage points.
    pub fresh_zeal: u32,
    /// The strength of strikes, in percent, of the side that has the upper hand and of the other side.
    pub tide: [u32; 2],
    /// The number of volleys that a regiment of archers can shoot.
    pub volleys: u32,
    /// How far away archers look for a target, along each axis.
    pub volley_range: i32,
    /// How far away a leader looks for a target, along each axis.
    pub power_range: i32,
    pub kinds: StatsByKind,
    /// The leaders' powers, keyed by [`crate::battle::game::Skill::key`].
    pub powers: BTreeMap<String, Power>,
    /// The volley of a regiment of archers at full size.
    pub volley: Power,
    /// One entry for each [`crate::battle::game::Formation`], in the same order.
    pub formation: [Composition; 8],
}

#[derive(Clone, Copy, Deserialize)]
pub struct TroopStats {
    pub hp: u16,
    /// The average damage of a strike, in HP.
    pub attack: u32,
    /// The least number of ticks between two strikes.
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

/// A leader's power or a volley: a disc that travels over the field and damages the enemies under it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Power {
    pub radius: i32,
    /// The distance that the disc travels.
    pub sweep: i32,
    /// The average HP lost by a soldier who stays under the disc throughout. A shield bearer loses less to a volley.
    pub damage: u32,
    /// The speed at which tossed soldiers fly outwards, in field units per tick. If negative, they fly
    /// inwards.
    pub force: i32,
    /// The status that the disc gives to the enemies under it, except champions. `Ready` leaves their status alone.
    pub touch: SoldierStatus,
}

/// What an army in one formation consists of.
#[derive(Deserialize)]
pub struct Composition {
    /// One letter for each regiment: `f` for foot soldiers, `a` for archers and `r` for riders.
    regiments: String,
    /// The strength of the army's strikes in percent, which balances strong and weak formations.
    pub vigour: u32,
}

impl Composition {
    /// Returns the kind of a regiment's ordinary soldiers.
    pub fn kind(&self, regiment: usize) -> SoldierKind {
        match self.regiments.as_bytes()[regiment] {
            b'a' => SoldierKind::Archer,
            b'r' => SoldierKind::Rider,
            _ => SoldierKind::Spear,
        }
    }
}
