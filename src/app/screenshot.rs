//! Writing a picture of the window without holding it up.

use super::context::Context;
use crate::text::{Message, msg};

/// Writes `picture` to the pictures folder, and tells the user where.
pub fn save(picture: Result<image::RgbaImage, Message>, cx: &Context) {
    let (path, notifier) = (cx.picture_path("png"), cx.notices.notifier.clone());
    std::thread::spawn(move || {
        notifier.outcome(picture.and_then(|picture| {
            let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            match folder.map_err(image::ImageError::from).and_then(|()| picture.save(&path)) {
                Ok(()) => Ok(msg!("window-written", path = path.as_path())),
                Err(cause) => {
                    Err(msg!("window-not-written", path = path.as_path(), cause = cause.to_string()))
                }
            }
        }));
    });
}
