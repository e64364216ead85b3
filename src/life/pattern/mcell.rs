//! Reading MCell's format: settings such as `#RULE 345/2/4` and `#BOARD 80x80`, and run-length encoded cells
//! after `#L`.
//!
//! MCell is Mirek's Cellebration. It calls a family of rules a *game*, and the world the *board*.

use super::boundary::{skip_second_pattern, starts_pattern};
use super::draft::Draft;
use super::filler::StateFiller;
use super::limits::{MAX_SPAN, too_wide};
use super::lines::Lines;
use super::rle::LETTERS;
use super::tokens::{excerpt, unexpected};
use crate::life::world::{Family, Size, Topology};
use crate::shared::text::{Message, msg};

/// MCell's rule families whose notation Lifefield's rule parser shares.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let mut decoder = McellDecoder { filler: StateFiller::new(draft.limits), col: 0, row: 0, count: 0 };
    // The name of the file's game, if it is not one of `GAMES`.
    let mut unsupported_game = None;
    let mut board = None::<Size>;
    let mut wraps = false;
    // MCell's "diversities" add or remove cells while a pattern runs.
    let mut allows_diversities = true;
    let mut has_diversities = false;
    while lines.advance()? {
        let has_begun = (decoder.col, decoder.row) != (0, 0);
        if has_begun && starts_pattern(lines.text()) {
            skip_second_pattern(lines, draft)?;
            break;
        }
        let (key, value) = lines.text().split_once([' ', '\t']).unwrap_or((lines.text(), ""));
        match (key.to_ascii_uppercase().as_str(), value.trim()) {
            ("#GAME", game) => unsupported_game = Some(excerpt(game)).filter(|_| !GAMES.contains(&game)),
            // This line gives the rule in Golly's notation, and takes precedence over `#RULE`.
            ("#GOLLY", rule) => draft.set_rule(rule)?,
            ("#RULE", rule) if !draft.has_rule() && unsupported_game.is_none() => draft.set_rule(rule)?,
            ("#BOARD", size) => board = Some(size.parse()?),
            ("#WRAP", flag) => wraps = flag != "0",
            ("#D", text) => draft.comment(text),
            ("#L", text) => {
                // An unsupported game is an error, unless `#GOLLY` or the user has given a rule.
                match unsupported_game.take().filter(|_| !draft.has_rule() && !draft.is_rule_overridden()) {
                    Some(game) => return Err(msg!("pattern-mcell-game", game = game)),
                    None => decoder.feed(text, draft)?,
                }
            }
            ("#DIV", setting) => {
                // MCell also saves the diversities that are switched off. `#SYSTEM` switches all of them on
                // or off.
                let is_on = !setting.contains("act=0");
                if setting.starts_with("#SYSTEM") {
                    allows_diversities = is_on;
                } else {
                    has_diversities |= is_on;
                }
            }
            _ => {}
        }
    }
    if allows_diversities && has_diversities && !draft.is_rule_overridden() {
        // Line 0 makes the error refer to the whole file rather than to its last line.
        lines.number = 0;
        return Err(msg!("pattern-mcell-diversities"));
    }
    // A count with no cell after it means that the file is truncated.
    if decoder.count > 0 {
        return Err(msg!("io-cut-short"));
    }
    decoder.filler.finish(&mut draft.cells)?;
    if let Some(board) = board {
        draft.board = Some(if wraps { Topology::torus(board) } else { Topology::with_dead_edges(board) });
        // MCell centres the pattern on the board. If the spare cells along a side are an odd number, the extra
        // one goes to the left of the pattern or above it. The origin is counted from the middle of the board.
        let start = |board_side: i64, pattern_side: i64| {
            let margin_before = (board_side + 1 - pattern_side) / 2;
            margin_before - board_side / 2
        };
        let live = draft.cells.bounds().map(|live| live.size);
        draft.origin = live.map(|live| [start(board.width, live.width), start(board.height, live.height)]);
    }
    Ok(())
}

/// Decodes the `#L` lines.
struct McellDecoder {
    filler: StateFiller,
    col: u64,
    row: u64,
    /// The value of the digits read since the last cell or `$`.
    count: u64,
}

impl McellDecoder {
    /// Decodes one line. `.` is dead, `A` to `X` are the states 1 to 24, and `$`
    /// ends a row. A count before any of these repeats it. A prefix `a` adds 24 to the state, `b` 48, and so on.
    fn feed(&mut self, text: &str, draft: &Draft) -> Result<(), Message> {
        let rule = draft.rule_in_file().cloned().unwrap_or_else(|| draft.rule_of_states());
        let mut prefix = 0;
        for (index, byte) in text.bytes().enumerate() {
            let run = self.count.max(1);
            match byte {
                b'0'..=b'9' if self.count <= MAX_SPAN / 10 => {
                    self.count = self.count * 10 + u64::from(byte - b'0')
                }
                b'a'..=b'j' => prefix = LETTERS * u64::from(byte - b'a' + 1),
                b' ' | b'\t' => {}
                b'$' => {
                    self.col = 0;
                    self.count = 0;
                    self.row += run;
                    self.filler.go_to(self.row)?;
                }
                b'.' | b'A'..=b'X' if self.col + run <= MAX_SPAN => {
                    let written = if byte == b'.' { 0 } else { prefix + u64::from(byte - b'A') + 1 };
                    let state = match rule.family() {
                        _ if written < rule.states().into() => written as u8,
                        // In MCell's own games, a letter beyond the rule's states is only the colour of a live cell.
                        Family::Ordinary if rule.file().is_none() => 1,
                        _ => return Err(rule.lacks_state(written as u32)),
                    };
                    self.filler.add_run(self.col, self.col + run, state)?;
                    self.col += run;
                    self.count = 0;
                    prefix = 0;
                }
                // The guards above failed, so the count or the row is too long.
                b'0'..=b'9' | b'.' | b'A'..=b'X' => return Err(too_wide()),
                _ => return Err(unexpected(&text[index..], "MCell")),
            }
        }
        Ok(())
    }
}
