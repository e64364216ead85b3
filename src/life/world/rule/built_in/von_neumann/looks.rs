//! The names, colours and icons of von Neumann's states. A cell that fires is a bright tile, and a quiet one is dim.

use super::cell::{Cell, Kind};
use crate::life::world::rule::built_in::icon::{Icon, Stroke};
use crate::shared::text::{Message, msg};

const LINE_RADIUS: f32 = 0.11;
const QUIET_TILE_SHADE: f32 = 0.2;

pub fn name(cell: Cell) -> Message {
    match cell {
        Cell::Ground => msg!("built-in-empty"),
        Cell::Sensitised(bits) => msg!("built-in-sensitised", bits = format!("{bits:b}")),
        Cell::Arrow { kind, direction, is_excited } => {
            let arrow = match kind {
                Kind::Ordinary => msg!("built-in-ordinary-arrow", direction = direction.name()),
                Kind::Special => msg!("built-in-special-arrow", direction = direction.name()),
            };
            if is_excited { msg!("built-in-excited", arrow = arrow) } else { arrow }
        }
        Cell::Confluent { fires_now, fires_next } => {
            msg!("built-in-confluent", bits = format!("{}{}", u8::from(fires_now), u8::from(fires_next)))
        }
        Cell::Crossing { fires_vertically: false, .. } => msg!("built-in-crossing-horizontal"),
        Cell::Crossing { fires_horizontally: false, .. } => msg!("built-in-crossing-vertical"),
        Cell::Crossing { .. } => msg!("built-in-crossing-both"),
    }
}

pub fn colour(cell: Cell) -> u32 {
    match cell {
        Cell::Ground | Cell::Sensitised(_) => 0xa67cf5,
        Cell::Arrow { kind: Kind::Ordinary, is_excited: false, .. } => 0x5f82d6,
        Cell::Arrow { kind: Kind::Ordinary, is_excited: true, .. } => 0x22c4ee,
        Cell::Arrow { kind: Kind::Special, is_excited: false, .. } => 0xdb5361,
        Cell::Arrow { kind: Kind::Special, is_excited: true, .. } => 0xff70c0,
        Cell::QUIET_CONFLUENT => 0xcc9d3d,
        Cell::Confluent { fires_now: false, .. } => 0xe09a1f,
        Cell::Confluent { fires_now: true, .. } => 0xf7b01e,
        Cell::Crossing { .. } => 0x3ecf7f,
    }
}

pub fn icon(cell: Cell) -> Icon {
    let lit_if =
        |fires, strokes| if fires { Icon::cut_out(strokes) } else { Icon::drawn(strokes, QUIET_TILE_SHADE) };
    match cell {
        Cell::Ground => Icon::plain_tile(),
        Cell::Sensitised(bits) => Icon::cut_out(bars_for(bits)),
        Cell::Arrow { kind, direction, is_excited } => lit_if(is_excited, arrow(kind)).facing(direction),
        Cell::Confluent { fires_now, fires_next } => {
            let sides = [-0.7, 0.7].into_iter().flat_map(|x| line([x, 0.0], [0.0, 0.7]).on_both_sides());
            lit_if(fires_now, sides.chain(fires_next.then_some(Stroke::dot([0.0, 0.0], 0.24))).collect())
        }
        Cell::Crossing { fires_horizontally, fires_vertically } => {
            let radius = |fires| if fires { 0.2 } else { 0.05 };
            Icon::cut_out(vec![
                Stroke::line([-0.6, 0.0], [0.6, 0.0], radius(fires_horizontally)),
                Stroke::line([0.0, -0.6], [0.0, 0.6], radius(fires_vertically)),
            ])
        }
    }
}

fn line(from: [f32; 2], to: [f32; 2]) -> Stroke {
    Stroke::line(from, to, LINE_RADIUS)
}

/// An ordinary arrow has a shaft and a head, and a special one has two heads.
fn arrow(kind: Kind) -> Vec<Stroke> {
    let head = |tip: f32| line([tip, 0.0], [tip - 0.52, 0.52]).on_both_sides();
    match kind {
        Kind::Ordinary => [&head(0.66)[..], &[line([-0.66, 0.0], [0.66, 0.0])]].concat(),
        Kind::Special => [head(0.62), head(0.0)].concat(),
    }
}

/// Shows the bits from left to right, with a bar for each 1 and a dot for each 0.
fn bars_for(bits: u8) -> Vec<Stroke> {
    let highest = bits.ilog2();
    let bar = |bit: u32| {
        let x = (highest as f32 / 2.0 - bit as f32) * 0.4;
        let half_height = if bits >> bit & 1 == 1 { 0.48 } else { 0.0 };
        Stroke::line([x, -half_height], [x, half_height], 0.13)
    };
    (0..=highest).map(bar).collect()
}
