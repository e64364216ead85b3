//! Draws the field of a real-time or turn-based battle with all of its units. Each unit is posed as an
//! [`Actor`], and offsets from it are in art units, in which a standing figure is about 200 tall.
//!
//! `age` is the time in seconds since the event took effect, and is negative before that. `ambient` is the
//! clock of decorative motion, in seconds.

use glam::{Vec2, vec2};

use super::brawl::{BrawlStrike, animate_brawls};
use super::camera_path::CameraView;
use super::motion::{arch, during, ease, ease_out};
use super::{
    Actor, Board, Moment, Picture, combat, edge, effects, gauges, landscape, palette, skills, weather,
};
use crate::battle::game::{Event, Mode, State};
use crate::battle::sprites::{Art, Colour, Pose, Quad};

/// The duration of a step, in seconds.
const STEP_SECONDS: f32 = 0.4;

pub(super) fn draw(picture: &mut Picture, moment: Moment, state: &State) {
    let Moment { script, time, ambient, scenery, has_close_ups, has_controls } = moment;
    let unzoomed_board = Board::new(picture.size, state.rows, state.cols);
    let camera = if has_close_ups {
        script.camera_path.at(time, unzoomed_board, picture.size)
    } else {
        CameraView::unzoomed(unzoomed_board)
    };
    let board = camera.board;
    let realtime = script.replay().mode == Mode::Realtime;
    // The mountains are too far away to move with the camera.
    landscape::draw_skyline(picture, camera.to_screen(Vec2::Y * board.horizon()).y, scenery, ambient);
    let first_zoomed_quad = picture.quads.len();
    landscape::draw_ground(picture, &board, scenery, ambient);
    draw_cell_marks(picture, &board);

    let mut actors = create_actors(&board, moment, state);
    let open_area = edge::open_area(picture.size, has_controls);
    let visibilities: Vec<_> =
        actors.iter().map(|actor| edge::visibility(actor, &camera, open_area)).collect();
    let brawls = if realtime { animate_brawls(&mut actors, state, time) } else { Vec::new() };
    for (scheduled, age) in script.events_around(time) {
        combat::animate(&mut actors, scheduled, age);
    }
    // The shadows, and a ring in the side's colour under each living unit.
    let units = || actors.iter().zip(&state.units).zip(visibilities.iter().copied());
    for ((actor, unit), visibility) in units() {
        let first_quad = picture.quads.len();
        actor.draw_shadow(picture);
        if unit.is_alive() {
            let ring = actor.sprite(Art::Ring, actor.point(actor.offset.x, -2.0)).stretched(vec2(0.66, 0.22));
            picture.add(ring.tinted(palette::of_side(unit.side())).faded(0.8));
        }
        picture.fade_from(first_quad, visibility);
    }
    let mut order: Vec<_> = units().collect();
    // Corpses go first, then the rows from back to front. Within a row, attackers are on top.
    order.sort_by_key(|((actor, _), _)| {
        (actor.pose != Pose::Dead, actor.home.y as i32, actor.pose == Pose::Attack)
    });
    for ((actor, unit), visibility) in order {
        let first_quad = picture.quads.len();
        actor.draw(picture);
        if let Some(aura) = unit.aura {
            skills::draw_aura(picture, aura, &actor.in_motion(), time);
        }
        if unit.is_alive() && unit.hp < unit.max_hp {
            gauges::draw_health_bar(picture, actor.point(actor.offset.x, -16.0), 110.0 * actor.scale, unit);
        }
        picture.fade_from(first_quad, visibility);
    }
    for BrawlStrike { attacker, target, age, seed } in brawls {
        effects::draw_impact(picture, &actors[attacker], &actors[target], age, seed);
    }
    for (scheduled, age) in script.events_around(time) {
        if !script.is_on_duel_screen(scheduled.at) {
            let shows_damage = !realtime;
            combat::draw_effects(picture, &actors, scheduled, age, shows_damage);
        } else if let Event::Engage { attacker, defender } = scheduled.event
            && let Some(progress) = during(age, 0.0, 0.9)
        {
            // Crossed swords pop up over two units that are about to fight on the duel screen.
            let at = actors[attacker].point(0.0, 240.0).midpoint(actors[defender].point(0.0, 240.0));
            let scale = 0.36 * ease_out(progress * 4.0) + 0.1 * arch(progress * 3.0);
            picture.add(Quad::new(Art::Swords, at).scaled(scale));
        }
    }
    // The quads added after the skyline are still unzoomed, so the camera is applied to them now.
    for quad in &mut picture.quads[first_zoomed_quad..] {
        *quad = Quad { position: camera.to_screen(quad.position), ..quad.scaled(camera.zoom) };
    }
    for ((actor, _), visibility) in units().filter(|((_, unit), _)| unit.is_alive()) {
        edge::draw_pointer(picture, actor, &camera, open_area, visibility);
    }
    weather::draw(picture, scenery, ambient);
}

fn draw_cell_marks(picture: &mut Picture, board: &Board) {
    for row in (0..board.rows).map(f32::from) {
        for col in (0..board.cols).map(f32::from) {
            let size = board.cell_size(row).y * vec2(0.3, 0.17);
            picture.add(Quad::shape(Art::Bloom, board.point(vec2(col, row)), size, Colour::WHITE.faded(0.2)));
        }
    }
}

/// Returns an actor for each unit, standing in its cell or walking to it.
fn create_actors(board: &Board, moment: Moment, state: &State) -> Vec<Actor> {
    // Each unit's (column, row), and the progress of its step if it is walking.
    let mut positions: Vec<_> =
        state.units.iter().map(|unit| (Board::coordinates(unit.cell), None)).collect();
    for (scheduled, age) in moment.script.events_around(moment.time) {
        if let Event::Move { unit, to } = scheduled.event
            && let Some(before) = scheduled.before
            && let Some(progress) = during(age, 0.0, STEP_SECONDS)
        {
            // Adding up the remainder of each step keeps overlapping steps smooth.
            let to_previous_cell: Vec2 = Board::coordinates(before.cell) - Board::coordinates(to);
            positions[unit] = (positions[unit].0 + to_previous_cell * (1.0 - ease(progress)), Some(progress));
        }
    }
    let actors = state.units.iter().zip(positions).enumerate().map(|(id, (unit, (cell, step_progress)))| {
        let ambient = moment.ambient + id as f32 * 0.4;
        let mut actor = Actor::of(unit, board.point(cell), board.figure_scale(cell.y), ambient);
        match step_progress {
            _ if !unit.is_alive() => {}
            Some(progress) => actor.walk(progress * 2.0),
            None if state.winner.is_some() => actor.cheer(ambient),
            None if unit.opponent.is_some() => actor.pose = Pose::Attack,
            None => {}
        }
        actor
    });
    actors.collect()
}
