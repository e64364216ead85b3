//! A regiment under version 2 of the rules: its order, its nerve and its leader.

use glam::IVec2;

use super::soldier::{Kind, Soldier};

pub const REGIMENTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Reserve,
    Advance,
    /// Archers stand, and loose volleys.
    Shoot,
    Rout,
    /// It stands and closes ranks.
    Rally,
    /// The whole army runs, and will not stop.
    Beaten,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Regiment {
    /// Of its ranks. Spears have shields in front.
    pub kind: Kind,
    pub order: Order,
    /// The tick at which a rout or a rally ends.
    pub(super) until: u32,
    pub mustered: u32,
    /// These three are as of the last survey.
    pub living: u32,
    pub centre: IVec2,
    pub leader: Option<Soldier>,
    /// Those whom its leader's power has felled.
    pub kills: u32,
    /// In percent of a blow: what it was mustered with, and what it has on top while it is fresh.
    pub(super) fortune: u32,
    pub(super) zeal: u32,
    /// What the tide of the battle leaves of those two, in percent.
    pub(super) tide: u32,
    /// Recent losses, and those at which it breaks, in thousandths of [`Self::mustered`].
    pub(super) strain: u32,
    pub(super) nerve: u32,
    pub(super) routs: u32,
    pub(super) volleys: u32,
    pub(super) last_volley: u32,
    pub(super) next_power: u32,
}

impl Regiment {
    /// In percent of a blow.
    #[inline]
    pub(super) fn vigour(&self) -> u32 {
        (self.fortune + self.zeal) * self.tide / 100
    }

    /// Riders who are near the enemy but not yet fighting set off in waves.
    #[inline]
    pub(super) fn sounds_charge(&self, tick: u32) -> bool {
        (tick + self.nerve) % 48 < 4
    }
}
