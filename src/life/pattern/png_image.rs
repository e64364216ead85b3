//! Reading and writing PNG images, with a pixel for each cell. Dark pixels are alive; light and transparent
//! ones are dead.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};

use png::{BitDepth, ColorType, Transformations};

use super::draft::Draft;
use super::filler::RowFiller;
use super::limits::check_dense_side;
use super::metadata::WorldMetadata;
use super::rows::{cropped, for_each_row, whole_area};
use super::write_limits::{check_image, with_block_limit};
use crate::life::world::{Size, StripProducer, low_bits};
use crate::shared::memory;
use crate::shared::text::{Message, msg};

pub const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// The keywords of the text chunks that let an exported image reopen as the same world.
const RULE_KEY: &str = "Life rule";
const GENERATION_KEY: &str = "Life generation";
/// This chunk has the position of the top left pixel. It is written only for a world with an endless side.
const POSITION_KEY: &str = "Life position";
/// The greatest unpacked length of one of those chunks, which is enough for the longest generation.
const MAX_TEXT_BYTES: usize = 1 << 15;
/// The first column, first row, column step and row step of each pass of an interlaced image.
pub const ADAM7: [[usize; 4]; 7] =
    [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

pub fn read(stream: impl Read, draft: &mut Draft) -> Result<(), Message> {
    let mut options = png::DecodeOptions::default();
    // Any damaged chunk is an error, because it may be the one that held the rule or the generation.
    options.set_skip_ancillary_crc_failures(false);
    let mut decoder = png::Decoder::new_with_options(ForwardOnly(BufReader::new(stream)), options);
    decoder.set_ignore_iccp_chunk(true);
    // The decoder keeps every chunk other than the pixels in memory, and some of them twice, so it may use only a
    // third of the free memory.
    let max_bytes = (memory::room_with_reserve() / 3).min(png::Limits::default().bytes as u64);
    decoder.set_limits(png::Limits { bytes: max_bytes as usize });
    let info = decoder.read_header_info().map_err(damaged)?;
    check_dense_side(info.width.max(info.height).into())?;
    let size = Size::new(info.width.into(), info.height.into())?;
    draft.limits.check_bytes(info.raw_row_length() as u64 * u64::from(info.height))?;
    if info.bits_per_pixel() > 8 {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let pixels = PixelLayout::of(reader.info());
    let passes: &[_] = if reader.info().interlaced { &ADAM7 } else { &[[0, 0, 1, 1]] };
    let width = size.width as usize;
    for &[left, top, col_step, row_step] in passes.iter().filter(|[left, ..]| *left < width) {
        let mut filler = RowFiller::new(draft.limits);
        for row in (top..size.height as usize).step_by(row_step) {
            let bytes = reader.next_row().map_err(damaged)?.ok_or_else(|| msg!("io-cut-short"))?.data();
            filler.go_to(row as u64)?;
            let count = (width - left).div_ceil(col_step);
            for (index, bytes) in bytes.chunks(pixels.bytes_per_word()).enumerate() {
                // The mask drops the padding bits after the last pixel of the row.
                let word = pixels.word(bytes) & low_bits(count as i64 - 64 * index as i64);
                if col_step == 1 {
                    filler.add_word(index as i64, word)?;
                    continue;
                }
                for bit in (0..64).filter(|bit| word >> bit & 1 == 1) {
                    let col = left + (64 * index + bit) * col_step;
                    filler.add_word(col as i64 / 64, 1 << (col % 64))?;
                }
            }
        }
        filler.finish(&mut draft.cells)?;
    }
    reader.finish().map_err(damaged)?;
    read_text_chunks(reader.info(), draft)?;
    draft.stated_size = Some([size.width as u64, size.height as u64]);
    if !draft.has_rule() {
        draft.notice(msg!("pattern-image"));
    }
    Ok(())
}

/// Reads the rule, generation and position. An image editor may have moved these chunks after the pixels, or
/// changed them to either of the two other kinds of text chunk.
fn read_text_chunks(info: &png::Info, draft: &mut Draft) -> Result<(), Message> {
    let is_ours = |keyword: &str| [RULE_KEY, GENERATION_KEY, POSITION_KEY].contains(&keyword);
    let mut take = |keyword: &str, text: &str| match keyword {
        RULE_KEY => draft.set_rule(text),
        POSITION_KEY => draft.set_origin(text),
        _ => draft.set_generation(text),
    };
    for chunk in info.uncompressed_latin1_text.iter().filter(|chunk| is_ours(&chunk.keyword)) {
        take(&chunk.keyword, &chunk.text)?;
    }
    for mut chunk in info.compressed_latin1_text.iter().filter(|chunk| is_ours(&chunk.keyword)).cloned() {
        chunk.decompress_text_with_limit(MAX_TEXT_BYTES).map_err(damaged)?;
        take(&chunk.keyword, &chunk.get_text().map_err(damaged)?)?;
    }
    for mut chunk in info.utf8_text.iter().filter(|chunk| is_ours(&chunk.keyword)).cloned() {
        chunk.decompress_text_with_limit(MAX_TEXT_BYTES).map_err(damaged)?;
        take(&chunk.keyword, &chunk.get_text().map_err(damaged)?)?;
    }
    Ok(())
}

fn damaged(error: png::DecodingError) -> Message {
    match error {
        png::DecodingError::IoError(error) => error.into(),
        png::DecodingError::LimitsExceeded => msg!("pattern-image-chunks-too-large"),
        other => msg!("pattern-image-damaged", cause = other.to_string()),
    }
}

/// Whether a colour is below half brightness when laid over white.
pub fn is_dark([red, green, blue, alpha]: [u8; 4]) -> bool {
    // These are the luma weights of ITU-R BT.601, in thousandths.
    let brightness = (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000;
    (255 - brightness) * u32::from(alpha) >= 128 * 255
}

/// How the bytes of a row turn into cells.
enum PixelLayout {
    /// Grey or palette pixels of `depth` bits, at most 8. `cells` maps each possible byte to a bit for each
    /// of its pixels that is alive.
    Packed {
        depth: usize,
        cells: Vec<u8>,
    },
    GreyAlpha,
    Rgba,
}

impl PixelLayout {
    fn of(info: &png::Info) -> Self {
        let depth = info.bits_per_pixel();
        if depth > 8 {
            return if matches!(info.color_type, ColorType::Rgb | ColorType::Rgba) {
                Self::Rgba
            } else {
                Self::GreyAlpha
            };
        }
        let highest = (1 << depth) - 1;
        let transparency = info.trns.as_deref().unwrap_or_default();
        let colour = |value: usize| match &info.palette {
            Some(palette) if info.color_type == ColorType::Indexed => {
                let [red, green, blue] = *palette.as_chunks().0.get(value).unwrap_or(&[255; 3]);
                [red, green, blue, *transparency.get(value).unwrap_or(&255)]
            }
            _ => {
                let grey = (value * 255 / highest) as u8;
                [grey, grey, grey, if transparency.last() == Some(&(value as u8)) { 0 } else { 255 }]
            }
        };
        let cells_of = |byte: usize| {
            // PNG puts the leftmost pixel in the highest bits of a byte.
            let dark = |pixel: usize| {
                let shift = 8 - depth * (pixel + 1);
                is_dark(colour(byte >> shift & highest))
            };
            (0..8 / depth).map(|pixel| u8::from(dark(pixel)) << pixel).sum::<u8>()
        };
        Self::Packed { depth, cells: (0..256).map(cells_of).collect() }
    }

    /// Returns the number of bytes that 64 pixels take.
    fn bytes_per_word(&self) -> usize {
        match self {
            Self::Packed { depth, .. } => 8 * depth,
            Self::GreyAlpha => 2 * 64,
            Self::Rgba => 4 * 64,
        }
    }

    /// Converts up to 64 pixels to a word of cells, with bit 0 at the left.
    fn word(&self, bytes: &[u8]) -> u64 {
        let push = |word: u64, colour| word << 1 | u64::from(is_dark(colour));
        match self {
            Self::Packed { depth, cells } => {
                let per_byte = 8 / depth;
                bytes.iter().rfold(0, |word, byte| word << per_byte | u64::from(cells[usize::from(*byte)]))
            }
            Self::GreyAlpha => bytes
                .as_chunks()
                .0
                .iter()
                .rfold(0, |word, &[grey, alpha]| push(word, [grey, grey, grey, alpha])),
            Self::Rgba => bytes.as_chunks().0.iter().copied().rfold(0, push),
        }
    }
}

/// A reader whose `Seek` always fails. The decoder requires the trait but only reads forwards, so an image
/// can come through a pipe.
struct ForwardOnly<R>(BufReader<R>);

impl<R: Read> Read for ForwardOnly<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R: Read> BufRead for ForwardOnly<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.0.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.0.consume(count);
    }
}

impl<R> Seek for ForwardOnly<R> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// Writes the [`whole_area`] with one bit for each pixel, black on white.
pub fn write(metadata: &WorldMetadata, source: &mut StripProducer, out: &mut dyn Write) -> io::Result<()> {
    let area = whole_area(metadata.world.topology, source, check_image)?;
    let size = area.size;
    let mut encoder = png::Encoder::new(out, size.width as u32, size.height as u32);
    encoder.set_color(ColorType::Grayscale);
    encoder.set_depth(BitDepth::One);
    encoder.set_filter(png::Filter::NoFilter);
    // The plain kind of chunk holds only Latin-1, and a rule file may have any name.
    match metadata.rule_and_suffix() {
        rule if rule.is_ascii() => encoder.add_text_chunk(RULE_KEY.to_owned(), rule)?,
        rule => encoder.add_itxt_chunk(RULE_KEY.to_owned(), rule)?,
    }
    encoder.add_text_chunk(GENERATION_KEY.to_owned(), metadata.generation_digits()?)?;
    if metadata.world.topology.size().is_none() {
        encoder.add_text_chunk(POSITION_KEY.to_owned(), metadata.position_of(area.top_left()))?;
    }
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    let mut bytes = Vec::new();
    for_each_row(
        size.height,
        &mut with_block_limit(&metadata.world.rule, &mut cropped(area, source)),
        |words| {
            bytes.clear();
            // PNG has the leftmost pixel in the highest bit, and 0 for black, so each word is reversed and
            // inverted.
            bytes.extend(words.iter().flat_map(|word| (!word.reverse_bits()).to_be_bytes()));
            bytes.resize((size.width as usize).div_ceil(8), 0xff);
            stream.write_all(&bytes)
        },
    )?;
    stream.finish()?;
    Ok(writer.finish()?)
}
