//! Tests of the picture of a legion battle: culling, the camera, the automatic camera (the director) and the
//! colours of distant regiments. Soldiers stand on the field, and a lens projects them onto the stage, the
//! drawing area. A power is a leader's special attack.

use glam::{UVec2, Vec2, uvec2, vec2};

use super::*;
use crate::battle::game::legion::{AreaAttack, CELL, Legion, LegionSetup};
use crate::battle::game::{Formation, Side};
use crate::battle::scene::palette;
use crate::battle::sprites::Art;

const PIXELS: UVec2 = uvec2(640, 360);

fn battle_after(units: u32, ticks: u32) -> LegionRun {
    let mut run = LegionRun::fight(LegionSetup::new(0, [Formation::CraneWing, Formation::Arrowhead], units));
    (0..ticks).for_each(|_| run.step().unwrap());
    run
}

fn stage_size() -> Vec2 {
    Picture::new(PIXELS).size
}

fn viewpoint(legion: &Legion, shot: Shot) -> Viewpoint {
    Viewpoint {
        pixels: PIXELS,
        camera: shot.camera(&PointsOfInterest::of(legion, None), stage_size()),
        lag: 0.0,
        ambient: 0.0,
    }
}

/// Returns for each of `Legion::soldiers` whether a draw call includes it.
fn drawn_soldiers(picture: &LegionPicture) -> Vec<bool> {
    let mut is_drawn = vec![false; picture.still_frame.stand_ins().start as usize];
    for (part, run) in &picture.draw_calls {
        if matches!(part, DrawPart::Figures | DrawPart::Third(0)) {
            for index in run.clone() {
                assert!(!is_drawn[index as usize], "trooper {index} is drawn twice");
                is_drawn[index as usize] = true;
            }
        }
    }
    is_drawn.split_off(picture.still_frame.dead().len())
}

#[test]
fn the_wide_shot_has_every_soldier_on_the_stage() {
    for (units, formation) in
        [2, 500, 30_000].into_iter().flat_map(|units| Formation::ALL.map(|each| (units, each)))
    {
        let legion = Legion::new(LegionSetup::new(0, [formation; 2], units));
        let wide = viewpoint(&legion, Shot::Armies);
        assert_eq!(
            drawn_soldiers(&LegionPicture::new(&StillFrame::of(&legion).into(), &wide)),
            vec![true; units as usize]
        );
        let lens = wide.camera.lens(stage_size());
        let mut stage_points =
            legion.soldiers().iter().map(|soldier| lens.project(soldier.position.as_vec2()).0);
        let is_visible = |at: Vec2| at.x > 0.0 && at.cmplt(stage_size()).all() && lens.opacity(at.y) > 0.4;
        assert!(stage_points.all(is_visible), "{units} in {formation:?}");
    }
}

#[test]
fn a_close_shot_culls_only_what_is_out_of_sight() {
    let run = battle_after(30_000, 90);
    let legion = run.legion();
    let close = viewpoint(run.legion(), Shot::Fighters);
    let legion_picture = LegionPicture::new(&StillFrame::of(legion).into(), &close);
    let lens = close.camera.lens(stage_size());
    // `margin` is in field units, so it shrinks on the stage with distance.
    let is_within = |position: Vec2, margin: f32| {
        let (at, scale) = lens.project(position);
        let min = vec2(0.0, lens.horizon) - margin * scale;
        scale > 0.0 && at.cmpgt(min).all() && at.cmplt(stage_size() + margin * scale).all()
    };
    // The tallest figure may reach in from outside, and culling keeps whole cells.
    let margin = troops::CHAMPION_HEIGHT + 2.0 * CELL as f32;
    let mut visible = 0;
    let mut culled = 0;
    let mut needless_in_a_row = 0;
    for (soldier, is_drawn) in legion.soldiers().iter().zip(drawn_soldiers(&legion_picture)) {
        let position = soldier.position.as_vec2();
        // Beyond the horizon, soldiers are hidden by the mountains.
        if is_within(position, 100.0) && lens.opacity(lens.project(position).0.y) > 0.0 {
            assert!(is_drawn, "{soldier:?} is in sight");
            visible += 1;
        }
        culled += u32::from(!is_drawn);
        // Soldiers out of sight are drawn only to bridge a short gap between two draw calls.
        needless_in_a_row = if is_drawn && !is_within(position, margin) { needless_in_a_row + 1 } else { 0 };
        assert!(needless_in_a_row <= troops::MAX_MERGE_GAP, "{soldier:?} is far out of sight");
    }

    assert!(visible > 500 && culled > 20_000, "{visible} visible, {culled} culled");
}

#[test]
fn zooming_and_dragging_keep_the_ground_under_the_pointer() {
    let camera = Camera { centre: vec2(9000.0, 7000.0), zoom: 0.05 };
    let pointer = vec2(400.0, 800.0);
    let field_point = camera.lens(stage_size()).field_point(pointer);
    let stage_point = |camera: Camera| camera.lens(stage_size()).project(field_point).0;
    assert!(stage_point(camera.zoomed(6.0, 0.01, pointer, stage_size())).distance(pointer) < 0.1);
    assert!(
        stage_point(camera.dragged(pointer, vec2(900.0, 500.0), stage_size())).distance(vec2(900.0, 500.0))
            < 0.1
    );
    assert_eq!(camera.zoomed(1e9, 0.01, pointer, stage_size()).zoom, Camera::MAX_ZOOM);
    assert_eq!(camera.zoomed(1e-9, 0.01, pointer, stage_size()).zoom, 0.01);
}

/// Returns the centre of the director's camera near the end of its first close shot.
fn centre_of_close_shot(legion: &Legion) -> Vec2 {
    let points = PointsOfInterest::of(legion, None);
    let mut director = Director::default();
    let mut camera = Shot::Armies.camera(&points, stage_size());
    // The close shot lasts from second 14 to second 21, and these steps end at second 20.5.
    for _ in 0..205 {
        let goal = director.next_shot(0.1).camera(&points, stage_size());
        camera = director.glide(camera, goal, 0.1);
    }
    let goal = Shot::Fighters.camera(&points, stage_size());
    assert!(goal.zoom > 0.4 && (camera.zoom / goal.zoom - 1.0).abs() < 0.01, "{camera:?}");
    camera.centre
}

fn powers(legion: &Legion) -> impl Iterator<Item = &AreaAttack> {
    let attacks = legion.commander().into_iter().flat_map(|commander| &commander.attacks);
    attacks.filter(|attack| attack.skill.is_some())
}

#[test]
fn the_director_comes_down_to_the_front_line() {
    let setup = LegionSetup::new(0, [Formation::CraneWing, Formation::Arrowhead], 8000);
    // Version 1 of the rules has no powers to attract the camera.
    let mut legion = Legion::new(LegionSetup { rules: 1, ..setup });
    (0..150).for_each(|_| legion.step());
    let centre = centre_of_close_shot(&legion);
    for side in Side::ALL {
        let fighters = legion.soldiers().iter().filter(|soldier| {
            soldier.side() == side
                && soldier.since_strike < 20
                && soldier.position.as_vec2().distance(centre) < 1000.0
        });
        assert!(fighters.count() > 4, "{side:?} at {centre}");
    }
}

#[test]
fn between_powers_the_director_comes_down_to_a_champion_who_has_just_fought() {
    let mut run = battle_after(8000, 150);
    while powers(run.legion()).any(|power| run.legion().tick() < power.end_tick + 15) {
        run.step().unwrap();
    }
    let centre = centre_of_close_shot(run.legion());
    let mut champions = run.legion().soldiers().iter().filter(|soldier| soldier.is_champion());
    let champion = champions.find(|champion| champion.position.as_vec2().distance(centre) < 20.0);
    assert!(champion.is_some_and(|champion| champion.since_strike < 40), "{champion:?} at {centre}");
}

#[test]
fn the_director_comes_down_to_a_power_in_use() {
    let mut run = battle_after(8000, 0);
    while powers(run.legion()).next().is_none() {
        assert!(!run.is_over());
        run.step().unwrap();
    }
    let [from, to] = powers(run.legion()).last().unwrap().path;
    let miss = centre_of_close_shot(run.legion()).distance(from.as_vec2().midpoint(to.as_vec2()));

    assert!(miss < 20.0, "{miss}");
}

/// Renders the wide shot without the stand-ins, which hide much of their regiments.
fn render_masses(still_frame: StillFrame, legion: &Legion) -> RgbaImage {
    let mut picture = LegionPicture::new(&still_frame.into(), &viewpoint(legion, Shot::Armies));
    picture.draw_calls.retain(|(part, _)| *part != DrawPart::StandIns);
    let [masses, _] = picture.layers();
    let background = picture.backdrop.background;
    SpriteRenderer::capture(&Gpu::for_tests(), &Atlas::for_tests(), PIXELS, background, &[masses]).unwrap()
}

#[test]
fn the_wide_shot_fills_the_stage_with_figures_that_can_be_made_out() {
    for units in [1000, 20_000, 100_000] {
        let run = battle_after(units, 0);
        let legion = run.legion();
        let camera = viewpoint(legion, Shot::Armies).camera;
        let stand_ins = stand_ins::choose(legion);
        // Each of the 16 regiments has its leader and about four ranks of three.
        assert!((16 * 10..=16 * 13).contains(&stand_ins.len()), "{units}: {}", stand_ins.len());
        let height = 200.0 * camera.zoom * Overview::new(units, camera.zoom).enlargement;
        assert!(height > 36.0, "{units}: {height}");
        let lens = camera.lens(stage_size());
        let across = stand_ins.iter().map(|soldier| lens.project(soldier.position.as_vec2()).0.x);
        let width = across.clone().fold(f32::MIN, f32::max) - across.fold(f32::MAX, f32::min);
        assert!(width > 0.75 * stage_size().x, "{units}: {width}");
        assert_eq!(Overview::new(units, 0.42).enlargement, 1.0);
    }
}

#[test]
fn nothing_on_the_ground_is_soft_or_blurred_and_old_scars_go() {
    let mut run = battle_after(4000, 0);
    let scars = [Art::Crater, Art::Scorch, Art::Puddle, Art::Splash, Art::Frost, Art::Swirl, Art::Slash];
    let mut seen = 0;
    for _ in 0..6 {
        (0..60).for_each(|_| run.step().unwrap());
        let still_frame = Arc::new(StillFrame::of(run.legion()));
        for shot in [Shot::Armies, Shot::Front, Shot::Fighters] {
            for quad in LegionPicture::new(&still_frame, &viewpoint(run.legion(), shot)).backdrop.quads {
                assert_ne!(quad.frame, Art::Glow as u32);
                if let Some(art) = scars.iter().find(|art| **art as u32 == quad.frame) {
                    assert!(quad.scale.max_element() < 2.0 * art.sharp_scale(), "{quad:?}");
                    seen += 1;
                }
            }
        }
    }
    assert!(seen > 10);
    let mut later = Picture::new(PIXELS);
    let lens = viewpoint(run.legion(), Shot::Armies).camera.lens(stage_size());
    powers::draw_scars(&mut later, &lens, &run.legion().commander().unwrap().attacks, 900.0, palette::JADE);
    assert!(later.quads.is_empty());
}

#[test]
fn a_leader_close_to_the_camera_is_whole_or_not_drawn() {
    let run = battle_after(2000, 0);
    let still_frame = Arc::new(StillFrame::of(run.legion()));
    let leader = still_frame.leaders[0].position;
    let index = still_frame.troopers.iter().position(|trooper| trooper.position == leader).unwrap() as u32;
    let is_drawn_at = |feet: Vec2| {
        let centred = Camera { centre: leader.as_vec2(), zoom: 0.42 };
        let (middle, _) = centred.lens(stage_size()).project(centred.centre);
        let camera = centred.dragged(middle, feet * stage_size(), stage_size());
        let mut picture =
            LegionPicture::new(&still_frame, &Viewpoint { camera, ..viewpoint(run.legion(), Shot::Armies) });
        let [with, without] = [index + 1, index].map(|end| {
            picture.draw_calls = vec![(DrawPart::Figures, index..end)];
            SpriteRenderer::capture(
                &Gpu::for_tests(),
                &Atlas::for_tests(),
                PIXELS,
                palette::INK,
                &picture.layers(),
            )
            .unwrap()
        });
        let lens = camera.lens(stage_size());
        let (at, scale) = lens.project(leader.as_vec2());
        assert_eq!(with != without, lens.champion_opacity(at, scale) > 0.0, "{feet}");
        with != without
    };
    assert!(is_drawn_at(vec2(0.5, 0.85)) && is_drawn_at(vec2(0.85, 0.7)));
    assert!(!is_drawn_at(vec2(0.5, 1.1)) && !is_drawn_at(vec2(0.01, 0.7)) && !is_drawn_at(vec2(0.99, 0.7)));
}

#[test]
fn from_afar_every_regiment_is_a_mass_of_its_own_colour() {
    let run = battle_after(60_000, 0);
    let legion = run.legion();
    let picture = render_masses(StillFrame::of(legion), legion);
    let lens = viewpoint(legion, Shot::Armies).camera.lens(stage_size());
    let pixels_per_unit = Picture::new(PIXELS).pixels_per_unit;
    let ground = ground::colour(Scenery::of_seed(Some(legion.setup().seed)));
    for side in Side::ALL {
        for regiment in 0..8 {
            let members = legion
                .soldiers()
                .iter()
                .filter(|soldier| soldier.side() == side && usize::from(soldier.regiment) == regiment);
            let pixels: Vec<_> = members
                .map(|soldier| {
                    let at = (lens.project(soldier.position.as_vec2()).0 * pixels_per_unit).as_uvec2();
                    picture.get_pixel(at.x, at.y).0
                })
                .collect();
            let colour = troops::distant_colour(palette::of_regiment(side, regiment), side, ground);
            for channel in 0..3 {
                // The median ignores the regiment's edges.
                let mut values: Vec<u8> = pixels.iter().map(|pixel| pixel[channel]).collect();
                values.sort_unstable();
                let median = f32::from(values[values.len() / 2]);
                let expected = f32::from(colour.0[channel]) * troops::MEAN_BRIGHTNESS;

                assert!(
                    (median - expected).abs() < 5.0,
                    "{side:?} {regiment}, channel {channel}: {median} for {expected}"
                );
            }
        }
    }
}

#[test]
fn a_volley_leaves_a_far_regiment_its_colour() {
    let run = battle_after(60_000, 0);
    let picture = |since_strike: u8| {
        let mut still_frame = StillFrame::of(run.legion());
        still_frame.troopers.iter_mut().for_each(|trooper| trooper.since_strike = since_strike);
        render_masses(still_frame, run.legion())
    };
    // Either every soldier has just struck, or none has for a long time.
    let [shooting, resting] = [0, u8::MAX].map(picture);
    let change = shooting.iter().zip(resting.iter()).map(|(one, other)| one.abs_diff(*other)).max();
    assert!((Some(10)..Some(64)).contains(&change), "{change:?}");
}
