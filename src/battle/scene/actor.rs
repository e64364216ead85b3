//! A character as it is posed and drawn in one frame. Its position is in [stage units](Picture). Offsets from
//! it are in art units, in which a standing figure is about 200 tall. `ambient` is the clock of decorative
//! motion, in seconds.

use glam::{Vec2, vec2};

use super::motion::arch;
use super::{Picture, palette};
use crate::battle::game::{Character, Condition, Facing, Skill, Unit};
use crate::battle::sprites::{Art, Colour, Pose, Quad};

#[derive(Clone, Copy)]
pub struct Actor {
    pub character: Character,
    pub pose: Pose,
    /// The figure's place on the ground, in stage units.
    pub home: Vec2,
    /// Stage units per art unit.
    pub scale: f32,
    /// 1 if the figure faces right, and -1 if it faces left.
    pub forward: f32,
    /// How far the body is in front of `home` and above it, in art units.
    pub offset: Vec2,
    /// The forward lean, in radians.
    pub lean: f32,
    /// The factors on the figure's width and height.
    pub stretch: Vec2,
    /// A flat colour that is blended over the figure by its alpha.
    pub wash: Colour,
    pub opacity: f32,
    /// Whether the figure has left the field and has finished fading.
    pub gone: bool,
}

impl Actor {
    /// Returns a standing figure, which breathes in time with `ambient`.
    pub fn standing(character: Character, home: Vec2, scale: f32, facing: Facing, ambient: f32) -> Actor {
        // Each character breathes with a phase of its own.
        let breath = (ambient * 2.6 + character.index() as f32 * 1.7).sin() * 0.016;
        Actor {
            character,
            pose: Pose::Stand,
            home,
            scale,
            forward: if facing == Facing::Right { 1.0 } else { -1.0 },
            offset: Vec2::ZERO,
            lean: 0.0,
            stretch: vec2(1.0 - breath / 2.0, 1.0 + breath),
            wash: Colour::CLEAR,
            opacity: 1.0,
            gone: false,
        }
    }

    /// Returns the figure of a unit at rest, alive or dead. Its aura, the lasting effect of a skill, colours
    /// it.
    pub(super) fn of(unit: &Unit, home: Vec2, scale: f32, ambient: f32) -> Actor {
        let mut actor = Actor::standing(unit.character, home, scale, unit.facing, ambient);
        match unit.aura {
            Some(Skill::IronBody) => actor.wash = palette::GOLD.faded(0.4),
            Some(Skill::Invisibility) => actor.opacity = 0.25 + 0.07 * (ambient * 9.0).sin(),
            Some(Skill::Frost) => {
                actor.wash = Colour::hex(0xA8E4FF).faded(0.6);
                actor.stretch = Vec2::ONE;
            }
            Some(Skill::Sting) => actor.wash = Colour::hex(0x5FD65A).faded(0.4),
            _ => {}
        }
        if !unit.is_alive() {
            actor.pose = Pose::Dead;
            actor.stretch = Vec2::ONE;
            actor.wash = Colour::hex(0x24434C).faded(0.42);
            actor.gone = unit.condition == Condition::Gone;
        }
        actor
    }

    /// Poses the figure as walking. A foot lands at each whole number of `paces`.
    pub fn walk(&mut self, paces: f32) {
        let pace = paces.fract();
        self.offset.y += arch(pace) * 20.0;
        self.lean += 0.07 * arch(pace);
        if (0.15..0.8).contains(&pace) {
            self.pose = Pose::Stride;
        }
    }

    /// Makes the figure jump for joy.
    pub fn cheer(&mut self, ambient: f32) {
        let hop = arch((ambient * 1.3 + self.character.index() as f32 * 0.29).fract() * 1.6);
        self.offset.y += hop * 44.0;
        if hop > 0.3 {
            self.pose = Pose::Stride;
        }
    }

    /// Converts an offset in front of `home` and above it, in art units, to a point on the stage.
    pub(super) fn point(&self, forwards: f32, up: f32) -> Vec2 {
        self.home + vec2(forwards * self.forward, -up) * self.scale
    }

    /// Returns a copy whose `home` is under its body, so that effects follow the body during a lunge.
    pub(super) fn in_motion(&self) -> Actor {
        Actor { home: self.point(self.offset.x, 0.0), offset: self.offset.with_x(0.0), ..*self }
    }

    pub(super) fn chest(&self) -> Vec2 {
        self.point(0.0, 100.0)
    }

    /// Returns a sprite at `at` with the figure's scale and facing.
    pub(super) fn sprite(&self, art: Art, at: Vec2) -> Quad {
        Quad::new(art, at).stretched(vec2(self.forward, 1.0) * self.scale)
    }

    pub fn draw_shadow(&self, picture: &mut Picture) {
        // The shadow narrows as the figure jumps.
        let width = if self.pose == Pose::Dead { 210.0 } else { 128.0 - self.offset.y.min(80.0) * 0.6 };
        let at = self.point(self.offset.x, -2.0);
        let size = vec2(width, 36.0) * self.scale;
        if !self.gone {
            picture.add(Quad::shape(Art::Disc, at, size, Colour::hex(0x081C26).faded(0.3 * self.opacity)));
        }
    }

    pub fn draw(&self, picture: &mut Picture) {
        let figure =
            Quad::figure(self.character.index(), self.pose, self.point(self.offset.x, self.offset.y))
                .stretched(self.stretch * vec2(self.forward, 1.0) * self.scale)
                .turned(self.lean * self.forward);
        if !self.gone {
            picture.add(figure.washed(self.wash).faded(self.opacity));
        }
    }
}
