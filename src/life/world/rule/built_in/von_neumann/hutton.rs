//! The transitions of Tim Hutton's variant of Nobili's rule, in which one line of ordinary arrows can build anything.
//!
//! The *tip* of a line is the arrow that points at a cell under construction. Directions are relative to the tip, so a
//! machine works in any orientation. A pulse just after a cell is finished removes the tip, so the line can retract.
//!
//! Hutton's description leaves some cases open, which no working machine meets. They have the outcomes seen in Golly.

use super::cell::{Cell, Kind, with_bit};
use super::classic::von_neumann;
use super::link::{Link, Links};
use crate::life::world::rule::built_in::direction::{Direction, Turn};

/// What matters about the cell that an arrow points at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Ground,
    Sensitised(u8),
    QuietSpecialArrow,
    Other,
}

impl Target {
    pub fn of(cell: Cell) -> Self {
        match cell {
            Cell::Ground => Self::Ground,
            // One or two bits are all the same to an arrow, and fewer kinds of target make the tree quicker to write.
            Cell::Sensitised(bits) => Self::Sensitised(bits.max(0b11)),
            Cell::Arrow { kind: Kind::Special, is_excited: false, .. } => Self::QuietSpecialArrow,
            _ => Self::Other,
        }
    }
}

/// `targets` are in the order of [`Direction::ALL`].
pub fn hutton(cell: Cell, links: Links, targets: [Target; 4]) -> Cell {
    match cell {
        Cell::Ground if links.have(Link::ORDINARY_PULSE) => Cell::Sensitised(1),
        // A special line can only make an ordinary arrow that points onwards.
        Cell::Ground => tip(links).map_or(cell, |(_, ahead)| Cell::quiet_arrow(Kind::Ordinary, ahead)),
        Cell::Sensitised(bits) => constructed_by(with_bit(bits, links.have(Link::ORDINARY_PULSE)), links),
        Cell::Arrow { kind: Kind::Ordinary, direction, is_excited } => {
            ordinary_arrow(direction, is_excited, links, targets[direction as usize])
        }
        Cell::Arrow { kind: Kind::Special, direction, is_excited } => {
            special_arrow(direction, is_excited, links, targets[direction as usize])
        }
        _ if links.have(Link::SPECIAL_PULSE) => Cell::Ground,
        Cell::Crossing { .. } => links.crossing(),
        Cell::QUIET_CONFLUENT if is_crossing(links) => links.crossing(),
        Cell::Confluent { .. } => von_neumann(cell, links),
    }
}

fn is_crossing(links: Links) -> bool {
    let inputs = links.0.iter().filter(|link| matches!(link, Link::Input { .. })).count();
    let outputs = links.0.iter().filter(|link| **link == Link::Output).count();
    inputs == 2 && outputs == 2
}

/// Returns the kind and the direction of the excited arrow that points at the cell. Of several, the first in the
/// order of [`Direction::ALL`] counts.
fn tip(links: Links) -> Option<(Kind, Direction)> {
    Direction::ALL.into_iter().find_map(|direction| match links.on(direction.opposite()) {
        Link::Input { kind, is_excited: true } => Some((kind, direction)),
        _ => None,
    })
}

fn constructed_by(bits: u8, links: Links) -> Cell {
    let (kind, turn) = match bits {
        0b10000 => (Kind::Ordinary, Turn::Ahead),
        0b10001 => (Kind::Ordinary, Turn::Left),
        0b1001 => (Kind::Ordinary, Turn::Back),
        0b1010 => (Kind::Ordinary, Turn::Right),
        0b1011 => (Kind::Special, Turn::Ahead),
        0b1100 => (Kind::Special, Turn::Left),
        0b1101 => (Kind::Special, Turn::Back),
        0b1110 => (Kind::Special, Turn::Right),
        0b1111 => return Cell::QUIET_CONFLUENT,
        unfinished => return Cell::Sensitised(unfinished),
    };
    match (bits, tip(links)) {
        // These are the open cases, in which a second line interferes or the tip is missing.
        (0b1011, Some((Kind::Special, ahead))) => Cell::from_state(25 + ahead as u8),
        (0b1010, None) => Cell::Sensitised(0b111),
        (0b1100, None) => Cell::quiet_arrow(Kind::Special, Direction::East),
        (0b1110, None) => Cell::Arrow { kind: Kind::Ordinary, direction: Direction::West, is_excited: true },
        (_, None) => Cell::Sensitised(0b1000),
        (_, Some((_, ahead))) => Cell::quiet_arrow(kind, ahead.turned(turn)),
    }
}

fn ordinary_arrow(direction: Direction, is_excited: bool, links: Links, target: Target) -> Cell {
    let usual = von_neumann(Cell::quiet_arrow(Kind::Ordinary, direction), links);
    let gets_pulse = matches!(usual, Cell::Arrow { is_excited: true, .. });
    // These are the bits that the target will have received in the next generation.
    let bits = match target {
        Target::Ground => with_bit(0, is_excited),
        Target::Sensitised(bits) => with_bit(bits, is_excited),
        Target::QuietSpecialArrow | Target::Other => 0,
    };
    match (bits, gets_pulse) {
        _ if usual == Cell::Ground => usual,
        // A pulse that follows a finished arrow retracts the line.
        (0b10000 | 0b10001 | 0b1001 | 0b1010, true) => Cell::Ground,
        (_, true) if target == Target::QuietSpecialArrow => Cell::Ground,
        // It always retracts from a confluent cell, and a following pulse starts the next cell in the tip's place.
        (0b1111, false) => Cell::Ground,
        (0b1111, true) => Cell::Sensitised(1),
        // Between pulses, the tip shows as an excited special arrow, so that its target can tell which way is ahead.
        (1..=0b1000, false) if is_excited => Cell::Arrow { kind: Kind::Special, direction, is_excited },
        _ => usual,
    }
}

fn special_arrow(direction: Direction, is_excited: bool, links: Links, target: Target) -> Cell {
    let cell = Cell::Arrow { kind: Kind::Special, direction, is_excited };
    let gets_pulse = links.have(Link::ORDINARY_PULSE);
    let ends_ordinary_line = gets_pulse || links.have(Link::QUIET_ORDINARY_INPUT);
    match target {
        // This is the tip of an ordinary line between two pulses.
        Target::Sensitised(bits) if is_excited && ends_ordinary_line => {
            let finishes_target = with_bit(bits, false) > 0b1000;
            match (finishes_target, gets_pulse) {
                (false, false) => cell,
                (false, true) => Cell::Arrow { kind: Kind::Ordinary, direction, is_excited },
                (true, false) => Cell::quiet_arrow(Kind::Ordinary, direction),
                (true, true) => Cell::Ground,
            }
        }
        Target::Ground if is_excited => {
            Cell::Arrow { kind: Kind::Special, direction, is_excited: links.have(Link::SPECIAL_PULSE) }
        }
        _ => von_neumann(cell, links),
    }
}
