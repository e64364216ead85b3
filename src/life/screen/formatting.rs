//! Short text for counts, rates, rules and worlds, to fit in a bar or on a card.

use crate::life::engine::Algorithm;
use crate::life::world::{Count, Edges, Family, Rule, Size, Topology};
use crate::shared::text::{Argument, Language, Message, msg};

/// Counts with more digits than this are cut to their first four, and written with a power of ten.
const MOST_DIGITS: usize = 15;

/// Returns a message that consists of `value` alone, for a name or a number that needs no translation.
pub fn verbatim(value: impl Into<Argument>) -> Message {
    msg!("life-value", value = value)
}

pub fn short_count(count: &Count, language: Language) -> String {
    rounded(count, MOST_DIGITS, language)
}

/// Returns the same as [`short_count`], but uses a power of ten from ten digits on.
pub fn very_short_count(count: &Count, language: Language) -> String {
    rounded(count, 9, language)
}

fn rounded(count: &Count, most_digits: usize, language: Language) -> String {
    let digits = count.to_string();
    if digits.len() <= most_digits {
        return language.grouped(count);
    }
    // The first four digits become a mantissa with three decimals.
    let leading: f64 = digits[..4].parse().expect("a count is written in digits");
    format!("{} × {}", language.decimal(leading / 1000.0, 3), power_of_ten(digits.len() - 1))
}

/// Formats a measured rate. A large rate gets two digits, because the others would only flicker.
pub fn rate(per_second: f64, language: Language) -> String {
    if per_second < 1e8 {
        let decimals = usize::from(per_second < 10.0 && per_second > 0.0);
        return language.decimal(per_second, decimals);
    }
    let exponent = per_second.log10().floor();
    let tenths = (per_second / 10f64.powf(exponent - 1.0)).floor();
    format!("{} × {}", language.decimal(tenths / 10.0, 1), power_of_ten(exponent as usize))
}

/// Returns all the digits for a tooltip, if [`short_count`] leaves some out.
pub fn full_count(count: &Count, language: Language) -> Option<String> {
    (count.to_string().len() > MOST_DIGITS).then(|| language.grouped(count))
}

pub fn power_of_ten(exponent: usize) -> String {
    const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    "10".chars()
        .chain(exponent.to_string().bytes().map(|digit| SUPERSCRIPTS[usize::from(digit - b'0')]))
        .collect()
}

/// Returns the rule's text, cut short if necessary to fit in a line beside other things.
pub fn rule(rule: &Rule) -> String {
    rule_within(rule, 32)
}

/// Returns the rule's text, [`shortened`] to `most_letters`. A custom neighbourhood may have millions of digits, which
/// would take too long to write in every frame.
pub fn rule_within(rule: &Rule, most_letters: usize) -> String {
    use std::io::Write;
    // A letter takes at most four bytes. Writing fails, and so stops, once the buffer is full.
    let mut buffer = std::io::Cursor::new(vec![0; 4 * (most_letters + 1)]);
    write!(buffer, "{rule}").unwrap_or_default();
    shortened(String::from_utf8_lossy(&buffer.get_ref()[..buffer.position() as usize]).into(), most_letters)
}

/// Returns `text`, which ends in an ellipsis if it had to be cut to `most_letters`.
pub fn shortened(text: String, most_letters: usize) -> String {
    if text.chars().count() <= most_letters {
        return text;
    }
    text.chars().take(most_letters - 1).chain(['…']).collect()
}

/// Returns the first few of `names`, with commas between them.
pub fn names(names: &[String]) -> String {
    shortened(names.join(", "), 120)
}

/// Returns the rule's common name, such as "HighLife" or "HighLife with History", if it has one.
pub fn rule_name(rule: &Rule) -> Option<Message> {
    if rule.family() == Family::Ordinary {
        return rule.name().map(verbatim);
    }
    let base = rule.two_state_base();
    Some(msg!("rules-name-with-family", name = base.name()?, family = rule.family().suffix()))
}

pub fn size(size: Size) -> Message {
    msg!("life-size", width = size.width, height = size.height)
}

/// Returns text such as "40 × 30", with ∞ for an endless side.
pub fn sides(topology: Topology) -> Message {
    let side = |cells: Option<i64>| cells.map_or(verbatim("∞"), verbatim);
    msg!("life-size", width = side(topology.width()), height = side(topology.height()))
}

/// Returns text such as "40 × 30 torus".
pub fn world(topology: Topology) -> Message {
    let size = sides(topology);
    let plain = match topology.edges() {
        Edges::Plane => msg!("life-endless-plane"),
        Edges::Torus => msg!("life-torus-of", size = size),
        Edges::Dead => msg!("life-bounded-of", size = size),
        Edges::Klein => msg!("life-klein-of", size = size),
        Edges::Cross => msg!("life-cross-of", size = size),
        Edges::Sphere => msg!("life-sphere-of", size = size),
    };
    match topology.join().shift {
        0 => plain,
        shift => msg!("life-shifted-by", world = plain, shift = shift),
    }
}

/// Returns the world's sides. For the plane, or a side of a million cells or more, it returns the kind of
/// world instead.
pub fn world_briefly(topology: Topology) -> Message {
    match topology.width().max(topology.height()) {
        Some(..1_000_000) => sides(topology),
        _ => kind(topology.edges()),
    }
}

pub fn kind(edges: Edges) -> Message {
    match edges {
        Edges::Torus => msg!("life-torus"),
        Edges::Plane => msg!("life-plane"),
        Edges::Dead => msg!("life-dead-edges"),
        Edges::Klein => msg!("life-klein"),
        Edges::Cross => msg!("life-cross"),
        Edges::Sphere => msg!("life-sphere"),
    }
}

pub fn algorithm(algorithm: Algorithm) -> Message {
    match algorithm {
        Algorithm::Tiles => msg!("life-tiles"),
        Algorithm::HashLife => msg!("life-hashlife"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_of_any_size_stay_short() {
        let short = |text: &str, language| short_count(&text.parse().unwrap(), language);
        assert_eq!(short("2^40", Language::English), "1,099,511,627,776");
        assert_eq!(short("2^100", Language::German), "1,267 × 10³⁰");
        let full = full_count(&"1e15".parse().unwrap(), Language::English);
        assert_eq!(full.as_deref(), Some("1,000,000,000,000,000"));
        assert_eq!(short("2^65536", Language::Chinese), "2.003 × 10¹⁹⁷²⁸");
        assert_eq!(very_short_count(&Count::power_of_two(40), Language::English), "1.099 × 10¹²");
    }

    #[test]
    fn rates_of_any_size_stay_short() {
        let rates = [0.0, 0.5, 7_864_320.2, 9.99e13, 7.65e31].map(|value| rate(value, Language::English));
        assert_eq!(rates, ["0", "0.5", "7,864,320", "9.9 × 10¹³", "7.6 × 10³¹"]);
    }

    #[test]
    fn a_rule_is_named_with_its_family() {
        let name = |text: &str| rule_name(&text.parse().unwrap()).map(|name| name.to_string());
        assert_eq!(name("B36/S23History").as_deref(), Some("HighLife with History"));
        assert_eq!(name("B36/S23").as_deref(), Some("HighLife"));
        assert_eq!(name("B2n3/S2-i34qSuper"), None);
    }

    #[test]
    fn a_long_name_is_cut_between_its_letters() {
        assert_eq!(shortened("蚁".repeat(4), 4), "蚁蚁蚁蚁");
        assert_eq!(shortened("蚁".repeat(5), 4), "蚁蚁蚁…");
    }

    #[test]
    fn worlds_are_named() {
        let name = |suffix| world(Topology::from_suffix(suffix).unwrap().unwrap()).to_string();
        assert_eq!(name("T0,7"), "∞ × 7 torus");
        assert_eq!(name("T2000+3,20"), "2,000 × 20 torus, shifted by 3");
    }
}
