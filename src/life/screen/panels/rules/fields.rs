//! The text fields of the rule panel: the rule's text, and four bounds on the neighbour counts for birth and
//! survival. Both follow the world's rule.

use egui::{Key, Ui};

use crate::life::screen::formatting;
use crate::life::world::{Rule, RuleTable};
use crate::shared::text::{Message, msg};
use crate::shared::ui::{probe, widgets};

const LABEL_WIDTH: f32 = 92.0;
/// The most letters of a rule in the field. A text that fills the field may have been cut off as it was pasted.
const LONGEST_TEXT: usize = widgets::FIELD_LETTERS - 1;

pub struct RuleFields {
    /// The rule that the fields were last set to.
    rule: Rule,
    text: String,
    /// The exclusive lower and upper bounds for birth, and then for survival. They are empty if bounds cannot
    /// express the rule.
    bounds: [String; 4],
    problem: Option<Message>,
    /// Whether the text is to get the focus back, so that it can be corrected.
    wants_focus: bool,
    /// Whether the text is to get the focus and be selected, so that typing replaces it.
    wants_selection: bool,
}

impl RuleFields {
    pub fn new(rule: &Rule) -> Self {
        let bounds = rule.table().and_then(|table| table.bounds());
        let bounds = bounds.map(|[[birth_lower, birth_upper], [survival_lower, survival_upper]]| {
            [birth_lower, birth_upper, survival_lower, survival_upper].map(|bound| bound.to_string())
        });
        Self {
            rule: rule.clone(),
            text: formatting::rule_within(rule, LONGEST_TEXT),
            bounds: bounds.unwrap_or_default(),
            problem: None,
            wants_focus: false,
            wants_selection: false,
        }
    }

    /// Sets the fields to `rule` if it has changed.
    pub fn follow(&mut self, rule: &Rule) {
        if *rule != self.rule {
            // Several sets of bounds may give the same rule, so those that the user typed are kept if they
            // give this one.
            let from_bounds = self.rule.table().and_then(|old| self.read_bounds(&old).ok());
            let typed = from_bounds.filter(|table| rule.table() == Some(*table)).map(|_| self.bounds.clone());
            *self = Self::new(rule);
            if let Some(typed) = typed {
                self.bounds = typed;
            }
        }
    }

    /// Shows under the text why a change of rule was refused, or clears that.
    pub fn set_problem(&mut self, problem: Option<Message>) {
        self.wants_focus = problem.is_some() && self.is_edited();
        self.problem = problem;
    }

    pub fn select_text(&mut self) {
        self.wants_selection = true;
    }

    fn is_edited(&self) -> bool {
        self.text != formatting::rule_within(&self.rule, LONGEST_TEXT)
    }

    /// Shows the rule's text. It returns the text only once Enter is pressed, because half-typed rules could
    /// kill the pattern.
    pub fn show_text(&mut self, ui: &mut Ui) -> Option<String> {
        let response =
            widgets::text_field(ui, &mut self.text, ui.available_width(), &msg!("life-rule-field"), true);
        if response.changed() {
            self.problem = None;
        }
        let is_entered = response.lost_focus()
            && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
        if std::mem::take(&mut self.wants_focus) {
            response.request_focus();
        }
        if widgets::can_take_focus(ui) && std::mem::take(&mut self.wants_selection) {
            widgets::focus_field(ui, response.id, &self.text);
        }
        if let Some(problem) = &self.problem {
            widgets::problem(ui, problem);
        }
        if is_entered && self.text.chars().count() > LONGEST_TEXT {
            self.set_problem(Some(msg!("range-editor-long-text", most = LONGEST_TEXT)));
            return None;
        }
        // The name of a rule file might find another version than the world's, so unchanged text asks for nothing.
        (is_entered && self.is_edited()).then(|| self.text.clone())
    }

    /// Returns the rule of the bounds, with the neighbourhood and the states of `table`.
    fn read_bounds(&self, table: &RuleTable) -> Result<RuleTable, Message> {
        // The bounds are exclusive, so -1 and 9 admit the counts 0 and 8.
        let number = |text: &String| text.trim().parse::<i32>().ok().filter(|bound| (-1..=9).contains(bound));
        let [Some(birth_lower), Some(birth_upper), Some(survival_lower), Some(survival_upper)] =
            self.bounds.each_ref().map(number)
        else {
            return Err(msg!("life-rule-bounds-unreadable"));
        };
        Ok(RuleTable::from_bounds(
            table.neighbourhood(),
            [birth_lower, birth_upper],
            [survival_lower, survival_upper],
        )
        .with_states_of(table))
    }

    /// Shows the bounds. Returns the rule whenever they have changed and are valid.
    pub fn show_bounds(&mut self, ui: &mut Ui, table: &RuleTable) -> Option<RuleTable> {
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
        let parsed = self.read_bounds(table);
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
    use crate::life::world::reference::rule;
    let of_bounds =
        |fields: &RuleFields| fields.read_bounds(&fields.rule.table().unwrap()).unwrap().to_string();
    let mut fields = RuleFields::new(&Rule::CONWAY);
    assert_eq!(fields.bounds, ["2", "4", "1", "4"]);
    fields.follow(&rule("Star Wars"));
    fields.bounds[3] = "9".into();
    assert_eq!(of_bounds(&fields), "345678/2/4");
    fields.follow(&rule("LifeSuper"));
    fields.bounds[3] = "5".into();
    assert_eq!(of_bounds(&fields), "B3/S234Super");
    fields.follow(&rule("highlife"));
    assert_eq!((fields.text.as_str(), &fields.bounds), ("B36/S23", &Default::default()));
    fields.follow(&Rule::CONWAY);
    fields.follow(&rule("WireWorld"));
    assert_eq!((fields.text.as_str(), &fields.bounds), ("WireWorld", &Default::default()));
}

#[test]
fn a_very_long_rule_is_cut_short_and_does_not_count_as_edited() {
    let text = format!("R40,C0,S1,B2,N@{}", "F".repeat(1640));
    let rule: Rule = text.parse().unwrap();
    let fields = RuleFields::new(&rule);
    assert_eq!((fields.is_edited(), fields.text), (false, format!("{}…", &text[..LONGEST_TEXT - 1])));
    assert_eq!(formatting::rule(&rule), format!("{}…", &text[..31]));
}
