//! Reading GIF, BMP and JPEG images, with a pixel for each cell as in a PNG. The whole image is decoded into
//! memory.

use std::io::{Cursor, Read};

use image::{DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader};

use super::draft::Draft;
use super::filler::RowFiller;
use super::input::read_all;
use super::limits::check_dense_side;
use super::png_image::is_dark;
use crate::shared::memory;
use crate::shared::text::{Message, msg};

/// Recognises an image by the first eight bytes of its file.
pub fn format_of(start: &[u8]) -> Option<ImageFormat> {
    match start {
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(ImageFormat::Gif),
        // `BM` alone could start a text, so the zeros after the file's length are checked too.
        [b'B', b'M', _, _, _, _, 0, 0] => Some(ImageFormat::Bmp),
        [0xff, 0xd8, 0xff, ..] => Some(ImageFormat::Jpeg),
        _ => None,
    }
}

pub fn read(stream: impl Read, format: ImageFormat, draft: &mut Draft) -> Result<(), Message> {
    let damaged = |error: image::ImageError| msg!("pattern-image-damaged", cause = error.to_string());
    let bytes = read_all(stream)?;
    // The JPEG decoder makes its own copy of the file.
    memory::check(0, if format == ImageFormat::Jpeg { bytes.len() as u64 } else { 0 })?;
    let decoder = ImageReader::with_format(Cursor::new(&bytes), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_dense_side(width.max(height).into())?;
    // The limit on length applies to the pixels, at four bytes each.
    draft.limits.check_bytes(4 * u64::from(width) * u64::from(height))?;
    let frames = if format == ImageFormat::Gif { first_gif_frames(&bytes) } else { Vec::new() };
    let scratch = match format {
        // A progressive JPEG keeps two bytes for each sample until its last scan.
        ImageFormat::Jpeg => 2 * decoder.total_bytes(),
        // A GIF frame that does not cover the image is decoded into a separate buffer, at four bytes a pixel.
        _ => frames
            .first()
            .filter(|size| **size != [width, height])
            .map_or(0, |[across, down]| 4 * u64::from(*across) * u64::from(*down)),
    };
    memory::check(0, decoder.total_bytes() + scratch)?;
    let image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let mut filler = RowFiller::new(draft.limits);
    for (col, row, _) in image.pixels().filter(|(.., pixel)| is_dark(pixel.0)) {
        filler.go_to(row.into())?;
        filler.add_word(i64::from(col / 64), 1 << (col % 64))?;
    }
    filler.finish(&mut draft.cells)?;
    draft.stated_size = Some([width.into(), height.into()]);
    draft.notice(msg!("pattern-image"));
    if frames.len() > 1 {
        draft.notice(msg!("pattern-first-frame"));
    }
    Ok(())
}

/// Returns the width and height of the first two frames, without decoding them.
fn first_gif_frames(bytes: &[u8]) -> Vec<[u32; 2]> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let Ok(mut decoder) = options.read_info(bytes) else { return Vec::new() };
    let next_size =
        || decoder.next_frame_info().ok()?.map(|frame| [frame.width, frame.height].map(u32::from));
    std::iter::from_fn(next_size).take(2).collect()
}
