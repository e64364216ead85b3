//! The interface between the window and a screen, which fills the window below its header. There are two screens: Life
//! and the battles.

use std::path::PathBuf;

use egui::{Color32, Ui};

use super::context::Context;
use super::help::HelpSection;
use crate::shared::gpu::begin_pass;
use crate::shared::text::Message;

/// Something handed to the window from outside.
pub enum Incoming {
    /// A file that was dropped on the window.
    File(PathBuf),
    /// The answer to [`super::request::Request::Clipboard`].
    Clipboard(String),
}

/// The frame being drawn. It covers the whole window, has the format [`Context::format`], and stores sRGB colours
/// without conversion.
pub struct FrameTarget<'a> {
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub view: &'a wgpu::TextureView,
    pub size_px: [u32; 2],
}

impl FrameTarget<'_> {
    /// Fills the frame with a colour, and returns a pass that draws over it.
    pub fn clear(&mut self, colour: Color32) -> wgpu::RenderPass<'_> {
        begin_pass(self.encoder, self.view, Some([colour.r(), colour.g(), colour.b()]))
    }
}

pub trait Screen {
    /// Adds the screen's own controls to the header bar. Runs before [`Self::update`].
    fn toolbar(&mut self, _ui: &mut Ui, _cx: &mut Context) {}

    /// Adds the screen's own items to the menu of preferences.
    fn preferences(&mut self, _ui: &mut Ui) {}

    fn shows_header(&self, _cx: &Context) -> bool {
        true
    }

    /// Returns the name of what is open, for the window's title.
    fn title(&self) -> Option<Message>;

    /// Handles input, advances the screen, and lays out its panels below the header. To get another frame without
    /// input, call `request_repaint` or `request_repaint_after` on `ui.ctx()`.
    fn update(&mut self, ui: &mut Ui, cx: &mut Context);

    /// Clears the frame and draws the scene that lies under the panels.
    fn draw(&mut self, target: &mut FrameTarget<'_>, cx: &Context);

    /// Returns the screen's sections of the F1 dialog.
    fn help(&self, cx: &Context) -> Vec<HelpSection>;

    /// Handles Esc, and returns whether there was something to cancel. If not, Esc dismisses the notices or leaves
    /// full screen.
    fn cancel(&mut self, _cx: &mut Context) -> bool {
        false
    }

    fn receive(&mut self, _incoming: Incoming, _cx: &mut Context) {}

    /// Called when [`Context::gpu`] is a new device, on which the screen has to create its GPU resources again.
    /// Textures loaded through egui are carried over.
    fn device_replaced(&mut self, cx: &mut Context);

    /// Called when another screen takes over.
    fn hide(&mut self, _cx: &mut Context) {}

    /// Called when the window is closing and is already hidden. After an error the window may be shown again.
    fn close(&mut self, _cx: &mut Context) -> Result<(), Message> {
        Ok(())
    }

    /// Returns the state that [`super::probe`] shows to automated tests.
    fn report(&self) -> serde_json::Value {
        serde_json::Value::Null
    }
}
