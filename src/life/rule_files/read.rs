//! Reading the text of a rule from a `.rule` file, or from one of the files that Golly used before version 2.5.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::life::world::RuleSource;
use crate::shared::text::{Message, in_file};

/// The extensions of files that may define a rule.
pub(super) const RULE_EXTENSIONS: &[&str] = &["rule", "table", "tree"];
/// The extensions of all files that add to a rule, in the order in which they are read. Colours come before the
/// definition, since the search ends there.
pub(super) const PART_EXTENSIONS: [&str; 4] = ["rule", "colors", "table", "tree"];

/// Returns the extension of `path` in lower case.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Tells whether the extension of `path` is that of a rule file, or of a part of one.
pub fn is_rule_path(path: &Path) -> bool {
    PART_EXTENSIONS.contains(&extension(path).as_str())
}

/// Reads a file without compiling it. Errors name the file.
pub fn read_rule_file(path: &Path) -> Result<RuleSource, Message> {
    let read = || read_rule(File::open(path)?, path);
    read().map_err(|cause| in_file(&path.display().to_string(), cause))
}

/// Reads the content of the file `path` from `stream`. The old kinds of file hold only one section without its
/// heading, so `path` has to tell the section and the rule's name.
pub fn read_rule(stream: impl Read, path: &Path) -> Result<RuleSource, Message> {
    let mut bytes = Vec::new();
    let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(stream);
    decoded.take(RuleSource::MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    RuleSource::check_length(bytes.len())?;
    let text = String::from_utf8_lossy(&bytes);
    let name = path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_whitespace, "_");
    match extension(path).as_str() {
        _ if RuleSource::starts_at(&text) => RuleSource::parse(&text),
        "table" => RuleSource::of_section(&name, "TABLE", &text),
        "tree" => RuleSource::of_section(&name, "TREE", &text),
        "colors" => RuleSource::of_section(&name, "COLORS", &without_keywords(&text)),
        _ => RuleSource::parse(&text),
    }
}

/// Turns the lines of a `.colors` file, `color = 1 255 0 0` and `gradient = 0 0 255 255 0 0`, into those of `@COLORS`.
fn without_keywords(text: &str) -> String {
    let lines = text.split(['\r', '\n']).map(str::trim);
    let values =
        lines.filter_map(|line| line.strip_prefix("color").or_else(|| line.strip_prefix("gradient")));
    values.map(|numbers| numbers.trim_start_matches([' ', '\t', '=']).to_owned() + "\n").collect()
}
