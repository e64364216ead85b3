//! A legion battle's soldiers as the GPU reads them. They are uploaded once a tick, and `troops.wgsl` makes
//! their quads.
//!
//! A figure is one set of poses in the art, a frame is one sprite of the atlas, and a dye is a regiment's
//! colour. Soldiers stand on the field, which is projected onto the stage, the drawing area.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2, Vec4};

/// The number of figures: the characters, followed by each side's four kinds of ordinary soldier.
pub const FIGURES: usize = super::FIRST_SOLDIER_FIGURE + 8;

/// One soldier, living or dead, in 16 bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Trooper {
    /// The position in field units.
    pub position: IVec2,
    /// The velocity in field units per tick.
    pub velocity: [i8; 2],
    /// The ticks since the soldier last struck, up to 255. For a corpse, it is the ticks since its death, and for
    /// the permanent mark that some corpses leave it is 255.
    pub since_strike: u8,
    /// The ticks since the soldier was last wounded, up to 255.
    pub since_wound: u8,
    /// The figure's number, below [`FIGURES`], plus 128 for a champion.
    pub figure: u8,
    /// An index in [`TroopView::dyes`], plus 128 if the soldier faces left.
    pub dye: u8,
    /// The low three bits are a `SoldierStatus`, or 7 for a corpse. The high five are its remaining ticks, up
    /// to 31.
    pub status: u8,
    /// A random byte that keeps neighbours' animations out of step.
    pub variation: u8,
}

/// The sprites that one figure is drawn with.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Look {
    pub weapon_tint: Vec4,
    /// The frame of the standing pose, which the other poses follow.
    pub first_frame: u32,
    pub weapon_frame: u32,
    pub weapon_size: f32,
    /// 1 if the green parts of the art take the regiment's colour, and otherwise 0.
    pub is_dyed: f32,
}

/// The parameters that change from frame to frame. The layout matches `TroopView` in `troops.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct TroopView {
    /// The point of the field that appears at the stage point `middle`. At that point, `zoom` is the stage
    /// units per field unit.
    pub centre: Vec2,
    pub middle: Vec2,
    pub zoom: Vec2,
    /// The strength of the perspective: the relative growth of things for each stage unit downwards.
    pub convergence: f32,
    /// The stage's y at which the ground meets the mountains.
    pub horizon: f32,
    /// How many ticks the picture lags behind `tick`, from -1 to 1.
    pub lag: f32,
    pub tick: f32,
    /// The time for the cheering animation in seconds, or a negative number while there is no winner.
    pub cheering: f32,
    /// How many times larger than life the stand-ins are drawn.
    pub enlargement: f32,
    /// The atlas frames of a distant soldier's dot, a corpse's mark, dust and fire.
    pub shapes: [u32; 4],
    /// The colour of dust clouds.
    pub dust: Vec4,
    /// Each regiment's colour close up and at a distance.
    pub dyes: [[Vec4; 2]; 16],
    pub looks: [Look; FIGURES],
}

/// What one draw call shows of its soldiers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DrawPart {
    /// All the soldiers' bodies.
    Figures,
    /// Only the soldiers in this third, from 0 at the back to 2, of their row of the simulation's grid. Soldiers
    /// are not sorted by depth within a row, so close rows take three draw calls.
    Third(u32),
    /// The effects around the soldiers, such as their strikes.
    Effects,
    /// Soldiers who are enlarged, to stand in for their regiment from afar.
    StandIns,
}

impl DrawPart {
    /// Returns the four vertex indices of a quad. The shader divides the index by 4 to learn which part to
    /// draw.
    pub(super) fn vertices(self) -> Range<u32> {
        let number = match self {
            DrawPart::Figures => 0,
            DrawPart::Third(third) => 1 + third,
            DrawPart::Effects => 4,
            DrawPart::StandIns => 5,
        };
        4 * number..4 * number + 4
    }
}

/// Everything that the renderer needs to draw the soldiers once.
#[derive(Clone, Copy)]
pub struct Troops<'a> {
    pub troopers: &'a [Trooper],
    /// A number that changes whenever `troopers` does, so that unchanged data is not uploaded again.
    pub serial: u64,
    pub view: &'a TroopView,
    /// The draw calls, back to front, each with its range of `troopers`.
    pub draws: &'a [(DrawPart, Range<u32>)],
}
