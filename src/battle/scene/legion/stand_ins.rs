//! From afar a legion's soldiers are dots, and a regiment is a plain block of colour. A few of its soldiers, the
//! stand-ins, are therefore drawn larger than life, together with its leader. They shrink back into the ranks as the
//! camera comes closer.

use glam::{UVec2, uvec2};
use rayon::prelude::*;

use crate::battle::game::legion::{Legion, LegionSetup, Soldier, files_per_regiment, starting_place};
use crate::battle::scene::ease;

/// A full regiment has this many ranks of stand-ins, and this many files.
const RANKS: u32 = 4;
const FILES: u32 = 3;
/// The distance between two soldiers at the start, which is also about a soldier's height, in field units.
const SOLDIER_SIZE: f32 = 200.0;
/// A stand-in's height as a fraction of a regiment's width.
const HEIGHT_IN_REGIMENTS: f32 = 0.38;
/// A stand-in's greatest height, in stage units.
const MAX_HEIGHT: f32 = 62.0;
/// Champions are larger already, so they get this fraction of the enlargement. It must match `troops.wgsl`.
const CHAMPION_ENLARGEMENT: f32 = 0.7;

/// Returns the living stand-ins, back to front. They are always the same soldiers, so they march, fight and thin out
/// as their regiment does.
pub(super) fn choose(legion: &Legion) -> Vec<Soldier> {
    let LegionSetup { units, rules, .. } = legion.setup();
    let files = files_per_regiment(units);
    let is_stand_in = |soldier: &&Soldier| {
        // This is true for `RANKS` evenly spaced ranks, and for `FILES` such files.
        let wanted = uvec2(RANKS, FILES);
        let place = UVec2::from(starting_place(soldier, units, files));
        let is_spaced = ((place * wanted + files / 2) % files).cmplt(wanted).all();
        // Version 1 of the rules has champions by the hundred, and none of them leads.
        if soldier.is_champion() { rules > 1 } else { is_spaced }
    };
    let mut chosen: Vec<_> =
        legion.soldiers().par_iter().with_min_len(1 << 14).filter(is_stand_in).copied().collect();
    // The leaders come last, so that nobody hides them.
    chosen.sort_by_key(|soldier| (soldier.is_champion(), soldier.position.y, soldier.id));
    chosen
}

/// How a battle is drawn at one zoom of the camera.
#[derive(Clone, Copy)]
pub(super) struct Overview {
    /// A regiment's width at the start, in field units.
    pub regiment_width: f32,
    /// 1 in a shot of the whole armies, falling to 0 as single soldiers can be made out or a regiment fills the stage.
    pub strength: f32,
    /// How many times larger than life a stand-in is drawn.
    pub enlargement: f32,
}

impl Overview {
    /// `zoom` is in stage units per field unit.
    pub fn new(units: u32, zoom: f32) -> Overview {
        let regiment_width = files_per_regiment(units) as f32 * SOLDIER_SIZE;
        let soldier_height = SOLDIER_SIZE * zoom;
        let strength =
            ease((700.0 - regiment_width * zoom) / 340.0).min(ease((34.0 - soldier_height) / 14.0));
        let height = (HEIGHT_IN_REGIMENTS * regiment_width * zoom).min(MAX_HEIGHT);
        Overview { regiment_width, strength, enlargement: (height / soldier_height).max(1.0).powf(strength) }
    }

    pub fn leader_enlargement(self) -> f32 {
        (self.enlargement * CHAMPION_ENLARGEMENT).max(1.0)
    }
}
