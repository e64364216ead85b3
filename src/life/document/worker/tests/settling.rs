//! Running until the world settles, and the graph of a small pattern.

use super::*;

impl Rig {
    /// Waits until every generation has been counted.
    fn peak(&self) -> Tally {
        while self.worker.population_log().graph(100).iter().any(|point| point.follows_gap) {
            self.woken.recv_timeout(PATIENCE).unwrap();
        }
        self.worker.population_log().tallies().iter().max_by_key(|tally| &tally.population).unwrap().clone()
    }
}

#[test]
fn the_acorn_has_its_true_peak_however_it_gets_past_it() {
    for command in [Command::Settle, Command::Seek(5206.into())] {
        let (mut rig, settles) = (Rig::new(cpu(), library("acorn")), matches!(command, Command::Settle));
        rig.send(command);
        if settles {
            rig.notice("settle-constant");
        }
        rig.until(|status| status.generation == 5206);
        assert_eq!(rig.peak(), Tally { generation: 4408.into(), population: 1057.into() });
        assert_eq!(rig.worker.population_log().tallies().len(), 5207);
    }
}

#[test]
fn dying_out_is_game_over() {
    let mut rig = Rig::new(cpu(), library("diehard"));
    rig.send(Command::Settle);
    rig.until(|status| status.game_over);
    assert_eq!(rig.status.generation, 130);
}

#[test]
fn a_gun_never_settles_and_is_left_where_it_was() {
    let mut rig = Rig::new(cpu(), library("gosper-gun"));
    rig.send(Command::Seek(45.into()));
    rig.send(Command::Settle);
    rig.notice("settle-never");
    rig.send(Command::Step);
    rig.until(|status| status.generation == 46);
    assert_eq!(rig.status.timeline, Some([0.into(), 46.into()]));
}

#[test]
fn a_search_goes_on_through_a_save_and_ends_with_any_other_command() {
    let mut start = soup(200);
    // This rule never settles.
    start.overrides.rule = Some("B34/S34".parse().unwrap());
    let mut rig = Rig::new(cpu(), start);
    rig.send(Command::Settle);
    rig.task(Task::Save { name: "midway".into() });
    rig.notice("life-saved");
    let saved = rig.saves.load("midway").unwrap().header.heading.generation;
    rig.until(|status| status.generation > &saved + 1000);
    rig.send(Command::BackToStart);
    rig.send(Command::Step);
    rig.until(|status| status.generation == 1);
    assert!(rig.worker.progress().is_none());
}
