//! Chooses how a film's frames are drawn: as in the window if there is a graphics adapter, and otherwise in plain
//! colours.

use image::RgbaImage;

use super::plain_painter::PlainPainter;
use super::stage::Stage;
#[cfg(feature = "window")]
use super::themed_painter::ThemedPainter;
use crate::life::engine::Engine;
use crate::life::render::Camera;
use crate::life::world::{CellGrid, Rule};
use crate::shared::gpu::Gpu;
use crate::shared::text::Message;

pub enum Painter {
    #[cfg(feature = "window")]
    Themed(Box<ThemedPainter>),
    Plain(PlainPainter),
}

/// Opens an adapter to draw with, if this build can use one. The error says why there is none.
pub fn open_adapter() -> Result<Option<Gpu>, Message> {
    cfg!(feature = "window").then(Gpu::headless).transpose()
}

impl Painter {
    /// An adapter that cannot draw the frames counts as none.
    pub fn new(stage: Stage, rule: &Rule, gpu: Option<Gpu>) -> Self {
        let plain = Self::Plain(PlainPainter::new(&stage, rule));
        match gpu {
            #[cfg(feature = "window")]
            Some(gpu) => {
                ThemedPainter::new(stage, rule, gpu).map_or(plain, |painter| Self::Themed(Box::new(painter)))
            }
            _ => plain,
        }
    }

    pub fn grid(&self, rule: &Rule) -> CellGrid {
        if matches!(self, Self::Plain(_)) { CellGrid::Squares } else { CellGrid::of(rule) }
    }

    /// Returns the grid that a painter for `rule` would draw. Plain frames have square cells under every rule.
    pub fn grid_for(rule: &Rule, gpu: Option<&Gpu>) -> CellGrid {
        if cfg!(feature = "window") && gpu.is_some() { CellGrid::of(rule) } else { CellGrid::Squares }
    }

    /// Takes in a generation for the ages and trails of later frames. The camera is in pixels.
    #[cfg_attr(not(feature = "window"), expect(unused_variables))]
    pub fn observe(&mut self, engine: &mut Engine, camera: Camera) -> Result<(), Message> {
        match self {
            #[cfg(feature = "window")]
            Self::Themed(painter) => painter.observe(engine, camera),
            Self::Plain(_) => Ok(()),
        }
    }

    /// Draws the frame that is shown so many `seconds` into the film.
    #[cfg_attr(not(feature = "window"), expect(unused_variables))]
    pub fn paint(&mut self, engine: &mut Engine, camera: Camera, seconds: f64) -> Result<RgbaImage, Message> {
        match self {
            #[cfg(feature = "window")]
            Self::Themed(painter) => painter.paint(engine, camera, seconds),
            Self::Plain(painter) => painter.paint(engine, camera),
        }
    }
}
