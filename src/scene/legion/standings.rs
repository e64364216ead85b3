//! Each side's strength along the top of the stage: now, and as a chart over time.

use glam::{Vec2, vec2};

use crate::battle::legion::LegionRun;
use crate::battle::{Character, Side};
use crate::render::sprites::{Art, Pose, Quad};
use crate::scene::gauges::Bar;
use crate::scene::{Picture, palette};

const CHART: Vec2 = vec2(440.0, 76.0);
const COLUMNS: u32 = 220;

#[derive(Clone, Debug, PartialEq)]
pub struct Standings {
    /// Ticks and the living of each side, from the start until now.
    history: Vec<(u32, [u32; 2])>,
    pub winner: Option<Side>,
}

impl Standings {
    pub fn of(run: &LegionRun) -> Standings {
        Standings { history: run.history().collect(), winner: run.winner() }
    }

    pub fn tick(&self) -> u32 {
        self.now().0
    }

    pub fn strength(&self) -> [u32; 2] {
        self.now().1
    }

    pub fn fallen(&self) -> u32 {
        self.history[0].1.iter().sum::<u32>() - self.strength().iter().sum::<u32>()
    }

    fn now(&self) -> (u32, [u32; 2]) {
        self.history[self.history.len() - 1]
    }

    /// The share of a side that was alive at a tick until now.
    fn share(&self, side: Side, tick: f32) -> f32 {
        let next = self.history.partition_point(|&(at, _)| (at as f32) < tick).min(self.history.len() - 1);
        let point =
            |index: usize| vec2(self.history[index].0 as f32, self.history[index].1[side.index()] as f32);
        let (before, after) = (point(next.saturating_sub(1)), point(next));
        before.lerp(after, (tick - before.x) / (after.x - before.x).max(1.0)).y / point(0).y
    }

    pub(super) fn draw(&self, picture: &mut Picture) {
        let middle = picture.size.x / 2.0;
        for (side, leader, inward) in
            [(Side::Brothers, Character::Red, 1.0), (Side::Monsters, Character::Snake, -1.0)]
        {
            let along = |distance: f32, y: f32| vec2(middle + inward * (distance - middle.min(1100.0)), y);
            let colour = palette::of_side(side);
            let bar = Bar { start: along(124.0, 88.0), size: vec2(inward * 330.0, 14.0) };
            bar.back(picture, 3.0, palette::INK);
            bar.fill(picture, self.share(side, self.tick() as f32), colour);
            picture.add(
                Quad::figure(leader.index(), Pose::Portrait, along(68.0, 64.0))
                    .stretched(vec2(inward, 1.0) * 0.64),
            );
            let living = self.strength()[side.index()];
            let digits = living.max(1).ilog10() as f32 + 1.0;
            picture.number(None, living, along(130.0 + digits * 14.7, 46.0), 0.64, colour);
        }
        self.draw_chart(picture, vec2(middle, 22.0 + CHART.y / 2.0));
    }

    /// Time runs to the right. The brothers' strength rises from the middle line, and the monsters' hangs from it.
    fn draw_chart(&self, picture: &mut Picture, centre: Vec2) {
        picture.add(Quad::shape(Art::Solid, centre, CHART + 24.0, palette::GOLD));
        picture.add(Quad::shape(Art::Solid, centre, CHART + 18.0, palette::LACQUER));
        let width = CHART.x / COLUMNS as f32;
        for column in 0..COLUMNS {
            let along = column as f32 / (COLUMNS - 1) as f32;
            let left = centre.x - CHART.x / 2.0 + column as f32 * width;
            for (side, outwards) in Side::ALL.into_iter().zip([-1.0, 1.0]) {
                let height = self.share(side, along * self.tick() as f32) * CHART.y / 2.0;
                let colour = palette::behind_side(side).mix(palette::of_side(side), 0.5 + 0.5 * along);
                picture.add(Quad::rectangle(
                    vec2(left, centre.y + outwards),
                    vec2(width, height * outwards),
                    colour,
                ));
            }
        }
    }
}
