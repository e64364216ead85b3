//! Finds the format of a text by its content, and hands over to that format's reader.

use super::draft::{Draft, coordinates, excerpt};
use super::lines::Lines;
use super::{apgcode, grid, life_1x, macrocell, mcell, plaintext, rle};
use crate::text::{Message, msg};

/// How many lines of other text, such as a forum post, may stand before a pattern's header.
const MAX_PROSE_LINES: u64 = 500;

/// A reader starts at the current line.
type Reader = fn(&mut Lines, &mut Draft) -> Result<(), Message>;

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let mut first_prose = None;
    let mut has_block_mark = false;
    // They count only if nothing else follows, since one may be the title of a pattern.
    let mut apgcodes = Vec::new();
    while lines.advance()? {
        let line = lines.text();
        if let Some(reader) = by_header(line) {
            return reader(lines, draft);
        } else if ["@RULE", "@TABLE", "@TREE", "n_states:", "num_states="]
            .iter()
            .any(|mark| line.starts_with(mark))
        {
            return Err(msg!("pattern-rule-file"));
        } else if let Some(remark) = line.strip_prefix('!') {
            draft.take_remark(remark)?;
        } else if draft.take_aside(line)? {
            has_block_mark |= life_1x::block_mark(line).is_some();
        } else if let Some(reader) = by_cells(line, has_block_mark, first_prose.is_some()) {
            return reader(lines, draft);
        } else {
            if apgcodes.len() < 2 && apgcode::is_code(line) {
                apgcodes.push((lines.number, line.to_owned()));
            }
            let (first, _) = first_prose.get_or_insert_with(|| (lines.number, excerpt(line)));
            if lines.number - *first > MAX_PROSE_LINES || line.contains('\0') {
                break;
            }
        }
    }
    if let Some((number, code)) = apgcodes.pop() {
        lines.number = number;
        return if apgcodes.is_empty() {
            apgcode::read(&code, draft)
        } else {
            Err(msg!("pattern-apgcode-several"))
        };
    }
    lines.number = first_prose.as_ref().map_or(0, |(number, _)| *number);
    Err(first_prose.map_or(msg!("pattern-empty"), |(_, text)| msg!("pattern-unknown", text = text)))
}

fn by_header(line: &str) -> Option<Reader> {
    let life_version =
        line.get(..5).filter(|tag| tag.eq_ignore_ascii_case("#life")).map(|_| line[5..].trim());
    match life_version {
        Some("1.05") => Some(life_1x::read_blocks),
        Some("1.06") => Some(life_1x::read_pairs),
        _ if line.starts_with("[M2]") => Some(macrocell::read),
        _ if line.starts_with("#MCell") => Some(mcell::read),
        _ => rle::is_header(line).then_some(rle::read),
    }
}

/// After prose only unmistakable RLE counts, or a stray "..." or "10" would become a pattern.
fn by_cells(line: &str, has_block_mark: bool, after_prose: bool) -> Option<Reader> {
    if after_prose {
        (rle::is_body(line) && line.contains('$') && line.contains('o')).then_some(rle::read)
    } else if plaintext::is_row(line) {
        Some(if has_block_mark { life_1x::read_blocks } else { plaintext::read })
    } else if coordinates(line).is_some() {
        Some(life_1x::read_pairs)
    } else if grid::is_row(line) {
        Some(grid::read)
    } else {
        rle::is_body(line).then_some(rle::read)
    }
}
