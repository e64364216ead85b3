//! The names and short descriptions of objects.

use crate::life::analysis::{Heading, Kind, Object, Verdict};
use crate::shared::text::{Message, msg};

pub fn kind(kind: Kind) -> Message {
    match kind {
        Kind::StillLife => msg!("explore-still-life"),
        Kind::Oscillator => msg!("explore-oscillator"),
        Kind::Ship => msg!("explore-ship"),
    }
}

/// Returns the object's name, or else a few words that describe it.
pub fn title(object: &Object) -> Message {
    match (object.name, object.kind()) {
        (Some(name), _) => {
            let (first, rest) = name.split_at_checked(1).unwrap_or(("", name));
            msg!("life-value", value = first.to_uppercase() + rest)
        }
        (None, Kind::StillLife) => msg!("explore-unnamed-still-life", cells = object.cells().population()),
        (None, Kind::Oscillator) => msg!("explore-unnamed-oscillator", period = object.period),
        (None, Kind::Ship) => msg!("explore-unnamed-ship", speed = object.speed().unwrap_or_default()),
    }
}

/// Returns the facts about an object that its [`title`] leaves out.
pub fn facts(object: &Object) -> Option<Message> {
    let period = object.period;
    let speed = object.speed().unwrap_or_default();
    match (object.kind(), object.heading()) {
        (_, Some(Heading::Orthogonal)) => {
            Some(msg!("explore-facts-orthogonal", speed = speed, period = period))
        }
        (_, Some(Heading::Diagonal)) => Some(msg!("explore-facts-diagonal", speed = speed, period = period)),
        (_, Some(Heading::Oblique)) => Some(msg!("explore-facts-oblique", speed = speed, period = period)),
        _ if object.name.is_none() => None,
        (Kind::StillLife, None) => {
            Some(msg!("explore-facts-still-life", cells = object.cells().population()))
        }
        (_, None) => Some(msg!("explore-facts-oscillator", period = period)),
    }
}

pub fn verdict(verdict: &Verdict) -> Message {
    match verdict {
        Verdict::Object(object) => title(object),
        Verdict::Active => msg!("explore-active"),
        Verdict::Unidentified => msg!("explore-unidentified"),
    }
}

pub fn verdict_facts(verdict: &Verdict) -> Option<Message> {
    match verdict {
        Verdict::Object(object) => facts(object),
        Verdict::Active => Some(msg!("explore-active-help")),
        Verdict::Unidentified => Some(msg!("explore-unidentified-help")),
    }
}
