//! A copy of one tick of a legion battle, with all that is needed to draw it. The window draws from the copy
//! while another thread goes on simulating.
//!
//! A [`Trooper`] is a soldier as the GPU reads it. The simulation keeps its soldiers sorted by the cells of a
//! grid, row by row, so the visible ones can be found without looking at the others.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec2;
use rayon::prelude::*;

use super::stand_ins;
use crate::battle::game::legion::{CELL, Commander, Corpse, Legion, LegionSetup, Soldier, SoldierKind};
use crate::battle::game::{Character, Facing, Random, Side};
use crate::battle::sprites::{FIRST_SOLDIER_FIGURE, Trooper};

/// Added to [`Trooper::dye`] for a soldier that faces left.
const FACES_LEFT_FLAG: u8 = 128;
/// Added to [`Trooper::figure`] for a champion.
const CHAMPION_FLAG: usize = 128;
/// How long a corpse stays visible, in ticks. It must match `troops.wgsl`.
const CORPSE_TICKS: u32 = 90;
/// Some of the dead leave a permanent mark on the ground: about this many at most, and never more than a
/// third.
const MAX_MARKS: u32 = 40_000;
/// The value of [`Trooper::status`] for a corpse.
const DEAD: u8 = 7;
/// The limit on champions that get a health bar or a banner.
const MAX_LEADERS: usize = 200;

pub struct StillFrame {
    pub setup: LegionSetup,
    pub tick: u32,
    /// The size of the battlefield.
    pub field: Vec2,
    pub winner: Option<Side>,
    /// The state of the regiments and their attacks, or `None` under version 1 of the rules.
    pub commander: Option<Commander>,
    /// The champions. Under version 1 of the rules, it has only those that were wounded recently.
    pub(super) leaders: Vec<Soldier>,
    /// The permanent marks, then the recent corpses, then the living by rows of cells, then the stand-ins.
    pub(super) troopers: Vec<Trooper>,
    /// The index in `troopers` at which each row begins, followed by the end of the last row.
    row_starts: Vec<u32>,
    /// A number that is unique to this copy, so that the renderer uploads it only once.
    pub(super) serial: u64,
}

impl StillFrame {
    pub fn of(legion: &Legion) -> StillFrame {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let tick = legion.tick();
        let fallen = legion.fallen();
        let setup = legion.setup();
        let recent = &fallen[fallen.partition_point(|corpse| corpse.tick + CORPSE_TICKS <= tick)..];
        let marked = fallen.iter().step_by((setup.units / MAX_MARKS).max(3) as usize);
        let stand_ins = stand_ins::choose(legion);
        let mut troopers =
            Vec::with_capacity(marked.len() + recent.len() + legion.soldiers().len() + stand_ins.len());
        // The shader draws a corpse that is older than `CORPSE_TICKS` as a mark, so these get the greatest age.
        troopers.extend(marked.map(|corpse| corpse_trooper(corpse, u8::MAX)));
        troopers.extend(recent.iter().map(|corpse| corpse_trooper(corpse, (tick - corpse.tick) as u8)));
        let mut row_starts = vec![troopers.len() as u32];
        for row in 0..legion.size().y / CELL {
            row_starts
                .push(row_starts[row as usize] + legion.soldiers_in_row(row, 0..=i32::MAX).len() as u32);
        }
        troopers.par_extend(legion.soldiers().par_iter().with_min_len(1 << 14).map(living_trooper));
        troopers.extend(stand_ins.iter().map(living_trooper));
        let champions = legion.soldiers().iter().filter(|soldier| soldier.is_champion());
        StillFrame {
            setup,
            tick,
            field: legion.size().as_vec2(),
            winner: legion.winner(),
            commander: legion.commander().cloned(),
            leaders: champions
                .filter(|champion| setup.rules > 1 || champion.since_wound < 200)
                .take(MAX_LEADERS)
                .copied()
                .collect(),
            troopers,
            row_starts,
            serial: SERIAL.fetch_add(1, Ordering::Relaxed),
        }
    }

    /// Returns the range of `troopers` that holds the marks and the corpses.
    pub(super) fn dead(&self) -> Range<u32> {
        0..self.row_starts[0]
    }

    /// Returns the range of `troopers` that holds the [`stand_ins`].
    pub(super) fn stand_ins(&self) -> Range<u32> {
        self.row_starts[self.row_starts.len() - 1]..self.troopers.len() as u32
    }

    /// Returns the range of `troopers` for the living in the cells of `row` that the x range `x_range`
    /// touches.
    pub(super) fn in_row(&self, row: usize, x_range: Range<f32>) -> Range<u32> {
        let Some(&[start, end]) = self.row_starts.get(row..).and_then(<[u32]>::first_chunk) else {
            return 0..0;
        };
        let troopers = &self.troopers[start as usize..end as usize];
        let first_from_column = |column: i32| {
            start + troopers.partition_point(|trooper| trooper.position.x / CELL < column) as u32
        };
        first_from_column(x_range.start as i32 / CELL)..first_from_column(x_range.end as i32 / CELL + 1)
    }
}

/// Returns [`Trooper::figure`], which picks the sprites, and [`Trooper::dye`], the regiment's colour.
fn figure_and_dye(character: Character, kind: SoldierKind, regiment: u8, facing: Facing) -> [u8; 2] {
    // Each side has four figures of ordinary soldiers.
    let soldier_figure = |kind: usize| FIRST_SOLDIER_FIGURE + 4 * character.side().index() + kind;
    let figure = match (kind, character) {
        // A minion champion is drawn as a toad, a boar or a spider, depending on its regiment.
        (SoldierKind::Champion, Character::Minion) => {
            CHAMPION_FLAG + soldier_figure([1, 3, 2][usize::from(regiment) % 3])
        }
        (SoldierKind::Champion | SoldierKind::General, _) => CHAMPION_FLAG + character.index(),
        _ => soldier_figure(kind as usize),
    };
    // Each side has eight regiments.
    let dye = 8 * character.side().index() as u8 + regiment;
    [figure as u8, dye + FACES_LEFT_FLAG * u8::from(facing == Facing::Left)]
}

fn living_trooper(soldier: &Soldier) -> Trooper {
    let Soldier { position, character, kind, regiment, facing, since_strike, since_wound, .. } = *soldier;
    let [figure, dye] = figure_and_dye(character, kind, regiment, facing);
    let velocity = soldier.velocity().to_array().map(|step| step as i8);
    // The status takes the low three bits, and its remaining ticks the high five.
    let status = soldier.status as u8 + 8 * soldier.timer.min(31);
    let variation = Random::nth(0, soldier.id.into()) as u8;
    Trooper { position, velocity, since_strike, since_wound, figure, dye, status, variation }
}

/// `age` is the number of ticks since the death.
fn corpse_trooper(corpse: &Corpse, age: u8) -> Trooper {
    let [figure, dye] = figure_and_dye(corpse.character, corpse.kind, corpse.regiment, corpse.facing);
    let variation = Random::nth(0, corpse.position.element_sum() as u64) as u8;
    Trooper {
        position: corpse.position,
        velocity: [0; 2],
        since_strike: age,
        since_wound: u8::MAX,
        figure,
        dye,
        status: DEAD,
        variation,
    }
}
