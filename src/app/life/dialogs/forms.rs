//! The small dialogs: one field or one slider each.

use egui::{RichText, Ui};

use crate::app::widgets::{self, Button};
use crate::document::Status;
use crate::life::{Size, Spot, Xy};
use crate::pattern::About;
use crate::text::{Message, msg};

/// Shows why `read` is wrong, or else `help`, above the buttons. Returns the value once it is confirmed.
pub fn conclude<T>(ui: &mut Ui, read: Result<T, Message>, help: &Message, confirm: Message) -> Option<T> {
    match &read {
        Err(problem) if problem != help => widgets::problem(ui, problem),
        _ => drop(widgets::weak(ui, help)),
    }
    let confirmed = widgets::dialog_buttons(ui, Button::text(confirm).primary(), read.is_ok());
    read.ok().filter(|_| confirmed)
}

/// A whole number, whose thousands may be marked as any of the languages does.
pub fn read_number(text: &str) -> Option<u64> {
    let mut groups = text.trim().split([',', '.', ' ', '_', '\'']);
    let first = groups.next()?;
    let rest: Vec<_> = groups.collect();
    let digits = [first, &rest.concat()].concat();
    (rest.iter().all(|group| group.len() == 3) && !first.is_empty()).then(|| digits.parse().ok())?
}

/// `+100` and `-100` count from `now`.
fn read_generation(text: &str, now: u64) -> Option<u64> {
    match text.trim().split_at_checked(1) {
        Some(("+", ahead)) => now.checked_add(read_number(ahead)?),
        Some(("-", back)) => now.checked_sub(read_number(back)?),
        _ => read_number(text),
    }
}

pub fn generation(ui: &mut Ui, text: &mut String, status: &Status) -> Option<u64> {
    widgets::text_field(ui, text, ui.available_width(), &msg!("life-generation-field"), true);
    let (earliest, help) =
        (status.timeline.map_or(status.generation, |[first, _]| first), msg!("life-generation-help"));
    let read = match read_generation(text, status.generation) {
        Some(generation) if generation < earliest => {
            Err(msg!("life-generation-too-early", earliest = earliest))
        }
        Some(generation) => Ok(generation),
        None if text.trim().is_empty() => Err(help.clone()),
        None => Err(msg!("life-generation-unreadable")),
    };
    conclude(ui, read, &help, msg!("life-go"))
}

fn read_place(text: &str) -> Option<Xy> {
    let mut numbers =
        text.split([',', ';', ' ', '(', ')', '，']).filter(|part| !part.is_empty()).map(str::parse);
    let (x, y) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
    numbers.next().is_none().then_some(Xy { x, y })
}

pub fn place(ui: &mut Ui, text: &mut String, world: Size) -> Option<Spot> {
    widgets::text_field(ui, text, ui.available_width(), &msg!("life-place-field"), true);
    let help = msg!("life-place-help", x = (world.width - 1).to_string(), y = (world.height - 1).to_string());
    let read = match read_place(text) {
        Some(place) => place.to_spot(world).ok_or_else(|| msg!("life-place-outside", help = help.clone())),
        None => Err(help.clone()),
    };
    conclude(ui, read, &help, msg!("life-go"))
}

pub fn density(ui: &mut Ui, density: &mut f64) {
    ui.horizontal(|ui| {
        widgets::label(ui, &msg!("life-density"));
        widgets::slider(ui, density, ui.available_width() - 56.0, &msg!("life-density"));
        *density = (*density * 100.0).round() / 100.0;
        widgets::label(ui, &msg!("life-percent", number = (*density * 100.0).round() as u32));
    });
}

pub fn random_fill(ui: &mut Ui, share: &mut f64, has_selection: bool) -> bool {
    density(ui, share);
    let help = if has_selection { msg!("life-fills-selection") } else { msg!("life-fills-world") };
    conclude(ui, Ok(()), &help, msg!("life-fill")).is_some()
}

pub fn about(ui: &mut Ui, about: &About) {
    ui.style_mut().interaction.selectable_labels = true;
    if *about == About::default() {
        widgets::weak(ui, &msg!("life-about-nothing"));
    }
    if let Some(name) = &about.name {
        ui.label(RichText::new(name).size(17.0).color(widgets::palette(ui).accent));
    }
    if let Some(author) = &about.author {
        widgets::weak(ui, &msg!("life-about-author", author = author.as_str()));
    }
    if !about.comments.is_empty() {
        ui.label(about.comments.join("\n"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generations_are_read_as_people_write_them() {
        for (text, expected) in
            [("1,000,000", Some(1_000_000)), (" 5.206 ", Some(5206)), ("+10", Some(60)), ("-50", Some(0))]
        {
            assert_eq!(read_generation(text, 50), expected);
        }
        for text in ["", "1.5", "-51", "ten", "十", "99999999999999999999"] {
            assert_eq!(read_generation(text, 50), None, "{text}");
        }
    }

    #[test]
    fn places_are_two_numbers() {
        assert_eq!(read_place("(12, 7)"), Some(Xy { x: 12, y: 7 }));
        assert_eq!([read_place("12"), read_place("1,2,3"), read_place("-1 4")], [None; 3]);
    }
}
