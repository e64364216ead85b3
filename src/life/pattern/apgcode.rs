//! Encoding and decoding apgcodes, such as `xq4_153`, and looking up their common names.
//!
//! The prefix is `xs` with a still life's population, `xp` with an oscillator's period, or `xq` with a
//! spaceship's period. After the `_` come strips of five rows, joined by `z`. A column is a digit of base 32
//! with its top cell as the lowest bit; `w` is two blank columns, `x` three, and `y0` to `yz` are 4 to 39.
//!
//! Under Generations there are several such *layers*, joined by `_`. The first has the live cells, and the second the
//! dying ones. The others have the binary digits, from the lowest, of how many dying states a cell has yet to reach.
//! Under a rule file, the layers are the binary digits of the states, from the lowest.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::draft::Draft;
use super::tokens::{excerpt, unexpected};
use crate::life::world::{CellPos, Cells, Rule, Size, planes_of};
use crate::shared::text::{Message, msg};

const STRIP_ROWS: i64 = 5;
/// The most blank columns that one `y` can stand for.
const LONGEST_BLANK: usize = 39;
/// The most characters that a code may have. This keeps the decoded cells within a few megabytes.
const LONGEST_CODE: usize = 1 << 16;
/// The layers that 256 states need.
const MOST_LAYERS: usize = 10;

/// How the layers of a code hold the states of its cells. Each variant has the number of states, including state 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layers {
    Generations(u16),
    Binary(u16),
}

impl Layers {
    /// The objects of History, Super and Investigator have only state 1, and so one layer.
    pub fn of(rule: &Rule) -> Self {
        match rule.file() {
            Some(file) => Self::Binary(file.states()),
            None if rule.has_dying_states() => Self::Generations(rule.states()),
            None => Self::Binary(2),
        }
    }

    /// Returns a mask of the layers that have a cell in `state`.
    fn mask_of(self, state: u8) -> u16 {
        match self {
            Self::Generations(states) if state > 1 => (states - 1 - u16::from(state)) << 2 | 0b10,
            _ => state.into(),
        }
    }

    /// Does the opposite of [`Self::mask_of`].
    fn state_of(self, mask: u16) -> Option<u8> {
        let (Self::Generations(states) | Self::Binary(states)) = self;
        (1..states).map(|state| state as u8).find(|state| self.mask_of(*state) == mask)
    }
}

/// Returns the name that the Life community gave to the object with this code.
pub fn name(code: &str) -> Option<&'static str> {
    static NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| named().collect());
    NAMES.get(code).copied()
}

/// Returns every code that has a name, with that name.
pub fn named() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../../../assets/object-names.tsv").lines().filter_map(|line| line.split_once('\t'))
}

/// Returns the part of a code after its prefix, for `cells` with their states. Their bounding box has `size` and starts
/// at (0, 0).
pub fn encode(size: Size, cells: &[(CellPos, u8)], layers: Layers) -> String {
    let used = cells.iter().fold(1, |used, (_, state)| used | layers.mask_of(*state));
    let texts = (0..=used.ilog2()).map(|layer| {
        let in_layer = cells.iter().filter(|(_, state)| layers.mask_of(*state) >> layer & 1 == 1);
        encode_layer(size, in_layer.map(|(pos, _)| *pos))
    });
    texts.collect::<Vec<_>>().join("_")
}

fn encode_layer(size: Size, cells: impl Iterator<Item = CellPos>) -> String {
    let mut strips = vec![vec![0; size.width as usize]; (size.height as usize).div_ceil(STRIP_ROWS as usize)];
    for CellPos { col, row } in cells {
        strips[(row / STRIP_ROWS) as usize][col as usize] |= 1 << (row % STRIP_ROWS);
    }
    let text = strips.iter().map(|columns| encode_strip(columns)).collect::<Vec<_>>().join("z");
    match text.trim_end_matches('z') {
        "" => "0".to_owned(),
        text => text.to_owned(),
    }
}

fn encode_strip(columns: &[u8]) -> String {
    let digit = |value: usize| char::from_digit(value as u32, 36);
    let mut text = String::new();
    // The blank columns that are not yet written. Those at the end of a strip never are.
    let mut blanks = 0;
    for column in columns {
        while blanks > 0 && *column != 0 {
            let count = blanks.min(LONGEST_BLANK);
            match count {
                1..=3 => text.push(['0', 'w', 'x'][count - 1]),
                _ => text.extend(['y'].into_iter().chain(digit(count - 4))),
            }
            blanks -= count;
        }
        match column {
            0 => blanks += 1,
            _ => text.extend(digit((*column).into())),
        }
    }
    text
}

/// Whether `line` is a code, alone or in the address of its page on Catagolue.
pub fn is_code(line: &str) -> bool {
    find_code(line).is_some()
}

/// Returns the code in `line`, and the rule if one follows it after a slash.
fn find_code(line: &str) -> Option<(&str, Option<&str>)> {
    let path =
        line.split_once("/object/").filter(|_| line.starts_with("http")).map_or(line, |(_, path)| path);
    let (code, rule) = path.split_once('/').map_or((path, None), |(code, rule)| (code, Some(rule)));
    let (number, body) =
        ["xs", "xp", "xq"].iter().find_map(|kind| code.strip_prefix(kind))?.split_once('_')?;
    let is_word = !body.is_empty() && body.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    (is_word && number.parse::<u32>().is_ok()).then_some((code, rule.filter(|rule| !rule.is_empty())))
}

/// Reads a line for which [`is_code`] is true.
pub(super) fn read(line: &str, draft: &mut Draft) -> Result<(), Message> {
    let (code, rule) = find_code(line).ok_or_else(|| msg!("pattern-unknown", text = excerpt(line)))?;
    if let Some(rule) = rule {
        draft.set_rule(rule)?;
    }
    let layers = Layers::of(&draft.rule_of_states());
    draft.cells.overlay(&decode_with_states(code, layers)?, 0, 0);
    draft.name_unless_named(name(code).unwrap_or(code));
    Ok(())
}

/// Returns the cells of a code of two states, starting at (0, 0).
#[cfg(test)]
pub fn decode(code: &str) -> Result<Cells, Message> {
    decode_with_states(code, Layers::Binary(2))
}

/// Returns the cells of a code, starting at (0, 0).
pub fn decode_with_states(code: &str, layers: Layers) -> Result<Cells, Message> {
    if code.len() > LONGEST_CODE {
        return Err(msg!("pattern-apgcode-too-long", limit = LONGEST_CODE));
    }
    let (prefix, body) = code.split_once('_').unwrap_or_default();
    let wrong_rule = || msg!("pattern-apgcode-states");
    // The mask of layers of each cell, by its row and column.
    let mut masks = BTreeMap::<[i64; 2], u16>::new();
    for (layer, text) in body.split('_').enumerate() {
        if layer == MOST_LAYERS {
            return Err(wrong_rule());
        }
        for pos in decode_layer(text)? {
            *masks.entry([pos.row, pos.col]).or_default() |= 1 << layer;
        }
    }
    let stated_population = prefix.strip_prefix("xs").and_then(|number| number.parse::<usize>().ok());
    if let Some(stated) = stated_population.filter(|stated| *stated != masks.len()) {
        return Err(msg!("pattern-apgcode-population", stated = stated, found = masks.len()));
    }
    let positions = || masks.keys().map(|&[row, col]| CellPos { col, row });
    let mut cells =
        Cells::new(positions().fold(Size::ONE_CELL, |size, pos| size.rect().union(pos.rect()).size));
    for (pos, mask) in positions().zip(masks.values()) {
        let state = layers.state_of(*mask).ok_or_else(wrong_rule)?;
        planes_of(state).for_each(|plane| cells.plane_mut(plane).add_run(pos, 1));
    }
    Ok(cells)
}

fn decode_layer(text: &str) -> Result<Vec<CellPos>, Message> {
    let mut positions = Vec::new();
    // The top cell of the next column.
    let mut start = CellPos::ORIGIN;
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        let value = |character: char| {
            let value = character.to_digit(36).filter(|_| !character.is_ascii_uppercase());
            value.map(i64::from).ok_or_else(|| unexpected(&character.to_string(), "apgcode"))
        };
        match character {
            'w' => start.col += 2,
            'x' => start.col += 3,
            'y' => start.col += 4 + value(characters.next().ok_or(msg!("io-cut-short"))?)?,
            'z' => start = CellPos { col: 0, row: start.row + STRIP_ROWS },
            _ => {
                let column = value(character)?;
                positions.extend(
                    (0..STRIP_ROWS).filter(|row| column >> row & 1 == 1).map(|row| start.moved(0, row)),
                );
                start.col += 1;
            }
        }
    }
    Ok(positions)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::life::pattern::Pattern;
    use crate::life::world::reference::{
        any_cells, any_states, cells_with_states, drawn, positions, seeded, state_soup,
    };

    fn read_text(text: &str) -> Result<Pattern, Message> {
        Pattern::read(text.as_bytes(), "clipboard", None)
    }

    #[test]
    fn a_code_opens_as_a_named_pattern() {
        let glider = drawn("OOO ..O .O.");
        for text in ["xq4_153", "\u{feff} xq4_153\r\n", "Look at this:\n```\nxq4_153\n```"] {
            let pattern = read_text(text).unwrap();
            assert_eq!((pattern.cells, pattern.about.name), (glider.clone().into(), Some("Glider".into())));
        }
        let page = read_text("https://catagolue.hatsya.com/object/xq4_153/b36s23").unwrap();
        assert_eq!((page.cells, page.rule), (glider.into(), "B36/S23".parse().ok()));
    }

    #[test]
    fn a_code_with_layers_opens_under_its_generations_rule() {
        let ship = cells_with_states(Size { width: 2, height: 3 }, |pos| pos.row as u8 + 1);
        let page = read_text("https://catagolue.hatsya.com/object/xq1_11_66_22/g4b2s345").unwrap();
        assert_eq!((page.cells, page.rule), (ship.into(), "345/2/4".parse().ok()));
    }

    #[test]
    fn under_a_rule_file_the_layers_are_the_digits_of_the_states() {
        assert_eq!(read_text("xp3_101_011/WireWorld").unwrap().cells, drawn("O23").into());
    }

    #[test]
    fn a_code_above_another_pattern_is_only_its_title() {
        assert_eq!(read_text("xq4_153\nx = 3, y = 1\n3o!").unwrap().cells, drawn("OOO").into());
    }

    #[test]
    fn faulty_codes_are_refused_with_their_cause() {
        let long = format!("xp2_{}", "7".repeat(LONGEST_CODE));
        for (text, cause) in [
            ("xs6_69", "has 4"),
            ("xp2_7y", "ends too early"),
            ("xp2_7E", "“E”"),
            ("xq1_3_03", "Generations"),
            ("xq1_3_3/B2/S/C3", "Generations"),
            ("xq1_3_03_03/B2/S/C3", "Generations"),
            ("xq1_3_0_0_0_0_0_0_0_0_0_0_0_0_0_0_0_0_3/B2/S/C256", "Generations"),
            ("xs4_33\nxp2_7", "one at a time"),
            (&long, "limit of 65,536"),
        ] {
            let error = read_text(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn codes_read_back(outline in any_cells(100), states in any_states(), seed: u64) {
            let soup = state_soup(outline.size(), states, seed);
            let cells = cells_with_states(outline.size(), |pos| soup.state(pos) * u8::from(outline.get(pos)));
            let cells = cells.cropped(cells.bounds().unwrap_or(CellPos::ORIGIN.rect()));
            let listed: Vec<_> = positions(cells.size()).map(|pos| (pos, cells.state(pos))).collect();
            for layers in [Layers::Generations(states), Layers::Binary(states)] {
                let body = encode(cells.size(), &listed, layers);
                prop_assert_eq!(decode_with_states(&format!("xp2_{body}"), layers), Ok(cells.clone()));
            }
        }
    }
}
