//! A legion battle at one tick, and the passes that take it to the next.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use glam::IVec2;
use rayon::prelude::*;

use super::behaviour::Surroundings;
use super::command::Command;
use super::crowd::Crowd;
use super::deploy;
use super::front::{self, FrontMap};
use super::grid::Grid;
use super::memory::bytes;
use super::muster::LegionSetup;
use super::regiment::Order;
use super::rules::{MELEE, TACTICS};
use super::soldier::{BATCH, Corpse, Soldier};
use crate::battle::game::Side;

pub struct Legion {
    pub(super) muster: LegionSetup,
    /// `None` under version 1 of the rules.
    command: Option<Command>,
    tick: u32,
    pub(super) grid: Grid,
    crowd: Crowd,
    front: FrontMap,
    /// The soldiers after they have acted, still in the order of `grid`.
    acted: Vec<Soldier>,
    /// The damage that each soldier has taken in this tick, in the order of `grid`.
    wounds: Vec<AtomicU32>,
    /// The dead, in order of death.
    fallen: Vec<Corpse>,
    strength: [u32; 2],
}

/// A saved state that a battle can be rewound to.
pub struct Snapshot {
    tick: u32,
    soldiers: Vec<Soldier>,
    strength: [u32; 2],
    command: Option<Command>,
}

impl Snapshot {
    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.soldiers)
    }
}

impl Legion {
    pub fn new(muster: LegionSetup) -> Legion {
        let deployment = deploy::deploy(&muster);
        let command = (muster.rules > 1).then(|| Command::new(&muster, &deployment));
        let grid = Grid::new(deployment.size, deployment.soldiers);
        Legion {
            muster,
            command,
            tick: 0,
            crowd: Crowd::new(muster.units as usize),
            front: FrontMap::new(&grid, deployment.regiment_width),
            acted: grid.soldiers().to_vec(),
            wounds: (0..muster.units).map(|_| AtomicU32::new(0)).collect(),
            fallen: Vec::with_capacity(muster.units as usize),
            strength: deploy::army_sizes(muster.units),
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
            if let Some(command) = &mut self.command {
                command.review(self.grid.soldiers(), &self.front, self.tick);
            }
        }
        self.tick += 1;
        self.crowd.gather(self.grid.soldiers());
        let surroundings = Surroundings {
            grid: &self.grid,
            crowd: &self.crowd,
            front: &self.front,
            wounds: &self.wounds,
            seed: self.muster.seed,
            tick: self.tick,
        };
        self.acted.truncate(self.grid.soldiers().len());
        let batches = self.acted.par_chunks_mut(BATCH).zip(self.grid.soldiers().par_chunks(BATCH));
        match &mut self.command {
            None => {
                let rules = &*MELEE;
                batches.for_each(|(after, before)| {
                    for (after, before) in after.iter_mut().zip(before) {
                        *after = before.act(&surroundings, rules);
                    }
                });
            }
            Some(command) => {
                let rules = &*TACTICS;
                batches.zip(self.wounds.par_chunks(BATCH)).for_each(|((after, before), wounds)| {
                    for ((after, before), wound) in after.iter_mut().zip(before).zip(wounds) {
                        let regiment =
                            &command.regiments[before.side().index()][usize::from(before.regiment)];
                        *after = before.obey(regiment, &surroundings, rules);
                        if regiment.order == Order::Beaten {
                            wound.fetch_add(before.pursuit(&surroundings), Relaxed);
                        }
                    }
                });
                for blow in &command.blows {
                    let felled = blow.strike(self.tick, &self.grid, &mut self.acted, &self.wounds);
                    if blow.skill.is_some() {
                        command.regiments[blow.side.index()][blow.regiment].kills += felled;
                    }
                }
            }
        }
        let buried = self.fallen.len();
        self.grid.regroup(&self.acted, &self.wounds, self.tick, &mut self.fallen);
        for corpse in &self.fallen[buried..] {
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

    pub fn muster(&self) -> LegionSetup {
        self.muster
    }

    /// Returns `None` under version 1 of the rules.
    pub fn command(&self) -> Option<&Command> {
        self.command.as_ref()
    }

    /// Returns the size of the field, in field units.
    pub fn size(&self) -> IVec2 {
        self.grid.size()
    }

    /// Returns the living soldiers, sorted by rows of cells from the top.
    pub fn soldiers(&self) -> &[Soldier] {
        self.grid.soldiers()
    }

    /// Returns the soldiers in the cells of `row` that the x range `across` touches. A row is [`super::CELL`]
    /// high.
    pub fn soldiers_in_row(&self, row: i32, across: RangeInclusive<i32>) -> &[Soldier] {
        self.grid.in_row(row, across)
    }

    /// The dead, in order of death.
    pub fn fallen(&self) -> &[Corpse] {
        &self.fallen
    }

    /// Saves the state. Returns `None` unless the next step begins with a survey, because a snapshot leaves
    /// out the map of the front.
    pub fn snapshot(&self) -> Option<Snapshot> {
        let snapshot = || Snapshot {
            tick: self.tick,
            soldiers: self.soldiers().to_vec(),
            strength: self.strength,
            command: self.command.clone(),
        };
        self.tick.is_multiple_of(front::SURVEY_TICKS).then(snapshot)
    }

    /// Goes back to an earlier tick of this battle.
    pub(super) fn rewind(&mut self, snapshot: &Snapshot) {
        self.tick = snapshot.tick;
        self.strength = snapshot.strength;
        self.command.clone_from(&snapshot.command);
        self.grid.fill(&snapshot.soldiers);
        self.acted.clone_from(&snapshot.soldiers);
        self.fallen.truncate(self.muster.units as usize - snapshot.soldiers.len());
    }

    /// Returns a hash of every living soldier's position, id and HP.
    pub fn checksum(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        self.soldiers().iter().for_each(|soldier| hasher.update(&soldier.to_bytes()));
        hasher.digest()
    }

    /// Returns the bytes of memory that the simulation holds, which is the same at every tick.
    pub fn state_bytes(&self) -> usize {
        self.grid.bytes()
            + self.crowd.bytes()
            + self.front.bytes()
            + bytes(&self.acted)
            + bytes(&self.wounds)
            + bytes(&self.fallen)
    }
}
