//! Decisions for whole regiments under version 2 of the rules: when they march, flee and rally, when archers shoot a
//! volley, and when a leader uses a power. The decisions are made at each survey, which counts the soldiers every
//! [`SURVEY_TICKS`] ticks. They run on one thread, and all their randomness comes from one generator. Positions are in
//! field units, in which soldiers start 200 apart.
//!
//! A regiment's morale consists of these numbers:
//! - Strain is its recent losses, in thousandths of its initial size, plus shocks such as its leader's fall.
//!   Strain wears off.
//! - Nerve is the strain above which it flees, drawn at the start.
//! - Fortune is the strength of its strikes in percent, drawn at the start.
//! - Zeal is a bonus to fortune, in percentage points. Zeal wears off.
//! - The tide is a percentage that scales fortune and zeal. It favours the two sides in turn.

use glam::{I64Vec2, IVec2, ivec2};
use rayon::prelude::*;

use super::area_attack::AreaAttack;
use super::deploy::Deployment;
use super::front::{FrontMap, SURVEY_TICKS, with_length};
use super::regiment::{GENERALS_REGIMENT, Order, REGIMENTS, Regiment};
use super::rules::{Power, RULES_V2};
use super::setup::LegionSetup;
use super::soldier::{BATCH, PACE, Soldier, SoldierKind};
use crate::battle::game::{Character, Random, Side, Skill};

/// The number of random points that are compared when an area attack is aimed.
const TARGET_SAMPLES: u32 = 40;
/// A regiment that has fled this many times flees again only if its whole army is beaten.
const MAX_ROUTS: u32 = 2;
/// The strain that a regiment gains when its leader falls. The general's fall adds it to every regiment of the army.
const LEADER_LOSS_STRAIN: u32 = 150;
/// The strain that every regiment of an army gains when one of them flees.
const ROUT_STRAIN: u32 = 30;
/// The zeal that every regiment gains when an enemy regiment flees, up to a total of `fresh_zeal` in the rules.
const ENEMY_ROUT_ZEAL: u32 = 20;
/// The strain and the zeal that wear off in each [`RECOVERY_TIME`].
const STRAIN_RECOVERY: u32 = 100;
const ZEAL_DECAY: u32 = 20;
/// The range of ticks from which each leader's first chance to use a power is drawn.
const FIRST_POWER_TICKS: [u32; 2] = [50, 200];
/// The ticks from the launch of a power until it begins to do damage.
const POWER_DELAY_TICKS: u32 = 14;
/// The ticks from the launch of a volley until its first arrows land, and until its last have landed.
const VOLLEY_START_TICKS: u32 = 30;
const VOLLEY_END_TICKS: u32 = 42;

/// A length of time that grows with the size of the battle: `ticks`, plus the time that it takes to march
/// `march_percent` percent of a regiment's width.
#[derive(Clone, Copy)]
struct ScaledTime {
    ticks: u32,
    march_percent: u32,
}

/// A side keeps the upper hand for one to three times this long.
const TIDE_TIME: ScaledTime = ScaledTime { ticks: 90, march_percent: 70 };
const RECOVERY_TIME: ScaledTime = ScaledTime { ticks: 100, march_percent: 100 };
const ROUT_TIME: ScaledTime = ScaledTime { ticks: 50, march_percent: 45 };
const RALLY_TIME: ScaledTime = ScaledTime { ticks: 16, march_percent: 10 };
/// The reserves march after this long, however few their army has lost.
const RESERVE_TIMEOUT: ScaledTime = ScaledTime { ticks: 200, march_percent: 500 };
const VOLLEY_COOLDOWN: ScaledTime = ScaledTime { ticks: 32, march_percent: 25 };
/// A leader waits one to two times this long between powers.
const POWER_COOLDOWN: ScaledTime = ScaledTime { ticks: 100, march_percent: 60 };
/// The longest that a leader holds back a power while the enemy has the upper hand.
const POWER_TIMEOUT: ScaledTime = ScaledTime { ticks: 120, march_percent: 80 };
const POWER_DURATION: ScaledTime = ScaledTime { ticks: 32, march_percent: 6 };

/// A turning point of the battle, which the screen announces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Routs,
    Rallies,
    ReservesMarch,
    LeaderFalls(Character),
    ArmyBreaks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NewsItem {
    pub tick: u32,
    pub side: Side,
    pub regiment: usize,
    pub news: News,
}

/// The regiments of both armies, and the state behind the decisions made for them.
#[derive(Clone)]
pub struct Commander {
    pub regiments: [[Regiment; REGIMENTS]; 2],
    /// Every area attack so far, oldest first.
    pub attacks: Vec<AreaAttack>,
    /// All the news so far, oldest first.
    pub reports: Vec<NewsItem>,
    /// The width of a regiment, in field units.
    pub width: i32,
    /// The percentage of each army that has fallen when its reserves march.
    reserve_thresholds: [u32; 2],
    /// The side that has the upper hand.
    favoured: Side,
    /// The tick at which the upper hand passes to the other side.
    tide_turns_at: u32,
    random: Random,
}

/// What a count of one regiment's living soldiers found.
#[derive(Clone, Copy, Default)]
struct RegimentCount {
    living: u32,
    position_sum: I64Vec2,
    leader: Option<Soldier>,
}

impl RegimentCount {
    fn centre(self) -> IVec2 {
        (self.position_sum / i64::from(self.living.max(1))).as_ivec2()
    }
}

impl Commander {
    pub(super) fn new(setup: &LegionSetup, deployment: &Deployment) -> Commander {
        let rules = &*RULES_V2;
        let counts = count_regiments(&deployment.soldiers);
        // The seed is hashed, so that these numbers differ from those that placed the soldiers.
        let mut random = Random::new(Random::nth(setup.seed, 2));
        let mut between = |[least, most]: [u32; 2]| least + random.below(most - least + 1);
        let regiments = Side::ALL.map(|side| {
            let composition = &rules.formation[setup.formations[side.index()] as usize];
            let army_luck = between([100 - rules.army_fortune, 100 + rules.army_fortune]);
            let centres = counts[side.index()].map(RegimentCount::centre);
            let forward_x = if side == Side::Brothers { 1 } else { -1 };
            // The reserves are the general's regiment and the rearmost of the others.
            let rearmost = (1..REGIMENTS).min_by_key(|index| centres[*index].x * forward_x);
            std::array::from_fn(|index| {
                let RegimentCount { living, leader, .. } = counts[side.index()][index];
                let is_reserve = index == GENERALS_REGIMENT || Some(index) == rearmost;
                let regiment_luck = between([100 - rules.regiment_fortune, 100 + rules.regiment_fortune]);
                Regiment {
                    kind: composition.kind(index),
                    order: if is_reserve { Order::Reserve } else { Order::Advance },
                    until: 0,
                    initial_size: living,
                    living,
                    centre: centres[index],
                    leader,
                    kills: 0,
                    // All three factors are percentages, and so is the result.
                    fortune: composition.vigour * army_luck * regiment_luck / (100 * 100),
                    zeal: 0,
                    tide: 100,
                    strain: 0,
                    // The rules give percent, but strain is counted in thousandths.
                    nerve: between(rules.nerve.map(|percent| percent * 10)),
                    routs: 0,
                    volleys: if composition.kind(index) == SoldierKind::Archer { rules.volleys } else { 0 },
                    last_volley: 0,
                    next_power: between(FIRST_POWER_TICKS),
                }
            })
        });
        let reserve_thresholds = Side::ALL.map(|_| between(rules.reserves_wait_for));
        Commander {
            regiments,
            attacks: Vec::new(),
            reports: Vec::new(),
            width: deployment.regiment_width,
            reserve_thresholds,
            favoured: random.pick(&Side::ALL),
            tide_turns_at: 0,
            random,
        }
    }

    /// Converts `time` to ticks in a battle of this size.
    fn to_ticks(&self, time: ScaledTime) -> u32 {
        time.ticks + (self.width / PACE) as u32 * time.march_percent / 100
    }

    /// Turns the tide if that is due, and then updates every regiment and decides what it does.
    pub(super) fn review(&mut self, soldiers: &[Soldier], front: &FrontMap, tick: u32) {
        if tick >= self.tide_turns_at {
            let length = self.to_ticks(TIDE_TIME);
            self.favoured = self.favoured.enemy();
            self.tide_turns_at = tick + length + self.random.below(2 * length);
            for side in Side::ALL {
                let [high_tide, low_tide] = RULES_V2.tide;
                let tide = if side == self.favoured { high_tide } else { low_tide };
                self.regiments[side.index()].iter_mut().for_each(|regiment| regiment.tide = tide);
            }
        }
        let counts = count_regiments(soldiers);
        let living = counts.map(|army| army.iter().map(|count| count.living).sum::<u32>());
        for side in Side::ALL {
            for (index, count) in counts[side.index()].into_iter().enumerate() {
                self.update_regiment(side, index, count, tick);
                if self.regiments[side.index()][index].living > 0 {
                    self.give_order(side, index, living, front, tick);
                    self.shoot(side, index, front, tick);
                    self.use_power(side, index, front, tick);
                }
            }
        }
    }

    /// Updates a regiment's size, morale and leader from a new count of its soldiers.
    fn update_regiment(&mut self, side: Side, index: usize, count: RegimentCount, tick: u32) {
        let period = self.to_ticks(RECOVERY_TIME);
        // Spreads `amount` over a period, and returns the part that falls between this survey and the next.
        let due_now = |amount: u32| amount * (tick + SURVEY_TICKS) / period - amount * tick / period;
        let army = &mut self.regiments[side.index()];
        let RegimentCount { living, leader, .. } = count;
        let regiment = &mut army[index];
        let thousandths = |soldiers: u32| soldiers * 1000 / regiment.initial_size.max(1);
        let new_losses = thousandths(regiment.living) - thousandths(living);
        regiment.strain = (regiment.strain + new_losses).saturating_sub(due_now(STRAIN_RECOVERY));
        regiment.zeal = regiment.zeal.saturating_sub(due_now(ZEAL_DECAY));
        regiment.living = living;
        if living > 0 {
            regiment.centre = count.centre();
        }
        let previous_leader = std::mem::replace(&mut regiment.leader, leader);
        if let Some(fallen) = previous_leader
            && leader.is_none()
        {
            let is_news = regiment.order != Order::Beaten;
            let mourners = if index == GENERALS_REGIMENT { 0..REGIMENTS } else { index..index + 1 };
            army[mourners].iter_mut().for_each(|regiment| regiment.strain += LEADER_LOSS_STRAIN);
            let news = News::LeaderFalls(fallen.character);
            if is_news {
                self.reports.push(NewsItem { tick, side, regiment: index, news });
            }
        }
    }

    /// Changes a regiment's order if that is due. `living` is the number of soldiers in each army.
    fn give_order(&mut self, side: Side, index: usize, living: [u32; 2], front: &FrontMap, tick: u32) {
        let own = living[side.index()];
        let enemies = living[side.enemy().index()];
        let rout_ticks = self.to_ticks(ROUT_TIME);
        let rally_ticks = self.to_ticks(RALLY_TIME);
        let longest_wait = self.to_ticks(RESERVE_TIMEOUT);
        let army = &mut self.regiments[side.index()];
        let initial_size: u32 = army.iter().map(|regiment| regiment.initial_size).sum();
        // An army is beaten once it is below 1/8 of its initial size and below 2/5 of the enemy's size.
        let is_beaten = own * 8 < initial_size && own * 5 < enemies * 2;
        let is_needed = (initial_size - own) * 100 >= initial_size * self.reserve_thresholds[side.index()]
            || tick > longest_wait;
        let regiment = &mut army[index];
        let enemies_nearby = front.headcount(side.enemy(), regiment.centre, self.width * 2 / 3);
        // A regiment in reserve ignores enemies up to 1/8 of its own number. No regiment flees by itself once 1/6 or
        // less of it is left.
        let is_attacked = enemies_nearby * 8 > regiment.living;
        let may_rout = regiment.routs < MAX_ROUTS && regiment.living * 6 > regiment.initial_size;
        let (order, news) = match regiment.order {
            Order::Beaten => return,
            _ if is_beaten => (Order::Beaten, Some(News::ArmyBreaks)),
            Order::Rout if tick >= regiment.until => (Order::Rally, Some(News::Rallies)),
            Order::Rally if tick >= regiment.until => (Order::Advance, None),
            Order::Reserve if is_needed || is_attacked => (Order::Advance, Some(News::ReservesMarch)),
            Order::Advance | Order::Shoot if may_rout && regiment.strain > regiment.nerve => {
                (Order::Rout, Some(News::Routs))
            }
            _ => return,
        };
        regiment.order = order;
        regiment.strain = 0;
        regiment.until = tick + if order == Order::Rout { rout_ticks } else { rally_ticks };
        regiment.zeal = if order == Order::Advance { RULES_V2.fresh_zeal } else { 0 };
        if order == Order::Rout {
            regiment.routs += 1;
            army.iter_mut().for_each(|regiment| regiment.strain += ROUT_STRAIN);
            for enemy in &mut self.regiments[side.enemy().index()] {
                let raised = (enemy.zeal + ENEMY_ROUT_ZEAL).min(RULES_V2.fresh_zeal);
                enemy.zeal = enemy.zeal.max(raised);
            }
        }
        // News about a whole army is reported only once.
        let was_reported = |news| {
            matches!(news, News::ArmyBreaks | News::ReservesMarch)
                && self.reports.iter().any(|item| item.side == side && item.news == news)
        };
        if let Some(news) = news
            && !was_reported(news)
        {
            self.reports.push(NewsItem { tick, side, regiment: index, news });
        }
    }

    /// Once a volley is due, makes archers shoot it, or advance if they have no target or no volleys left.
    fn shoot(&mut self, side: Side, index: usize, front: &FrontMap, tick: u32) {
        let regiment = self.regiments[side.index()][index];
        let is_due = tick >= regiment.last_volley + self.to_ticks(VOLLEY_COOLDOWN);
        if !is_due || !matches!(regiment.order, Order::Advance | Order::Shoot) {
            return;
        }
        let power = Power {
            damage: RULES_V2.volley.damage * regiment.living / regiment.initial_size,
            ..RULES_V2.volley
        };
        let attack = if regiment.volleys > 0 {
            self.aim(side, index, regiment.centre, (power, RULES_V2.volley_range), front, tick)
        } else {
            None
        };
        let regiment = &mut self.regiments[side.index()][index];
        regiment.order = if attack.is_some() { Order::Shoot } else { Order::Advance };
        if let Some(attack) = attack {
            regiment.volleys -= 1;
            regiment.last_volley = tick;
            self.attacks.push(AreaAttack {
                start_tick: tick + VOLLEY_START_TICKS,
                end_tick: tick + VOLLEY_END_TICKS,
                ..attack
            });
        }
    }

    /// Makes a regiment's leader use a power if one is due and there is a target. The general has no power.
    fn use_power(&mut self, side: Side, index: usize, front: &FrontMap, tick: u32) {
        let regiment = self.regiments[side.index()][index];
        let is_ready = index != GENERALS_REGIMENT
            && tick >= regiment.next_power
            && !matches!(regiment.order, Order::Rout | Order::Beaten);
        // Leaders wait for their side to have the upper hand, but only for a limited time.
        let is_time = side == self.favoured || tick >= regiment.next_power + self.to_ticks(POWER_TIMEOUT);
        let Some(leader) = regiment.leader.filter(|_| is_ready && is_time) else { return };
        // Of the monsters, only the scorpion and the snake have skills. The other leaders borrow theirs.
        let skill = leader.character.skill().unwrap_or([Skill::Sting, Skill::Frost][index % 2]);
        let power = RULES_V2.powers[skill.key()];
        if let Some(attack) =
            self.aim(side, index, leader.position, (power, RULES_V2.power_range), front, tick)
        {
            let cooldown = self.to_ticks(POWER_COOLDOWN);
            self.regiments[side.index()][index].next_power = tick + cooldown + self.random.below(cooldown);
            self.attacks.push(AreaAttack { skill: Some(skill), ..attack });
        }
    }

    /// Aims an attack at the densest group of enemies among some random points within `range` along each axis. `range`
    /// is in percent of a regiment's width. Returns `None` if there are no enemies at any of them. The attack has the
    /// timing of a power.
    fn aim(
        &mut self,
        side: Side,
        regiment: usize,
        source: IVec2,
        (power, range): (Power, i32),
        front: &FrontMap,
        tick: u32,
    ) -> Option<AreaAttack> {
        let radius = self.width * power.radius / 100;
        let sweep = self.width * power.sweep / 100;
        let range = self.width * range / 100;
        let samples = (0..TARGET_SAMPLES).map(|_| {
            let x = self.random.below(2 * range as u32) as i32 - range;
            let y = self.random.below(2 * range as u32) as i32 - range;
            source + ivec2(x, y)
        });
        let counted = samples.map(|point| (front.headcount(side.enemy(), point, radius), point));
        let (enemies, densest) = counted.max_by_key(|(enemies, _)| *enemies)?;
        if enemies == 0 {
            return None;
        }
        let target = front.nearest_soldier(side.enemy(), densest, radius)?;
        // The direction is shortened first, so that scaling it cannot overflow.
        let direction = with_length(target - source, 256);
        let half_sweep = with_length(direction, sweep / 2);
        let path = [target - half_sweep, target + half_sweep];
        let start_tick = tick + POWER_DELAY_TICKS;
        let end_tick = start_tick + self.to_ticks(POWER_DURATION);
        Some(AreaAttack {
            skill: None,
            side,
            regiment,
            source,
            path,
            radius,
            launch_tick: tick,
            start_tick,
            end_tick,
            power,
        })
    }
}

/// Counts the soldiers of each regiment of each side, in parallel.
fn count_regiments(soldiers: &[Soldier]) -> [[RegimentCount; REGIMENTS]; 2] {
    let count_batch = |batch: &[Soldier]| {
        let mut counts = [[RegimentCount::default(); REGIMENTS]; 2];
        for soldier in batch {
            let count = &mut counts[soldier.side().index()][usize::from(soldier.regiment)];
            count.living += 1;
            count.position_sum += soldier.position.as_i64vec2();
            if soldier.is_champion() {
                count.leader = Some(*soldier);
            }
        }
        counts
    };
    soldiers.par_chunks(16 * BATCH).map(count_batch).reduce(Default::default, |mut all, more| {
        for (all, more) in all.as_flattened_mut().iter_mut().zip(more.as_flattened()) {
            all.living += more.living;
            all.position_sum += more.position_sum;
            all.leader = all.leader.or(more.leader);
        }
        all
    })
}
