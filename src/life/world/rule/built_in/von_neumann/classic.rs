//! The transitions of von Neumann's 29 states, and of Nobili's extension to 32.

use super::cell::{Cell, Kind, with_bit};
use super::link::{Link, Links};
use crate::life::world::rule::built_in::direction::Direction::{East, North, South, West};

pub fn von_neumann(cell: Cell, links: Links) -> Cell {
    let gets_pulse = links.have(Link::ORDINARY_PULSE) || links.have(Link::SPECIAL_PULSE);
    match cell {
        Cell::Ground if gets_pulse => Cell::Sensitised(1),
        Cell::Ground => Cell::Ground,
        Cell::Sensitised(bits) => constructed_by(with_bit(bits, gets_pulse)),
        Cell::Arrow { kind: Kind::Special, .. } if links.have(Link::ORDINARY_PULSE) => Cell::Ground,
        Cell::Arrow { kind: Kind::Ordinary, .. } | Cell::Confluent { .. } | Cell::Crossing { .. }
            if links.have(Link::SPECIAL_PULSE) =>
        {
            Cell::Ground
        }
        Cell::Arrow { kind, direction, .. } => {
            let inputs = links.without(direction);
            let is_excited =
                inputs.have(Link::Input { kind, is_excited: true }) || inputs.have(Link::ConfluentPulse);
            Cell::Arrow { kind, direction, is_excited }
        }
        Cell::Confluent { fires_next, .. } => {
            Cell::Confluent { fires_now: fires_next, fires_next: links.open_the_gate() }
        }
        Cell::Crossing { .. } => Cell::Confluent { fires_now: false, fires_next: links.open_the_gate() },
    }
}

fn constructed_by(bits: u8) -> Cell {
    match bits {
        0b10000 => Cell::quiet_arrow(Kind::Ordinary, East),
        0b10001 => Cell::quiet_arrow(Kind::Ordinary, North),
        0b1001 => Cell::quiet_arrow(Kind::Ordinary, West),
        0b1010 => Cell::quiet_arrow(Kind::Ordinary, South),
        0b1011 => Cell::quiet_arrow(Kind::Special, East),
        0b1100 => Cell::quiet_arrow(Kind::Special, North),
        0b1101 => Cell::quiet_arrow(Kind::Special, West),
        0b1110 => Cell::quiet_arrow(Kind::Special, South),
        0b1111 => Cell::QUIET_CONFLUENT,
        unfinished => Cell::Sensitised(unfinished),
    }
}

/// Nobili lets two lines cross in a confluent cell, and makes one without outputs a memory.
pub fn nobili(cell: Cell, links: Links) -> Cell {
    let is_memory = !links.have(Link::Output) && !links.open_the_gate();
    match cell {
        _ if links.have(Link::SPECIAL_PULSE) => von_neumann(cell, links),
        Cell::Confluent { .. } | Cell::Crossing { .. } if is_crossing(links) => links.crossing(),
        Cell::Confluent { .. } if is_memory => cell,
        _ => von_neumann(cell, links),
    }
}

/// Tells whether an ordinary line runs through the cell horizontally, and another vertically.
fn is_crossing(links: Links) -> bool {
    [East, North].into_iter().all(|side| {
        let has = |link| links.have_in_line_with(side, link);
        has(Link::Output) && (has(Link::ORDINARY_PULSE) || has(Link::QUIET_ORDINARY_INPUT))
    })
}
