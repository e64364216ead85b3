//! The status tells which soup a world began as.

use super::*;
use crate::life::document::Reseeding;
use crate::life::soup_search::SearchSoup;
use crate::life::world::reference::{rule, topology};
use crate::life::world::{Density, Soup};

fn command(status: &Status) -> Option<(String, bool)> {
    status.soup.as_ref().map(|soup| (soup.command(), soup.is_edited))
}

#[test]
fn the_soup_is_known_through_edits_undo_saves_and_new_soups() {
    let mut fixture = WorkerFixture::new(cpu(), soup(64));
    let first = r#"lifefield --rule "B3/S23:T64,64" --soup 0.4 --seed 3"#.to_owned();
    assert_eq!(command(&fixture.status), Some((first.clone(), false)));
    fixture.edit(vec![invert(4)]);
    fixture.wait_until(|status| command(status) == Some((first.clone(), true)));
    assert_eq!(fixture.status.soup.as_ref().unwrap().census_command(&9.into()), None);
    fixture.send(Command::Undo);
    fixture.send(Command::Seek(9.into()));
    fixture.wait_until(|status| status.generation == 9);
    assert_eq!(command(&fixture.status), Some((first.clone(), false)));
    fixture.send_task(Task::Save { name: "soup".into() });

    let soup = Soup { density: Density::new(1.0 / 3.0), seed: u64::MAX };
    let near = CellPos::ORIGIN.rect();
    let step = fixture.worker.new_step();
    fixture.send(Command::Reseed {
        step,
        seeding: Reseeding { rule: rule("HighLife"), soup, symmetry: None, near },
    });
    let second = format!(r#"lifefield --rule "B36/S23:T64,64" --soup 0.3333333333 --seed {}"#, u64::MAX);
    fixture.wait_until(|status| status.world.rule == rule("HighLife"));
    assert_eq!(command(&fixture.status), Some((second, false)));

    let step = fixture.worker.new_step();
    fixture.send(Command::Restart { step, soup: None });
    fixture.wait_until(|status| status.soup.is_none());
    let start = StartOptions { origin: WorldOrigin::Save("soup".into()), ..Default::default() };
    fixture.send_task(Task::Open(OpenRequest { start, chosen: true, ..Default::default() }));
    fixture.wait_until(|status| status.save_name.is_some());
    assert_eq!(command(&fixture.status), Some((first, false)));
}

#[test]
fn a_tube_has_a_command_only_for_a_soup_of_the_usual_length() {
    let in_tube = |length| {
        let start = StartOptions { topology: Some(topology("T0,7")), ..soup(length) };
        command(&WorkerFixture::new(cpu(), start).status)
    };
    assert_eq!(
        in_tube(1024),
        Some((r#"lifefield --rule "B3/S23:T0,7" --soup 0.4 --seed 3"#.to_owned(), false))
    );
    assert_eq!(in_tube(64), None);
}

#[test]
fn a_soup_of_the_search_is_known_by_its_id_and_is_no_work_until_it_is_edited() {
    let soup = SearchSoup { id: "k_lifefieldA9".into(), symmetry: "D2_+1".parse().unwrap() };
    let mut fixture = WorkerFixture::new(cpu(), StartOptions::of_search_soup(soup, rule("HighLife")));
    let expected = "lifefield --rule B36/S23 --soup-id k_lifefieldA9 --symmetry D2_+1".to_owned();
    fixture.send(Command::Seek(9.into()));
    fixture.wait_until(|status| status.generation == 9);
    assert_eq!(command(&fixture.status), Some((expected.clone(), false)));
    assert!(fixture.status.identity.is_untouched && !fixture.status.identity.is_autosaved);
    fixture.edit(vec![invert(4)]);
    fixture.wait_until(|status| command(status) == Some((expected.clone(), true)));
    assert!(fixture.status.identity.is_autosaved && !fixture.status.identity.is_replaceable);
}
