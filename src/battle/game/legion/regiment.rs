//! A regiment under version 2 of the rules: its order, its morale and its leader.

use glam::IVec2;

use super::soldier::{Soldier, SoldierKind};

pub const REGIMENTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Reserve,
    Advance,
    /// Archers stand still and shoot volleys.
    Shoot,
    Rout,
    /// The regiment stands still and regroups after a rout.
    Rally,
    /// The whole army flees, and never rallies.
    Beaten,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Regiment {
    /// The kind of its ordinary soldiers. A regiment of spears has shields in its front ranks.
    pub kind: SoldierKind,
    pub order: Order,
    /// The tick at which a rout or a rally ends.
    pub(super) until: u32,
    pub initial_size: u32,
    /// The number of living soldiers. Like `centre` and `leader`, it is updated at each survey.
    pub living: u32,
    pub centre: IVec2,
    pub leader: Option<Soldier>,
    /// The number of enemies that its leader's power has killed.
    pub kills: u32,
    /// The strength of its strikes in percent, drawn at the start of the battle.
    pub(super) fortune: u32,
    /// A bonus to `fortune` that wears off, gained by marching in fresh or by seeing an enemy flee.
    pub(super) zeal: u32,
    /// The percentage by which the tide of the battle scales `fortune + zeal`.
    pub(super) tide: u32,
    /// Its recent losses, in thousandths of [`Self::initial_size`].
    pub(super) strain: u32,
    /// The strain above which it flees.
    pub(super) nerve: u32,
    pub(super) routs: u32,
    /// The number of volleys that it has left.
    pub(super) volleys: u32,
    /// The tick of its last volley.
    pub(super) last_volley: u32,
    /// The earliest tick at which its leader uses a power again.
    pub(super) next_power: u32,
}

impl Regiment {
    /// Returns the strength of its strikes, in percent.
    #[inline]
    pub(super) fn vigour(&self) -> u32 {
        (self.fortune + self.zeal) * self.tide / 100
    }

    /// Returns whether its riders may start a charge in this tick. They start in waves, and `nerve` puts the
    /// regiments' waves out of step.
    #[inline]
    pub(super) fn may_start_charge(&self, tick: u32) -> bool {
        (tick + self.nerve) % 48 < 4
    }
}
