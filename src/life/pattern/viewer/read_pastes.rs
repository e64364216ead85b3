//! Reading the commands that paste cells. `RLE` names some cells and `RECIPE` some delays. `PASTET`, `PASTEDELTA` and
//! `PASTEMODE` apply to every `PASTE` that follows. A method returns `None` if its command is malformed or passes one of
//! the limits of [`CellChanges`]. Such a command is kept, along with the settings that it depends on.

use std::collections::HashMap;
use std::sync::Arc;

use glam::I64Vec2;

use super::blocks::is_command;
use super::words::{LARGEST_NUMBER, Words, number};
use super::write::timing_command;
use crate::life::pattern::rle::read_snippet;
use crate::life::world::{
    CellChanges, CellPos, Cells, Orientation, PasteLogic, Repeat, TimedPaste, Timing, Transform,
};

/// The names of the modes that have one, with their truth tables.
const MODES: [(&str, u8); 14] = [
    ("ZERO", 0),
    ("AND", 1),
    ("COPY", 3),
    ("X", 3),
    ("DIFF", 4),
    ("Y", 5),
    ("XOR", 6),
    ("OR", 7),
    ("NOR", 8),
    ("XNOR", 9),
    ("NOTY", 10),
    ("NOTX", 12),
    ("NAND", 14),
    ("ONE", 15),
];
/// The names of the orientations, with whether each transposes, flips the columns and flips the rows.
const ORIENTATIONS: [(&str, [bool; 3]); 8] = [
    ("IDENTITY", [false, false, false]),
    ("FLIPX", [false, true, false]),
    ("FLIPY", [false, false, true]),
    ("FLIP", [false, true, true]),
    ("SWAPXY", [true, false, false]),
    ("RCW", [true, true, false]),
    ("RCCW", [true, false, true]),
    ("SWAPXYFLIP", [true, true, true]),
];
/// The most delays that may be copied from recipes, added up. As many may be copied for refused pastes.
const MOST_DELAYS: usize = 1 << 20;

/// Cells that a command has spelled out, in each orientation that has been used. The first is upright.
type Snippet = Vec<(Orientation, Arc<Cells>)>;

pub struct PasteReader<'a> {
    pub pastes: Vec<TimedPaste>,
    /// The refused commands, each after what it depends on. Their words have line breaks between them.
    pub refused: Vec<String>,
    timing: Timing,
    logic: PasteLogic,
    /// Whether `refused` already ends with the timing, the mode and the shift that are in force.
    are_settings_kept: bool,
    /// The arguments of each `RLE` command that is not in `refused`, by its name.
    definitions: HashMap<&'a str, &'a str>,
    delays_kept: usize,
    /// What is added to the script's coordinates to get those in the file.
    file_shift: I64Vec2,
    /// The delays from each paste of a `PASTE` to its next.
    delays: Vec<u64>,
    repeat_shift: [i64; 2],
    snippets: Vec<Snippet>,
    /// The index of each named snippet, and the transform that `RLE` gave it.
    names: HashMap<&'a str, (usize, Transform)>,
    recipes: HashMap<&'a str, Vec<u64>>,
    delays_copied: usize,
    blocks_read: u64,
    blocks_pasted: u64,
    repeating: usize,
}

impl<'a> PasteReader<'a> {
    pub const COMMANDS: [&'static str; 6] = ["RLE", "RECIPE", "PASTE", "PASTET", "PASTEDELTA", "PASTEMODE"];

    pub fn new(file_shift: I64Vec2) -> Self {
        Self {
            pastes: Vec::new(),
            timing: Timing::default(),
            logic: PasteLogic::OR,
            refused: Vec::new(),
            are_settings_kept: false,
            definitions: HashMap::new(),
            delays_kept: 0,
            file_shift,
            delays: Vec::new(),
            repeat_shift: [0, 0],
            snippets: Vec::new(),
            names: HashMap::new(),
            recipes: HashMap::new(),
            delays_copied: 0,
            blocks_read: 0,
            blocks_pasted: 0,
            repeating: 0,
        }
    }

    pub fn read(&mut self, command: &str, words: &mut Words<'a>) -> Option<()> {
        if matches!(command, "PASTET" | "PASTEDELTA" | "PASTEMODE") {
            self.are_settings_kept = false;
        }
        match command {
            "RLE" => {
                let start = *words;
                let name = words.take(Some).filter(|name| !self.names.contains_key(name))?;
                let snippet = self.read_snippet(&read_cells(words)?)?;
                self.names.insert(name, (snippet, read_transform(words)));
                self.definitions.insert(name, words.since(start));
            }
            "RECIPE" => {
                let name = words.take(Some)?;
                self.recipes.insert(name, std::iter::from_fn(|| words.time()).collect());
            }
            "PASTE" => self.read_paste(words)?,
            "PASTET" => self.read_timing(words)?,
            "PASTEDELTA" => self.repeat_shift = [words.integer()?, words.integer()?],
            _ => self.logic = PasteLogic(words.take(truth_table)?),
        }
        Some(())
    }

    /// Keeps the `words` of a command that [`Self::read`] has refused, so that it means the same in a new file.
    pub fn keep(&mut self, command: &str, words: &str) {
        let name = words.split('\n').nth(1).map(without_evolution);
        if let Some(arguments) = name.and_then(|name| self.definitions.remove(name)) {
            self.refused.push(format!("RLE\n{arguments}"));
        }
        if command == "PASTE" && !self.are_settings_kept {
            self.keep_settings();
        }
        self.refused.push(words.to_owned());
    }

    fn keep_settings(&mut self) {
        let delays = &self.delays[..self.delays.len().min(MOST_DELAYS - self.delays_kept)];
        self.delays_kept += delays.len();
        let mut settings = timing_command(self.timing, delays, self.logic);
        if self.timing.repeat.is_some() {
            let [cols, rows] = self.repeat_shift;
            settings.push_str(&format!(" PASTEDELTA {cols} {rows}"));
        }
        self.refused.push(settings.replace(' ', "\n"));
        self.are_settings_kept = true;
    }

    fn read_timing(&mut self, words: &mut Words) -> Option<()> {
        self.delays.clear();
        if words.take_word("EVERY") {
            let every = words.time().filter(|every| *every > 0)?;
            let first = words.time().unwrap_or(0);
            let repeat = Some(Repeat { every, until: words.time(), shift: [0, 0] });
            self.timing = Timing { first: 0, repeat }.starting_at(first);
            return Some(());
        }
        self.timing = Timing { first: words.time()?, repeat: None };
        loop {
            if let Some(delay) = words.time() {
                self.delays.push(delay);
            } else if let Some(recipe) = words.take(|word| self.recipes.get(word)) {
                self.delays_copied += recipe.len();
                (self.delays_copied <= MOST_DELAYS).then(|| self.delays.extend(recipe))?;
            } else {
                return Some(());
            }
        }
    }

    fn read_snippet(&mut self, rle: &str) -> Option<usize> {
        let room = CellChanges::MOST_BLOCKS.checked_sub(self.blocks_read)?;
        let cells = read_snippet(rle, |empty| (CellChanges::cost_of(empty)? <= room).then_some(()))?;
        self.blocks_read += CellChanges::cost_of(&cells)?;
        self.snippets.push(vec![(Orientation::UPRIGHT, Arc::new(cells))]);
        Some(self.snippets.len() - 1)
    }

    fn read_paste(&mut self, words: &mut Words) -> Option<()> {
        let is_named = |word: &str| self.names.contains_key(without_evolution(word));
        let source =
            words.take(|word| is_named(word).then(|| word.to_owned())).or_else(|| read_cells(words))?;
        // `glider[3]` is the glider three generations on.
        let (source, evolution) = match source.split_once('[') {
            Some((source, rest)) => (source, rest.strip_suffix(']')?.parse().ok()?),
            None => (source.as_str(), 0),
        };
        let (snippet, own_transform) = match self.names.get(source) {
            Some(named) => *named,
            None => (self.read_snippet(source)?, Transform::IDENTITY),
        };
        let transform =
            own_transform.then(read_transform(words)).moved(-self.file_shift.x, -self.file_shift.y);
        let upright = Arc::clone(&self.snippets[snippet][0].1);
        let mut corner = transform.rect(upright.rect()).top_left();

        // The steps after `XT` or `YT` are further pastes, each some cells along and some generations later.
        let axis =
            words.take(|word| [("XT", [1, 0]), ("YT", [0, 1])].into_iter().find(|(name, _)| *name == word));
        let mut steps = Vec::new();
        while let Some((_, [cols, rows])) = axis
            && let Some(step) = words.point()
        {
            steps.push((step.x as i64 * cols, step.x as i64 * rows, step.y.max(0.0) as u64));
        }
        let count = 1 + self.delays.len() + steps.len();
        let blocks = self.blocks_pasted + CellChanges::cost_of(&upright)? * count as u64;
        let repeating = self.repeating + usize::from(self.timing.repeat.is_some());
        if self.pastes.len() + count > CellChanges::MOST_PASTES
            || blocks > CellChanges::MOST_BLOCKS
            || repeating > CellChanges::MOST_REPEATING
        {
            return None;
        }

        let repeat = self.timing.repeat.map(|repeat| Repeat { shift: self.repeat_shift, ..repeat });
        let mut places = vec![(corner, Timing { repeat, ..self.timing })];
        let mut first = self.timing.first;
        for delay in self.delays.iter().filter(|delay| **delay > 0) {
            first = first.saturating_add(*delay);
            places.push((corner, Timing { first, repeat: None }));
        }
        let mut first = self.timing.first;
        for (cols, rows, delay) in steps {
            corner = CellPos { col: corner.col.saturating_add(cols), row: corner.row.saturating_add(rows) };
            first = first.saturating_add(delay);
            places.push((corner, Timing { first, repeat: None }));
        }
        let is_within_limits = |(corner, timing): &(CellPos, Timing)| {
            corner.col.unsigned_abs().max(corner.row.unsigned_abs()).max(timing.first)
                <= LARGEST_NUMBER as u64
        };
        if !places.iter().all(is_within_limits) {
            return None;
        }
        self.blocks_pasted = blocks;
        self.repeating = repeating;
        // The next `PASTE` begins at the time of the last step.
        if first != self.timing.first {
            self.timing = self.timing.starting_at(first);
            self.are_settings_kept = false;
        }
        let cells = self.oriented(snippet, transform.orientation);
        let logic = self.logic;
        let paste =
            |(corner, timing)| TimedPaste { cells: Arc::clone(&cells), corner, evolution, logic, timing };
        self.pastes.extend(places.into_iter().map(paste));
        Some(())
    }

    fn oriented(&mut self, snippet: usize, orientation: Orientation) -> Arc<Cells> {
        let snippet = &mut self.snippets[snippet];
        if let Some((_, cells)) = snippet.iter().find(|(known, _)| *known == orientation) {
            return Arc::clone(cells);
        }
        let cells = Arc::new(snippet[0].1.oriented(orientation));
        snippet.push((orientation, Arc::clone(&cells)));
        cells
    }
}

/// Skips the arguments of a refused `command`, including those that look like commands.
pub fn skip_paste_arguments(command: &str, words: &mut Words) {
    if matches!(command, "RLE" | "PASTE" | "PASTEMODE") {
        words.take(Some);
    }
    let is_argument = |word: &str| {
        matches!(word, "EVERY" | "RANDCELLS" | "XT" | "YT")
            || ORIENTATIONS.iter().any(|(name, _)| *name == word)
    };
    words.skip_arguments();
    while words.take(|word| is_argument(word).then_some(())).is_some() {
        words.skip_arguments();
    }
}

/// Returns the `name` of `name[n]`, and any other word as it is.
fn without_evolution(word: &str) -> &str {
    word.split_once('[').map_or(word, |(name, _)| name)
}

/// Parses a mode: a name, four binary digits, or a number up to 15.
fn truth_table(word: &str) -> Option<u8> {
    let named = MODES.iter().find(|(name, _)| *name == word).map(|(_, table)| *table);
    named.or_else(|| {
        u8::from_str_radix(word, if word.len() == 4 { 2 } else { 10 }).ok().filter(|table| *table < 16)
    })
}

/// Joins the words of an RLE body, up to its `!` or to a word that cannot be part of it.
fn read_cells(words: &mut Words) -> Option<String> {
    let is_part = |word: &str| {
        !is_command(word)
            && number(word).is_none()
            && word.chars().all(|c| c.is_ascii_alphanumeric() || "$.![]".contains(c))
    };
    // LifeViewer would fill this with random cells, although it happens to be RLE.
    let mut rle = words.take(|word| (word != "RANDCELLS").then(|| word.to_owned()))?;
    let mut is_complete = rle.contains('!');
    while !is_complete && let Some(part) = words.take(|word| is_part(word).then_some(word)) {
        rle.push_str(part);
        is_complete = part.contains('!');
    }
    Some(rle)
}

/// Reads the optional position and orientation after some cells.
fn read_transform(words: &mut Words) -> Transform {
    let mut coordinate = || words.number().unwrap_or(0.0).floor() as i64;
    let origin = CellPos { col: coordinate(), row: coordinate() };
    let orientation = words.take(|word| {
        let [transposed, flips_cols, flips_rows] = ORIENTATIONS.iter().find(|(name, _)| *name == word)?.1;
        Some(Orientation { transposed, flips_cols, flips_rows })
    });
    Transform { orientation: orientation.unwrap_or_default(), origin }
}
