//! The text fields of the rule panel: the rule's text, and four bounds on the neighbour counts for birth and
//! survival. Both follow the world's rule.

use egui::{Key, Ui};

use crate::life::world::RuleTable;
use crate::shared::text::{Message, msg};
use crate::shared::ui::{probe, widgets};

const LABEL_WIDTH: f32 = 92.0;

pub struct RuleFields {
    /// The rule that the fields were last set to.
    rule: RuleTable,
    text: String,
    /// The exclusive lower and upper bounds for birth, and then for survival. They are empty if bounds cannot
    /// express the rule.
    bounds: [String; 4],
    pub problem: Option<Message>,
}

impl RuleFields {
    pub fn new(rule: RuleTable) -> Self {
        let bounds = rule.bounds().map(|[[birth_lower, birth_upper], [survival_lower, survival_upper]]| {
            [birth_lower, birth_upper, survival_lower, survival_upper].map(|bound| bound.to_string())
        });
        Self { rule, text: rule.to_string(), bounds: bounds.unwrap_or_default(), problem: None }
    }

    /// Sets the fields to `rule` if it has changed.
    pub fn follow(&mut self, rule: RuleTable) {
        if rule != self.rule {
            // Several sets of bounds may give the same rule, so those that the user typed are kept if they
            // give this one.
            let typed = (self.read_bounds() == Ok(rule)).then(|| std::mem::take(&mut self.bounds));
            *self = Self::new(rule);
            if let Some(typed) = typed {
                self.bounds = typed;
            }
        }
    }

    /// Shows the rule's text. It returns the rule only once Enter is pressed, because half-typed rules could
    /// kill the pattern.
    pub fn show_text(&mut self, ui: &mut Ui) -> Option<RuleTable> {
        let response =
            widgets::text_field(ui, &mut self.text, ui.available_width(), &msg!("life-rule-field"), true);
        if response.changed() {
            self.problem = None;
        }
        let is_entered = response.lost_focus()
            && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
        let parsed = is_entered.then(|| self.read_text());
        if let Some(Err(problem)) = &parsed {
            self.problem = Some(problem.clone());
            response.request_focus();
        }
        if let Some(problem) = &self.problem {
            widgets::problem(ui, problem);
        }
        parsed?.ok()
    }

    /// Parses the rule's text. A colon starts a topology suffix, which this field does not accept, and gets
    /// an error of its own.
    fn read_text(&self) -> Result<RuleTable, Message> {
        self.text
            .parse()
            .map_err(|problem| if self.text.contains(':') { msg!("life-rule-suffix") } else { problem })
    }

    fn read_bounds(&self) -> Result<RuleTable, Message> {
        // The bounds are exclusive, so -1 and 9 admit the counts 0 and 8.
        let number = |text: &String| text.trim().parse::<i32>().ok().filter(|bound| (-1..=9).contains(bound));
        let [Some(birth_lower), Some(birth_upper), Some(survival_lower), Some(survival_upper)] =
            self.bounds.each_ref().map(number)
        else {
            return Err(msg!("life-rule-bounds-unreadable"));
        };
        Ok(RuleTable::from_bounds(
            self.rule.neighbourhood(),
            [birth_lower, birth_upper],
            [survival_lower, survival_upper],
        )
        .with_states_of(&self.rule))
    }

    /// Shows the bounds. Returns the rule whenever they have changed and are valid.
    pub fn show_bounds(&mut self, ui: &mut Ui) -> Option<RuleTable> {
        let mut changed = false;
        for (pair, label) in self.bounds.chunks_mut(2).zip([msg!("life-born-if"), msg!("life-survives-if")]) {
            widgets::row(ui, |ui| {
                let width = widgets::label(ui, &label).rect.width();
                ui.add_space((LABEL_WIDTH - width).max(0.0));
                for (index, (text, relation)) in
                    pair.iter_mut().zip([msg!("life-more-than"), msg!("life-fewer-than")]).enumerate()
                {
                    widgets::weak(ui, &relation);
                    let field =
                        egui::TextEdit::singleline(text).char_limit(3).hint_text("–").desired_width(26.0);
                    let response = ui
                        .add(field.align(egui::Align2::CENTER_CENTER).margin(egui::Margin::symmetric(2, 5)));
                    probe::note(ui, &format!("{}-{index}", label.key()), response.rect);
                    changed |= response.changed();
                }
            });
        }
        let parsed = self.read_bounds();
        let has_input = self.bounds.iter().any(|text| !text.is_empty());
        if let Err(problem) = &parsed
            && has_input
        {
            widgets::problem(ui, problem);
        }
        if changed { parsed.ok() } else { None }
    }
}

#[test]
fn the_fields_follow_the_rule_and_keep_its_states() {
    let mut fields = RuleFields::new(RuleTable::CONWAY);
    assert_eq!(fields.bounds, ["2", "4", "1", "4"]);
    fields.follow("Star Wars".parse().unwrap());
    fields.bounds[3] = "9".into();
    assert_eq!(fields.read_bounds().unwrap().to_string(), "345678/2/4");
    fields.follow("LifeSuper".parse().unwrap());
    fields.bounds[3] = "5".into();
    assert_eq!(fields.read_bounds().unwrap().to_string(), "B3/S234Super");
    fields.text = "highlife".into();
    fields.follow(fields.read_text().unwrap());
    assert_eq!((fields.text.as_str(), &fields.bounds), ("B36/S23", &Default::default()));
    fields.text = "B9/S".into();
    assert_eq!(fields.read_text().unwrap_err().key(), "rule-count");
}
