//! Taking the commands out of a pattern's comments. A *block* runs from the word `[[` to the word `]]`, and may span
//! lines.

use super::text::separates_words;

pub const OPEN: &str = "[[";
pub const CLOSE: &str = "]]";

/// Whether `word` looks like a command rather than an argument, whether or not its meaning is known.
pub fn is_command(word: &str) -> bool {
    let letters = word.bytes().filter(u8::is_ascii_uppercase).count();
    // Cells in many states are capitals too, but come in longer words.
    (letters == word.len() && (1..=24).contains(&letters)) || matches!(word, "RANDOMIZE2" | "STATE1FIT")
}

fn words_of(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(separates_words).filter(|word| !word.is_empty())
}

/// Returns whether a block is open after `line`, if the line opens or closes any.
pub fn leaves_block_open(line: &str) -> Option<bool> {
    words_of(line).rfind(|word| [OPEN, CLOSE].contains(word)).map(|word| word == OPEN)
}

/// Whether a line that is no comment still holds commands, as is usual in posts.
pub fn is_bare_commands(line: &str, is_block_open: bool) -> bool {
    let mut words = words_of(line);
    match (words.next(), words.next()) {
        (Some(OPEN), Some(word)) => is_command(word) || word.starts_with('"'),
        (Some(CLOSE), _) => is_block_open,
        (Some(word), Some(_)) => is_block_open && is_command(word),
        _ => false,
    }
}

/// Removes the blocks from `comments`, and returns their words with a line break after each. A string with its quotes
/// is one word, and each block ends with [`CLOSE`]. Lines that held nothing else are dropped.
pub fn take_commands(comments: &mut Vec<String>) -> String {
    let last_closing_line = comments.iter().rposition(|line| words_of(line).any(|word| word == CLOSE));
    let mut scanner = Scanner::default();
    let mut index = 0;
    comments.retain_mut(|line| {
        // A block that is never closed must not swallow the prose after it.
        let is_unclosed = last_closing_line.is_none_or(|last| last < index);
        if is_unclosed && !words_of(line).next().is_some_and(is_command) {
            scanner.close_block();
        }
        index += 1;
        let Some(prose) = scanner.scan(line) else { return true };
        *line = prose;
        !line.is_empty()
    });
    scanner.close_block();
    scanner.commands
}

#[derive(Default)]
struct Scanner {
    commands: String,
    is_in_block: bool,
    is_in_string: bool,
}

impl Scanner {
    /// Returns what is left of `line` outside blocks, or `None` if no block touches it.
    fn scan(&mut self, line: &str) -> Option<String> {
        if !self.is_in_block && !words_of(line).any(|word| word == OPEN) {
            return None;
        }
        let mut prose = String::new();
        let mut rest = line;
        // Each piece is a word and the separator after it.
        for piece in line.split_inclusive(separates_words) {
            rest = &rest[piece.len()..];
            let word = piece.trim_end_matches(separates_words);
            match word {
                OPEN if !self.is_in_block => self.is_in_block = true,
                _ if !self.is_in_block => prose.push_str(piece),
                // A string that lacks its closing quote ends with its line's block.
                CLOSE if !self.is_in_string || rest.is_empty() => self.close_block(),
                _ if self.is_in_string => self.continue_string(piece, word.ends_with('"')),
                "" | OPEN => {}
                // A quote on its own is an empty string.
                "\"" => self.commands.push_str("\"\"\n"),
                _ if word.starts_with('"') => self.continue_string(piece, word.ends_with('"')),
                _ => self.commands.extend([word, "\n"]),
            }
        }
        if self.is_in_string {
            self.commands.push(' ');
        }
        Some(prose.trim().to_owned())
    }

    fn continue_string(&mut self, piece: &str, is_last: bool) {
        self.is_in_string = !is_last;
        if is_last {
            self.commands.extend([piece.trim_end_matches(separates_words), "\n"]);
        } else if piece != " " {
            // Only repeated spaces are left out.
            self.commands.push_str(piece);
        }
    }

    fn close_block(&mut self) {
        if std::mem::take(&mut self.is_in_string) {
            self.commands.truncate(self.commands.trim_end_matches(separates_words).len());
            self.commands.push_str("\"\n");
        }
        if std::mem::take(&mut self.is_in_block) {
            self.commands.extend([CLOSE, "\n"]);
        }
    }
}
