//! A legion battle at one tick, and the passes that take it to the next.
//!
//! Every few ticks a step begins with a survey, which rebuilds the coarse map that the soldiers steer by and
//! lets the commander give orders. In every step the soldiers then act in parallel, and are sorted back into
//! the grid without the dead.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use glam::IVec2;
use rayon::prelude::*;

use super::behaviour::Surroundings;
use super::commander::Commander;
use super::crowd::Crowd;
use super::deploy;
use super::front::{self, FrontMap};
use super::grid::Grid;
use super::memory::bytes;
use super::regiment::Order;
use super::rules::{RULES_V1, RULES_V2};
use super::setup::LegionSetup;
use super::soldier::{BATCH, Corpse, Soldier};
use crate::battle::game::Side;

/// A battle between two armies. Pairs of values are indexed by [`Side::index`].
pub struct Legion {
    pub(super) setup: LegionSetup,
    /// Gives the regiments of both sides their orders. It is `None` under version 1 of the rules.
    commander: Option<Commander>,
    tick: u32,
    /// The living soldiers, sorted by position.
    pub(super) grid: Grid,
    /// A compact copy of the soldiers' positions, for finding how they push each other.
    crowd: Crowd,
    /// The coarse map that leads soldiers to the enemy.
    front: FrontMap,
    /// The soldiers after they have acted, still in the order of `grid`.
    acted: Vec<Soldier>,
    /// The damage that each soldier has taken in this tick, in the order of `grid`.
    wounds: Vec<AtomicU32>,
    /// The dead, in order of death.
    fallen: Vec<Corpse>,
    /// The number of living soldiers on each side.
    strength: [u32; 2],
}

/// A saved state that a battle can be rewound to.
pub struct LegionSnapshot {
    tick: u32,
    soldiers: Vec<Soldier>,
    strength: [u32; 2],
    commander: Option<Commander>,
}

impl LegionSnapshot {
    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.soldiers)
    }
}

impl Legion {
    pub fn new(setup: LegionSetup) -> Legion {
        let deployment = deploy::deploy(&setup);
        let commander = (setup.rules > 1).then(|| Commander::new(&setup, &deployment));
        let grid = Grid::new(deployment.size, deployment.soldiers);
        Legion {
            setup,
            commander,
            tick: 0,
            crowd: Crowd::new(setup.units as usize),
            front: FrontMap::new(&grid, deployment.regiment_width),
            acted: grid.soldiers().to_vec(),
            wounds: (0..setup.units).map(|_| AtomicU32::new(0)).collect(),
            fallen: Vec::with_capacity(setup.units as usize),
            strength: deploy::army_sizes(setup.units),
            grid,
        }
    }

    /// Advances one tick, on all threads of the current rayon pool.
    pub fn step(&mut self) {
        // Entering the pool once saves each pass from waiting for the pool's threads to wake.
        rayon::scope(|_| self.step_in_pool());
    }

    fn step_in_pool(&mut self) {
        if self.tick.is_multiple_of(front::SURVEY_TICKS) {
            self.front.survey(&self.grid, self.tick);
            if let Some(commander) = &mut self.commander {
                commander.review(self.grid.soldiers(), &self.front, self.tick);
            }
        }
        self.tick += 1;
        self.crowd.gather(self.grid.soldiers());
        let surroundings = Surroundings {
            grid: &self.grid,
            crowd: &self.crowd,
            front: &self.front,
            wounds: &self.wounds,
            seed: self.setup.seed,
            tick: self.tick,
        };
        self.acted.truncate(self.grid.soldiers().len());
        let batches = self.acted.par_chunks_mut(BATCH).zip(self.grid.soldiers().par_chunks(BATCH));
        match &mut self.commander {
            None => {
                let rules = &*RULES_V1;
                batches.for_each(|(after, before)| {
                    for (after, before) in after.iter_mut().zip(before) {
                        *after = before.act_v1(&surroundings, rules);
                    }
                });
            }
            Some(commander) => {
                let rules = &*RULES_V2;
                batches.zip(self.wounds.par_chunks(BATCH)).for_each(|((after, before), wounds)| {
                    for ((after, before), wound) in after.iter_mut().zip(before).zip(wounds) {
                        let regiment =
                            &commander.regiments[before.side().index()][usize::from(before.regiment)];
                        *after = before.act_v2(regiment, &surroundings, rules);
                        if regiment.order == Order::Beaten {
                            wound.fetch_add(before.pursuit_damage(&surroundings), Relaxed);
                        }
                    }
                });
                for attack in &commander.attacks {
                    let killed = attack.strike(self.tick, &self.grid, &mut self.acted, &self.wounds);
                    // Only the kills of a leader's power are counted. A volley has no skill.
                    if attack.skill.is_some() {
                        commander.regiments[attack.side.index()][attack.regiment].kills += killed;
                    }
                }
            }
        }
        let already_fallen = self.fallen.len();
        self.grid.regroup(&self.acted, &self.wounds, self.tick, &mut self.fallen);
        for corpse in &self.fallen[already_fallen..] {
            self.strength[corpse.character.side().index()] -= 1;
        }
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Returns the number of living soldiers on each side.
    pub fn strength(&self) -> [u32; 2] {
        self.strength
    }

    pub fn winner(&self) -> Option<Side> {
        Side::ALL.into_iter().find(|side| self.strength[side.enemy().index()] == 0)
    }

    pub fn setup(&self) -> LegionSetup {
        self.setup
    }

    /// Returns `None` under version 1 of the rules.
    pub fn commander(&self) -> Option<&Commander> {
        self.commander.as_ref()
    }

    /// Returns the size of the field, in field units.
    pub fn size(&self) -> IVec2 {
        self.grid.size()
    }

    /// Returns the living soldiers, sorted by rows of cells from the top.
    pub fn soldiers(&self) -> &[Soldier] {
        self.grid.soldiers()
    }

    /// Returns the soldiers in the cells of `row` that the x range `x_range` touches. A row is [`super::CELL`]
    /// high.
    pub fn soldiers_in_row(&self, row: i32, x_range: RangeInclusive<i32>) -> &[Soldier] {
        self.grid.in_row(row, x_range)
    }

    /// The dead, in order of death.
    pub fn fallen(&self) -> &[Corpse] {
        &self.fallen
    }

    /// Saves the state. Returns `None` unless the next step begins with a survey, because a snapshot leaves
    /// out the map of the front.
    pub fn snapshot(&self) -> Option<LegionSnapshot> {
        self.tick.is_multiple_of(front::SURVEY_TICKS).then(|| LegionSnapshot {
            tick: self.tick,
            soldiers: self.soldiers().to_vec(),
            strength: self.strength,
            commander: self.commander.clone(),
        })
    }

    /// Goes back to an earlier tick of this battle.
    pub(super) fn rewind(&mut self, snapshot: &LegionSnapshot) {
        self.tick = snapshot.tick;
        self.strength = snapshot.strength;
        self.commander.clone_from(&snapshot.commander);
        self.grid.fill(&snapshot.soldiers);
        self.acted.clone_from(&snapshot.soldiers);
        let fallen_at_snapshot = self.setup.units as usize - snapshot.soldiers.len();
        self.fallen.truncate(fallen_at_snapshot);
    }

    /// Returns a hash of every living soldier's position, id and HP.
    pub fn checksum(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        self.soldiers().iter().for_each(|soldier| hasher.update(&soldier.to_bytes()));
        hasher.digest()
    }

    /// Returns the bytes of memory that the simulation's arrays hold, which is the same at every tick. The commander's
    /// lists, which grow, are left out.
    pub fn state_bytes(&self) -> usize {
        self.grid.bytes()
            + self.crowd.bytes()
            + self.front.bytes()
            + bytes(&self.acted)
            + bytes(&self.wounds)
            + bytes(&self.fallen)
    }
}
