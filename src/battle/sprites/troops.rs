//! A legion's soldiers as the GPU reads them. They are sent once a tick, and `troops.wgsl` makes their quads.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2, Vec4};

/// The characters, and then the ranks.
pub const FIGURES: usize = super::FIRST_RANK + 8;

/// One soldier, living or dead, in 16 bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Trooper {
    pub position: IVec2,
    pub velocity: [i8; 2],
    /// In ticks, up to 255. For the dead, the first counts from their death.
    pub since_blow: u8,
    pub since_wound: u8,
    /// Below [`FIGURES`], plus 128 for a champion.
    pub figure: u8,
    /// A place in [`TroopView::dyes`], plus 128 for one who faces left.
    pub dye: u8,
    /// A `Plight` or 7 for the dead, plus 8 times the ticks that it has left, up to 31.
    pub plight: u8,
    /// Anything that differs between neighbours, to keep them out of step.
    pub quirk: u8,
}

/// What a figure is drawn with.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Look {
    pub weapon_tint: Vec4,
    pub first_frame: u32,
    pub weapon_frame: u32,
    pub weapon_size: f32,
    /// 1 if its green is to be dyed.
    pub is_dyed: f32,
}

/// All that changes from frame to frame; as in `troops.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct TroopView {
    /// The lens: the field's point that is at `middle` of the stage, and the stage units to one of the field there.
    pub centre: Vec2,
    pub middle: Vec2,
    pub zoom: Vec2,
    pub convergence: f32,
    pub horizon: f32,
    /// How far before `tick` the picture is, from -1 to 1.
    pub lag: f32,
    pub tick: f32,
    /// Seconds on the clock of cheering, or below 0 while there is no winner.
    pub cheering: f32,
    pub padding: f32,
    /// The frames of a dot, of a scrap, of dust and of fire.
    pub shapes: [u32; 4],
    pub dust: Vec4,
    /// Of each regiment, close up and from afar.
    pub dyes: [[Vec4; 2]; 16],
    pub looks: [Look; FIGURES],
}

/// What a draw makes of its soldiers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Figures,
    /// Only those in one third of a row's depth. Soldiers are in no order within a row, so close ones take three draws.
    Third(u32),
    Effects,
}

impl Part {
    /// The shader tells the part by the vertices.
    pub(super) fn vertices(self) -> Range<u32> {
        let number = match self {
            Part::Figures => 0,
            Part::Third(third) => 1 + third,
            Part::Effects => 4,
        };
        4 * number..4 * number + 4
    }
}

#[derive(Clone, Copy)]
pub struct Troops<'a> {
    pub troopers: &'a [Trooper],
    /// Differs whenever the troopers do.
    pub serial: u64,
    pub view: &'a TroopView,
    /// Back to front.
    pub draws: &'a [(Part, Range<u32>)],
}
