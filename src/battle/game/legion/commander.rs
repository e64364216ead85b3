//! Decisions for whole regiments under version 2 of the rules: reserves, routs and rallies, volleys and
//! powers, and the tide, which strengthens one side's strikes and weakens the other's for a while.
//!
//! The decisions are made at each survey of the field (see [`super::front`]). They run on one thread, and all
//! their randomness comes from one generator.

use glam::{I64Vec2, IVec2, ivec2};
use rayon::prelude::*;

use super::area_attack::AreaAttack;
use super::deploy::Deployment;
use super::front::{FrontMap, SURVEY_TICKS, with_length};
use super::regiment::{Order, REGIMENTS, Regiment};
use super::rules::{Power, RULES_V2};
use super::setup::LegionSetup;
use super::soldier::{BATCH, PACE, Soldier, SoldierKind};
use crate::battle::game::{Character, Random, Side, Skill};

/// The number of random places that are compared when an area attack is aimed.
const TARGET_SAMPLES: u32 = 40;
const MAX_ROUTS: u32 = 2;
/// The strain that a regiment gains when its leader falls. The general's fall adds it to every regiment.
const LEADER_LOSS_STRAIN: u32 = 150;
/// The strain that every regiment of an army gains when one of them flees.
const ROUT_STRAIN: u32 = 30;
/// The zeal that every regiment gains when an enemy regiment flees.
const ENEMY_ROUT_ZEAL: u32 = 20;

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
        let tallies = count_regiments(&deployment.soldiers);
        let mut random = Random::new(Random::nth(setup.seed, 2));
        let mut between = |[least, most]: [u32; 2]| least + random.below(most - least + 1);
        let regiments = Side::ALL.map(|side| {
            let composition = &rules.formation[setup.formations[side.index()] as usize];
            let army = composition.vigour * between([100 - rules.army_fortune, 100 + rules.army_fortune]);
            let centres = tallies[side.index()].map(RegimentCount::centre);
            let rearmost = (1..REGIMENTS).min_by_key(|index| centres[*index].x * [1, -1][side.index()]);
            std::array::from_fn(|index| {
                let RegimentCount { living, leader, .. } = tallies[side.index()][index];
                let waits = index == 0 || Some(index) == rearmost;
                Regiment {
                    kind: composition.kind(index),
                    order: if waits { Order::Reserve } else { Order::Advance },
                    until: 0,
                    initial_size: living,
                    living,
                    centre: centres[index],
                    leader,
                    kills: 0,
                    fortune: army * between([100 - rules.regiment_fortune, 100 + rules.regiment_fortune])
                        / 10_000,
                    zeal: 0,
                    tide: 100,
                    strain: 0,
                    nerve: between(rules.nerve.map(|percent| percent * 10)),
                    routs: 0,
                    volleys: if composition.kind(index) == SoldierKind::Archer { rules.volleys } else { 0 },
                    last_volley: 0,
                    next_power: between([50, 200]),
                }
            })
        });
        let reserve_thresholds = [(); 2].map(|()| between(rules.reserves_wait_for));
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

    /// Returns the ticks that it takes to march `percent` percent of a regiment's width.
    fn ticks(&self, percent: u32) -> u32 {
        (self.width / PACE) as u32 * percent / 100
    }

    /// Turns the tide if that is due, and then updates every regiment and decides what it does.
    pub(super) fn review(&mut self, soldiers: &[Soldier], front: &FrontMap, tick: u32) {
        if tick >= self.tide_turns_at {
            let length = 90 + self.ticks(70);
            self.favoured = self.favoured.enemy();
            self.tide_turns_at = tick + length + self.random.below(2 * length);
            for side in Side::ALL {
                let tide = if side == self.favoured { RULES_V2.tide[0] } else { RULES_V2.tide[1] };
                self.regiments[side.index()].iter_mut().for_each(|regiment| regiment.tide = tide);
            }
        }
        let tallies = count_regiments(soldiers);
        let living = tallies.map(|army| army.iter().map(|tally| tally.living).sum::<u32>());
        for side in Side::ALL {
            for (index, tally) in tallies[side.index()].into_iter().enumerate() {
                self.update_regiment(side, index, tally, tick);
                if self.regiments[side.index()][index].living > 0 {
                    self.give_order(side, index, living, front, tick);
                    self.shoot(side, index, front, tick);
                    self.use_power(side, index, front, tick);
                }
            }
        }
    }

    /// Updates a regiment's size, morale and leader from a new count of its soldiers.
    fn update_regiment(&mut self, side: Side, index: usize, tally: RegimentCount, tick: u32) {
        // In each period, which is a little longer than a march of one regiment's width, strain falls by 100
        // (a tenth of the regiment) and zeal by 20.
        let period = 100 + self.ticks(100);
        let due_now = |amount: u32| amount * (tick + SURVEY_TICKS) / period - amount * tick / period;
        let army = &mut self.regiments[side.index()];
        let RegimentCount { living, leader, .. } = tally;
        let regiment = &mut army[index];
        let thousandths = |count: u32| count * 1000 / regiment.initial_size.max(1);
        let new_losses = thousandths(regiment.living) - thousandths(living);
        regiment.strain = (regiment.strain + new_losses).saturating_sub(due_now(100));
        regiment.zeal = regiment.zeal.saturating_sub(due_now(20));
        regiment.living = living;
        if living > 0 {
            regiment.centre = tally.centre();
        }
        let previous_leader = std::mem::replace(&mut regiment.leader, leader);
        if let Some(fallen) = previous_leader
            && leader.is_none()
        {
            let is_news = regiment.order != Order::Beaten;
            let mourners = if index == 0 { 0..REGIMENTS } else { index..index + 1 };
            army[mourners].iter_mut().for_each(|regiment| regiment.strain += LEADER_LOSS_STRAIN);
            let news = News::LeaderFalls(fallen.character);
            if is_news {
                self.reports.push(NewsItem { tick, side, regiment: index, news });
            }
        }
    }

    /// Changes a regiment's order if that is due. `living` is the strength of each army.
    fn give_order(&mut self, side: Side, index: usize, living: [u32; 2], front: &FrontMap, tick: u32) {
        let own = living[side.index()];
        let enemies = living[side.enemy().index()];
        let rout_ticks = 50 + self.ticks(45);
        let rally_ticks = 16 + self.ticks(10);
        let longest_wait = 200 + self.ticks(500);
        let army = &mut self.regiments[side.index()];
        let initial_size: u32 = army.iter().map(|regiment| regiment.initial_size).sum();
        let is_beaten = own * 8 < initial_size && own * 5 < enemies * 2;
        let is_needed = (initial_size - own) * 100 >= initial_size * self.reserve_thresholds[side.index()]
            || tick > longest_wait;
        let regiment = &mut army[index];
        let is_attacked =
            front.headcount(side.enemy(), regiment.centre, self.width * 2 / 3) * 8 > regiment.living;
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
                enemy.zeal = enemy.zeal.max((enemy.zeal + ENEMY_ROUT_ZEAL).min(RULES_V2.fresh_zeal));
            }
        }
        // News about a whole army is reported only once.
        let was_reported = |news| {
            matches!(news, News::ArmyBreaks | News::ReservesMarch)
                && self.reports.iter().any(|report| (report.side, report.news) == (side, news))
        };
        if let Some(news) = news
            && !was_reported(news)
        {
            self.reports.push(NewsItem { tick, side, regiment: index, news });
        }
    }

    /// Makes archers shoot a volley if one is due and there is a target, and otherwise advance.
    fn shoot(&mut self, side: Side, index: usize, front: &FrontMap, tick: u32) {
        let regiment = self.regiments[side.index()][index];
        let is_due = tick >= regiment.last_volley + 32 + self.ticks(25);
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
            self.attacks.push(AreaAttack { start_tick: tick + 30, end_tick: tick + 42, ..attack });
        }
    }

    fn use_power(&mut self, side: Side, index: usize, front: &FrontMap, tick: u32) {
        let regiment = self.regiments[side.index()][index];
        let is_ready = index > 0
            && tick >= regiment.next_power
            && !matches!(regiment.order, Order::Rout | Order::Beaten);
        // Leaders wait for their side to have the upper hand, but only for a limited time.
        let is_time = side == self.favoured || tick >= regiment.next_power + 120 + self.ticks(80);
        let Some(leader) = regiment.leader.filter(|_| is_ready && is_time) else { return };
        // The monsters' chieftains borrow the powers of the two spirits.
        let skill = leader.character.skill().unwrap_or([Skill::Sting, Skill::Frost][index % 2]);
        let power = RULES_V2.powers[skill.key()];
        if let Some(attack) =
            self.aim(side, index, leader.position, (power, RULES_V2.power_range), front, tick)
        {
            let rest = 100 + self.ticks(60);
            self.regiments[side.index()][index].next_power = tick + rest + self.random.below(rest);
            self.attacks.push(AreaAttack { skill: Some(skill), ..attack });
        }
    }

    /// Aims an attack at the densest group of enemies among some random places within `range`. Returns `None`
    /// if there are no enemies at any of them.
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
        let counted = samples.map(|place| (front.headcount(side.enemy(), place, radius), place));
        let (_, place) = counted.max_by_key(|(count, _)| *count).filter(|(count, _)| *count > 0)?;
        let target = front.nearest_soldier(side.enemy(), place, radius)?;
        let way = with_length(with_length(target - source, 256), sweep / 2);
        let path = [target - way, target + way];
        let start_tick = tick + 14;
        let end_tick = start_tick + 32 + self.ticks(6);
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

fn count_regiments(soldiers: &[Soldier]) -> [[RegimentCount; REGIMENTS]; 2] {
    let of_batch = |batch: &[Soldier]| {
        let mut tallies = [[RegimentCount::default(); REGIMENTS]; 2];
        for soldier in batch {
            let tally = &mut tallies[soldier.side().index()][usize::from(soldier.regiment)];
            tally.living += 1;
            tally.position_sum += soldier.position.as_i64vec2();
            if soldier.is_champion() {
                tally.leader = Some(*soldier);
            }
        }
        tallies
    };
    soldiers.par_chunks(16 * BATCH).map(of_batch).reduce(Default::default, |mut all, more| {
        for (all, more) in all.as_flattened_mut().iter_mut().zip(more.as_flattened()) {
            all.living += more.living;
            all.position_sum += more.position_sum;
            all.leader = all.leader.or(more.leader);
        }
        all
    })
}
