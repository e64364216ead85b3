//! The names and short descriptions of objects: still lifes, oscillators and spaceships.

use crate::life::analysis::{Classification, Object, ObjectKind, ShipDirection};
use crate::life::screen::formatting;
use crate::shared::text::{Message, msg};

pub fn kind(kind: ObjectKind) -> Message {
    match kind {
        ObjectKind::StillLife => msg!("explore-still-life"),
        ObjectKind::Oscillator => msg!("explore-oscillator"),
        ObjectKind::Ship => msg!("explore-ship"),
    }
}

/// Returns the object's name, or else a few words that describe it.
pub fn title(object: &Object) -> Message {
    match (object.name, object.kind()) {
        (Some(name), _) => {
            let (first, rest) = name.split_at_checked(1).unwrap_or(("", name));
            formatting::verbatim(first.to_uppercase() + rest)
        }
        (None, ObjectKind::StillLife) => {
            msg!("explore-unnamed-still-life", cells = object.cells().population())
        }
        (None, ObjectKind::Oscillator) => msg!("explore-unnamed-oscillator", period = object.period),
        (None, ObjectKind::Ship) => msg!("explore-unnamed-ship", speed = object.speed().unwrap_or_default()),
    }
}

/// Returns the line of facts that goes under an object's [`title`]. An unnamed still life or oscillator has none,
/// because its title gives them.
pub fn facts(object: &Object) -> Option<Message> {
    let period = object.period;
    let speed = object.speed().unwrap_or_default();
    match (object.kind(), object.direction()) {
        (_, Some(ShipDirection::Orthogonal)) => {
            Some(msg!("explore-facts-orthogonal", speed = speed, period = period))
        }
        (_, Some(ShipDirection::Diagonal)) => {
            Some(msg!("explore-facts-diagonal", speed = speed, period = period))
        }
        (_, Some(ShipDirection::Oblique)) => {
            Some(msg!("explore-facts-oblique", speed = speed, period = period))
        }
        _ if object.name.is_none() => None,
        (ObjectKind::StillLife, None) => {
            Some(msg!("explore-facts-still-life", cells = object.cells().population()))
        }
        (_, None) => Some(msg!("explore-facts-oscillator", period = period)),
    }
}

/// Returns the title of an object, or the name for a group of cells that is active or unidentified.
pub fn classification(classification: &Classification) -> Message {
    match classification {
        Classification::Object(object) => title(object),
        Classification::Active => msg!("explore-active"),
        Classification::Unidentified => msg!("explore-unidentified"),
    }
}

pub fn classification_facts(classification: &Classification) -> Option<Message> {
    match classification {
        Classification::Object(object) => facts(object),
        Classification::Active => Some(msg!("explore-active-help")),
        Classification::Unidentified => Some(msg!("explore-unidentified-help")),
    }
}
