//! GIF, BMP and JPEG images, a pixel a cell as in a PNG. They are decoded whole.

use std::io::{Cursor, Read};

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader};

use super::draft::Draft;
use super::filler::RowFiller;
use super::limits::check_spelled_side;
use super::picture::is_dark;
use crate::text::{Message, msg};

/// By a file's first eight bytes.
pub fn format_of(start: &[u8]) -> Option<ImageFormat> {
    match start {
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(ImageFormat::Gif),
        [b'B', b'M', _, _, _, _, 0, 0] => Some(ImageFormat::Bmp),
        [0xff, 0xd8, 0xff, ..] => Some(ImageFormat::Jpeg),
        _ => None,
    }
}

pub fn read(mut stream: impl Read, format: ImageFormat, draft: &mut Draft) -> Result<(), Message> {
    let (mut bytes, damaged) =
        (Vec::new(), |error: image::ImageError| msg!("pattern-image-damaged", cause = error.to_string()));
    stream.read_to_end(&mut bytes)?;
    let decoder = ImageReader::with_format(Cursor::new(&bytes), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_spelled_side(width.max(height).into())?;
    draft.limits.check_bytes(4 * u64::from(width) * u64::from(height))?;
    let (image, mut filler) =
        (DynamicImage::from_decoder(decoder).map_err(damaged)?, RowFiller::new(draft.limits));
    for (col, row, _) in image.pixels().filter(|(.., pixel)| is_dark(pixel.0)) {
        filler.go_to(row.into())?;
        filler.add_word(i64::from(col / 64), 1 << (col % 64))?;
    }
    filler.finish(&mut draft.cells)?;
    draft.frame = Some([width.into(), height.into()]);
    draft.notice(msg!("pattern-image"));
    let frames = (format == ImageFormat::Gif).then(|| GifDecoder::new(Cursor::new(&bytes)).ok()).flatten();
    if frames.is_some_and(|frames| frames.into_frames().nth(1).is_some_and(|second| second.is_ok())) {
        draft.notice(msg!("pattern-first-frame"));
    }
    Ok(())
}
