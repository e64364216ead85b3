//! The rules that the user has starred or tried: the star in the rule panel's heading, and the page that lists them.

use egui::Ui;
use jiff::tz::TimeZone;

use super::row::{self, ClipPlayer, RuleRow};
use crate::life::finds::{FindsClient, KeptRule, LONGEST_RULE, Request, RuleNote};
use crate::life::rule_files::RuleFinder;
use crate::life::rule_search::Clip;
use crate::life::screen::actions::{Action, PanelAction};
use crate::life::screen::formatting;
use crate::life::screen::panels::long_list::{Previews, show_visible_rows};
use crate::life::screen::tab::Tab;
use crate::life::world::Rule;
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::icons;
use crate::shared::ui::widgets::{self, Button};

const MOST_PREVIEWS: usize = 60;

/// Returns the text under which `rule` is kept, unless that would be too long.
fn text_of(rule: &Rule) -> Option<String> {
    Some(formatting::rule_within(rule, LONGEST_RULE)).filter(|text| !text.ends_with('…'))
}

fn is_starred(text: &str, finds: &FindsClient) -> bool {
    finds.rules().iter().any(|rule| rule.is_starred && rule.text == text)
}

/// Keeps the rule that the user has just changed to.
pub fn note_tried(tab: &mut Tab, finds: &mut FindsClient) {
    if let Some(text) = tab.rule_changer.take_tried_rule().as_ref().and_then(text_of) {
        finds.send(Request::NoteRule(text, RuleNote::Tried));
    }
}

pub fn toggle_star(tab: &Tab, finds: &mut FindsClient) -> Result<(), Message> {
    let rule = tab.rule_changer.latest_rule(tab.status());
    let text = text_of(&rule).ok_or_else(|| msg!("kept-too-long", most = LONGEST_RULE))?;
    let note = if is_starred(&text, finds) { RuleNote::Unstarred } else { RuleNote::Starred };
    finds.send(Request::NoteRule(text, note));
    Ok(())
}

pub fn show_star(ui: &mut Ui, rule: &Rule, finds: &FindsClient, tab: &mut Tab) {
    let has_star = text_of(rule).is_some_and(|text| is_starred(&text, finds));
    let action = Action::from(PanelAction::StarRule);
    let icon = if has_star { icons::FILLED_STAR } else { icons::STAR };
    if Button::bound(icon, action.binding()).clicked(ui) {
        tab.queue([action]);
    }
}

/// What a row shows besides the rule's text.
struct Preview {
    name: Option<Message>,
    player: Option<ClipPlayer>,
}

pub struct KeptList {
    previews: Previews<String, Result<Preview, Message>>,
    /// The texts in the order in which they are shown. While the page is open, a rule keeps its row.
    order: Vec<String>,
}

impl Default for KeptList {
    fn default() -> Self {
        Self { previews: Previews::new(MOST_PREVIEWS), order: Vec::new() }
    }
}

impl KeptList {
    /// Sorts the rules again when they are next shown.
    pub fn forget_order(&mut self) {
        self.order.clear();
    }

    /// Returns the text of the rule that the user chose, and whether a new soup is wanted too.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rules: &[KeptRule],
        current: &Rule,
        cx: &Context,
    ) -> Option<(String, bool)> {
        if rules.is_empty() {
            widgets::weak(ui, &msg!("kept-help"));
        }
        let position = |text: &String| rules.iter().position(|rule| rule.text == *text);
        let mut indices: Vec<_> = self.order.iter().filter_map(position).collect();
        if indices.len() < rules.len() {
            self.order = rules.iter().map(|rule| rule.text.clone()).collect();
            indices = (0..rules.len()).collect();
        }
        let current = text_of(current);
        let mut in_view = Vec::new();
        let mut choice = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().id_salt("kept").auto_shrink(false).show_viewport(ui, |ui, viewport| {
            show_visible_rows(ui, viewport, &indices, 0.0, row::HEIGHT, |ui, index| {
                let rule = &rules[index];
                in_view.push(&rule.text);
                if let Some(starts_soup) = self.show_row(ui, rule, current.as_ref() == Some(&rule.text)) {
                    choice = Some((rule.text.clone(), starts_soup));
                }
            });
        });
        self.previews.make_next(&in_view, &cx.waker, |text| {
            let rule = RuleFinder::of_program().locate(text)?.rule;
            let player = Clip::of_patch(&rule).ok().map(|clip| ClipPlayer::new(clip, rule.clone()));
            Ok(Preview { name: formatting::rule_name(&rule), player })
        });
        choice
    }

    fn show_row(&mut self, ui: &mut Ui, rule: &KeptRule, is_current: bool) -> Option<bool> {
        let date = rule.tried_at.to_zoned(TimeZone::system()).date().to_string();
        let tried = widgets::translate(ui, &msg!("kept-tried", date = date));
        let (name, player, problem) = match self.previews.get_mut(&rule.text) {
            Some(Ok(Preview { name, player })) => (name.as_ref(), player.as_mut(), None),
            Some(Err(cause)) => (None, None, Some(widgets::translate(ui, cause))),
            None => (None, None, None),
        };
        let name = name.map(|name| widgets::translate(ui, name)).filter(|name| *name != rule.text);
        let description = if name.is_some() { format!("{}\n{tried}", rule.text) } else { tried };
        let row = RuleRow {
            name: name.as_ref().unwrap_or(&rule.text),
            facts: rule.is_starred.then(|| widgets::translate(ui, &msg!("kept-starred"))),
            is_broken: problem.is_some(),
            description: problem.unwrap_or(description),
            tooltip: rule.text.clone(),
            probe_name: &rule.text,
            is_current,
            player,
        };
        row.show(ui)
    }
}
