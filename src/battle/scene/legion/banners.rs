//! Draws the regiments' banners in a legion battle. They stay large enough to recognise however far the
//! camera is. The [`Lens`] projects the battlefield to [stage units](Picture).

use glam::{Vec2, vec2};

use super::camera::Lens;
use super::stand_ins::Overview;
use super::troops::CHAMPION_HEIGHT;
use super::{StillFrame, Viewpoint};
use crate::battle::game::Side;
use crate::battle::game::legion::Order;
use crate::battle::scene::{Picture, palette};
use crate::battle::sprites::{Art, Quad};

/// Draws a banner behind each regiment's living leader. A banner dips while its regiment flees. Version 1 of the
/// rules has no commander, and so no banners.
pub fn draw(
    picture: &mut Picture,
    still_frame: &StillFrame,
    lens: &Lens,
    view: &Viewpoint,
    overview: Overview,
) {
    let Some(commander) = &still_frame.commander else { return };
    for leader in &still_frame.leaders {
        let side = leader.side();
        let regiment = usize::from(leader.regiment);
        // The picture is `lag` ticks behind the simulation.
        let position = leader.position.as_vec2() - leader.velocity().as_vec2() * view.lag;
        let Some((at, scale)) = lens.project_visible(position) else { continue };
        let scale = scale * overview.leader_enlargement();
        let opacity = lens.opacity(at.y) * lens.champion_opacity(at, scale);
        // The direction along x that points away from the enemy.
        let rearward = if side == Side::Brothers { -1.0 } else { 1.0 };
        let is_fleeing =
            matches!(commander.regiments[side.index()][regiment].order, Order::Rout | Order::Beaten);
        let wind = (view.ambient * 3.0 + regiment as f32).sin();
        // Regiment 0 is the general's, and has a larger banner.
        let size = (scale * 1.5).max(0.2) * if regiment == 0 { 1.3 } else { 1.0 };
        let foot = at + vec2(rearward * 130.0, -0.35 * CHAMPION_HEIGHT) * scale;
        let banner = Quad::new([Art::Banner, Art::Pennant][side.index()], foot)
            .stretched(Vec2::splat(size) * vec2(rearward * (0.94 + 0.06 * wind), 1.0))
            .turned(rearward * if is_fleeing { 0.7 } else { 0.06 + 0.02 * wind })
            .faded(opacity);
        // A dark shadow makes the banner stand out from its regiment, which has the same colour.
        picture.add(Quad {
            position: foot + vec2(rearward, 1.0) * (1.5 + 5.0 * size),
            ..banner.washed(palette::INK)
        });
        picture.add(
            banner.tinted(palette::of_regiment(side, regiment).mix(palette::CREAM, 0.12).faded(opacity)),
        );
    }
}
