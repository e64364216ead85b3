//! Reading the `@ICONS` section, which has the name of a set or blocks of bitmaps. Whichever comes last counts.

use super::set::Icons;
use super::shapes::Shape;
use super::xpm::{Bitmaps, read_block};
use crate::life::world::rule::file::sections::{Line, section};
use crate::shared::text::Message;

/// Returns the icons in the `text` of a whole file, and the first fault. A block with a fault is left out.
pub fn read_icons(text: &str, states: u16) -> (Option<Icons>, Option<Message>) {
    let starts_block = |line: &Line| line.text.eq_ignore_ascii_case("XPM");
    let shape_in = |line: &Line| Shape::named(line.text);
    let mut lines = section(text, "ICONS").into_iter().flat_map(|section| section.lines()).peekable();
    let mut shape = None;
    let mut sizes: Vec<Bitmaps> = Vec::new();
    let mut fault = None;
    while let Some(line) = lines.next() {
        if let Some(named) = shape_in(&line) {
            shape = Some(named);
            sizes.clear();
        } else if starts_block(&line) {
            let block =
                std::iter::from_fn(|| lines.next_if(|line| !starts_block(line) && shape_in(line).is_none()));
            match read_block(line, block, usize::from(states) - 1) {
                Ok(Some(bitmaps)) => {
                    sizes.retain(|other| other.side != bitmaps.side);
                    sizes.push(bitmaps);
                }
                Ok(None) => {}
                Err(cause) => fault = fault.or(Some(cause)),
            }
        }
    }
    let icons = if sizes.is_empty() { shape.map(Icons::of_shape) } else { Some(Icons::of_bitmaps(sizes)) };
    (icons, fault)
}
