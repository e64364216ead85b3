//! Creates the window, with its size, title and icon.

use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use crate::shared::platform;
use crate::shared::settings::Settings;
use crate::shared::text::{Language, Message, msg};
use crate::shared::ui::icons;

const DEFAULT_SIZE: [u32; 2] = [1280, 800];
/// The limits on a side of the size in the settings, in logical pixels. A small monitor may reduce it further.
const SHORTEST_SIDE: u32 = 480;
const LONGEST_SIDE: u32 = 8192;
/// The width and height, in logical pixels, left free on the monitor for the title bar, borders and desktop panels.
const DECORATIONS: [u32; 2] = [16, 80];
/// The name in the title is cut to this many characters.
const LONGEST_NAME: usize = 120;

/// Returns the window's title. It always ends in the program's name, by which scripts find the window.
pub fn title(document_name: Option<Message>, language: Language) -> String {
    let Some(name) = document_name else { return "Lifefield".to_owned() };
    let name: String = name.text(language).chars().take(LONGEST_NAME).collect();
    format!("{name} - Lifefield")
}

pub fn create_window(
    event_loop: &ActiveEventLoop,
    settings: &Settings,
    fullscreen: bool,
) -> Result<Window, Message> {
    let mut size =
        settings.window_size.unwrap_or(DEFAULT_SIZE).map(|side| side.clamp(SHORTEST_SIDE, LONGEST_SIDE));
    if let Some(monitor) = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next()) {
        let room = monitor.size().to_logical::<u32>(monitor.scale_factor());
        size = [
            size[0].min(room.width.max(SHORTEST_SIDE) - DECORATIONS[0]),
            size[1].min(room.height.max(SHORTEST_SIDE) - DECORATIONS[1]),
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
