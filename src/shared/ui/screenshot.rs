//! Writing pictures and other small files without holding up the window.

use std::io::{self, Write};
use std::path::PathBuf;

use image::codecs::png::PngEncoder;

use super::context::Context;
use crate::shared::files::write_atomically;
use crate::shared::text::{Message, msg};

pub fn save(picture: Result<image::RgbaImage, Message>, cx: &mut Context) {
    write_in_background(cx, picture_path(cx, "png"), |out| {
        picture?.write_with_encoder(PngEncoder::new(out)).map_err(io::Error::other)
    });
}

/// Returns a path in the data folder's `pictures`, named after the current time.
pub fn picture_path(cx: &Context, extension: &str) -> PathBuf {
    let time = jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S-%3f");
    cx.data_dir.join("pictures").join(format!("lifefield-{time}.{extension}"))
}

/// Writes a file with `fill` on another thread, and posts a notice of the result.
pub fn write_in_background(
    cx: &mut Context,
    path: PathBuf,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
) {
    let notifier = cx.notices.notifier.clone();
    cx.writers.retain(|writer| !writer.is_finished());
    cx.writers.push(std::thread::spawn(move || {
        // If the folder cannot be created, the write fails too, with an error that names the file.
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).ok();
        }
        notifier
            .outcome(write_atomically(&path, fill).map(|()| msg!("window-written", path = path.as_path())));
    }));
}
