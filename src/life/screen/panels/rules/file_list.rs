//! The list of all rule files that can be found, grouped by their places, and then of the rules with common names. The
//! disk is read only in the background, and only the rows in view get previews.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use egui::{Sense, Ui, vec2};

use super::file_text;
use super::row::{self, ClipPlayer, RuleRow};
use crate::life::rule_files::{ListedRule, Place, RuleFinder};
use crate::life::rule_search::Clip;
use crate::life::screen::formatting;
use crate::life::screen::panels::long_list::{Previews, show_visible_rows};
use crate::life::screen::rule_lookup::finder_for;
use crate::life::screen::tab::Tab;
use crate::life::world::Rule;
use crate::shared::text::{Message, msg, printable};
use crate::shared::ui::background::Background;
use crate::shared::ui::context::Context;
use crate::shared::ui::widgets::{self, ListSearch, clipped_text, palette, translate};
use crate::shared::ui::{icons, probe};

/// Each preview holds its rule, which may take megabytes.
const MOST_PREVIEWS: usize = 32;
const HEADING_HEIGHT: f32 = 30.0;
/// The most characters of a description in a row's tooltip.
const LONGEST_SUMMARY: usize = 400;

struct RulePreview {
    name: String,
    facts: Message,
    summary: String,
    player: Option<ClipPlayer>,
}

/// The list is read again when any of this changes.
#[derive(PartialEq)]
struct Circumstances {
    pattern_file: Option<PathBuf>,
    changes_on_disk: u64,
    /// A user who comes back to the window may have added a file or edited one.
    returns_to_window: u64,
}

pub struct FileList {
    search: ListSearch,
    /// The rules in the order of their places, once they have been listed.
    rules: Option<Vec<ListedRule>>,
    listing: Option<(Circumstances, Background<Vec<ListedRule>>)>,
    /// The indices of the rules that match the query.
    found: Option<Vec<usize>>,
    folded: Vec<Place>,
    previews: Previews<ListedRule, Result<RulePreview, Message>>,
    returns_to_window: u64,
}

impl Default for FileList {
    fn default() -> Self {
        Self {
            search: ListSearch::default(),
            rules: None,
            listing: None,
            found: None,
            folded: Vec::new(),
            previews: Previews::new(MOST_PREVIEWS),
            returns_to_window: 0,
        }
    }
}

impl FileList {
    /// Makes the list read the disk again when it is next shown.
    pub fn forget_listing(&mut self) {
        self.listing = None;
    }

    pub fn take_keyboard(&mut self) {
        self.search.take_keyboard();
    }

    /// Returns the name of the rule that the user chose, and whether a new soup is wanted too.
    pub fn show(&mut self, ui: &mut Ui, current: &Rule, tab: &Tab, cx: &Context) -> Option<(String, bool)> {
        self.update_listing(ui, tab, cx);
        if self.search.show(ui, &msg!("rule-panel-search")) {
            self.found = None;
            self.folded.clear();
        }
        let Some(rules) = &self.rules else {
            widgets::weak(ui, &msg!("library-reading"));
            return None;
        };
        let found = self.found.get_or_insert_with(|| matching(rules, &self.search.query));
        if found.is_empty() {
            widgets::weak(ui, &msg!("rule-panel-no-match"));
        }

        let current_name = current.file().map_or_else(|| current.to_string(), |file| file.name().to_owned());
        let unfolded: Vec<_> = found
            .iter()
            .map(|index| &rules[*index])
            .filter(|rule| !self.folded.contains(&rule.place))
            .collect();
        let cursor = self.search.cursor(ui, unfolded.len());
        let starts_soup = false;
        let mut choice = cursor.chosen.map(|position| (unfolded[position].name.clone(), starts_soup));
        let mut in_view = Vec::new();
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = egui::ScrollArea::vertical().id_salt(&self.search.query).auto_shrink(false);
        area.show_viewport(ui, |ui, viewport| {
            let mut position = 0;
            let start = ui.cursor().top();
            for group in found.chunk_by(|one, other| rules[*one].place == rules[*other].place) {
                let place = rules[group[0]].place;
                if !show_heading(ui, place, group.len(), &mut self.folded) {
                    continue;
                }
                let top = ui.cursor().top() - start;
                show_visible_rows(ui, viewport, group, top, row::HEIGHT, |ui, index| {
                    let rule = &rules[index];
                    in_view.push(rule);
                    if let Some(starts_soup) = show_row(ui, rule, self.previews.get_mut(rule), &current_name)
                    {
                        choice = Some((rule.name.clone(), starts_soup));
                    }
                });
                cursor.mark_among(ui, position..position + group.len(), start + top, row::HEIGHT);
                position += group.len();
            }
            ui.add_space(10.0);
            ui.label(egui::RichText::new(translate(ui, &hint())).size(12.0).color(palette(ui).weak));
        });
        let pattern_file = tab.document.pattern_file().map(PathBuf::from);
        self.previews.make_next(&in_view, &cx.waker, move |rule| {
            RulePreview::of(finder_for(pattern_file.as_deref()).find(&rule.name)?)
        });
        choice
    }

    fn update_listing(&mut self, ui: &Ui, tab: &Tab, cx: &Context) {
        self.returns_to_window +=
            u64::from(ui.input(|input| input.events.contains(&egui::Event::WindowFocused(true))));
        let circumstances = Circumstances {
            pattern_file: tab.document.pattern_file().map(PathBuf::from),
            changes_on_disk: tab.rule_files.changes_on_disk(),
            returns_to_window: self.returns_to_window,
        };
        self.listing.take_if(|(listed_in, _)| *listed_in != circumstances);
        let (_, listing) = self.listing.get_or_insert_with(|| {
            let pattern_file = circumstances.pattern_file.clone();
            let list = move || {
                let mut rules = finder_for(pattern_file.as_deref()).list();
                rules.sort_by_key(|rule| rule.place);
                add_common_names(&mut rules);
                rules
            };
            (circumstances, Background::start(&cx.waker, list))
        });
        if let Some(rules) = listing.finished() {
            self.rules = Some(rules);
            self.found = None;
            self.previews = Previews::new(MOST_PREVIEWS);
        }
    }
}

impl RulePreview {
    fn of(rule: Rule) -> Result<Self, Message> {
        let player = Clip::of_patch(&rule).ok().map(|clip| ClipPlayer::new(clip, rule.clone()));
        let Some(file) = rule.file() else {
            let facts = formatting::verbatim(formatting::rule(&rule));
            return Ok(Self { name: rule.to_string(), facts, summary: String::new(), player });
        };
        let words: Vec<_> = file_text::description(file).split_whitespace().map(String::from).collect();
        Ok(Self {
            name: file.name().to_owned(),
            facts: file_text::facts(file),
            summary: formatting::shortened(words.join(" "), LONGEST_SUMMARY),
            player,
        })
    }
}

/// Golly has files for some of these, such as Banks-I, but the name finds the built-in rule.
fn add_common_names(rules: &mut Vec<ListedRule>) {
    let mut listed: HashSet<_> = rules.iter().map(|rule| rule.name.clone()).collect();
    let names = Rule::common_names().filter(|name| listed.insert(name.to_string()));
    rules.extend(names.map(|name| ListedRule { name: name.to_owned(), place: Place::BuiltIn, path: None }));
}

/// Returns the line under the list, which says how to add a rule.
fn hint() -> Message {
    msg!("rule-panel-hint", folder = RuleFinder::of_program().user_folder().unwrap_or(Path::new("rules")))
}

/// Returns the indices of the rules that have every word of `query` in their name.
fn matching(rules: &[ListedRule], query: &str) -> Vec<usize> {
    let query = query.to_lowercase();
    let matches = |index: &usize| {
        let name = rules[*index].name.to_lowercase();
        query.split_whitespace().all(|term| name.contains(term))
    };
    (0..rules.len()).filter(matches).collect()
}

/// Shows the heading of a group, a click on which folds or unfolds it. Returns whether the group is unfolded.
fn show_heading(ui: &mut Ui, place: Place, count: usize, folded: &mut Vec<Place>) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEADING_HEIGHT), Sense::click());
    let is_unfolded = folded.contains(&place) == response.clicked();
    folded.retain(|other| *other != place);
    folded.extend((!is_unfolded).then_some(place));

    let palette = palette(ui);
    let colour = if response.hovered() || response.has_focus() { palette.text } else { palette.weak };
    let icon = if is_unfolded { icons::UNFOLDED } else { icons::FOLDED };
    icon.paint(ui, rect.left_center() + vec2(11.0, 0.0), 14.0, colour);
    let name = file_text::place_name(place);
    let heading = translate(ui, &msg!("rule-panel-group", place = name.clone(), count = count));
    let galley = clipped_text(ui, heading, 12.5, colour, rect.width() - 24.0, 1);
    ui.painter().galley(rect.left_center() + vec2(24.0, -galley.size().y / 2.0), galley, colour);
    probe::note(ui, name.key(), rect.intersect(ui.clip_rect()));
    is_unfolded
}

/// `preview` is `None` until it has been made.
fn show_row(
    ui: &mut Ui,
    rule: &ListedRule,
    preview: Option<&mut Result<RulePreview, Message>>,
    current_name: &str,
) -> Option<bool> {
    let name = printable(&rule.name);
    let mut row = RuleRow {
        name: &name,
        facts: None,
        description: String::new(),
        is_broken: false,
        tooltip: name.clone(),
        probe_name: &format!("rule:{name}"),
        is_current: current_name == rule.name,
        player: None,
    };
    let mut details = String::new();
    match preview {
        Some(Ok(preview)) => {
            row.facts = Some(translate(ui, &preview.facts));
            row.description = preview.summary.clone();
            row.is_current = current_name == preview.name;
            row.player = preview.player.as_mut();
            details = preview.summary.clone();
        }
        Some(Err(fault)) => {
            row.description = translate(ui, &msg!("rule-panel-broken"));
            row.is_broken = true;
            details = translate(ui, fault);
        }
        None => {}
    }
    if !details.is_empty() {
        row.tooltip = format!("{name}\n{details}");
    }
    row.show(ui)
}
