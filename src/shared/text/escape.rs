//! Escaping text from files or users, so that it is safe to show or to store.

/// Whether a character could control a terminal, break a line, reorder the text around it, or be invisible. The
/// joiners U+200C and U+200D are allowed, since some scripts and emoji need them.
fn is_unprintable(character: char) -> bool {
    let is_line_break = matches!(character, '\u{2028}' | '\u{2029}');
    let sets_direction = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}');
    let is_invisible =
        matches!(character, '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}');
    character.is_control() || is_line_break || sets_direction || is_invisible
}

fn escaped(text: &str, needs_escape: fn(char) -> bool, escape: fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if needs_escape(character) {
            safe.push_str(&escape(character));
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Escapes the unprintable characters of `text`, for display.
pub fn printable(text: &str) -> String {
    escaped(text, is_unprintable, |character| character.escape_default().to_string())
}

/// Escapes the unprintable characters of single-line JSON, without changing its meaning.
pub fn printable_json(json: &str) -> String {
    escaped(json, is_unprintable, |character| format!("\\u{:04x}", u32::from(character)))
}

/// Escapes the control characters of `text`, for storing in a pattern or a save. Direction marks stay, since Hebrew
/// and Arabic need them.
pub fn escape_controls(text: &str) -> String {
    escaped(text, char::is_control, |character| character.escape_default().to_string())
}

#[test]
fn text_cannot_reorder_or_break_its_line() {
    let text = "a\u{202e}b\u{2028}\u{2066}\u{200b}\u{9b}\n 滑 שלום 👩\u{200d}🔬";
    assert_eq!(printable(text), "a\\u{202e}b\\u{2028}\\u{2066}\\u{200b}\\u{9b}\\n 滑 שלום 👩\u{200d}🔬");
    let json = printable_json(&serde_json::to_string(text).unwrap());
    assert!(!json.contains(is_unprintable));
    assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
    assert_eq!(escape_controls("שלום\u{200f}!\u{1b}"), "שלום\u{200f}!\\u{1b}");
}
