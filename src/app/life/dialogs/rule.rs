//! The rule, in four forms that follow each other: text, boxes, four numbers and names.

use egui::{Ui, vec2};

use super::forms;
use crate::app::probe;
use crate::app::widgets::{self, Button};
use crate::life::{NAMED_RULES, Rule, Topology, World};
use crate::text::{Message, msg};

const LABEL_WIDTH: f32 = 130.0;

pub struct RuleForm {
    /// The last rule that made sense.
    rule: Rule,
    text: String,
    /// Above and below, for birth and then for survival; empty if the rule has no such form.
    bounds: [String; 4],
    problem: Option<Message>,
}

impl RuleForm {
    pub fn new(rule: Rule) -> Self {
        let bounds = rule.bounds().map(|([above, below], [over, under])| {
            [above, below, over, under].map(|bound| bound.to_string())
        });
        Self { rule, text: rule.to_string(), bounds: bounds.unwrap_or_default(), problem: None }
    }

    /// Returns the rule once it is confirmed.
    pub fn show(&mut self, ui: &mut Ui, topology: Topology) -> Option<Rule> {
        ui.spacing_mut().item_spacing.y = 5.0;
        widgets::row(ui, |ui| {
            if widgets::text_field(ui, &mut self.text, 250.0, &msg!("life-rule-field"), true).changed() {
                self.read_text();
            }
            if Button::text(msg!("life-rule-default")).clicked(ui) {
                *self = Self::new(Rule::CONWAY);
            }
        });
        self.show_boxes(ui);
        widgets::section(ui, &msg!("life-rule-bounds"));
        self.show_bounds(ui);
        widgets::section(ui, &msg!("life-rule-names"));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for &(name, rule) in NAMED_RULES {
                let button = Button::text(msg!("life-value", value = name)).selected(rule == self.rule);
                let response = button.min_size(0.0, 26.0).show(ui).on_hover_text(rule.to_string());
                probe::note(ui, name, response.rect);
                if response.clicked() {
                    *self = Self::new(rule);
                }
            }
        });
        ui.add_space(4.0);
        let help = if self.rule.has_b0() { msg!("life-rule-b0") } else { msg!("life-rule-help") };
        let checked = self.problem.clone().map_or_else(|| World { topology, rule: self.rule }.check(), Err);
        forms::conclude(ui, checked.map(|()| self.rule), &help, msg!("life-apply"))
    }

    fn read_text(&mut self) {
        match self.text.parse() {
            Ok(rule) => *self = Self { text: std::mem::take(&mut self.text), ..Self::new(rule) },
            Err(_) if self.text.contains(':') => self.problem = Some(msg!("life-rule-suffix")),
            Err(problem) => self.problem = Some(problem),
        }
    }

    fn read_bounds(&mut self) {
        match self
            .bounds
            .each_ref()
            .map(|text| text.trim().parse::<i32>().ok().filter(|bound| (-1..=9).contains(bound)))
        {
            [Some(above), Some(below), Some(over), Some(under)] => {
                let rule = Rule::from_bounds([above, below], [over, under]);
                *self = Self { bounds: std::mem::take(&mut self.bounds), ..Self::new(rule) };
            }
            _ => self.problem = Some(msg!("life-rule-bounds-unreadable")),
        }
    }

    fn show_boxes(&mut self, ui: &mut Ui) {
        let mut masks = [self.rule.birth_mask(), self.rule.survival_mask()];
        let mut changed = false;
        for (mask, label) in masks.iter_mut().zip([msg!("life-born-with"), msg!("life-survives-with")]) {
            row(ui, &label, |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for count in 0..=8 {
                    let button =
                        Button::text(msg!("life-value", value = count)).selected(*mask >> count & 1 == 1);
                    let response = button.min_size(36.0, 30.0).show(ui);
                    probe::note(ui, &format!("{}-{count}", label.key()), response.rect);
                    *mask ^= u16::from(response.clicked()) << count;
                    changed |= response.clicked();
                }
            });
        }
        if changed {
            *self = Self::new(Rule::from_masks(masks[0], masks[1]));
        }
    }

    fn show_bounds(&mut self, ui: &mut Ui) {
        let mut changed = false;
        for (pair, label) in self.bounds.chunks_mut(2).zip([msg!("life-born-if"), msg!("life-survives-if")]) {
            row(ui, &label, |ui| {
                for (index, (text, relation)) in
                    pair.iter_mut().zip([msg!("life-more-than"), msg!("life-fewer-than")]).enumerate()
                {
                    widgets::weak(ui, &relation);
                    let field =
                        egui::TextEdit::singleline(text).char_limit(3).hint_text("–").desired_width(40.0);
                    let response = ui
                        .add(field.align(egui::Align2::CENTER_CENTER).margin(egui::Margin::symmetric(4, 5)));
                    probe::note(ui, &format!("{}-{index}", label.key()), response.rect);
                    changed |= response.changed();
                }
            });
        }
        if changed {
            self.read_bounds();
        }
    }
}

fn row(ui: &mut Ui, label: &Message, contents: impl FnOnce(&mut Ui)) {
    widgets::row(ui, |ui| {
        let width = widgets::label(ui, label).rect.width();
        ui.add_space((LABEL_WIDTH - width).max(0.0));
        contents(ui);
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forms_follow_each_other_and_keep_the_last_good_rule() {
        let mut form = RuleForm::new(Rule::CONWAY);
        assert_eq!(form.bounds, ["2", "4", "1", "4"]);
        form.bounds[3] = "6".into();
        form.read_bounds();
        assert_eq!(form.text, "B3/S2345");
        form.text = "highlife".into();
        form.read_text();
        assert_eq!((form.rule.name(), &form.bounds), (Some("HighLife"), &Default::default()));
        form.text = "B9/S".into();
        form.read_text();
        assert_eq!((form.rule.name(), form.problem.unwrap().key()), (Some("HighLife"), "rule-count"));
    }
}
