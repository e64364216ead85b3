//! Asking the desktop for a window.

use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use crate::shared::platform;
use crate::shared::settings::Settings;
use crate::shared::text::{Language, Message, msg};
use crate::shared::ui::icons;

const DEFAULT_SIZE: [u32; 2] = [1280, 800];
/// What the title bar, the borders and the desktop's own bars may take of the monitor.
const DECORATIONS: [u32; 2] = [16, 80];
/// Of the name in the title, in characters.
const LONGEST_NAME: usize = 120;

/// It always ends in the program's name, by which scripts find the window.
pub fn title(open: Option<Message>, language: Language) -> String {
    let name = open.map(|name| name.text(language).chars().take(LONGEST_NAME).collect::<String>());
    name.map_or("Lifefield".to_owned(), |name| format!("{name} - Lifefield"))
}

pub fn create_window(
    event_loop: &ActiveEventLoop,
    settings: &Settings,
    fullscreen: bool,
) -> Result<Window, Message> {
    let mut size = settings.window_size.unwrap_or(DEFAULT_SIZE).map(|side| side.clamp(480, 8192));
    if let Some(monitor) = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next()) {
        let room = monitor.size().to_logical::<u32>(monitor.scale_factor());
        size = [
            size[0].min(room.width.max(480) - DECORATIONS[0]),
            size[1].min(room.height.max(480) - DECORATIONS[1]),
        ];
    }
    let attributes = platform::window_attributes(window_icon())
        .with_title(title(None, Language::English))
        .with_inner_size(winit::dpi::LogicalSize::new(size[0], size[1]))
        .with_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)))
        .with_visible(false);

    event_loop.create_window(attributes).map_err(|cause| msg!("window-not-opened", cause = cause.to_string()))
}

fn window_icon() -> Option<winit::window::Icon> {
    const SIDE: u32 = 128;
    let image = icons::rasterise_svg(include_str!("../../assets/icon.svg"), SIDE);
    let bytes = image.pixels().iter().flat_map(|pixel| pixel.to_srgba_unmultiplied()).collect();
    winit::window::Icon::from_rgba(bytes, SIDE, SIDE).ok()
}
