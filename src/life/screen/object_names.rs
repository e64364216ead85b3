//! The names and short descriptions of objects: still lifes, oscillators and spaceships, and guns and puffers.

use crate::life::analysis::{
    Classification, Mechanism, MechanismKind, Motion, Object, ObjectKind, ShipDirection,
};
use crate::life::document::{SoupOrigin, SoupRecipe};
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
    let Some(name) = object.name else { return description(object.motion(), || object.cells().population()) };
    let (first, rest) = name.split_at_checked(1).unwrap_or(("", name));
    formatting::verbatim(first.to_uppercase() + rest)
}

fn description(motion: Motion, population: impl FnOnce() -> u64) -> Message {
    match motion.kind() {
        ObjectKind::StillLife => msg!("explore-unnamed-still-life", cells = population()),
        ObjectKind::Oscillator => msg!("explore-unnamed-oscillator", period = motion.period),
        ObjectKind::Ship => msg!("explore-unnamed-ship", speed = motion.speed().unwrap_or_default()),
    }
}

/// Returns the line of facts that goes under an object's [`title`]. An unnamed still life or oscillator has none,
/// because its title gives them.
pub fn facts(object: &Object) -> Option<Message> {
    match object.kind() {
        ObjectKind::Ship => ship_facts(object.motion()),
        _ if object.name.is_none() => None,
        ObjectKind::StillLife => Some(msg!("explore-facts-still-life", cells = object.cells().population())),
        ObjectKind::Oscillator => Some(msg!("explore-facts-oscillator", period = object.period)),
    }
}

fn ship_facts(motion: Motion) -> Option<Message> {
    let period = motion.period;
    let speed = motion.speed()?;
    Some(match motion.direction()? {
        ShipDirection::Orthogonal => msg!("explore-facts-orthogonal", speed = speed, period = period),
        ShipDirection::Diagonal => msg!("explore-facts-diagonal", speed = speed, period = period),
        ShipDirection::Oblique => msg!("explore-facts-oblique", speed = speed, period = period),
    })
}

/// Returns the title of an object, or the name for a group of cells that is active or unidentified.
pub fn classification(classification: &Classification) -> Message {
    match classification {
        Classification::Object(object) => title(object),
        Classification::Wide(object) => description(object.motion, || object.phases[0].population),
        Classification::Mechanism(mechanism) => {
            mechanism.name.map_or_else(|| mechanism_description(mechanism), formatting::verbatim)
        }
        Classification::Active => msg!("explore-active"),
        Classification::Unidentified => msg!("explore-unidentified"),
    }
}

pub fn classification_facts(classification: &Classification) -> Option<Message> {
    match classification {
        Classification::Object(object) => facts(object),
        Classification::Wide(object) => ship_facts(object.motion),
        Classification::Mechanism(mechanism) => mechanism_facts(mechanism),
        Classification::Active => Some(msg!("explore-active-help")),
        Classification::Unidentified => Some(msg!("explore-unidentified-help")),
    }
}

fn mechanism_description(mechanism: &Mechanism) -> Message {
    let Mechanism { motion, output, .. } = mechanism;
    let period = motion.period;
    let speed = motion.speed().unwrap_or_default();
    match (mechanism.kind(), &output[..]) {
        (MechanismKind::Gun, [(ship, _)]) if ship.name == Some("Glider") => {
            msg!("identify-unnamed-glider-gun", period = period)
        }
        (MechanismKind::Gun, _) => msg!("identify-unnamed-gun", period = period),
        (MechanismKind::Puffer, _) => msg!("identify-unnamed-puffer", speed = speed),
        (MechanismKind::Rake, _) => msg!("identify-unnamed-rake", speed = speed),
        (MechanismKind::Closed, _) => description(*motion, || mechanism.population()),
    }
}

fn mechanism_facts(mechanism: &Mechanism) -> Option<Message> {
    let motion = ship_facts(mechanism.motion);
    match mechanism.kind() {
        _ if mechanism.name.is_none() => motion,
        MechanismKind::Gun => Some(msg!("identify-facts-gun", period = mechanism.motion.period)),
        MechanismKind::Puffer => Some(msg!("identify-facts-puffer", motion = motion?)),
        MechanismKind::Rake => Some(msg!("identify-facts-rake", motion = motion?)),
        MechanismKind::Closed => motion,
    }
}

/// Says in a line what a gun, puffer or rake adds in each period.
pub fn output(mechanism: &Mechanism) -> Option<Message> {
    Some(match &mechanism.output[..] {
        [] => return None,
        [(object, count)] => msg!("identify-output-one-kind", count = *count, name = title(object)),
        kinds => msg!("identify-output-kinds", count = kinds.iter().map(|(_, count)| count).sum::<u64>()),
    })
}

/// Says in a few words which soup a world began as.
pub fn soup(soup: &SoupOrigin) -> Message {
    let name = match &soup.recipe {
        // A seed is written without separators, as the command line takes it.
        SoupRecipe::Seeded(patch) => msg!("soup-seed", seed = patch.soup.seed.to_string()),
        SoupRecipe::Searched(searched) => {
            formatting::verbatim(formatting::shortened(searched.id.clone(), 32))
        }
    };
    if soup.is_edited { msg!("soup-edited", soup = name) } else { name }
}
