//! What the shell asks of a screen.

use std::path::PathBuf;

use egui::{Color32, Ui};

use super::context::Context;
use super::help::HelpSection;
use crate::shared::gpu::begin_pass;
use crate::shared::text::Message;

/// Something handed to the window from outside.
pub enum Incoming {
    /// Dropped on the window.
    File(PathBuf),
    /// The answer to [`super::request::Request::Clipboard`].
    Clipboard(String),
}

/// The frame being drawn. It covers the whole window, has the format [`Context::format`], and takes
/// colours in sRGB as they are.
pub struct Target<'a> {
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub view: &'a wgpu::TextureView,
    pub size_px: [u32; 2],
}

impl Target<'_> {
    /// Fills the frame with a colour, and returns a pass that draws over it.
    pub fn clear(&mut self, colour: Color32) -> wgpu::RenderPass<'_> {
        begin_pass(self.encoder, self.view, Some([colour.r(), colour.g(), colour.b()]))
    }
}

pub trait Screen {
    /// The screen's own controls in the bar at the top. Runs before [`Self::update`].
    fn toolbar(&mut self, _ui: &mut Ui, _cx: &mut Context) {}

    fn shows_header(&self, _cx: &Context) -> bool {
        true
    }

    /// Names what is open, for the window's title.
    fn title(&self) -> Option<Message>;

    /// Takes input, advances, and lays out panels in what the header leaves of the window. To get
    /// another frame without input, call `request_repaint` or `request_repaint_after` on `ui.ctx()`.
    fn update(&mut self, ui: &mut Ui, cx: &mut Context);

    /// Draws what lies under the panels, starting with a clear.
    fn draw(&mut self, target: &mut Target<'_>, cx: &Context);

    /// The screen's part of F1.
    fn help(&self) -> Vec<HelpSection>;

    /// Esc was pressed. Returns whether there was something to cancel; if not, Esc leaves full screen.
    fn cancel(&mut self, _cx: &mut Context) -> bool {
        false
    }

    fn receive(&mut self, _incoming: Incoming, _cx: &mut Context) {}

    /// [`Context::gpu`] is a new device, so all that was made on the old one has to be made again.
    /// Textures loaded through egui are carried over.
    fn device_replaced(&mut self, cx: &mut Context);

    /// Another screen takes over.
    fn hide(&mut self, _cx: &mut Context) {}

    /// The window is closing, and has already been hidden. After a failure it may be shown again.
    fn close(&mut self, _cx: &mut Context) -> Result<(), Message> {
        Ok(())
    }

    /// The state that [`super::probe`] shows to automated tests.
    fn report(&self) -> serde_json::Value {
        serde_json::Value::Null
    }
}
