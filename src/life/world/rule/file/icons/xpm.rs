//! Reading a block of icons in the XPM format. Only its quoted strings count: a header with the width, the height, the
//! number of colours and the characters for each pixel, then the colours, and then the rows of pixels.

use rustc_hash::FxHashMap;

use crate::life::world::rule::file::sections::Line;
use crate::shared::text::{Message, msg};

/// Blocks of any other width are skipped, as in Golly.
const SIDES: [usize; 3] = [7, 15, 31];

/// Red, green, blue and opacity.
pub type Pixel = [u8; 4];

/// The icons of one size, from that of state 1 up.
pub struct Bitmaps {
    pub side: usize,
    /// The icons lie one below another, and there is at least one. As it is read, a pixel is opaque unless it is black.
    pub pixels: Vec<Pixel>,
    /// Whether the block lists a colour that is not a grey.
    pub has_hues: bool,
}

impl Bitmaps {
    pub fn count(&self) -> usize {
        self.pixels.len() / (self.side * self.side)
    }

    /// Returns the pixels of an icon, row by row. The last icon stands for any that are missing.
    pub fn icon(&self, index: usize) -> &[Pixel] {
        let area = self.side * self.side;
        &self.pixels[index.min(self.count() - 1) * area..][..area]
    }
}

/// Reads the `lines` that follow the line `start`, and keeps at most `most_icons`. Returns `None` for a size that is not
/// supported. No memory is reserved on the word of the header.
pub fn read_block<'a>(
    start: Line<'a>,
    lines: impl Iterator<Item = Line<'a>>,
    most_icons: usize,
) -> Result<Option<Bitmaps>, Message> {
    let mut strings = lines.filter_map(|line| Some(Line { text: line.text.strip_prefix('"')?, ..line }));
    // Some converters use the quote in codes, so one among the first `code_bytes` ends a string only if no other follows.
    let mut next = |code_bytes: usize| {
        let line = strings.next().ok_or_else(|| start.fault(msg!("icons-cut-short")))?;
        let mut quotes = line.text.match_indices('"').map(|(at, _)| at);
        let end =
            quotes.clone().find(|at| *at >= code_bytes).or_else(|| quotes.next()).unwrap_or(line.text.len());
        Ok::<_, Message>(Line { text: &line.text[..end], ..line })
    };

    let header = next(0)?;
    let numbers: Vec<usize> =
        header.text.split_whitespace().map_while(|word| word.parse().ok()).take(4).collect();
    let [side, height, colour_count, code_length @ 1..=2] = numbers[..] else {
        return Err(header.fault(msg!("icons-header")));
    };
    if !SIDES.contains(&side) {
        return Ok(None);
    }
    if height == 0 || !height.is_multiple_of(side) {
        return Err(header.fault(msg!("icons-height", width = side as u64)));
    }

    // Codes have at most two bytes, which bounds this map.
    let mut colours = FxHashMap::default();
    for _ in 0..colour_count {
        let line = next(code_length)?;
        let entry =
            line.text.split_at_checked(code_length).and_then(|(code, rest)| Some((code, read_colour(rest)?)));
        let (code, colour) = entry.ok_or_else(|| line.fault(msg!("icons-colour")))?;
        colours.insert(code.as_bytes(), colour);
    }

    let mut pixels = Vec::new();
    for _ in 0..height.min(side * most_icons) {
        let row = next(side * code_length)?;
        if row.text.len() != side * code_length {
            return Err(row.fault(msg!("icons-row", length = (side * code_length) as u64)));
        }
        for code in row.text.as_bytes().chunks(code_length) {
            pixels.push(*colours.get(code).ok_or_else(|| row.fault(msg!("icons-pixel")))?);
        }
    }
    let has_hues = colours.values().any(|[red, green, blue, _]| red != green || green != blue);
    Ok(Some(Bitmaps { side, pixels, has_hues }))
}

/// Reads text such as `c #FF8000`. Painting programs also write `None`, or one, three or four digits a channel.
fn read_colour(text: &str) -> Option<Pixel> {
    let value = text.split_whitespace().skip_while(|word| *word != "c").nth(1)?;
    if value.eq_ignore_ascii_case("none") {
        return Some([0; 4]);
    }
    let digits = value.strip_prefix('#').filter(|digits| [3, 6, 9, 12].contains(&digits.len()))?;
    let digits: Vec<_> = digits.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    let step = digits.len() / 3;
    let [red, green, blue] =
        [0, step, 2 * step].map(|at| (16 * digits[at] + digits[at + step.min(2) - 1]) as u8);
    Some([red, green, blue, if [red, green, blue] == [0; 3] { 0 } else { u8::MAX }])
}
