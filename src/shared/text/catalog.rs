//! The embedded Fluent files, and the lookup of a text in them.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::Language;

/// Embeds one Fluent file in each of the three languages.
macro_rules! area {
    ($name:literal) => {
        [
            include_str!(concat!("../../../assets/locales/en/", $name, ".ftl")),
            include_str!(concat!("../../../assets/locales/de/", $name, ".ftl")),
            include_str!(concat!("../../../assets/locales/zh/", $name, ".ftl")),
        ]
    };
}

/// The Fluent source of each area of the program, in the order of [`Language::ALL`].
const AREAS: &[[&str; 3]] = &[
    area!("world"),
    area!("window"),
    area!("keys"),
    area!("life"),
    area!("built-in-rules"),
    area!("rules"),
    area!("rule-panel"),
    area!("rule-files"),
    area!("range-rules"),
    area!("range-editor"),
    area!("states"),
    area!("building"),
    area!("explore"),
    area!("identify"),
    area!("settling"),
    area!("soup-search"),
    area!("finds"),
    area!("patterns"),
    area!("labels"),
    area!("finding-rules"),
    area!("scripting"),
    area!("saves"),
    area!("tabs"),
    area!("script-window"),
    area!("library"),
    area!("parts"),
    area!("gallery"),
    area!("video"),
    area!("films"),
    area!("battle"),
    area!("battle-screens"),
    area!("battle-film"),
    area!("legion"),
    area!("terminal"),
];

type Bundle = FluentBundle<FluentResource>;

/// Formats the text of `key`. Returns `None` if `language` has no such text.
pub(super) fn format(key: &str, arguments: &FluentArgs<'_>, language: Language) -> Option<String> {
    static BUNDLES: [OnceLock<Bundle>; 3] = [const { OnceLock::new() }; 3];
    let bundle = BUNDLES[language as usize].get_or_init(|| load(language));
    let pattern = bundle.get_message(key)?.value()?;
    Some(bundle.format_pattern(pattern, Some(arguments), &mut Vec::new()).into_owned())
}

fn load(language: Language) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![language.code().parse().unwrap_or_default()]);
    // Fluent's Unicode isolation marks would be visible in egui and in terminals, and no language here needs them.
    bundle.set_use_isolating(false);
    bundle.set_formatter(Some(match language {
        Language::English => |value, _| format_number(value, Language::English),
        Language::German => |value, _| format_number(value, Language::German),
        Language::Chinese => |value, _| format_number(value, Language::Chinese),
    }));
    for area in AREAS {
        let source = area[language as usize].to_owned();
        bundle.add_resource_overriding(FluentResource::try_new(source).unwrap_or_else(|(parsed, _)| parsed));
    }
    bundle
}

fn format_number(value: &FluentValue, language: Language) -> Option<String> {
    match value {
        FluentValue::Number(number) => Some(language.grouped(number.value as i128)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};
    use std::path::Path;

    use super::*;

    /// Returns every key of a language, with the variables that its text uses.
    fn keys(language: Language) -> BTreeMap<String, BTreeSet<String>> {
        let mut keys = BTreeMap::<String, BTreeSet<String>>::new();
        for source in AREAS.iter().map(|area| area[language as usize]) {
            if let Err((_, errors)) = FluentResource::try_new(source.to_owned()) {
                panic!("{language:?}: {errors:?}");
            }
            let mut current = String::new();
            for line in source.lines().filter(|line| !line.starts_with('#')) {
                if line.starts_with(|first: char| first.is_ascii_alphabetic()) {
                    current = line.split('=').next().unwrap().trim().to_owned();
                    assert!(keys.insert(current.clone(), BTreeSet::new()).is_none(), "{current} twice");
                }
                for after in line.split("{ $").skip(1) {
                    keys.get_mut(&current).unwrap().insert(after.split(' ').next().unwrap().to_owned());
                }
            }
        }
        keys
    }

    fn keys_in_code(folder: &Path, found: &mut BTreeSet<String>) {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                keys_in_code(&path, found);
                continue;
            }
            let source = std::fs::read_to_string(path).unwrap();
            let calls = source.split(concat!("msg", "!(")).skip(1);
            let literals = calls.filter_map(|call| call.trim_start().strip_prefix('"')?.split('"').next());
            found.extend(literals.map(str::to_owned));
        }
    }

    #[test]
    fn every_language_has_every_key_with_the_same_variables() {
        let english = keys(Language::English);
        for language in [Language::German, Language::Chinese] {
            let other = keys(language);
            let differing: BTreeSet<_> = english
                .keys()
                .chain(other.keys())
                .filter(|key| english.get(*key) != other.get(*key))
                .collect();
            assert!(differing.is_empty(), "{language:?} differs in {differing:?}");
        }
    }

    #[test]
    fn every_key_in_the_code_has_a_text() {
        let mut used = BTreeSet::new();
        keys_in_code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut used);
        let english = keys(Language::English);
        assert!(!used.is_empty());
        used.retain(|key| !english.contains_key(key));
        assert!(used.is_empty(), "no text for {used:?}");
    }
}
