//! What the command palette can find: every action, the preferences, bookmarks, files, patterns, scenes, rules
//! and scripts.

use std::path::PathBuf;

use crate::life::document::WorldOrigin;
use crate::life::gallery::scenes;
use crate::life::pattern::library;
use crate::life::rule_search::presets;
use crate::life::screen::actions::{DialogKind, ExploreAction, SECTIONS};
use crate::life::screen::dialogs::answer::DialogAnswer;
use crate::life::screen::formatting;
use crate::life::screen::scripts::Script;
use crate::life::store::Bookmark;
use crate::life::world::Rule;
use crate::shared::settings::Scrolling;
use crate::shared::text::{Language, Message, msg};
use crate::shared::ui::bindings::EVERYWHERE;
use crate::shared::ui::matching::SearchTerms;
use crate::shared::ui::request::{Request, ScreenId};
use crate::shared::ui::theme::Theme;

pub struct PaletteEntry {
    /// The name in the list of recent entries. An action's keys are found under it too.
    pub name: String,
    pub title: Message,
    /// The kind of entry, with a pattern's facts such as its period, or the action's section of the help.
    pub group: Message,
    pub answer: DialogAnswer,
}

impl PaletteEntry {
    pub fn is_script(&self) -> bool {
        matches!(self.answer, DialogAnswer::RunScript(_))
    }

    pub fn of_script(script: &Script) -> Self {
        let title = formatting::verbatim(script.title());
        Self {
            name: script.name(),
            title,
            group: script.source.title(),
            answer: DialogAnswer::RunScript(script.clone()),
        }
    }

    /// The entry is also found by its group and by its name, which may have another word for it, such as "resize".
    pub fn search_terms(&self, language: Language) -> SearchTerms {
        let name = self.name.split_once([':', '-']).map_or(self.name.as_str(), |(_, rest)| rest);
        let terms = SearchTerms::new(&self.title, language).with_keyword(name);
        terms.with_keyword(&self.group.text(language)).with_keyword(&self.group.to_string())
    }
}

/// Lists the entries for a world that has `rule` and `bookmarks`, in the order in which they are offered.
pub fn list(rule: &Rule, bookmarks: &[Bookmark], recent_files: &[PathBuf]) -> Vec<PaletteEntry> {
    let mut entries = Vec::new();
    let mut add = |name: &str, title, group, answer| {
        entries.push(PaletteEntry { name: name.to_owned(), title, group, answer });
    };
    for (section, table) in SECTIONS {
        for binding in table.iter().filter(|binding| binding.action != DialogKind::Commands.into()) {
            add(binding.label, msg!(binding.label), msg!(section), DialogAnswer::Action(binding.action));
        }
    }
    for binding in EVERYWHERE.iter().filter(|binding| binding.action != Request::Cancel) {
        add(
            binding.label,
            msg!(binding.label),
            msg!("help-everywhere"),
            DialogAnswer::Request(binding.action),
        );
    }
    for (title, group, request) in preferences() {
        add(title.key(), title.clone(), msg!(group), DialogAnswer::Request(request));
    }
    for (index, bookmark) in bookmarks.iter().enumerate() {
        let answer = DialogAnswer::Action(ExploreAction::GoToBookmark(index).into());
        let title = formatting::verbatim(bookmark.name.as_str());
        add(&format!("bookmark:{}", bookmark.name), title, msg!("keys-group-bookmark"), answer);
    }
    for path in recent_files {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let answer = DialogAnswer::Open(WorldOrigin::File(path.clone()));
        add(&format!("file:{name}"), formatting::verbatim(name.as_ref()), msg!("file-recent"), answer);
    }
    for entry in library::entries() {
        let group = msg!("keys-group-pattern", facts = entry.facts());
        add(&format!("pattern:{}", entry.id), entry.name(), group, DialogAnswer::Paste(entry));
    }
    for scene in scenes() {
        add(&format!("scene:{}", scene.id), scene.title(), msg!("gallery"), DialogAnswer::Scene(scene));
    }
    for preset in presets() {
        let answer = DialogAnswer::Rule(preset.rule_in_place_of(rule));
        add(
            &format!("rule:{}", preset.name),
            formatting::verbatim(preset.name.as_str()),
            msg!("life-rule"),
            answer,
        );
    }
    entries
}

/// Lists the choices of the window's header, each with its title and the Fluent key of its group.
fn preferences() -> Vec<(Message, &'static str, Request)> {
    let mut choices =
        Vec::from(Theme::ALL.map(|theme| (theme.label(), "window-theme", Request::SetTheme(theme))));
    choices.extend([
        (msg!("language-en"), "window-language", Request::SetLanguage(Language::English)),
        (msg!("language-de"), "window-language", Request::SetLanguage(Language::German)),
        (msg!("keys-language-chinese"), "window-language", Request::SetLanguage(Language::Chinese)),
        (msg!("keys-scrolling-by-device"), "window-preferences", Request::SetScrolling(Scrolling::ByDevice)),
        (msg!("keys-scrolling-zooms"), "window-preferences", Request::SetScrolling(Scrolling::Zooms)),
        (msg!("keys-scrolling-pans"), "window-preferences", Request::SetScrolling(Scrolling::Pans)),
        (msg!("screen-battle"), "help-everywhere", Request::Show(ScreenId::Battle)),
    ]);
    choices
}
