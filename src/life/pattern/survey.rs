//! Finding out what a pattern file holds that writing its pattern back would not keep.

use std::io::Read;

use super::draft::{Draft, Syntax};
use super::limits::ReadLimits;
use super::lines::Lines;
use super::write::Format;
use super::{archive, detect, input, other_images, png_image};
use crate::life::rule_files::RuleFinder;
use crate::shared::text::Message;

/// What a file is, apart from its pattern.
#[derive(Debug, Default, PartialEq)]
pub struct FileSurvey {
    /// The format that the file's contents are in, whatever its extension. It is `None` for a format that cannot be
    /// written, and for a picture, which may have far more to it than its cells.
    pub format: Option<Format>,
    /// Whether it has text that is not kept with the pattern, such as the rest of a post or a second pattern.
    pub has_other_text: bool,
    /// The names of the rule files that it carries.
    pub carried_rules: Vec<String>,
}

impl FileSurvey {
    /// Reads all of `stream`, unless its first bytes tell enough.
    pub fn read(stream: impl Read, finder: RuleFinder) -> Result<Self, Message> {
        let (packed_start, stream) = input::peek(stream)?;
        let (start, stream) = input::unpacked(stream, ReadLimits::Full)?;
        let is_picture = start.starts_with(png_image::SIGNATURE) || other_images::format_of(&start).is_some();
        if is_picture || start.starts_with(archive::SIGNATURE) {
            return Ok(Self::default());
        }
        let mut draft = Draft::new(None, finder, ReadLimits::Full);
        let mut lines = Lines::new(stream);
        detect::read(&mut lines, &mut draft)?;
        let is_compressed = packed_start != start;
        let format = match (draft.syntax, is_compressed) {
            (Syntax::Rle, false) => Some(Format::Rle),
            (Syntax::Rle, true) => Some(Format::GzippedRle),
            (Syntax::Macrocell, false) => Some(Format::Macrocell),
            (Syntax::Macrocell, true) => Some(Format::GzippedMacrocell),
            (Syntax::Drawing, false) => Some(Format::Plaintext),
            (Syntax::Life106, false) => Some(Format::Life106),
            (Syntax::Grid, false) => Some(Format::Grid),
            _ => None,
        };
        Ok(Self {
            format,
            has_other_text: draft.has_skipped_text
                || draft.comments.is_incomplete()
                || lines.has_seen_markup(),
            carried_rules: draft.carried.sources().iter().map(|rule| rule.name().to_owned()).collect(),
        })
    }
}

#[test]
fn a_survey_finds_the_format_and_whatever_else_a_file_holds() {
    const RLE: &str = "x = 3, y = 1, rule = B3/S23\n3o!\n";
    let survey = |text: &[u8]| FileSurvey::read(text, RuleFinder::default()).unwrap();
    let long_comment = format!("#C {}\n{RLE}", "long ".repeat(500));
    for (text, format, has_other_text) in [
        (format!("#N Blinker\n#C A comment\n{RLE}It blinks.\n"), Some(Format::Rle), false),
        ("3o!".into(), Some(Format::Rle), false),
        ("!Name: Blinker\nOOO\n...\n".into(), Some(Format::Plaintext), false),
        ("#Life 1.06\n0 0\n1 0\n".into(), Some(Format::Life106), false),
        ("[M2]\n***$\n4 1 0 0 0\n".into(), Some(Format::Macrocell), false),
        ("#Life 1.05\n#P 0 0\n***\n".into(), None, false),
        (format!("Look what I found today\n{RLE}"), Some(Format::Rle), true),
        (format!("Look at this: {RLE}"), Some(Format::Rle), true),
        (format!("[code]\n{RLE}[/code]\n"), Some(Format::Rle), true),
        (format!("{RLE}{RLE}"), Some(Format::Rle), true),
        (long_comment, Some(Format::Rle), true),
    ] {
        let expected = FileSurvey { format, has_other_text, carried_rules: Vec::new() };
        assert_eq!(survey(text.as_bytes()), expected, "{}", &text[..text.len().min(60)]);
    }
    assert!(survey(b"#O Andr\xe9\n3o!").has_other_text, "a letter that could not be read would be lost");

    let mut packed = Vec::new();
    flate2::read::GzEncoder::new(RLE.as_bytes(), Default::default()).read_to_end(&mut packed).unwrap();
    assert_eq!(survey(&packed).format, Some(Format::GzippedRle));
    let with_rule = format!("{RLE}@RULE Dots\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n");
    assert_eq!(survey(with_rule.as_bytes()).carried_rules, ["Dots"]);
}
