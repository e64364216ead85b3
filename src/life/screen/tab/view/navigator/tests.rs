//! Tests of the camera's *glides*, in which it eases towards a goal.

use super::*;

/// Returns a navigator for the world that Golly's topology suffix describes. An empty suffix gives the plane.
fn navigator(suffix: &str) -> Navigator {
    Navigator::new(Topology::from_suffix(suffix).unwrap().unwrap_or(Topology::PLANE), true)
}

/// Glides until the camera is at rest, and returns the number of frames that took, at 60 a second.
fn glide_to_rest(navigator: &mut Navigator, mut check: impl FnMut(Camera)) -> usize {
    (1..1000)
        .find(|_| {
            navigator.glide(1.0 / 60.0);
            check(navigator.camera);
            !navigator.is_gliding()
        })
        .unwrap()
}

#[test]
fn the_cell_under_the_pointer_stays_there_all_through_a_zoom() {
    let mut far = navigator("");
    far.centre_on(CellPos { col: 1 << 60, row: -(1 << 60) }, 0.0);
    far.zoom_at(None, 0.001);
    far.arrive();
    for mut navigator in [navigator("T65536"), far] {
        let pointer = DVec2::new(100.0, 650.0);
        let cell = navigator.camera.to_world(pointer);
        navigator.zoom_at(Some(pointer), 1000.0);
        let frames =
            glide_to_rest(&mut navigator, |camera| assert!(camera.to_screen(cell).distance(pointer) < 0.01));
        assert!(frames <= 60);
    }
}

#[test]
fn a_far_cell_is_reached_exactly_and_soon() {
    let mut navigator = navigator("");
    let cell = CellPos { col: (1 << 60) + 1, row: -(1 << 60) - 3 };
    navigator.centre_on(cell, 8.0);
    assert!(glide_to_rest(&mut navigator, drop) <= 60);
    assert_eq!(navigator.camera.centre, WorldPoint { cell, fraction: DVec2::splat(0.5) });
}

#[test]
fn the_world_stays_in_view_when_its_copies_are_hidden() {
    for suffix in ["T40", "T40+7,30", "K40*,30", "S40", "T0,7"] {
        for zooms_out in [false, true] {
            let mut navigator = navigator(suffix);
            navigator.drag(DVec2::new(-50_000.0, 70_000.0));
            if zooms_out {
                navigator.zoom_at(Some(DVec2::ZERO), 1e-30);
            } else {
                navigator.set_repeats(false);
            }
            glide_to_rest(&mut navigator, drop);
            assert!(!navigator.copies().are_shown());
            assert!(navigator.camera.seen().intersection(navigator.topology.extent()).is_some(), "{suffix}");
        }
    }
}

#[test]
fn a_fitted_pattern_lies_beside_the_palette() {
    let mut navigator = navigator("");
    let pattern = Size { width: 300, height: 20 }.rect();
    navigator.set_covered_width(250.0);
    navigator.fit_pattern(Some(pattern));
    navigator.arrive();
    let [first, last] = navigator.camera.corners_of(pattern);
    let tools_width = CONTROLS_SIZE.x / 2.0;
    assert!(first.x >= 250.0 + tools_width && last.x <= 800.0 - tools_width, "{first} to {last}");
}
