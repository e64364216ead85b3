//! Monkey tests: random keys, clicks and resizes must cause no panic and no fault of the graphics device.
//!
//! `LIFEFIELD_MONKEY_SECONDS` sets how long each world gets input, and `LIFEFIELD_MONKEY_SEED` sets the seed.

use std::time::{Duration, Instant};

use proptest::prelude::{Rng, RngExt};
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::desktop::Desktop;
use super::driver::Window;

/// The keys to choose from, without those that quit or pick a file. Repeated keys are chosen more often.
const KEYS: &str = "Return Return space space n b plus plus minus bracketleft bracketright Left Right Up Down f F t m w a g c l i r e \
    x y M less greater comma period Delete Escape Escape Escape Escape Tab F1 F2 F2 F3 F4 F5 F9 F11 F12 1 5 0 \
    ctrl+z ctrl+z ctrl+shift+z ctrl+a ctrl+c ctrl+x ctrl+v ctrl+i ctrl+5 ctrl+r ctrl+g ctrl+j ctrl+n ctrl+shift+n \
    ctrl+s ctrl+l ctrl+shift+o ctrl+Delete k K j j J q q ctrl+b \
    6 7 Home semicolon apostrophe braceright A T X G ctrl+0 ctrl+t ctrl+d ctrl+w ctrl+shift+t ctrl+Tab";
/// The number of bursts of input, unless a time is set.
const BURSTS: u32 = 25;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().expect("a whole number"))
}

/// Returns xdotool's arguments for one random resize, drag, click, turn of the wheel or key.
fn gesture(random: &mut impl Rng, window: &str) -> String {
    let mut point = || {
        format!(
            "mousemove --window {window} {} {}",
            random.random_range(0..1024),
            random.random_range(48..720)
        )
    };
    let from = point();
    let to = point();
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    match random.random_range(0..40) {
        0 => format!(
            "windowsize {window} {} {}",
            random.random_range(200..1024),
            random.random_range(200..720)
        ),
        1..8 => format!("{from} mousedown {0} {to} mouseup {0}", random.random_range(1..=3)),
        8..14 => format!("{from} click 1"),
        14..18 => format!("{from} click --delay 1 --repeat 3 {}", random.random_range(4..=5)),
        _ => format!("key {}", keys[random.random_range(0..keys.len())]),
    }
}

#[test]
fn random_input_causes_no_panic_and_no_device_fault() {
    play("--size 300x200 --soup 0.3 --backend gpu");
}

#[test]
fn random_input_is_harmless_on_the_plane_and_on_a_sphere() {
    play("gosper-gun --memory 200M");
    play("--rule B3/S23:S50 --soup 0.3 --memory 200M");
}

fn play(world: &str) {
    let mut seed = [0; 32];
    seed[..8].copy_from_slice(&setting("LIFEFIELD_MONKEY_SEED").unwrap_or(1).to_le_bytes());
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed);
    let end =
        setting("LIFEFIELD_MONKEY_SECONDS").map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, world);
    for burst in (0..).take_while(|burst| end.map_or(*burst < BURSTS, |end| Instant::now() < end)) {
        let gestures: Vec<_> = (0..8).map(|_| gesture(&mut random, &window.id)).collect();
        desktop.xdotool(&gestures.join(" "));
        // Once the pointer has arrived, all the input before it has been handled.
        window.hover([100 + burst as i32 % 2, 100]);
        let probe = window.probe();
        assert_eq!(probe["faults"], 0, "{gestures:?}");
        // The file picker is closed at once, because it could lead out of the test's folder.
        if probe["controls"].as_object().unwrap().keys().any(|name| name.starts_with("picker-")) {
            window.keys("Escape Escape");
        }
        if burst % 50 == 0 {
            println!(
                "burst {burst}: {} MiB, world {}",
                window.memory_mebibytes("VmRSS"),
                probe["state"]["size"]
            );
        }
    }
    window.quit();
}
