//! The contents of the small dialogs, and the parsing of the numbers that are typed into them.

use egui::Ui;

use crate::life::document::Status;
use crate::life::screen::formatting;
use crate::life::world::{CellPos, Count, Topology, Xy};
use crate::shared::text::{Message, msg};
use crate::shared::ui::widgets::{self, Button};

/// Shows the error in `parsed`, or else `help`, above the dialog's buttons. Returns the value once the user
/// confirms it.
pub fn confirm_value<T>(
    ui: &mut Ui,
    parsed: Result<T, Message>,
    help: &Message,
    confirm: Message,
) -> Option<T> {
    // An error that equals `help` stands for incomplete input, and is not shown as a problem.
    let problem = parsed.as_ref().err().filter(|problem| *problem != help);
    match problem {
        Some(problem) => widgets::problem(ui, problem),
        None => drop(widgets::weak(ui, help)),
    }
    let confirmed = widgets::dialog_buttons(ui, Button::text(confirm).primary(), parsed.is_ok());
    // In a short window the problem may be out of sight, so the dialog scrolls to it once the typing has ended.
    let needs_reading = problem.is_some() && !ui.ctx().text_edit_focused();
    let id = ui.make_persistent_id("problem");
    let needed_reading =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), needs_reading));
    if needs_reading && !needed_reading {
        ui.scroll_to_cursor(Some(egui::Align::BOTTOM));
    }
    if confirmed { parsed.ok() } else { None }
}

/// Parses a whole number. It may have the thousands separators of any of the program's languages, or a form
/// such as `2^40` or `1e12`.
pub fn read_number(text: &str) -> Option<Count> {
    if text.contains(['^', 'e', 'E']) {
        return text.parse().ok();
    }
    let mut groups = text.trim().split([',', '.', ' ', '_', '\'']);
    let first = groups.next()?;
    let rest: Vec<_> = groups.collect();
    let digits = [first, &rest.concat()].concat();
    if first.is_empty() || rest.iter().any(|group| group.len() != 3) {
        return None;
    }
    Count::from_digits(&digits)
}

/// Parses a number with an optional sign. Its magnitude saturates at `i64::MAX`.
pub fn read_signed(text: &str) -> Option<i64> {
    let text = text.trim();
    let (sign, digits) = match text.strip_prefix(['-', '−']) {
        Some(digits) => (-1, digits),
        None => (1, text.trim_start_matches('+')),
    };
    Some(sign * i64::try_from(read_number(digits)?.saturating_u64()).unwrap_or(i64::MAX))
}

/// Parses a generation. `+100` and `-100` are relative to `now`.
fn read_generation(text: &str, now: &Count) -> Option<Count> {
    match text.trim().split_at_checked(1) {
        Some(("+", ahead)) => Some(now + &read_number(ahead)?),
        Some(("-", back)) => {
            read_number(back).filter(|back| back <= now).map(|back| now.saturating_sub(&back))
        }
        _ => read_number(text),
    }
}

/// Shows the form for going to a generation. Returns the generation once it is confirmed.
pub fn show_generation(ui: &mut Ui, text: &mut String, status: &Status) -> Option<Count> {
    widgets::text_field(ui, text, ui.available_width(), &msg!("life-generation-field"), true);
    let earliest = status.timeline.as_ref().map_or(&status.generation, |[first, _]| first);
    let help = msg!("life-generation-help");
    let parsed = match read_generation(text, &status.generation) {
        Some(generation) if generation < *earliest => Err(msg!(
            "life-generation-too-early",
            earliest = formatting::short_count(earliest, widgets::language(ui))
        )),
        Some(generation) => Ok(generation),
        None if text.trim().is_empty() => Err(help.clone()),
        None => Err(msg!("life-generation-unreadable")),
    };
    confirm_value(ui, parsed, &help, msg!("life-go"))
}

fn read_coordinates(text: &str) -> Option<Xy> {
    let mut numbers =
        text.split([',', ';', ' ', '(', ')', '，']).filter(|part| !part.is_empty()).map(read_signed);
    let x = numbers.next().flatten()?;
    let y = numbers.next().flatten()?;
    numbers.next().is_none().then_some(Xy { x, y })
}

/// Shows the form for going to a cell. Returns the cell once it is confirmed.
pub fn show_coordinates(ui: &mut Ui, text: &mut String, topology: Topology) -> Option<CellPos> {
    widgets::text_field(ui, text, ui.available_width(), &msg!("life-place-field"), true);
    let help = match topology.size() {
        Some(size) => {
            msg!("life-place-help", x = (size.width - 1).to_string(), y = (size.height - 1).to_string())
        }
        None => msg!("life-place-help-endless"),
    };
    let parsed = match read_coordinates(text) {
        Some(xy) => topology.to_cell_pos(xy).ok_or_else(|| msg!("life-place-outside", help = help.clone())),
        None => Err(help.clone()),
    };
    confirm_value(ui, parsed, &help, msg!("life-go"))
}

pub fn show_density(ui: &mut Ui, density: &mut f64) {
    ui.horizontal(|ui| {
        widgets::label(ui, &msg!("life-density"));
        widgets::slider(ui, density, ui.available_width() - 56.0, &msg!("life-density"));
        *density = (*density * 100.0).round() / 100.0;
        widgets::label(ui, &msg!("life-percent", number = (*density * 100.0).round() as u32));
    });
}

/// Returns whether the user has confirmed. `fraction` is the density of live cells, from 0 to 1.
pub fn show_random_fill(ui: &mut Ui, fraction: &mut f64, has_selection: bool, topology: Topology) -> bool {
    show_density(ui, fraction);
    let help = match (has_selection, topology.size()) {
        (true, _) => msg!("life-fills-selection"),
        (false, Some(_)) => msg!("life-fills-world"),
        (false, None) => msg!("life-fills-middle"),
    };
    confirm_value(ui, Ok(()), &help, msg!("life-fill")).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generations_are_read_as_people_write_them() {
        let now = Count::from(50);
        for (text, expected) in [
            ("1,000,000", "1000000"),
            (" 5.206 ", "5206"),
            ("+10", "60"),
            ("-50", "0"),
            ("2^40", "1099511627776"),
            ("+1e20", "100000000000000000050"),
            ("99999999999999999999", "99999999999999999999"),
        ] {
            assert_eq!(read_generation(text, &now).unwrap().to_string(), expected);
        }
        for text in ["", "1.5", "-51", "ten", "十", "9^9999999999"] {
            assert_eq!(read_generation(text, &now), None, "{text}");
        }
    }

    #[test]
    fn places_are_two_numbers() {
        assert_eq!(read_coordinates("(12, 7)"), Some(Xy { x: 12, y: 7 }));
        assert_eq!(read_coordinates("-1 2^60"), Some(Xy { x: -1, y: 1 << 60 }));
        assert_eq!([read_coordinates("12"), read_coordinates("1,2,3"), read_coordinates("--1 4")], [None; 3]);
        assert_eq!(Topology::PLANE.to_cell_pos(read_coordinates("-1e30, -1e30").unwrap()), None);
    }
}
