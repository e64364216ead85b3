//! What a script has printed, and making its texts fit to be shown.

use crate::shared::text::printable;

/// At least this many of the last bytes are kept, and at most twice as many.
const KEPT_BYTES: usize = 1 << 21;
/// The most bytes of one text that are shown, since laying out more would take longer than a frame.
const SHOWN_BYTES: usize = 20_000;

#[derive(Default)]
pub struct Output {
    text: String,
}

impl Output {
    pub fn push(&mut self, text: &str) {
        self.text.push_str(tail(text, KEPT_BYTES));
        if self.text.len() > 2 * KEPT_BYTES {
            self.text = tail(&self.text, KEPT_BYTES).to_owned();
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

fn tail(text: &str, most_bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(most_bytes))..]
}

/// Returns the end of `text`, or all of it, with its line breaks and without other control characters.
pub fn end_to_show(text: &str) -> String {
    let mark = if text.len() > SHOWN_BYTES { "…" } else { "" };
    format!("{mark}{}", printable_lines(tail(text, SHOWN_BYTES)))
}

/// Like [`end_to_show`], for the start of `text`.
pub fn start_to_show(text: &str) -> String {
    let mark = if text.len() > SHOWN_BYTES { "…" } else { "" };
    format!("{}{mark}", printable_lines(&text[..text.floor_char_boundary(SHOWN_BYTES)]))
}

fn printable_lines(text: &str) -> String {
    let lines = text.trim_end().lines().map(|line| printable(&line.replace('\t', "    ")));
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn endless_output_keeps_its_end_and_shows_no_control_characters() {
    let mut output = Output::default();
    (0..5).for_each(|_| output.push(&"滑".repeat(KEPT_BYTES / 3)));
    output.push("\r\na\tb\u{1b}\n");
    assert!((KEPT_BYTES - 3..=2 * KEPT_BYTES).contains(&output.text().len()));
    let shown = end_to_show(output.text());
    assert!(
        shown.starts_with("…滑") && shown.ends_with("滑\na    b\\u{1b}") && shown.len() < 2 * SHOWN_BYTES
    );
    assert!(start_to_show(output.text()).ends_with("滑…"));
}
