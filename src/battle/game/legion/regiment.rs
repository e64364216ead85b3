//! A regiment, which is one eighth of an army, under version 2 of the rules: its order, its morale and its
//! leader. [`super::commander`] updates it at each survey, which is a count of all soldiers that is taken
//! every few ticks.

use glam::IVec2;

use super::soldier::{Soldier, SoldierKind};

/// The number of regiments in each army.
pub const REGIMENTS: usize = 8;
/// The index of the regiment that the army's general leads. Each of the others is led by a champion.
pub const GENERALS_REGIMENT: usize = 0;

/// The ticks from one wave of charging riders to the next.
const CHARGE_WAVE_TICKS: u32 = 48;
/// The ticks at the start of each wave in which a charge may begin.
const CHARGE_WINDOW_TICKS: u32 = 4;

/// What a regiment is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The regiment stands still until it is needed or attacked.
    Reserve,
    Advance,
    /// Archers stand still and shoot volleys.
    Shoot,
    /// The regiment flees for a while, and then rallies.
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
    /// The regiment's champion or general, or `None` once the leader has fallen.
    pub leader: Option<Soldier>,
    /// The number of enemies that its leader's power has killed.
    pub kills: u32,
    /// The strength of its strikes in percent, drawn at the start of the battle.
    pub(super) fortune: u32,
    /// A bonus to `fortune`, in percentage points, that wears off. It is gained by leaving the reserve, by
    /// rallying, or when an enemy regiment flees.
    pub(super) zeal: u32,
    /// The percentage that scales `fortune + zeal`. It is above 100 while the army has the upper hand, and
    /// below 100 while the enemy has.
    pub(super) tide: u32,
    /// Its recent losses, in thousandths of [`Self::initial_size`]. A leader's fall or another regiment's flight adds
    /// to it.
    pub(super) strain: u32,
    /// The strain above which it flees.
    pub(super) nerve: u32,
    /// The number of times that it has fled.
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

    /// Returns whether its riders may start a charge in this tick. They start in waves. `nerve` serves only
    /// as a random offset here, which puts the regiments' waves out of step.
    #[inline]
    pub(super) fn may_start_charge(&self, tick: u32) -> bool {
        (tick + self.nerve) % CHARGE_WAVE_TICKS < CHARGE_WINDOW_TICKS
    }
}
