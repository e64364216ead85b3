//! Shows each side's strength, its number of living soldiers, along the top of a legion battle, as bars and
//! as a chart over time. Lengths are in [stage units](Picture).

use glam::{Vec2, vec2};

use crate::battle::game::legion::LegionRun;
use crate::battle::game::{Character, Side};
use crate::battle::scene::gauges::Bar;
use crate::battle::scene::{Caption, Picture, palette};
use crate::battle::sprites::{Art, Pose, Quad};
use crate::shared::text::msg;

/// The size of the chart's plotting area.
const CHART: Vec2 = vec2(400.0, 54.0);
/// The chart's time axis spans at least this many ticks.
const MIN_CHART_TICKS: u32 = 600;

#[derive(Clone, Debug, PartialEq)]
pub struct Standings {
    /// Pairs of a tick and each side's living soldiers, from the start to the current tick.
    history: Vec<(u32, [u32; 2])>,
    pub winner: Option<Side>,
}

impl Standings {
    pub fn of(run: &LegionRun) -> Standings {
        Standings { history: run.history().collect(), winner: run.winner() }
    }

    pub fn tick(&self) -> u32 {
        self.latest().0
    }

    pub fn strength(&self) -> [u32; 2] {
        self.latest().1
    }

    pub fn fallen(&self) -> u32 {
        self.history[0].1.iter().sum::<u32>() - self.strength().iter().sum::<u32>()
    }

    fn latest(&self) -> (u32, [u32; 2]) {
        self.history[self.history.len() - 1]
    }

    /// Returns the count of `side` in `living` as a fraction of its starting strength.
    fn surviving_fraction(&self, side: Side, living: [u32; 2]) -> f32 {
        living[side.index()] as f32 / self.history[0].1[side.index()].max(1) as f32
    }

    /// Draws a portrait, a bar and the number of living soldiers for each side, mirrored about the middle.
    pub(super) fn draw_bars(&self, picture: &mut Picture) {
        let middle = picture.size.x / 2.0;
        for (side, leader, inward) in
            [(Side::Brothers, Character::Red, 1.0), (Side::Monsters, Character::Snake, -1.0)]
        {
            // On a very wide stage, the outer edge is taken to be 1100 units from the middle.
            let from_outer_edge =
                |distance: f32, y: f32| vec2(middle + inward * (distance - middle.min(1100.0)), y);
            let colour = palette::of_side(side);
            let bar = Bar { start: from_outer_edge(124.0, 88.0), size: vec2(inward * 330.0, 14.0) };
            bar.draw_background(picture, 3.0, palette::INK);
            bar.draw_fill(picture, self.surviving_fraction(side, self.strength()), colour);
            picture.add(
                Quad::figure(leader.index(), Pose::Portrait, from_outer_edge(68.0, 64.0))
                    .stretched(vec2(inward, 1.0) * 0.64),
            );
            let living = self.strength()[side.index()];
            // The number is drawn centred, so it is shifted by half its width to line up with the bar.
            let digits = living.max(1).ilog10() as f32 + 1.0;
            picture.draw_number(None, living, from_outer_edge(130.0 + digits * 14.7, 46.0), 0.64, colour);
        }
    }

    /// Draws a line of each side's strength over time. The chart needs its caption, so only the window shows
    /// it.
    pub fn draw_chart(&self, picture: &mut Picture) {
        let centre = vec2(picture.size.x / 2.0, 56.0);
        let panel_size = CHART + vec2(32.0, 38.0);
        picture.add(Quad::shape(Art::Solid, centre, panel_size + 4.0, palette::GOLD));
        picture.add(Quad::shape(Art::Solid, centre, panel_size, palette::LACQUER));
        let origin = centre + vec2(-CHART.x / 2.0, panel_size.y / 2.0 - 10.0);
        let axis = palette::CREAM.faded(0.3);
        picture.draw_line([origin, origin + Vec2::X * CHART.x], 1.5, axis);
        picture.draw_line([origin, origin - Vec2::Y * CHART.y], 1.5, axis);
        for side in Side::ALL {
            let point = |&(tick, living): &(u32, [u32; 2])| {
                origin
                    + vec2(
                        tick as f32 / self.tick().max(MIN_CHART_TICKS) as f32,
                        -self.surviving_fraction(side, living),
                    ) * CHART
            };
            for pair in self.history.windows(2) {
                picture.draw_line([point(&pair[0]), point(&pair[1])], 3.0, palette::of_side(side));
            }
            picture.add(Quad::shape(
                Art::Disc,
                point(&self.latest()),
                Vec2::splat(10.0),
                palette::of_side(side),
            ));
        }
        let message = msg!("legion-chart");
        let at = centre - Vec2::Y * (panel_size.y / 2.0 - 15.0);
        picture.captions.push(Caption { message, at, align: 0.0, height: 17.0, colour: palette::CREAM });
    }
}
