use glam::{UVec2, Vec2, uvec2, vec2};

use super::*;
use crate::battle::game::legion::{Legion, LegionSetup};
use crate::battle::game::{Formation, Side};
use crate::battle::scene::palette;

const PIXELS: UVec2 = uvec2(640, 360);

fn battle(units: u32, ticks: u32) -> LegionRun {
    let mut run = LegionRun::fight(LegionSetup::new(0, [Formation::CraneWing, Formation::Arrowhead], units));
    (0..ticks).for_each(|_| run.step().unwrap());
    run
}

fn stage() -> Vec2 {
    Picture::new(PIXELS).size
}

fn view(legion: &Legion, shot: Shot) -> Viewpoint {
    Viewpoint {
        pixels: PIXELS,
        camera: shot.camera(&PointsOfInterest::of(legion, None), stage()),
        lag: 0.0,
        ambient: 0.0,
    }
}

/// Returns the number of living soldiers that are drawn.
fn drawn(legion_picture: &LegionPicture) -> u32 {
    let draws = legion_picture
        .draws
        .iter()
        .filter(|(part, _)| matches!(part, DrawPart::Figures | DrawPart::Third(0)));
    draws.map(|(_, run)| run.len() as u32).sum::<u32>() - legion_picture.still_frame.dead().len() as u32
}

#[test]
fn the_wide_shot_has_every_soldier_on_the_stage() {
    for (units, formation) in
        [2, 500, 30_000].into_iter().flat_map(|units| Formation::ALL.map(|each| (units, each)))
    {
        let legion = Legion::new(LegionSetup::new(0, [formation; 2], units));
        let wide = view(&legion, Shot::Armies);
        assert_eq!(drawn(&LegionPicture::new(&StillFrame::of(&legion).into(), &wide)), units);
        let lens = wide.camera.lens(stage());
        let places = legion.soldiers().iter().map(|soldier| lens.project(soldier.position.as_vec2()).0);
        let shows = |at: Vec2| at.x > 0.0 && at.cmplt(stage()).all() && lens.opacity(at.y) > 0.4;
        assert!({ places }.all(shows), "{units} in {formation:?}");
    }
}

#[test]
fn a_close_shot_culls_only_what_is_out_of_sight() {
    let run = battle(30_000, 90);
    let legion = run.legion();
    let close = view(run.legion(), Shot::Fighters);
    let legion_picture = LegionPicture::new(&StillFrame::of(legion).into(), &close);
    let lens = close.camera.lens(stage());
    let places = legion.soldiers().iter().map(|soldier| lens.project(soldier.position.as_vec2()));
    let on_stage = places.filter(|&(at, scale)| {
        scale > 0.0 && at.cmpgt(vec2(0.0, lens.horizon)).all() && at.cmplt(stage()).all()
    });
    let seen = on_stage.count();
    let drawn = drawn(&legion_picture) as usize;
    assert!(seen > 500 && (seen..seen * 2).contains(&drawn), "{seen} seen, {drawn} drawn");
}

#[test]
fn zooming_and_dragging_keep_the_ground_under_the_pointer() {
    let camera = Camera { centre: vec2(9000.0, 7000.0), zoom: 0.05 };
    let pointer = vec2(400.0, 800.0);
    let held = camera.lens(stage()).field_point(pointer);
    let shown = |camera: Camera| camera.lens(stage()).project(held).0;
    assert!(shown(camera.zoomed(6.0, 0.01, pointer, stage())).distance(pointer) < 0.1);
    assert!(shown(camera.dragged(pointer, vec2(900.0, 500.0), stage())).distance(vec2(900.0, 500.0)) < 0.1);
    assert_eq!(camera.zoomed(1e9, 0.01, pointer, stage()).zoom, Camera::CLOSEST);
    assert_eq!(camera.zoomed(1e-9, 0.01, pointer, stage()).zoom, 0.01);
}

#[test]
fn the_director_comes_down_to_the_fighting_or_to_a_power_at_work() {
    for rules in [1, 2] {
        let setup = LegionSetup::new(0, [Formation::CraneWing, Formation::Arrowhead], 8000);
        let mut legion = Legion::new(LegionSetup { rules, ..setup });
        (0..150).for_each(|_| legion.step());
        let points_of_interest = PointsOfInterest::of(&legion, None);
        let mut director = Director::default();
        let mut camera = Shot::Armies.camera(&points_of_interest, stage());
        for _ in 0..205 {
            let goal = director.next_shot(0.1).camera(&points_of_interest, stage());
            camera = director.glide(camera, goal, 0.1);
        }
        let is_near = |place: Vec2| place.distance(camera.centre) < 1500.0;
        let near = || legion.soldiers().iter().filter(|soldier| is_near(soldier.position.as_vec2()));
        let attacks = legion.commander().into_iter().flat_map(|commander| &commander.attacks);
        let has_power = attacks
            .filter(|attack| attack.skill.is_some())
            .any(|attack| is_near(attack.path[0].as_vec2().midpoint(attack.path[1].as_vec2())));
        assert!(camera.zoom > 0.38 && near().count() > 4, "rules {rules}");
        assert!(has_power || near().filter(|soldier| soldier.since_strike < 20).count() > 4, "rules {rules}");
    }
}

#[test]
fn from_afar_regiments_are_masses_of_their_colours() {
    let picture = screenshot(&battle(60_000, 0), Shot::Armies, PIXELS.into()).unwrap();
    for side in Side::ALL {
        let wanted = palette::of_regiment(side, [3, 1][side.index()]).0;
        let is_like = |pixel: &[u8; 4]| {
            pixel.iter().zip(wanted).all(|(&has, wanted)| wanted.abs_diff(has) <= wanted / 4 + 30)
        };
        let columns: Vec<u32> = picture
            .enumerate_pixels()
            .filter(|(_, y, pixel)| *y > 90 && is_like(&pixel.0))
            .map(|(x, ..)| x)
            .collect();
        assert!(columns.len() > 500, "{side:?}: {}", columns.len());
        assert_eq!(
            columns.iter().sum::<u32>() / (columns.len() as u32) < PIXELS.x / 2,
            side == Side::Brothers
        );
    }
}

#[test]
fn a_volley_leaves_a_far_regiment_its_colour() {
    let run = battle(60_000, 0);
    let picture = |since_strike: u8| {
        let mut still_frame = StillFrame::of(run.legion());
        still_frame.troopers.iter_mut().for_each(|trooper| trooper.since_strike = since_strike);
        let legion_picture = LegionPicture::new(&still_frame.into(), &view(run.legion(), Shot::Armies));
        let gpu = Gpu::for_tests();
        let atlas = Atlas::for_tests();
        let background = legion_picture.backdrop.background;
        SpriteRenderer::capture(&gpu, &atlas, PIXELS, background, &legion_picture.layers()).unwrap()
    };
    let [shooting, resting] = [0, u8::MAX].map(picture);
    let change = shooting.iter().zip(resting.iter()).map(|(one, other)| one.abs_diff(*other)).max();
    assert!((Some(10)..Some(64)).contains(&change), "{change:?}");
}
