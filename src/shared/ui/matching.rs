//! Finding things by their names. The words of a query may come in any order, be cut short, lack their accents, and
//! have a slip of the finger.

use crate::shared::text::{Language, Message};

/// A shorter word is too like too many others to be taken for a slip.
const SHORTEST_SLIP: usize = 4;

/// How well a query matches, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    WholeName,
    /// The name starts with the query.
    Start,
    /// Each word of the query starts a word of the name.
    Words,
    /// Each word of the query is somewhere in the name or in a keyword.
    Parts,
    Slip,
}

/// The texts by which one thing is found, as lists of words.
pub struct SearchTerms {
    names: Vec<Vec<String>>,
    keywords: Vec<Vec<String>>,
}

/// The words that the user has typed.
pub struct Query(Vec<String>);

impl Query {
    pub fn new(text: &str) -> Self {
        Self(words(text))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl SearchTerms {
    /// The thing is found by its `name` in `language` and in English.
    pub fn new(name: &Message, language: Language) -> Self {
        let names = [language, Language::English].map(|language| words(&name.text(language)));
        Self { names: names.into(), keywords: Vec::new() }
    }

    pub fn with_keyword(mut self, text: &str) -> Self {
        self.keywords.push(words(text));
        self
    }

    pub fn name_length(&self) -> usize {
        self.names[0].iter().map(String::len).sum()
    }

    /// An empty query matches everything equally well.
    pub fn matches(&self, query: &Query) -> Option<Match> {
        let joined = query.0.concat();
        let of_name = |name: &Vec<String>| {
            if name.concat() == joined {
                Some(Match::WholeName)
            } else if name.concat().starts_with(&joined) {
                Some(Match::Start)
            } else {
                let starts_word = |typed: &String| name.iter().any(|word| word.starts_with(typed));
                query.0.iter().all(starts_word).then_some(Match::Words)
            }
        };
        let texts = || self.names.iter().chain(&self.keywords);
        let of_word = |typed: &String| {
            if texts().any(|text| text.concat().contains(typed)) {
                Some(Match::Parts)
            } else {
                texts().flatten().any(|word| is_slip(typed, word)).then_some(Match::Slip)
            }
        };
        let by_name = self.names.iter().filter_map(of_name).min();
        by_name.or_else(|| {
            query.0.iter().try_fold(Match::Parts, |worst, typed| Some(worst.max(of_word(typed)?)))
        })
    }
}

/// Returns the indices of the things that match, with how well. Slips count only if nothing else matches.
pub fn find<'a>(things: impl Iterator<Item = &'a SearchTerms>, query: &Query) -> Vec<(usize, Match)> {
    let mut found: Vec<_> =
        things.enumerate().filter_map(|(index, terms)| Some((index, terms.matches(query)?))).collect();
    if found.iter().any(|(_, quality)| *quality != Match::Slip) {
        found.retain(|(_, quality)| *quality != Match::Slip);
    }
    found
}

/// Whether `typed` is `word`, or the start of it, but for one letter that is wrong, missing, extra or swapped.
fn is_slip(typed: &str, word: &str) -> bool {
    let length = typed.chars().count();
    let is_near = |letters| strsim::osa_distance(typed, &String::from_iter(word.chars().take(letters))) <= 1;
    (SHORTEST_SLIP..=word.chars().count() + 1).contains(&length) && (length - 1..=length + 1).any(is_near)
}

fn words(text: &str) -> Vec<String> {
    let mut text = text.to_lowercase();
    for (letter, plain) in
        [('ä', "a"), ('ö', "o"), ('ü', "u"), ('ß', "ss"), ('é', "e"), ('\'', ""), ('’', "")]
    {
        text = text.replace(letter, plain);
    }
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

#[test]
fn a_name_is_found_however_it_is_typed() {
    let name = crate::shared::text::msg!("life-resize");
    let found = |language, query| {
        SearchTerms::new(&name, language).with_keyword("resize").matches(&Query::new(query))
    };
    for (query, expected) in [
        ("SIZE and edges", Some(Match::WholeName)),
        ("sizeand", Some(Match::Start)),
        ("größe", Some(Match::Start)),
        ("edg siz", Some(Match::Words)),
        ("rander", Some(Match::Words)),
        ("resize", Some(Match::Parts)),
        ("egdes", Some(Match::Slip)),
        ("size torus", None),
        ("egd", None),
    ] {
        assert_eq!(found(Language::German, query), expected, "{query}");
    }
    assert_eq!(found(Language::English, "rander"), None);
    assert!(found(Language::Chinese, "边").is_some());
}
