//! Animates strikes, wounds and deaths, both on the field and on the duel screen, the turn-based mode's
//! close-up of two fighters.
//!
//! `age` is the time in seconds since the event took effect, and is negative before that. Offsets and
//! distances are in art units, in which a standing figure is about 200 tall.

use glam::{Vec2, vec2};

use super::motion::{arch, during, ease, ease_out};
use super::scheduled_event::ScheduledEvent;
use super::{Actor, Picture, effects, palette, skills};
use crate::battle::game::{Event, Side, Skill};
use crate::battle::sprites::{Art, Colour, Pose, Quad};

/// The duration of a dying figure's fall, in seconds.
const FALL_SECONDS: f32 = 0.4;

/// Poses and moves the actors for one event. `actors` is indexed by unit.
pub(super) fn animate(actors: &mut [Actor], scheduled: &ScheduledEvent, age: f32) {
    match scheduled.event {
        Event::Strike { attacker, target, damage, skill, .. } => {
            let gap = actors[attacker].home.distance(actors[target].home) / actors[attacker].scale;
            let is_thrown = skill.is_some_and(skills::is_thrown);
            lunge(&mut actors[attacker], age, if is_thrown { 20.0 } else { (gap - 190.0).max(50.0) });
            match skill {
                Some(Skill::Gourd) => swallow(&mut actors[target], age, gap),
                // A target that takes no damage dodges backwards.
                _ if damage == 0 => actors[target].offset.x -= arch((age + 0.15) / 0.5) * 70.0,
                _ => recoil(&mut actors[target], age),
            }
        }
        Event::Cast { unit, .. } => {
            if let Some(progress) = during(age, 0.0, 0.6) {
                actors[unit].offset.y += arch(progress) * 30.0;
                actors[unit].wash = palette::CREAM.faded(arch(progress) * 0.45);
            }
        }
        Event::Die { unit } => {
            if let Some(progress) = during(age, 0.0, FALL_SECONDS) {
                let actor = &mut actors[unit];
                actor.pose = Pose::Stride;
                actor.lean = -1.4 * progress * progress;
                actor.gone = false;
                actor.offset += vec2(70.0 * progress, 56.0 * arch(progress));
                actor.wash = Colour::WHITE.faded(0.6 * (1.0 - progress));
            }
        }
        Event::Vanish { unit } => {
            if let Some(progress) = during(age, 0.0, 0.6) {
                actors[unit].gone = false;
                actors[unit].opacity *= 1.0 - progress;
            }
        }
        _ => {}
    }
}

/// Makes the actor draw back, spring forward by `reach` so that the strike lands at age 0, and return.
pub(super) fn lunge(actor: &mut Actor, age: f32, reach: f32) {
    if let Some(progress) = during(age, -0.3, -0.11) {
        actor.offset.x -= 22.0 * ease(progress);
        actor.lean -= 0.14 * ease(progress);
    } else if let Some(progress) = during(age, -0.11, 0.0) {
        actor.pose = Pose::Attack;
        actor.offset += vec2(-22.0 + (reach + 22.0) * progress, arch(progress) * 16.0);
    } else if let Some(progress) = during(age, 0.0, 0.36) {
        actor.pose = if progress < 0.7 { Pose::Attack } else { Pose::Stride };
        actor.offset.x += reach * (1.0 - ease(progress * 1.5 - 0.5));
    }
}

/// Knocks the actor back, with a flash that turns from white to red.
pub(super) fn recoil(actor: &mut Actor, age: f32) {
    if let Some(progress) = during(age, 0.0, 0.3) {
        let push = arch(progress.sqrt());
        actor.offset.x -= 30.0 * push;
        actor.lean -= 0.2 * push;
        actor.wash =
            Colour::WHITE.mix(palette::VERMILION, ease_out(progress)).faded(0.9 * (1.0 - progress).powi(3));
    }
}

/// Makes the actor tumble into the attacker's magic gourd, which is `gap` away, and disappear.
fn swallow(actor: &mut Actor, age: f32, gap: f32) {
    let progress = ease(age / 0.5);
    let turn = progress * 7.0;
    // A figure rotates about its feet, so this offset keeps its chest on course for the gourd's mouth.
    let chest = vec2(turn.sin(), turn.cos()) * 100.0 * (1.0 - progress);
    actor.offset += vec2((gap - 170.0) * progress, 100.0) - chest;
    actor.lean += turn;
    actor.stretch *= 1.0 - progress;
    actor.opacity *= 1.0 - progress.powi(4);
}

/// Draws an event's particles and projectiles. `shows_damage` says whether to show the damage as a number.
pub(super) fn draw_effects(
    picture: &mut Picture,
    actors: &[Actor],
    scheduled: &ScheduledEvent,
    age: f32,
    shows_damage: bool,
) {
    match scheduled.event {
        Event::Strike { attacker, target, damage, skill, .. } => {
            let attacker = &actors[attacker];
            let target = &actors[target];
            if let Some(skill) = skill {
                skills::draw_strike(picture, skill, attacker, target, age, scheduled.index);
            }
            if damage > 0 && !skill.is_some_and(skills::is_thrown) {
                effects::draw_impact(picture, attacker, target, age, scheduled.index);
            } else if damage > 0 {
                effects::draw_paper_scraps(picture, target, age, scheduled.index);
            }
            if shows_damage {
                let colour = if skill.is_some() { palette::GOLD } else { palette::CREAM };
                draw_floating_number(
                    picture,
                    target,
                    (damage > 0).then_some(Art::Minus),
                    damage,
                    colour,
                    age,
                );
            }
        }
        Event::Heal { unit, amount, .. } => {
            effects::draw_rising_specks(
                picture,
                &actors[unit].in_motion(),
                Art::Spark,
                palette::JADE,
                age,
                scheduled.index,
            );
            draw_floating_number(picture, &actors[unit], Some(Art::Plus), amount, palette::JADE, age);
        }
        Event::Cast { unit, .. } => skills::draw_casting(picture, &actors[unit], age, scheduled.index),
        // A figure that the gourd has swallowed is transparent, and leaves neither dust nor a spirit.
        Event::Die { unit } if actors[unit].opacity > 0.0 => {
            let actor = &actors[unit];
            effects::draw_dust(picture, actor, age - FALL_SECONDS + 0.05);
            // The spirit rises from the body: a calabash for the brothers' side, and a puff of smoke for a
            // monster.
            if let Some(progress) = during(age, FALL_SECONDS, FALL_SECONDS + 1.6) {
                let at = actor.point((progress * 7.0).sin() * 12.0, 70.0 + 200.0 * ease_out(progress));
                let art = if actor.character.side() == Side::Brothers { Art::Calabash } else { Art::Puff };
                let colour = palette::of_character(actor.character).mix(Colour::WHITE, 0.3);
                picture.add(
                    Quad::new(art, at).scaled(actor.scale * 0.4).tinted(colour).faded(arch(progress.sqrt())),
                );
            }
        }
        _ => {}
    }
}

/// Draws a number that pops up over the actor, rises and fades.
fn draw_floating_number(
    picture: &mut Picture,
    over: &Actor,
    sign: Option<Art>,
    value: u32,
    colour: Colour,
    age: f32,
) {
    if let Some(progress) = during(age, 0.0, 1.0) {
        let scale = 0.8 + 0.35 * arch(progress * 5.0);
        let at = over.in_motion().point(-10.0, 250.0) - Vec2::Y * 60.0 * ease_out(progress);
        picture.draw_number(sign, value, at, over.scale * scale, colour.faded((1.0 - progress) * 5.0));
    }
}
