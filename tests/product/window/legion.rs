//! Legion mode's keys, camera and records in the real window.

use serde_json::{Value, json};

use super::desktop::Desktop;
use super::driver::Window;

fn zoom(probe: &Value) -> f64 {
    probe["state"]["camera"]["zoom"].as_f64().unwrap_or_default()
}

#[test]
fn a_legion_battle_is_set_up_watched_rewound_and_recorded() {
    let desktop = Desktop::new();
    let mut window =
        Window::open(&desktop, "battle --mode legion --units 2000 --seed 4 --mute --record fought.replay");
    window.expect("loaded", true);
    window.keys("3 5 minus");
    assert_eq!(window.expect("units", 1000)["formations"], json!([3, 5]));
    window.keys("space");
    window.wait("a death", |probe| probe["state"]["strength"][1].as_u64().is_some_and(|living| living < 500));

    window.keys("space Home");
    assert_eq!(window.expect("tick", 0)["strength"], json!([500, 500]));
    window.keys("Right Right Right");
    window.expect("tick", 3);
    window.keys("Left");
    window.expect("tick", 2);

    let wide = zoom(&window.probe());
    window.keys("bracketright");
    let closer = window.wait("the key's zoom", |probe| zoom(probe) > wide * 1.2);
    window.drag(1, &[[400, 400], [350, 400], [300, 400]]);
    let east = |probe: &Value| probe["state"]["camera"]["centre"][0].as_f64();
    window.wait("the drag", |probe| east(probe) > east(&closer));
    desktop.xdotool("click 4");
    window.wait("the wheel's zoom", |probe| zoom(probe) > zoom(&closer));
    window.keys("f");
    window.wait("the overview", |probe| zoom(probe) < wide * 1.2);

    window.keys("End");
    let shown = window.expect("page", "result");
    window.keys("Return");
    window.expect("page", "formations");
    window.quit();
    let replayed = desktop.lifefield("battle --replay fought.replay --json").output().unwrap();
    let replayed: Value = serde_json::from_slice(&replayed.stdout).unwrap();
    assert!(shown["winner"].is_string());
    assert_eq!((&replayed["winner"], &replayed["ticks"]), (&shown["winner"], &shown["tick"]));
}

#[test]
fn a_replay_that_diverges_stops_with_no_winner() {
    let desktop = Desktop::new();
    std::fs::write(
        desktop.path("other.replay"),
        include_str!("../../fixtures/battles/legion-diverging.replay"),
    )
    .unwrap();
    let mut window = Window::open(&desktop, "battle --replay other.replay --mute");
    window.expect("loaded", true);
    window.keys("End");
    let state = window.expect("diverged", true);
    assert!(state["winner"].is_null() && state["tick"].as_u64() < Some(200), "{state}");
    window.quit();
}
