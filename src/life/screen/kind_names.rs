//! Plain words for the kinds that a soup search counts, of which some are no objects.

use super::{formatting, object_names};
use crate::life::analysis::Object;
use crate::life::soup_search::codes::{self, Category};
use crate::shared::text::{Message, msg};

/// `object` is what the code spells out, if that is known yet.
pub fn title(code: &str, object: Option<&Object>) -> Message {
    if let Some(object) = object {
        return object_names::title(object);
    }
    if let Some(name) = codes::name(code) {
        return formatting::verbatim(name);
    }
    match codes::category(code) {
        Category::StillLife => msg!("explore-still-life"),
        Category::Oscillator => msg!("explore-oscillator"),
        Category::Ship => msg!("explore-ship"),
        Category::Growth => msg!("finds-growth"),
        Category::Record if code.starts_with("methuselah") => msg!("finds-long-lived"),
        Category::Record if code.starts_with("messless") => msg!("finds-dies-late"),
        Category::Record => msg!("finds-large-ash"),
        Category::Undecided if code.starts_with("zz_") => msg!("finds-kept-growing"),
        Category::Undecided => msg!("finds-undecided"),
    }
}

/// Returns the line that goes under the [`title`].
pub fn facts(code: &str, object: Option<&Object>) -> Option<Message> {
    if let Some(object) = object {
        return object_names::facts(object);
    }
    let digits = code.split(|letter: char| !letter.is_ascii_digit()).find(|digits| !digits.is_empty());
    let number = digits.and_then(|digits| digits.parse::<u32>().ok()).map(u64::from);
    Some(match code.split('_').next()? {
        "methuselah" => msg!("finds-long-lived-facts", generations = number? * 1000),
        "messless" => msg!("finds-dies-late-facts", generations = number? * 100),
        "megasized" => msg!("finds-large-ash-facts", cells = number? * 100),
        "zz" => match code {
            "zz_REPLICATOR" => msg!("finds-grew-like-replicator"),
            "zz_LINEAR" => msg!("finds-grew-steadily"),
            _ => msg!("finds-grew-fast"),
        },
        _ => match codes::category(code) {
            Category::Growth => msg!("finds-growth-facts", period = number?),
            Category::Undecided => msg!("finds-undecided-facts"),
            _ => return None,
        },
    })
}

#[test]
fn what_is_no_object_gets_plain_words() {
    let words = |code| format!("{}: {}", title(code, None), facts(code, None).unwrap());
    assert_eq!(words("methuselah_25k"), "Long-lived soup: Over 25,000 generations");
    assert_eq!(words("messless_5h"), "Soup that dies late: After 500 generations");
    assert_eq!(words("megasized_30h"), "Soup that leaves much: Over 3,000 cells");
    assert_eq!(words("yl30_1_5_00ff"), "Gun or puffer: Grows for ever, period 30");
    assert_eq!(words("zz_LINEAR"), "Soup that kept growing: At a steady pace");
    assert_eq!(words("PATHOLOGICAL"), "Undecided soup: It did not settle in time");
}
