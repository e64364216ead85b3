//! A dialog's field for a rule, which may be a notation, a name or the path of a rule file. It is looked up in the
//! background as the user types.

use egui::Ui;

use crate::life::screen::formatting;
use crate::life::screen::rule_lookup::Lookup;
use crate::life::screen::tab::Tab;
use crate::life::world::Rule;
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::widgets;

/// A text that fills the field may have been cut off as it was pasted.
const LONGEST_TEXT: usize = widgets::FIELD_LETTERS - 1;

pub struct RuleField {
    text: String,
    /// The text that was last looked up. At first it stands for the proposed rule, which its name might not find.
    looked_up: String,
    /// There is only one at a time, so that quick typing does not pile them up.
    lookup: Option<Lookup>,
    last_found: Rule,
    problem: Option<Message>,
    has_focus: bool,
}

impl RuleField {
    pub fn new(rule: Rule) -> Self {
        let text = formatting::rule_within(&rule, LONGEST_TEXT);
        Self {
            looked_up: text.clone(),
            text,
            lookup: None,
            last_found: rule,
            problem: None,
            has_focus: false,
        }
    }

    /// Returns the rule of the text, or `None` while it is being looked up.
    pub fn rule(&self) -> Option<Result<Rule, Message>> {
        let outcome = self.problem.clone().map_or_else(|| Ok(self.last_found.clone()), Err);
        self.lookup.is_none().then_some(outcome)
    }

    pub fn last_found(&self) -> &Rule {
        &self.last_found
    }

    pub fn is_half_typed(&self) -> bool {
        self.has_focus && self.problem.is_some()
    }

    /// Shows the field and the rule's name. Returns the rule in the frame in which it is found.
    pub fn show(&mut self, ui: &mut Ui, width: f32, tab: &Tab, cx: &Context) -> Option<&Rule> {
        self.has_focus =
            widgets::text_field(ui, &mut self.text, width, &msg!("life-rule-field"), false).has_focus();
        let mut is_found = false;
        if let Some(outcome) = self.lookup.as_ref().and_then(|lookup| lookup.job.finished()) {
            self.lookup = None;
            self.problem = outcome.map(|chosen| self.last_found = chosen.rule).err();
            is_found = self.problem.is_none();
        }
        if self.lookup.is_none() && self.text != self.looked_up {
            self.looked_up.clone_from(&self.text);
            if self.text.chars().count() > LONGEST_TEXT {
                self.problem = Some(msg!("range-editor-long-text", most = LONGEST_TEXT));
            } else {
                let starts_soup = false;
                self.lookup = Some(Lookup::start(self.text.clone(), starts_soup, tab, cx));
            }
        }
        if self.problem.is_none() {
            let rule = &self.last_found;
            let name =
                formatting::rule_name(rule).unwrap_or_else(|| formatting::verbatim(formatting::rule(rule)));
            ui.add(egui::Label::new(egui::RichText::new(widgets::translate(ui, &name)).weak()).truncate());
        }
        is_found.then_some(&self.last_found)
    }
}
