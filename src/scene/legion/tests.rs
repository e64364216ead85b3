use glam::{Vec2, uvec2, vec2};

use super::*;
use crate::battle::legion::Muster;
use crate::battle::{Formation, Side};
use crate::scene::palette;

const PIXELS: UVec2 = uvec2(640, 360);

fn battle(units: u32, ticks: u32) -> LegionRun {
    let mut run = LegionRun::fight(Muster::new(0, [Formation::CraneWing, Formation::Arrowhead], units));
    (0..ticks).for_each(|_| run.step().unwrap());
    run
}

fn stage() -> Vec2 {
    Picture::new(PIXELS).size
}

fn view(legion: &Legion, shot: Shot) -> Viewpoint {
    Viewpoint {
        pixels: PIXELS,
        camera: shot.camera(&Sights::of(legion, None), stage()),
        lag: 0.0,
        ambient: 0.0,
    }
}

#[test]
fn the_wide_shot_has_every_soldier_on_the_stage_in_one_layer() {
    for (units, formation) in
        [2, 500, 30_000].into_iter().flat_map(|units| Formation::ALL.map(|each| (units, each)))
    {
        let legion = Legion::new(Muster::new(0, [formation; 2], units));
        let mut panorama = Panorama::default();
        panorama.compose(&legion, &view(&legion, Shot::Armies));
        let quads = panorama.layers()[1].quads;
        assert_eq!(quads.len(), units as usize);
        let shows = |quad: &Quad| {
            quad.position.cmpgt(Vec2::ZERO).all()
                && quad.position.cmplt(stage()).all()
                && quad.tint.0[3] > 100
        };
        assert!(quads.iter().all(shows), "{units} in {formation:?}");
    }
}

#[test]
fn a_close_shot_culls_only_what_is_out_of_sight_and_reuses_the_memory() {
    let run = battle(30_000, 90);
    let (legion, mut panorama) = (run.legion(), Panorama::default());
    panorama.compose(legion, &view(legion, Shot::Armies));
    let memory = panorama.troops.as_ptr();
    let close = view(legion, Shot::Fighters);
    panorama.compose(legion, &close);
    assert_eq!(panorama.troops.as_ptr(), memory);

    let lens = close.camera.lens(stage());
    let places = legion.soldiers().iter().map(|soldier| lens.project(soldier.position.as_vec2()));
    let on_stage = places.filter(|&(at, scale)| {
        scale > 0.0 && at.cmpgt(vec2(0.0, lens.horizon)).all() && at.cmplt(stage()).all()
    });
    let (seen, drawn) = (on_stage.count(), panorama.troops.len());
    assert!(seen > 500 && (seen..seen * 3 / 2).contains(&drawn), "{seen} seen, {drawn} drawn");
}

#[test]
fn zooming_and_dragging_keep_the_ground_under_the_pointer() {
    let (camera, pointer) = (Camera { centre: vec2(9000.0, 7000.0), zoom: 0.05 }, vec2(400.0, 800.0));
    let held = camera.lens(stage()).field_point(pointer);
    let shown = |camera: Camera| camera.lens(stage()).project(held).0;
    assert!(shown(camera.zoomed(6.0, 0.01, pointer, stage())).distance(pointer) < 0.1);
    assert!(shown(camera.dragged(pointer, vec2(900.0, 500.0), stage())).distance(vec2(900.0, 500.0)) < 0.1);
    assert_eq!(camera.zoomed(1e9, 0.01, pointer, stage()).zoom, Camera::CLOSEST);
    assert_eq!(camera.zoomed(1e-9, 0.01, pointer, stage()).zoom, 0.01);
}

#[test]
fn the_director_comes_down_to_the_fighting() {
    let run = battle(8000, 150);
    let sights = Sights::of(run.legion(), None);
    let (mut director, mut camera) = (Director::default(), Shot::Armies.camera(&sights, stage()));
    for _ in 0..230 {
        let goal = director.next_shot(0.1).camera(&sights, stage());
        camera = director.glide(camera, goal, 0.1);
    }
    let fighters = run.legion().soldiers().iter().filter(|soldier| soldier.since_blow < 20);
    assert!(camera.zoom > 0.4);
    assert!(
        fighters.filter(|soldier| soldier.position.as_vec2().distance(camera.centre) < 1000.0).count() > 4
    );
}

#[test]
fn from_afar_the_armies_are_masses_of_their_colours() {
    let picture = screenshot(&battle(60_000, 0), Shot::Armies, PIXELS.into()).unwrap();
    for side in Side::ALL {
        let wanted = palette::of_side(side).0;
        let is_like = |pixel: &[u8; 4]| {
            pixel.iter().zip(wanted).all(|(&has, wanted)| wanted.abs_diff(has) <= wanted / 4 + 2)
        };
        let columns: Vec<u32> = picture
            .enumerate_pixels()
            .filter(|(_, y, pixel)| *y > 90 && is_like(&pixel.0))
            .map(|(x, ..)| x)
            .collect();
        assert!(columns.len() > 5000, "{side:?}: {}", columns.len());
        assert_eq!(
            columns.iter().sum::<u32>() / (columns.len() as u32) < PIXELS.x / 2,
            side == Side::Brothers
        );
    }
}
