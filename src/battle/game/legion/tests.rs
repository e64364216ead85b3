//! Tests of legion mode: its invariants, its determinism, its records, its powers and its balance.

use std::sync::atomic::AtomicU32;

use super::*;
use crate::battle::game::{Character, Formation, Side, Skill};

fn setup(seed: u64, units: u32) -> LegionSetup {
    LegionSetup::new(seed, [Formation::CraneWing, Formation::Arrowhead], units)
}

/// Returns all 64 pairs of formations, each with a seed of its own.
fn pairings() -> impl Iterator<Item = (u64, [Formation; 2])> {
    (0..).zip(Formation::ALL.into_iter().flat_map(|a| Formation::ALL.map(|b| [a, b])))
}

/// Returns a battle that has run for `ticks` ticks.
fn battle_after(ticks: u32, setup: LegionSetup) -> Legion {
    let mut legion = Legion::new(setup);
    (0..ticks).for_each(|_| legion.step());
    legion
}

/// Runs `work` in its own thread pool. Battles of few soldiers run fastest on one thread.
fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn soldiers_are_conserved_and_memory_is_fixed() {
    let mut legion = Legion::new(setup(1, 1501));
    let bytes = legion.state_bytes();
    let characters = |legion: &Legion| {
        let mut counts = [0; Character::ALL.len()];
        legion.soldiers().iter().for_each(|soldier| counts[soldier.character.index()] += 1);
        legion.fallen().iter().for_each(|corpse| counts[corpse.character.index()] += 1);
        counts
    };
    let initial_counts = characters(&legion);
    assert_eq!(initial_counts.iter().sum::<u32>(), 1501);
    while legion.winner().is_none() {
        legion.step();
        assert_eq!(characters(&legion), initial_counts);
        let mut ids: Vec<u32> = legion.soldiers().iter().map(|soldier| soldier.id).collect();
        ids.sort_unstable();
        assert!(ids.windows(2).all(|pair| pair[0] != pair[1]));
        let brothers = legion.soldiers().iter().filter(|soldier| soldier.side() == Side::Brothers).count();
        assert_eq!(legion.strength(), [brothers as u32, (ids.len() - brothers) as u32]);
    }
    assert_eq!(legion.state_bytes(), bytes);
}

#[test]
fn the_grid_finds_the_neighbours_that_brute_force_does() {
    let legion = battle_after(250, setup(2, 2000));
    let soldiers = legion.soldiers();
    let mut pairs = 0;
    for soldier in soldiers {
        let is_near = |&index: &usize| {
            soldiers[index].position.as_i64vec2().distance_squared(soldier.position.as_i64vec2())
                <= i64::from(grid::CELL).pow(2)
        };
        let by_brute_force: Vec<usize> = (0..soldiers.len()).filter(is_near).collect();
        let by_grid: Vec<usize> =
            legion.grid.around(soldier.position).into_iter().flatten().filter(is_near).collect();
        assert_eq!(by_grid, by_brute_force);
        let enemies: Vec<usize> =
            soldier.enemies_within(&legion.grid, grid::CELL).map(|(index, _)| index).collect();
        assert!(
            by_brute_force
                .into_iter()
                .filter(|&index| soldiers[index].side() != soldier.side())
                .eq(enemies.clone())
        );
        pairs += enemies.len();
    }
    assert!(pairs > 20, "the armies are not in contact");
}

#[test]
fn one_thread_and_many_agree() {
    let [one, many] = [1, 5].map(|threads| on_threads(threads, || battle_after(200, setup(3, 8000))));
    assert!(one.fallen().len() > 100);
    assert_eq!((one.soldiers(), one.fallen()), (many.soldiers(), many.fallen()));
    assert_ne!(one.checksum(), battle_after(200, setup(4, 8000)).checksum());
}

#[test]
fn the_lines_meet_within_100_ticks() {
    on_threads(1, || {
        for (seed, formations) in pairings() {
            let legion =
                battle_after(100, LegionSetup { rules: 1, ..LegionSetup::new(seed, formations, 1000) });
            assert!(!legion.fallen().is_empty(), "{formations:?}");
        }
    });
}

#[test]
fn every_battle_ends_and_both_sides_win() {
    let mut wins = [0; 2];
    on_threads(1, || {
        for (seed, formations) in pairings() {
            // The battles alternate between the two versions of the rules, and grow by 5 soldiers every other
            // time.
            let setup = LegionSetup::new(seed, formations, MIN_UNITS + 5 * (seed / 2) as u32);
            let mut legion = Legion::new(LegionSetup { rules: 1 + seed as u32 % 2, ..setup });
            while legion.winner().is_none() {
                legion.step();
                assert!(legion.tick() < 3000, "{:?}", legion.setup);
            }
            let winner = legion.winner().unwrap();
            assert!(legion.strength()[winner.index()] > 0);
            wins[winner.index()] += 1;
        }
    });
    assert!(wins.iter().all(|&count| count >= 16), "{wins:?}");
}

#[test]
fn a_million_soldiers_take_less_than_256_mib() {
    // Facing crane wings need the largest field.
    let legion = Legion::new(LegionSetup::new(0, [Formation::CraneWing; 2], 1_000_000));
    assert!(legion.state_bytes() < 256 << 20);
}

fn finish(mut run: LegionRun) -> Result<LegionRun, crate::shared::text::Message> {
    while !run.is_over() {
        run.step()?;
    }
    Ok(run)
}

#[test]
fn a_replay_follows_its_record_or_says_that_it_does_not() {
    let fought = finish(LegionRun::fight(setup(5, 300))).unwrap();
    let replayed = finish(LegionRun::replay(fought.record()).unwrap()).unwrap();
    assert_eq!((replayed.winner(), replayed.record()), (fought.winner(), fought.record()));

    let mut forged = fought.record();
    forged.checkpoints[2].checksum ^= 1;
    let error = finish(LegionRun::replay(forged).unwrap()).err().unwrap();
    assert!(error.to_string().contains("tick 200"), "{error}");
}

#[test]
fn a_record_that_stops_early_has_no_winner() {
    let mut run = LegionRun::fight(setup(6, 300));
    (0..130).for_each(|_| run.step().unwrap());
    let replayed = finish(LegionRun::replay(run.record()).unwrap()).unwrap();
    assert_eq!((replayed.legion().tick(), replayed.winner()), (130, None));
}

#[test]
fn a_rewound_battle_repeats_exactly() {
    let mut run = LegionRun::fight(setup(7, 600));
    (0..120).for_each(|_| run.step().unwrap());
    let snapshot = run.legion().snapshot().unwrap();
    let mut run = finish(run).unwrap();
    let record = run.record();
    let fallen = run.legion().fallen().to_vec();
    run.rewind(&snapshot);
    assert_eq!((run.legion().tick(), run.is_over()), (120, false));
    let again = finish(run).unwrap();
    assert_eq!((again.record(), again.legion().fallen()), (record, &fallen[..]));
}

#[test]
fn battles_have_charges_volleys_powers_and_turning_points() {
    use soldier::SoldierStatus::*;
    let mut statuses = Vec::new();
    let mut all_news = Vec::new();
    let mut lead_has_changed = false;

    // Not every leader lives to use a power, so no single battle is sure to have them all.
    for seed in 8..12 {
        let mut legion = Legion::new(setup(seed, 3000));
        let mut leads = Vec::new();
        while legion.winner().is_none() {
            legion.step();
            let unseen = legion
                .soldiers()
                .iter()
                .map(|soldier| soldier.status)
                .find(|status| !statuses.contains(status));
            statuses.extend(unseen);
            leads.push(legion.strength()[0].cmp(&legion.strength()[1]));
        }
        let commander = legion.commander().unwrap();
        all_news.extend(commander.reports.iter().map(|item| item.news));

        assert!(commander.attacks.iter().any(|attack| attack.skill.is_none()));
        lead_has_changed |=
            leads.contains(&std::cmp::Ordering::Less) && leads.contains(&std::cmp::Ordering::Greater);
    }
    assert!(
        [Charging, Tossed, Fleeing, Frozen, Poisoned].iter().all(|status| statuses.contains(status)),
        "{statuses:?}"
    );
    assert!([News::Routs, News::Rallies, News::ReservesMarch].iter().all(|news| all_news.contains(news)));
    assert!(lead_has_changed);
}

#[test]
fn a_power_deals_its_damage_to_the_enemies_under_it_and_counts_their_deaths() {
    let legion = Legion::new(setup(1, 20_000));
    let target = legion.commander().unwrap().regiments[Side::Monsters.index()][1].centre;
    let radius = 2000;
    for (name, &power) in &rules::RULES_V2.powers {
        for side in Side::ALL {
            let attack = AreaAttack {
                skill: Skill::ALL.into_iter().find(|skill| skill.key() == name),
                side,
                regiment: 1,
                source: target,
                path: [target; 2],
                radius,
                launch_tick: 0,
                start_tick: 10,
                end_tick: 50,
                power,
            };
            let mut acted = legion.soldiers().to_vec();
            let wounds: Vec<_> = acted.iter().map(|_| AtomicU32::new(0)).collect();
            let counted: u32 =
                (0..60).map(|tick| attack.strike(tick, &legion.grid, &mut acted, &wounds)).sum();

            let mut damages = Vec::new();
            let mut deaths = 0;
            for (soldier, wound) in legion.soldiers().iter().zip(wounds) {
                let damage = wound.into_inner();
                let distance = soldier.position.as_dvec2().distance(target.as_dvec2());
                if soldier.side() != side && distance <= f64::from(radius) {
                    damages.push(damage);
                    deaths += u32::from(damage >= soldier.hp.into());
                } else {
                    assert_eq!(damage, 0, "{name} hit {soldier:?}");
                }
            }
            assert_eq!(counted, deaths, "{name}");
            // The target is a regiment of monsters, so only the brothers' attack has enemies under it.
            if side == Side::Brothers {
                let mean = f64::from(damages.iter().sum::<u32>()) / damages.len() as f64;

                assert!((mean / f64::from(power.damage) - 1.0).abs() < 0.1, "{name} deals {mean}");
            }
        }
    }
}

#[test]
fn kills_are_credited_to_the_regiment_whose_power_made_them() {
    let kills = |legion: &Legion| {
        legion.commander().unwrap().regiments.map(|army| army.map(|regiment| regiment.kills))
    };
    let mut legion = Legion::new(setup(8, 3000));
    // For each regiment, the enemies under its powers, summed over all ticks.
    let mut total_exposure = [[0; 8]; 2];
    while legion.winner().is_none() {
        let kills_before = kills(&legion);
        let strength_before = legion.strength();
        let soldiers_before = legion.soldiers().to_vec();
        legion.step();
        let tick = legion.tick();
        let mut exposure_in_tick = [[0; 8]; 2];
        for attack in &legion.commander().unwrap().attacks {
            if attack.skill.is_some() && (attack.start_tick..attack.end_tick).contains(&tick) {
                let [from, to] = attack.path;
                let centre = from
                    + (to - from) * (tick - attack.start_tick) as i32
                        / (attack.end_tick - attack.start_tick) as i32;
                let under = soldiers_before.iter().filter(|soldier| {
                    soldier.side() != attack.side
                        && soldier.position.as_dvec2().distance(centre.as_dvec2()) <= f64::from(attack.radius)
                });
                exposure_in_tick[attack.side.index()][attack.regiment] += under.count() as u32;
            }
        }
        for side in Side::ALL {
            let own = side.index();
            let mut credited = 0;
            for (regiment, total) in kills(&legion)[own].into_iter().enumerate() {
                let new_kills = total - kills_before[own][regiment];
                assert!(new_kills <= exposure_in_tick[own][regiment], "{side:?} {regiment} at tick {tick}");
                total_exposure[own][regiment] += exposure_in_tick[own][regiment];
                credited += new_kills;
            }
            let enemy = side.enemy().index();
            assert!(credited <= strength_before[enemy] - legion.strength()[enemy], "tick {tick}");
        }
    }

    // A power can miss, since its target keeps marching. One that passes over enemies must kill some.
    let hits: Vec<_> = total_exposure
        .as_flattened()
        .iter()
        .zip(kills(&legion).concat())
        .filter(|(total_exposure, _)| **total_exposure > 100)
        .collect();
    assert!(hits.len() >= 4 && hits.iter().all(|(_, kills)| *kills > 0), "{hits:?}");
}

#[test]
#[ignore = "takes minutes, even in a release build"]
fn formations_and_sides_are_fair() {
    use rayon::prelude::*;
    // Returns the percentage of battles that the brothers win.
    let wins = |formations, seeds: u64| {
        let brothers_win = |seed: &u64| {
            let mut legion = Legion::new(LegionSetup::new(*seed, formations, 2000));
            on_threads(1, || {
                while legion.winner().is_none() {
                    legion.step();
                }
            });
            legion.winner() == Some(Side::Brothers)
        };
        (1..=seeds).into_par_iter().filter(brothers_win).count() as f64 * 100.0 / seeds as f64
    };
    let table = Formation::ALL.map(|a| Formation::ALL.map(|b| wins([a, b], if a == b { 200 } else { 100 })));
    for (a, formation) in Formation::ALL.iter().enumerate() {
        // The formation's percentage of wins against each other formation, averaged over playing either side.
        let win_rates: Vec<_> =
            (0..8).filter(|b| *b != a).map(|b| (table[a][b] + 100.0 - table[b][a]) / 2.0).collect();
        let overall = win_rates.iter().sum::<f64>() / 7.0;
        println!("{formation:?}: mirror {}, overall {overall:.0}, against each {win_rates:?}", table[a][a]);
        assert!((35.0..=65.0).contains(&table[a][a]) && (35.0..=65.0).contains(&overall));
        assert!(win_rates.iter().any(|rate| *rate > 50.0) && win_rates.iter().any(|rate| *rate < 50.0));
    }
}
