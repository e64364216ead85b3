//! Decisions for whole regiments under version 2 of the rules: reserves, routs and rallies, volleys and
//! powers, and the tide, which strengthens one side's strikes and weakens the other's for a while.
//!
//! The decisions are made at each survey of the field (see [`super::front`]). They run on one thread, and all
//! their randomness comes from one generator.

use glam::{I64Vec2, IVec2, ivec2};
use rayon::prelude::*;

use super::blow::Blow;
use super::deploy::Deployment;
use super::front::{FrontMap, SURVEY_TICKS, with_length};
use super::muster::LegionSetup;
use super::regiment::{Order, REGIMENTS, Regiment};
use super::rules::{Power, TACTICS};
use super::soldier::{BATCH, Kind, PACE, Soldier};
use crate::battle::game::{Character, Random, Side, Skill};

/// The number of random places that are compared when an area attack is aimed.
const GLANCES: u32 = 40;
const MOST_ROUTS: u32 = 2;
/// The strain that a regiment gains when its leader falls. The general's fall adds it to every regiment.
const GRIEF: u32 = 150;
/// The strain that every regiment of an army gains when one of them flees.
const ALARM: u32 = 30;
/// The zeal that every regiment gains when an enemy regiment flees.
const ELATION: u32 = 20;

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
pub struct Report {
    pub tick: u32,
    pub side: Side,
    pub regiment: usize,
    pub news: News,
}

/// The regiments of both armies, and the state behind the decisions made for them.
#[derive(Clone)]
pub struct Command {
    pub regiments: [[Regiment; REGIMENTS]; 2],
    /// Every area attack so far, oldest first.
    pub blows: Vec<Blow>,
    pub reports: Vec<Report>,
    /// The width of a regiment, in field units.
    pub width: i32,
    /// The percentage of each army that has fallen when its reserves march.
    patience: [u32; 2],
    /// The side that has the upper hand, and the tick at which it loses it.
    tide: (Side, u32),
    random: Random,
}

/// What a count of one regiment's living soldiers found.
type Roll = (u32, I64Vec2, Option<Soldier>);

impl Command {
    pub(super) fn new(muster: &LegionSetup, deployment: &Deployment) -> Command {
        let (rules, rolls) = (&*TACTICS, call_roll(&deployment.soldiers));
        let mut random = Random::new(Random::nth(muster.seed, 2));
        let mut between = |[least, most]: [u32; 2]| least + random.below(most - least + 1);
        let regiments = Side::ALL.map(|side| {
            let array = &rules.formation[muster.formations[side.index()] as usize];
            let army = array.vigour * between([100 - rules.army_fortune, 100 + rules.army_fortune]);
            let centres = rolls[side.index()].map(centre_of);
            let rearmost = (1..REGIMENTS).min_by_key(|index| centres[*index].x * [1, -1][side.index()]);
            std::array::from_fn(|index| {
                let (living, _, leader) = rolls[side.index()][index];
                let waits = index == 0 || Some(index) == rearmost;
                Regiment {
                    kind: array.kind(index),
                    order: if waits { Order::Reserve } else { Order::Advance },
                    until: 0,
                    mustered: living,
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
                    volleys: if array.kind(index) == Kind::Archer { rules.volleys } else { 0 },
                    last_volley: 0,
                    next_power: between([50, 200]),
                }
            })
        });
        let patience = [(); 2].map(|()| between(rules.reserves_wait_for));
        Command {
            regiments,
            blows: Vec::new(),
            reports: Vec::new(),
            width: deployment.regiment_width,
            patience,
            tide: (random.pick(&Side::ALL), 0),
            random,
        }
    }

    /// Returns the ticks that it takes to march `percent` percent of a regiment's width.
    fn ticks(&self, percent: u32) -> u32 {
        (self.width / PACE) as u32 * percent / 100
    }

    pub(super) fn review(&mut self, soldiers: &[Soldier], front: &FrontMap, tick: u32) {
        if tick >= self.tide.1 {
            let length = 90 + self.ticks(70);
            self.tide = (self.tide.0.enemy(), tick + length + self.random.below(2 * length));
            for side in Side::ALL {
                let tide = if side == self.tide.0 { TACTICS.tide[0] } else { TACTICS.tide[1] };
                self.regiments[side.index()].iter_mut().for_each(|regiment| regiment.tide = tide);
            }
        }
        let rolls = call_roll(soldiers);
        let living = rolls.map(|army| army.iter().map(|roll| roll.0).sum::<u32>());
        for (side, index) in
            Side::ALL.into_iter().flat_map(|side| (0..REGIMENTS).map(move |index| (side, index)))
        {
            self.take_stock(side, index, rolls[side.index()][index], tick);
            if self.regiments[side.index()][index].living > 0 {
                self.give_order(side, index, living, front, tick);
                self.shoot(side, index, front, tick);
                self.use_power(side, index, front, tick);
            }
        }
    }

    fn take_stock(&mut self, side: Side, index: usize, roll: Roll, tick: u32) {
        // In each period, which is a little longer than a march of one regiment's width, strain falls by 100
        // (a tenth of the regiment) and zeal by 20.
        let period = 100 + self.ticks(100);
        let [calms, tires] =
            [100, 20].map(|amount| amount * (tick + SURVEY_TICKS) / period - amount * tick / period);
        let (army, (living, _, leader)) = (&mut self.regiments[side.index()], roll);
        let regiment = &mut army[index];
        let [before, now] = [regiment.living, living].map(|count| count * 1000 / regiment.mustered.max(1));
        regiment.strain = (regiment.strain + before - now).saturating_sub(calms);
        regiment.zeal = regiment.zeal.saturating_sub(tires);
        (regiment.living, regiment.centre) =
            (living, if living > 0 { centre_of(roll) } else { regiment.centre });
        if let (Some(fallen), None) = (std::mem::replace(&mut regiment.leader, leader), leader) {
            let is_news = regiment.order != Order::Beaten;
            let mourners = if index == 0 { 0..REGIMENTS } else { index..index + 1 };
            army[mourners].iter_mut().for_each(|regiment| regiment.strain += GRIEF);
            let news = News::LeaderFalls(fallen.character);
            self.reports.extend(is_news.then_some(Report { tick, side, regiment: index, news }));
        }
    }

    fn give_order(&mut self, side: Side, index: usize, living: [u32; 2], front: &FrontMap, tick: u32) {
        let [own, enemies] = [side, side.enemy()].map(|side| living[side.index()]);
        let [flight, pause, longest_wait] =
            [(50, 45), (16, 10), (200, 500)].map(|(least, more)| least + self.ticks(more));
        let army = &mut self.regiments[side.index()];
        let mustered: u32 = army.iter().map(|regiment| regiment.mustered).sum();
        let is_beaten = own * 8 < mustered && own * 5 < enemies * 2;
        let is_needed =
            (mustered - own) * 100 >= mustered * self.patience[side.index()] || tick > longest_wait;
        let regiment = &mut army[index];
        let is_attacked =
            front.headcount(side.enemy(), regiment.centre, self.width * 2 / 3) * 8 > regiment.living;
        let may_rout = regiment.routs < MOST_ROUTS && regiment.living * 6 > regiment.mustered;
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
        (regiment.order, regiment.strain) = (order, 0);
        regiment.until = tick + if order == Order::Rout { flight } else { pause };
        regiment.zeal = if order == Order::Advance { TACTICS.fresh_zeal } else { 0 };
        if order == Order::Rout {
            regiment.routs += 1;
            army.iter_mut().for_each(|regiment| regiment.strain += ALARM);
            for enemy in &mut self.regiments[side.enemy().index()] {
                enemy.zeal = enemy.zeal.max((enemy.zeal + ELATION).min(TACTICS.fresh_zeal));
            }
        }
        // News about a whole army is reported only once.
        let is_told = |news| {
            matches!(news, News::ArmyBreaks | News::ReservesMarch)
                && self.reports.iter().any(|report| (report.side, report.news) == (side, news))
        };
        let report =
            news.filter(|news| !is_told(*news)).map(|news| Report { tick, side, regiment: index, news });
        self.reports.extend(report);
    }

    fn shoot(&mut self, side: Side, index: usize, front: &FrontMap, tick: u32) {
        let regiment = self.regiments[side.index()][index];
        let is_due = tick >= regiment.last_volley + 32 + self.ticks(25);
        if !is_due || !matches!(regiment.order, Order::Advance | Order::Shoot) {
            return;
        }
        let power =
            Power { damage: TACTICS.volley.damage * regiment.living / regiment.mustered, ..TACTICS.volley };
        let blow = (regiment.volleys > 0)
            .then(|| self.aim(side, index, regiment.centre, (power, TACTICS.volley_range), front, tick))
            .flatten();
        let regiment = &mut self.regiments[side.index()][index];
        regiment.order = if blow.is_some() { Order::Shoot } else { Order::Advance };
        if let Some(blow) = blow {
            (regiment.volleys, regiment.last_volley) = (regiment.volleys - 1, tick);
            self.blows.push(Blow { ticks: [tick, tick + 30, tick + 42], ..blow });
        }
    }

    fn use_power(&mut self, side: Side, index: usize, front: &FrontMap, tick: u32) {
        let regiment = self.regiments[side.index()][index];
        let is_ready = index > 0
            && tick >= regiment.next_power
            && !matches!(regiment.order, Order::Rout | Order::Beaten);
        // Leaders wait for their side to have the upper hand, but only for a limited time.
        let is_time = side == self.tide.0 || tick >= regiment.next_power + 120 + self.ticks(80);
        let Some(leader) = regiment.leader.filter(|_| is_ready && is_time) else { return };
        // The monsters' chieftains borrow the powers of the two spirits.
        let skill = leader.character.skill().unwrap_or([Skill::Sting, Skill::Frost][index % 2]);
        let power = TACTICS.powers[skill.key()];
        if let Some(blow) = self.aim(side, index, leader.position, (power, TACTICS.power_range), front, tick)
        {
            let rest = 100 + self.ticks(60);
            self.regiments[side.index()][index].next_power = tick + rest + self.random.below(rest);
            self.blows.push(Blow { skill: Some(skill), ..blow });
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
    ) -> Option<Blow> {
        let [radius, sweep, range] =
            [power.radius, power.sweep, range].map(|percent| self.width * percent / 100);
        let glances = (0..GLANCES).map(|_| {
            let [x, y] = [(); 2].map(|()| self.random.below(2 * range as u32) as i32 - range);
            source + ivec2(x, y)
        });
        let counted = glances.map(|place| (front.headcount(side.enemy(), place, radius), place));
        let (_, place) = counted.max_by_key(|(count, _)| *count).filter(|(count, _)| *count > 0)?;
        let target = front.nearest_soldier(side.enemy(), place, radius)?;
        let (way, start) = (with_length(with_length(target - source, 256), sweep / 2), tick + 14);
        let (path, ticks) = ([target - way, target + way], [tick, start, start + 32 + self.ticks(6)]);
        Some(Blow { skill: None, side, regiment, source, path, radius, ticks, power })
    }
}

fn centre_of((count, sum, _): Roll) -> IVec2 {
    (sum / i64::from(count.max(1))).as_ivec2()
}

fn call_roll(soldiers: &[Soldier]) -> [[Roll; REGIMENTS]; 2] {
    let of_batch = |batch: &[Soldier]| {
        let mut rolls = [[Roll::default(); REGIMENTS]; 2];
        for soldier in batch {
            let (count, sum, leader) = &mut rolls[soldier.side().index()][usize::from(soldier.regiment)];
            (*count, *sum) = (*count + 1, *sum + soldier.position.as_i64vec2());
            if soldier.is_champion() {
                *leader = Some(*soldier);
            }
        }
        rolls
    };
    soldiers.par_chunks(16 * BATCH).map(of_batch).reduce(Default::default, |mut all, more| {
        for (all, more) in all.as_flattened_mut().iter_mut().zip(more.as_flattened()) {
            *all = (all.0 + more.0, all.1 + more.1, all.2.or(more.2));
        }
        all
    })
}
