//! Tests of running until the world settles, and of the population graph of a small pattern.
//!
//! The tests drive a [`Worker`], the thread that owns the world, through a [`WorkerFixture`].

use super::*;

impl WorkerFixture {
    /// Waits until every generation has been counted, and returns the sample with the highest population.
    fn peak(&self) -> PopulationSample {
        while self.worker.population_log().graph(100).iter().any(|point| point.follows_gap) {
            self.woken.recv_timeout(TIMEOUT).unwrap();
        }
        self.worker.population_log().samples().iter().max_by_key(|sample| &sample.population).unwrap().clone()
    }
}

#[test]
fn the_graph_has_the_acorns_true_peak_after_settling_or_seeking() {
    for command in [Command::Settle, Command::Seek(5206.into())] {
        let mut fixture = WorkerFixture::new(cpu(), library("acorn"));
        let settles = matches!(command, Command::Settle);
        fixture.send(command);
        if settles {
            fixture.expect_notice("settle-constant");
        }
        fixture.wait_until(|status| status.generation == 5206);
        assert_eq!(fixture.peak(), PopulationSample { generation: 4408.into(), population: 1057.into() });
        assert_eq!(fixture.worker.population_log().samples().len(), 5207);
    }
}

#[test]
fn dying_out_is_game_over() {
    let mut fixture = WorkerFixture::new(cpu(), library("diehard"));
    fixture.send(Command::Settle);
    fixture.wait_until(|status| status.game_over);
    assert_eq!(fixture.status.generation, 130);
}

#[test]
fn a_gun_never_settles_and_is_left_where_it_was() {
    let mut fixture = WorkerFixture::new(cpu(), library("gosper-gun"));
    fixture.send(Command::Seek(45.into()));
    fixture.send(Command::Settle);
    fixture.expect_notice("settle-never");
    fixture.send(Command::Step);
    fixture.wait_until(|status| status.generation == 46);
    assert_eq!(fixture.status.timeline, Some([0.into(), 46.into()]));
}

#[test]
fn a_search_survives_a_save_and_ends_with_any_other_command() {
    let mut start = soup(200);
    // This rule never settles.
    start.overrides.rule = Some("B34/S34".parse().unwrap());
    let mut fixture = WorkerFixture::new(cpu(), start);
    fixture.send(Command::Settle);
    fixture.send_task(Task::Save { name: "midway".into() });
    fixture.expect_notice("life-saved");
    let saved = fixture.saves.load("midway").unwrap().header.metadata.generation;
    fixture.wait_until(|status| status.generation > &saved + 1000);
    fixture.send(Command::BackToStart);
    fixture.send(Command::Step);
    fixture.wait_until(|status| status.generation == 1);
    assert!(fixture.worker.progress().is_none());
}

#[test]
fn under_history_game_over_comes_with_the_last_live_cell_and_keeps_the_envelope() {
    for command in [Command::ToggleRun, Command::Seek(5000.into()), Command::Settle] {
        let mut start = library("diehard");
        start.overrides.rule = Some("LifeHistory".parse().unwrap());
        let mut fixture = WorkerFixture::new(cpu(), start);
        fixture.worker.control(Control::Speed(Speed::at_slider_position(1.0)));
        fixture.send(command);
        fixture.wait_until(|status| status.game_over);
        assert_eq!((&fixture.status.generation, fixture.status.running), (&130.into(), false));
        let envelope = fixture.bounds().unwrap();
        fixture.send(Command::Step);
        let middle = envelope.middle_cell();
        fixture.edit(vec![paste("2o$2o!", middle.col, middle.row)]);
        fixture.wait_until(|status| status.population == 4);
        assert_eq!((fixture.bounds(), &fixture.status.generation), (Some(envelope), &130.into()));
    }
}

#[test]
fn a_circuit_is_told_by_the_period_of_its_signals() {
    let mut fixture = WorkerFixture::new(cpu(), library("block"));
    let clock = paste("x = 6, y = 3, rule = WireWorld\n.BA2C$C4.C$.4C!", 20, 20);
    fixture.edit(vec![Edit::Rule("WireWorld".parse().unwrap()), clock]);
    fixture.send(Command::Settle);
    let notice =
        fixture.expect_event(|event| if let Event::Notice(_, text) = event { Some(text) } else { None });
    assert!(notice.to_string().contains("common period 10"), "{notice}");
}
