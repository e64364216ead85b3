//! Reading a Larger than Life rule. These all are Bosco's rule, in any case:
//!
//! | Spelling | Example | Does a cell count itself? |
//! |---|---|---|
//! | HROT | `R5,C2,S33-57,B34-45` | No |
//! | MCell | `R5,C0,M1,S34..58,B34..45,NM` | With `M1` |
//! | Kellie Evans | `5,34,45,34,58` | Yes |
//! | Catagolue | `r5b34t45s34t58` | Yes |
//!
//! Catagolue spells other sets of counts as hexadecimal digits, such as `r2b000030s0001e0z`, and puts `g` and the number
//! of states in front of either form.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::counts::CountSet;
use super::definition::RangeRule;
use super::mask::{Grid, Mask, Shape, check_range};
use crate::shared::text::{Message, msg};

/// What a text says, before it is checked.
struct Parts {
    mask: Mask,
    states: u32,
    births: Vec<RangeInclusive<i64>>,
    survivals: Vec<RangeInclusive<i64>>,
    /// This is `None` in the spellings of HROT, in which a cell never counts itself.
    counts_middle: Option<bool>,
}

/// Returns `None` unless `text` starts like one of the spellings.
pub fn read_range_rule(text: &str) -> Option<Result<RangeRule, Message>> {
    let compact: String = text.to_ascii_uppercase().split_whitespace().collect();
    let starts_with = |form: &[&str]| {
        let mut reader = Reader(&compact);
        form.iter().all(|word| reader.skip(word) && reader.number().is_ok())
    };
    let mut reader = Reader(&compact);
    let parts = if starts_with(&["R"]) && compact.contains(',') {
        reader.golly_parts()
    } else if starts_with(&["", ",", ","]) {
        reader.evans_parts()
    } else if looks_like_catagolue(&compact) {
        reader.catagolue_parts()
    } else {
        return None;
    };
    Some(parts.and_then(|parts| if reader.0.is_empty() { parts.rule() } else { Err(reader.unexpected()) }))
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

/// Tells whether `text` has a range and a `B`, and then only what Catagolue's counts consist of. The name of a rule
/// file may start alike.
fn looks_like_catagolue(text: &str) -> bool {
    let mut reader = Reader(text);
    let is_part_of_counts = |letter: char| letter.is_ascii_hexdigit() || "STZ".contains(letter);
    (!reader.skip("G") || reader.number().is_ok())
        && reader.number_after("R").is_ok()
        && reader.skip("B")
        && reader.0.chars().all(is_part_of_counts)
}

impl Parts {
    fn rule(self) -> Result<RangeRule, Message> {
        if self.states > 256 {
            return Err(msg!("range-rule-states", states = self.states));
        }
        let middle = i64::from(self.counts_middle == Some(true));
        let most = self.mask.possible_counts().end() + middle;
        for interval in self.births.iter().chain(&self.survivals) {
            if interval.is_empty() {
                return Err(msg!("range-rule-interval", first = *interval.start(), last = *interval.end()));
            }
            if *interval.end() > most {
                return Err(msg!("range-rule-count", count = *interval.end(), most = most));
            }
        }
        // A weighted mask says itself what the middle cell weighs.
        let middle = if self.mask.shape() == Shape::Weighted { 0 } else { middle };
        let survivals = CountSet::new(self.survivals).shifted(-middle);
        let states = self.states.max(2) as u16;
        let rule = RangeRule::new(Arc::new(self.mask), states, &CountSet::new(self.births), &survivals)?;
        Ok(if self.counts_middle.is_some() { rule.in_mcell_spelling(middle == 1) } else { rule })
    }
}

/// The rest of a text in upper case.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn unexpected(&self) -> Message {
        if self.0.is_empty() {
            return msg!("range-rule-ends-early");
        }
        msg!("range-rule-unexpected", text = self.0.chars().take(12).collect::<String>())
    }

    /// Reads `word` if it comes next.
    fn skip(&mut self, word: &str) -> bool {
        self.0.strip_prefix(word).map(|rest| self.0 = rest).is_some()
    }

    fn expect(&mut self, word: &str) -> Result<(), Message> {
        if self.skip(word) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn digits(&mut self, radix: u32) -> Vec<u8> {
        let digits: Vec<_> =
            self.0.chars().map_while(|letter| letter.to_digit(radix)).map(|digit| digit as u8).collect();
        self.0 = &self.0[digits.len()..];
        digits
    }

    /// A number that is too large becomes the largest, which every check refuses.
    fn number(&mut self) -> Result<u32, Message> {
        let digits =
            Some(self.digits(10)).filter(|digits| !digits.is_empty()).ok_or_else(|| self.unexpected())?;
        Ok(digits
            .into_iter()
            .fold(0, |number: u32, digit| number.saturating_mul(10).saturating_add(digit.into())))
    }

    fn number_after(&mut self, word: &str) -> Result<u32, Message> {
        self.expect(word)?;
        self.number()
    }

    /// Reads `before`, a number, `between` and another number.
    fn interval(&mut self, before: &str, between: &str) -> Result<Vec<RangeInclusive<i64>>, Message> {
        Ok(vec![self.number_after(before)?.into()..=self.number_after(between)?.into()])
    }

    /// Reads `before` and then a list such as `2,5-9` or `34..58`, which may be empty.
    fn list(&mut self, before: &str) -> Result<Vec<RangeInclusive<i64>>, Message> {
        self.expect(before)?;
        let mut intervals = Vec::new();
        while self.0.starts_with(is_digit) {
            let first = self.number()?;
            let last = if self.skip("-") || self.skip("..") { self.number()? } else { first };
            intervals.push(first.into()..=last.into());
            // A comma before a letter belongs to the next part.
            if !self.0.starts_with(",B") && !self.0.starts_with(",N") {
                self.skip(",");
            }
        }
        Ok(intervals)
    }

    /// Reads the spelling of HROT or of MCell.
    fn golly_parts(&mut self) -> Result<Parts, Message> {
        let range = self.number_after("R")?;
        let states = self.number_after(",C")?;
        let counts_middle =
            [false, true].into_iter().find(|counts| self.skip(if *counts { ",M1" } else { ",M0" }));
        let survivals = self.list(",S")?;
        let births = self.list(",B")?;
        let mask = if self.skip(",N") { self.mask(range)? } else { Mask::named(Shape::Moore, range)? };
        Ok(Parts { mask, states, births, survivals, counts_middle })
    }

    fn evans_parts(&mut self) -> Result<Parts, Message> {
        let mask = Mask::named(Shape::Moore, self.number()?)?;
        let births = self.interval(",", ",")?;
        let survivals = self.interval(",", ",")?;
        Ok(Parts { mask, states: 2, births, survivals, counts_middle: Some(true) })
    }

    fn catagolue_parts(&mut self) -> Result<Parts, Message> {
        let states = if self.skip("G") { self.number()? } else { 2 };
        let mask = Mask::named(Shape::Moore, self.number_after("R")?)?;
        if self.0.contains('T') {
            let births = self.interval("B", "T")?;
            let survivals = self.interval("S", "T")?;
            return Ok(Parts { mask, states, births, survivals, counts_middle: Some(true) });
        }
        let births = self.counts_as_bits("B", &mask)?;
        let mut survivals = self.counts_as_bits("S", &mask)?;
        survivals.extend(self.skip("Z").then_some(0..=0));
        Ok(Parts { mask, states, births, survivals, counts_middle: None })
    }

    /// Reads `before` and a hexadecimal number whose lowest bit stands for the count 1.
    fn counts_as_bits(&mut self, before: &str, mask: &Mask) -> Result<Vec<RangeInclusive<i64>>, Message> {
        self.expect(before)?;
        let digits = self.digits(16);
        let needed = *mask.possible_counts().end() as usize / 4;
        if digits.len() != needed {
            return Err(msg!("range-rule-count-digits", found = digits.len(), needed = needed));
        }
        let bits = digits.into_iter().flat_map(bits_of).rev();
        Ok((1..).zip(bits).filter(|(_, bit)| *bit == 1).map(|(count, _)| count..=count).collect())
    }

    /// Reads what follows the `N`.
    fn mask(&mut self, range: u32) -> Result<Mask, Message> {
        let mut shapes = Shape::NAMED.into_iter().chain([Shape::Custom, Shape::Weighted]);
        let Some(shape) = shapes.find(|shape| self.skip(&shape.letter().to_string())) else {
            return Err(msg!(
                "range-rule-neighbourhood",
                letter = self.0.chars().take(1).collect::<String>()
            ));
        };
        if Shape::NAMED.contains(&shape) {
            return Mask::named(shape, range);
        }
        check_range(shape, range)?;
        let places = (2 * range as usize + 1).pow(2);
        let digits = self.digits(16);
        let weights = if shape == Shape::Custom {
            custom_weights(&digits, places)?
        } else {
            signed_weights(&digits, places)?
        };
        let mut state_weights = Vec::new();
        if shape == Shape::Weighted && self.skip(",") {
            state_weights =
                Some(self.digits(16)).filter(|digits| !digits.is_empty()).ok_or_else(|| self.unexpected())?;
        }
        let mut grids = [("H", Grid::Hexagons), ("L", Grid::Triangles)].into_iter();
        let grid = grids.find(|(letter, _)| self.skip(letter)).map_or(Grid::Squares, |(_, grid)| grid);
        Mask::spelled_out(shape, range, grid, weights, state_weights)
    }
}

/// Returns the bits of a hexadecimal digit, highest first.
fn bits_of(digit: u8) -> [i8; 4] {
    [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8)
}

/// The `digits` have a bit for each of the `places` but the middle one.
fn custom_weights(digits: &[u8], places: usize) -> Result<Vec<i8>, Message> {
    if digits.len() != places / 4 {
        return Err(msg!("range-rule-custom-digits", found = digits.len(), needed = places / 4));
    }
    let mut weights: Vec<_> = digits.iter().copied().flat_map(bits_of).collect();
    weights.insert(places / 2, 0);
    Ok(weights)
}

/// Each of the `places` has one or two of the `digits`, whose highest bit is the sign.
fn signed_weights(digits: &[u8], places: usize) -> Result<Vec<i8>, Message> {
    if ![places, 2 * places].contains(&digits.len()) {
        return Err(msg!(
            "range-rule-weight-digits",
            found = digits.len(),
            short = places,
            long = 2 * places
        ));
    }
    let weight = |digits: &[u8]| {
        let size = digits[1..].iter().fold(digits[0] % 8, |size, digit| 16 * size + digit) as i8;
        if digits[0] >= 8 { -size } else { size }
    };
    Ok(digits.chunks(digits.len() / places).map(weight).collect())
}
