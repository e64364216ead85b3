//! The panel of the soup search, at the right of the window. The search itself goes on while the panel is closed.
//!
//! The panel follows the world's rule, except while a search is running: a look at another tab should not end that.

mod chosen;
mod filters;
mod header;
mod list;
mod portraits;
mod row_order;

use chosen::ChosenKind;
use egui::Ui;
use list::KindList;
use serde_json::{Value, json};

use super::controls::ActionControls;
use crate::life::document::Backends;
use crate::life::finds::{Announcement, Filter, FindsClient, Request, SearchState, Subject};
use crate::life::screen::actions::{SearchAction, SoupAction};
use crate::life::screen::kind_names;
use crate::life::screen::tab::Tab;
use crate::life::soup_search::{SearchRule, SearchSymmetry};
use crate::life::world::Rule;
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::widgets::{self, ListSearch};

/// The width in points, which has room for the five filters in German.
const WIDTH: f32 = 344.0;

pub struct SearchPanel {
    pub client: FindsClient,
    is_open: bool,
    /// The world's rule when the panel last looked, and that rule as it is searched, or why it cannot be.
    world_rule: Option<(Rule, Result<SearchRule, Message>)>,
    /// The rule whose finds are shown. It is `None` if the panel has followed the world to one that cannot be searched.
    rule: Option<SearchRule>,
    symmetry: SearchSymmetry,
    filter: Filter,
    field: ListSearch,
    list: KindList,
    chosen: Option<ChosenKind>,
}

impl SearchPanel {
    pub fn new(cx: &Context) -> Result<Self, Message> {
        let notifier = cx.notices.notifier.clone();
        let notify = Box::new(move |severity, notice| notifier.post(severity, notice));
        Ok(Self {
            client: FindsClient::start(&cx.data_dir, cx.waker.clone(), notify)?,
            is_open: false,
            world_rule: None,
            rule: None,
            symmetry: SearchSymmetry::default(),
            filter: Filter::default(),
            field: ListSearch::default(),
            list: KindList::default(),
            chosen: None,
        })
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn open(&mut self, tab: &Tab) {
        if !std::mem::replace(&mut self.is_open, true) {
            self.world_rule = None;
            self.follow_world(tab);
        }
    }

    pub fn take_keyboard(&mut self) {
        self.field.take_keyboard();
    }

    /// Returns whether the panel was open.
    pub fn close(&mut self) -> bool {
        std::mem::take(&mut self.is_open)
    }

    /// Takes the search's latest state, and announces a first sighting. Call it in every frame.
    pub fn refresh(&mut self, cx: &Context) {
        let was_running = self.client.is_running();
        if let Some(Announcement { code, object, others }) = self.client.refresh() {
            let name = kind_names::title(&code, object.as_deref());
            cx.notices.info(msg!("finds-first-sighting", name = name, others = others));
        }
        if let SearchState::Ended(cause) = self.client.state()
            && was_running
            && !self.is_open
        {
            cx.notices.warn(cause.clone());
        }
    }

    fn subject(&self) -> Option<Subject> {
        Some(Subject { rule: self.rule?, symmetry: self.symmetry })
    }

    fn follow_world(&mut self, tab: &Tab) {
        let rule = tab.rule_changer.latest_rule(tab.status());
        // While a soup is being opened, the status may be that of a new tab's empty world.
        let is_ready = tab.has_world() && !tab.document.is_opening();
        if is_ready && self.world_rule.as_ref().is_none_or(|(known, _)| *known != rule) {
            let searched = SearchRule::new(&rule);
            if !self.client.is_running() {
                self.set_subject(searched.as_ref().ok().copied(), self.symmetry);
            }
            self.world_rule = Some((rule, searched));
        }
    }

    fn set_subject(&mut self, rule: Option<SearchRule>, symmetry: SearchSymmetry) {
        self.rule = rule;
        self.symmetry = symmetry;
        let subject = self.subject();
        self.chosen.take_if(|chosen| Some(chosen.subject) != subject);
        if let Some(subject) = subject {
            self.client.send(Request::Show(subject));
        }
    }

    /// Returns the world's rule, if it can be searched.
    fn searchable_world_rule(&self) -> Option<SearchRule> {
        self.world_rule.as_ref()?.1.as_ref().ok().copied()
    }

    /// Carries out an action. The panel must be open for [`SearchAction::ToggleRun`], unless a search is running.
    pub fn apply(&mut self, action: SearchAction, tab: &mut Tab, backends: &Backends, cx: &Context) {
        match action {
            SearchAction::ToggleRun if self.client.is_running() => self.client.send(Request::Pause),
            SearchAction::ToggleRun if self.rule.is_some() => {
                self.client.send(Request::Run(backends.clone()))
            }
            SearchAction::ToggleRun => {}
            SearchAction::SetSymmetry(symmetry) => self.set_subject(self.rule, symmetry),
            SearchAction::UseWorldRule => self.set_subject(self.searchable_world_rule(), self.symmetry),
            SearchAction::Soup(action) => match self.chosen.as_mut().zip(self.client.listing()) {
                Some((chosen, listing)) if chosen.subject == listing.subject => {
                    chosen.apply(action, listing, tab, cx)
                }
                _ => cx.notices.info(msg!("finds-none-chosen", key = cx.keymap.hint("finds-search"))),
            },
        }
    }

    /// Shows the panel if it is open.
    pub fn show(&mut self, ui: &mut Ui, tab: &mut Tab, cx: &Context) {
        if !self.is_open {
            return;
        }
        self.follow_world(tab);
        let mut controls = ActionControls::default();
        let panel = egui::Panel::right("search").exact_size(WIDTH).resizable(false);
        panel.frame(widgets::bar(ui).inner_margin(10)).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 6.0);
            self.show_contents(ui, &mut controls, cx);
        });
        tab.queue(controls.actions);
    }

    fn show_contents(&mut self, ui: &mut Ui, controls: &mut ActionControls, cx: &Context) {
        let subject = self.subject();
        let listing = self.client.listing().filter(|listing| Some(listing.subject) == subject).cloned();
        let soups = listing.as_ref().map_or(0, |listing| listing.soups);
        header::show_heading(ui, soups > 0, controls);
        let Some(subject) = subject else {
            if let Some((_, Err(cause))) = &self.world_rule {
                header::show_note(ui, cause, widgets::palette(ui).weak);
            }
            return self.field.release_keyboard(ui);
        };
        header::show_buttons(ui, self.symmetry, self.client.is_running(), soups > 0, controls);
        let unlisted = listing.as_ref().map_or(0, |listing| self.list.order.unlisted(listing));
        if header::show_totals(ui, subject, listing.as_deref(), self.client.state(), unlisted) {
            self.list.go_to_top();
        }
        if let SearchState::Ended(cause) = self.client.state() {
            header::show_note(ui, cause, widgets::palette(ui).warning);
        }
        if let Some(problem) = self.client.problem() {
            header::show_note(ui, problem, widgets::palette(ui).warning);
        }
        if let Some(rule) = self.searchable_world_rule().filter(|rule| *rule != subject.rule) {
            header::show_other_rule(ui, rule, controls);
        }
        let before = self.filter.clone();
        let is_entered = filters::show(ui, &mut self.filter, &mut self.field);
        if self.filter != before {
            self.client.send(Request::Filter(self.filter.clone()));
        }
        let Some(listing) = listing else { return };
        if let Some(chosen) = &self.chosen {
            chosen.show(ui, &listing, &self.list.portraits, controls);
        }
        if soups == 0 && !self.client.is_running() {
            header::show_note(ui, &msg!("finds-help"), widgets::palette(ui).weak);
        } else if listing.rows.is_empty() && !listing.kinds.is_empty() {
            header::show_note(ui, &msg!("explore-no-match"), widgets::palette(ui).weak);
        }
        // Enter waits for the rows that match what has been typed.
        let field = (listing.filter == self.filter).then_some(&mut self.field);
        let selected = self.chosen.as_ref().map(|chosen| chosen.index);
        match self.list.show(ui, &listing, selected, field, cx) {
            Some(index) => {
                self.chosen = Some(ChosenKind::new(subject, index));
                controls.push(SearchAction::Soup(SoupAction::Watch));
            }
            None if is_entered && self.filter.query.is_empty() && !self.client.is_running() => {
                controls.push(SearchAction::ToggleRun)
            }
            None => {}
        }
    }

    /// Returns the state for automated tests.
    pub fn report(&self) -> Value {
        let listing = self.client.listing();
        json!({
            "open": self.is_open,
            "running": self.client.is_running(),
            "busy": self.client.is_busy(),
            "soups": listing.map(|listing| listing.soups),
            "rows": listing.map(|listing| listing.rows.len()),
            "kept_rules": Vec::from_iter(self.client.rules().iter().map(|rule| json!([rule.text, rule.is_starred]))),
        })
    }
}
