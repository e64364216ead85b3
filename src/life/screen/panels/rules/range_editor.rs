//! The editor's control of the range, and the rest of the editor under Larger than Life.

use std::sync::Arc;

use egui::{Align, Layout, Sense, Ui, Vec2, vec2};

use super::mask_picture::MaskPicture;
use super::{intervals, letters, table_editor};
use crate::life::screen::tab::{DraggedRule, Tab, births_and_survivals};
use crate::life::world::{Family, Mask, RangeRule, Rule, Shape};
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::widgets::{self, Button};
use crate::shared::ui::{icons, probe};

/// The buttons for the shapes stand in three rows beside the picture, which is as high as they are. In points.
const SHAPE_BUTTON: Vec2 = vec2(36.0, 38.0);
const PICTURE_SIDE: f32 = 3.0 * SHAPE_BUTTON.y + 8.0;
const SHAPES_IN_A_ROW: usize = 5;
/// The range that a shape has on its button.
const BUTTON_RANGE: u32 = 4;
const RANGE_SLIDER_WIDTH: f32 = 140.0;

#[derive(Default)]
pub struct RangeEditor {
    /// The edited rule, until the pointer's button is released.
    draft: Option<DraggedRule>,
    scaling: Option<Scaling>,
    picture: MaskPicture,
    shape_pictures: [MaskPicture; Shape::NAMED.len()],
}

/// A series of changes to the range and the shape. Each starts from the same rule, so that rounding does not add up.
struct Scaling {
    origin: Rule,
    /// The shape that was asked for last, which a table of range 1 may not show.
    shape: Shape,
    result: Rule,
}

impl RangeEditor {
    /// Returns the rule that the editor shows while the world's is `rule`.
    pub fn shown_rule<'a>(&'a self, rule: &'a Rule) -> &'a Rule {
        self.draft.as_ref().map_or(rule, |draft| &draft.rule)
    }

    /// Shows the controls, of which a table has only the range, and changes the world's `rule` as they say.
    pub fn show(&mut self, ui: &mut Ui, rule: &Rule, tab: &mut Tab, cx: &Context) -> Result<(), Message> {
        // History and its kin exist only at range 1.
        if rule.family() != Family::Ordinary {
            return Ok(());
        }
        let shown = self.shown_rule(rule).clone();
        let counts = counts_of(&shown)?;
        let (range, is_range_held) = show_range(ui, counts.mask());
        let mut edited = range.map(|range| self.scaled(&shown, None, range));
        if let Some(shown_counts) = shown.range_rule() {
            let shape = self.show_shapes(ui, counts.mask())?;
            let scaled = shape.map(|shape| self.scaled(&shown, Some(shape), counts.mask().range() as u32));
            edited = edited.or(scaled).or(show_states_and_counts(ui, shown_counts));
        }
        if let Some(edited) = edited.transpose()? {
            let draft = self.draft.get_or_insert_with(|| edited.clone().into());
            draft.rule = edited;
            cx.waker.wake();
        }
        let Some(draft) = &mut self.draft else { return Ok(()) };
        // Every range needs kernels of its own, so the range waits for the end of its drag. The counts wait only for
        // the worker, so that changes do not pile up in a slow world.
        let is_held = ui.input(|input| input.pointer.any_down());
        if is_held && (is_range_held || tab.rule_changer.is_pending(tab.status())) {
            return Ok(());
        }
        let outcome = tab.rule_changer.set_dragged_rule(draft, &mut tab.document, cx);
        if !is_held {
            self.draft = None;
        }
        outcome
    }

    /// Returns `rule` with another range, and perhaps another shape.
    fn scaled(&mut self, rule: &Rule, shape: Option<Shape>, range: u32) -> Result<Rule, Message> {
        let (origin, last_shape) = match self.scaling.take().filter(|scaling| scaling.result == *rule) {
            Some(scaling) => (scaling.origin, scaling.shape),
            None => (rule.clone(), counts_of(rule)?.mask().shape()),
        };
        let shape = shape.unwrap_or(last_shape);
        let mask = Arc::new(Mask::named(shape, range.min(shape.greatest_range()))?);
        let counts = counts_of(&origin)?;
        // Back at its own neighbourhood, a table has its letters again.
        let result = if *counts.mask() == mask { origin.clone() } else { counts.scaled_to(mask)?.into() };
        self.scaling = Some(Scaling { origin, shape, result: result.clone() });
        Ok(result)
    }

    /// Shows the picture of `mask`, and a button for each shape. Returns the shape that was chosen.
    fn show_shapes(&mut self, ui: &mut Ui, mask: &Arc<Mask>) -> Result<Option<Shape>, Message> {
        let mut chosen = None;
        let mut show_row = |ui: &mut Ui, shapes: &[Shape], pictures: &mut [MaskPicture]| {
            for (shape, picture) in shapes.iter().zip(pictures) {
                let name = shape_name(*shape);
                let is_current = *shape == mask.shape();
                let response = letters::toggle_button(ui, SHAPE_BUTTON, is_current, name.key());
                let palette = widgets::palette(ui);
                let ink = if is_current { palette.accent } else { palette.weak };
                let range = if *shape == Shape::Triangular { BUTTON_RANGE / 2 } else { BUTTON_RANGE };
                picture.paint(ui, response.rect.shrink(4.0), &Arc::new(Mask::named(*shape, range)?), ink);
                if widgets::tooltip(response, &name, &[]).clicked() && !is_current {
                    chosen = Some(*shape);
                }
            }
            Ok::<_, Message>(())
        };
        let shown = ui.horizontal(|ui| {
            let palette = widgets::palette(ui);
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(PICTURE_SIDE), Sense::hover());
            ui.painter().rect_filled(rect, 8, palette.world);
            self.picture.paint(ui, rect.shrink(6.0), mask, palette.accent);
            probe::note(ui, "range-editor-picture", rect);
            let rows =
                Shape::NAMED.chunks(SHAPES_IN_A_ROW).zip(self.shape_pictures.chunks_mut(SHAPES_IN_A_ROW));
            let column = ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                rows.into_iter().try_for_each(|(shapes, pictures)| {
                    ui.horizontal(|ui| show_row(ui, shapes, pictures)).inner
                })
            });
            column.inner
        });
        shown.inner.map(|()| chosen)
    }
}

/// Returns the counts of a rule that is no rule file.
fn counts_of(rule: &Rule) -> Result<RangeRule, Message> {
    match rule.range_rule() {
        Some(rule) => Ok(rule.clone()),
        None => RangeRule::of_table(&births_and_survivals(rule)?),
    }
}

/// Returns the range if it was changed, and whether its slider is held. The range of a custom mask is fixed.
fn show_range(ui: &mut Ui, mask: &Mask) -> (Option<u32>, bool) {
    let old = mask.range() as u32;
    let greatest = mask.shape().greatest_range();
    let mut range = old;
    let mut is_held = false;
    widgets::row(ui, |ui| {
        widgets::label(ui, &msg!("range-editor-range", range = old))
            .on_hover_text(widgets::translate(ui, &msg!("range-editor-range-help")));
        if !Shape::NAMED.contains(&mask.shape()) {
            return;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if Button::icon(icons::PLUS, msg!("range-editor-wider"))
                .raised()
                .enabled(old < greatest)
                .clicked(ui)
            {
                range += 1;
            }
            if Button::icon(icons::MINUS, msg!("range-editor-narrower")).raised().enabled(old > 1).clicked(ui)
            {
                range -= 1;
            }
            // The slider is logarithmic, so that the small ranges have room.
            let old_fraction = f64::from(old).log(greatest.into());
            let mut fraction = old_fraction;
            let slider =
                widgets::slider(ui, &mut fraction, RANGE_SLIDER_WIDTH, &msg!("range-editor-range-help"));
            is_held = slider.is_pointer_button_down_on();
            if slider.changed() {
                range = match slider.interact_pointer_pos() {
                    Some(_) => f64::from(greatest).powf(fraction).round() as u32,
                    None => old.saturating_add_signed((fraction - old_fraction).signum() as i32),
                };
            }
        });
    });
    (Some(range).filter(|range| *range != old), is_held)
}

/// Returns the rule if it was changed.
fn show_states_and_counts(ui: &mut Ui, rule: &RangeRule) -> Option<Result<Rule, Message>> {
    let mask = rule.mask();
    let most = *mask.possible_counts().end();
    let states = widgets::row(ui, |ui| {
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let states = table_editor::show_states(ui, rule.states(), mask.weighted_states().is_none());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let size = match mask.shape() {
                    Shape::Gaussian | Shape::Weighted => msg!("range-editor-weight", count = most),
                    _ => msg!("range-editor-neighbours", count = most),
                };
                let text =
                    egui::RichText::new(widgets::translate(ui, &size)).color(widgets::palette(ui).weak);
                ui.add(egui::Label::new(text).truncate());
            });
            states
        });
        row.inner
    });
    // The slider stops short of B0, which would flash or fill the whole world in passing.
    let births =
        intervals::show(ui, &msg!("life-born-with"), rule.births(), i64::from(!rule.has_b0())..=most);
    let survivals = intervals::show(ui, &msg!("life-survives-with"), rule.survivals(), 0..=most);
    (states.is_some() || births.is_some() || survivals.is_some()).then(|| {
        let births = births.as_ref().unwrap_or(rule.births());
        let survivals = survivals.as_ref().unwrap_or(rule.survivals());
        RangeRule::new(mask.clone(), states.unwrap_or(rule.states()), births, survivals).map(Rule::from)
    })
}

fn shape_name(shape: Shape) -> Message {
    match shape {
        Shape::Moore => msg!("range-shape-moore"),
        Shape::VonNeumann => msg!("range-shape-von-neumann"),
        Shape::Circular => msg!("range-shape-circular"),
        Shape::L2 => msg!("range-shape-l2"),
        Shape::Checkerboard => msg!("range-shape-checkerboard"),
        Shape::AlignedCheckerboard => msg!("range-shape-aligned-checkerboard"),
        Shape::Cross => msg!("range-shape-cross"),
        Shape::Saltire => msg!("range-shape-saltire"),
        Shape::Star => msg!("range-shape-star"),
        Shape::Hash => msg!("range-shape-hash"),
        Shape::Hexagonal => msg!("range-shape-hexagonal"),
        Shape::Asterisk => msg!("range-shape-asterisk"),
        Shape::Tripod => msg!("range-shape-tripod"),
        Shape::Triangular => msg!("range-shape-triangular"),
        Shape::Gaussian => msg!("range-shape-gaussian"),
        Shape::Custom | Shape::Weighted => unreachable!("only the named shapes have buttons"),
    }
}

#[test]
fn a_series_of_ranges_and_shapes_leads_back_to_the_same_rule() {
    let tlife: Rule = "tlife".parse().unwrap();
    let mut editor = RangeEditor::default();
    let mut rule = tlife.clone();
    let mut change = |shape, range| {
        rule = editor.scaled(&rule, shape, range).unwrap();
        rule.clone()
    };
    change(None, 2);
    assert_eq!(change(None, 5).to_string(), "R5,C0,S33-59,B34-47");
    assert_eq!(change(Some(Shape::Gaussian), 500).reach(), 50);
    assert!(change(Some(Shape::Circular), 1).table().is_some());
    assert!(change(None, 3).to_string().ends_with(",NC"));
    assert_eq!(change(Some(Shape::Moore), 1), tlife);
}
