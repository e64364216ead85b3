//! The page on which each side's formation is chosen from a panel of cards. The battlefield behind the panels
//! shows a preview of the formations.
//!
//! Lengths are in [stage units](crate::battle::scene::Picture). `ambient` is the clock of decorative motion,
//! in seconds.

use glam::{Vec2, vec2};
use serde_json::{Value, json};

use super::actions::{self, Action, Keys};
use super::legion::controls;
use super::overlay::{Overlay, TextStyle};
use crate::battle::game::{Formation, Mode, Setup, Side};
use crate::battle::scene::{self, Moment, Scenery, Script, palette};
use crate::battle::sprites::{Art, Colour, Quad};
use crate::shared::text::msg;

/// The size of one formation's card.
const CARD: Vec2 = vec2(172.0, 92.0);
const CARD_GAP: f32 = 8.0;

pub struct FormationPicker {
    pub setup: Setup,
    /// The side whose formation the next digit key chooses. It is `None` once both have chosen, and a further
    /// digit then starts over.
    choosing: Option<Side>,
    has_chosen: [bool; 2],
    /// The formations on the field: the chosen ones, or the one under the pointer.
    previewed: [Formation; 2],
    /// The animation of the units walking into the previewed formations.
    walk: Script,
    /// The seconds since that walk began.
    walk_seconds: f32,
}

impl FormationPicker {
    pub fn new(setup: Setup) -> FormationPicker {
        let line_up = setup.opening();
        let walk = Script::regrouping(line_up.clone(), &line_up);
        FormationPicker {
            setup,
            choosing: Some(Side::Brothers),
            has_chosen: [false; 2],
            previewed: setup.formations,
            walk,
            walk_seconds: 0.0,
        }
    }

    pub fn keys(&self) -> Keys {
        use actions::*;
        let skills = (self.setup.mode == Mode::Turns).then_some(SKILLS);
        let sizes = controls::SIZES.iter().filter(|_| self.setup.mode == Mode::Legion);
        let listed = [START, &SIDES[0], &SIDES[1], LOAD, MENU].into();
        Keys { listed, others: FORMATIONS.iter().chain(skills).chain(sizes).collect() }
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Choose(side) => self.choosing = Some(side),
            Action::Formation(formation) => {
                if self.choosing.is_none() {
                    self.has_chosen = [false; 2];
                }
                let side = self.choosing.unwrap_or(Side::Brothers);
                self.setup.formations[side.index()] = formation;
                self.has_chosen[side.index()] = true;
                // The other side chooses next, unless it already has.
                self.choosing = Some(side.enemy()).filter(|other| !self.has_chosen[other.index()]);
            }
            Action::ChangeSize { more } => controls::change_size(&mut self.setup, more),
            Action::Skills => self.setup.skills = !self.setup.skills,
            _ => {}
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.walk_seconds += seconds;
    }

    pub fn show(&mut self, overlay: &mut Overlay, ambient: f32) {
        let scenery = Scenery::of_seed(Some(self.setup.seed));
        scene::draw_field(
            overlay.picture,
            Moment {
                script: &self.walk,
                time: self.walk_seconds,
                ambient,
                scenery,
                has_close_ups: false,
                has_controls: false,
            },
        );
        let to_preview = Side::ALL
            .map(|side| self.draw_panel(overlay, side).unwrap_or(self.setup.formations[side.index()]));
        if to_preview != self.previewed {
            let line_up = |formations| Setup { formations, ..self.setup }.opening();
            self.walk = Script::regrouping(line_up(self.previewed), &line_up(to_preview));
            self.previewed = to_preview;
            self.walk_seconds = 0.0;
        }
        let buttons_centre = vec2(overlay.picture.size.x / 2.0, overlay.picture.size.y - 112.0);
        let size = vec2(280.0, 60.0);
        if self.setup.mode == Mode::Turns {
            let label = if self.setup.skills { msg!("arena-skills-on") } else { msg!("arena-skills-off") };
            let is_primary = false;
            overlay.draw_button(buttons_centre - Vec2::X * 150.0, size, actions::SKILLS, &label, is_primary);
        } else {
            controls::draw_size_picker(overlay, &self.setup, buttons_centre - Vec2::X * 190.0);
        }
        overlay.draw_primary_button(buttons_centre + Vec2::X * 150.0, size, actions::START);
    }

    /// Draws a side's panel of eight cards, and returns the formation under the pointer.
    fn draw_panel(&self, overlay: &mut Overlay, side: Side) -> Option<Formation> {
        // The cards form four columns and two rows, under a title.
        let size = (CARD + CARD_GAP) * vec2(4.0, 2.0) + vec2(44.0, 76.0);
        // The brothers' panel is on the left, and the monsters' on the right.
        let outward = [-1.0, 1.0][side.index()];
        let half_width = overlay.picture.size.x / 2.0;
        let centre =
            vec2(half_width + outward * (half_width - 18.0 - size.x / 2.0).min(560.0), 14.0 + size.y / 2.0);
        let is_choosing = Some(side) == self.choosing;
        overlay.draw_plaque(
            centre,
            size,
            if is_choosing { palette::panel_of_side(side) } else { palette::LACQUER },
        );
        let chosen = self.setup.formations[side.index()];
        let (title, colour) = if is_choosing {
            (msg!("arena-choosing", side = side.name()), palette::GOLD)
        } else {
            (msg!("arena-chosen", side = side.name(), formation = chosen.name()), palette::CREAM)
        };
        overlay.draw_text(
            &title,
            centre - Vec2::Y * (size.y / 2.0 - 36.0),
            TextStyle::new(27.0, colour).bold(),
        );

        let mut hovered = None;
        for (index, formation) in Formation::ALL.into_iter().enumerate() {
            let grid_offset = vec2((index % 4) as f32 - 1.5, (index / 4) as f32 - 0.5);
            let at = centre + grid_offset * (CARD + CARD_GAP) + Vec2::Y * 18.0;
            let response = overlay.click_area(&format!("{}-{}", side.key(), formation.number()), at, CARD);
            if response.clicked() {
                overlay.actions.extend([Action::Choose(side), Action::Formation(formation)]);
            }
            if hovered.is_none() && response.hovered() {
                hovered = Some(formation);
            }
            let highlight = if formation == chosen {
                0.26
            } else if response.hovered() {
                0.16
            } else {
                0.07
            };
            overlay.picture.add(Quad::shape(Art::Solid, at, CARD, palette::of_side(side).faded(highlight)));
            if formation == chosen {
                overlay.draw_outline(at, CARD, 2.5, palette::of_side(side));
            }
            draw_diagram(overlay, side, formation, at + vec2(14.0, -14.0));
            overlay.draw_text(
                &formation.name(),
                at + Vec2::Y * 30.0,
                TextStyle::new(21.0, palette::CREAM).with_max_width(CARD.x - 12.0),
            );
            let key = actions::FORMATIONS[index].chords.defaults[0];
            overlay.draw_keycap(
                key,
                at - CARD / 2.0 + vec2(8.0, 23.0),
                1.0,
                if is_choosing { 1.0 } else { 0.35 },
            );
        }
        hovered
    }

    /// Describes the page for tests that drive the window.
    pub fn report(&self) -> Value {
        json!({
            "page": "formations",
            "mode": self.setup.mode.key(),
            "seed": self.setup.seed,
            "choosing": self.choosing.map(Side::key),
            "formations": self.setup.formations.map(Formation::number),
            "preview": self.previewed.map(Formation::number),
            "units": self.setup.units,
            "skills": self.setup.skills,
        })
    }
}

/// Draws a small diagram of the formation, with a dot for each unit.
fn draw_diagram(overlay: &mut Overlay, side: Side, formation: Formation, centre: Vec2) {
    let line_up = Setup { formations: [formation; 2], ..Setup::new(Mode::Turns, 0) }.opening();
    let dots: Vec<_> = line_up
        .living(side)
        .map(|(_, unit)| (scene::Board::coordinates(unit.cell), unit.character))
        .collect();
    let (min, max) =
        dots.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), &(cell, _)| (min.min(cell), max.max(cell)));
    let dot_spacing = vec2(13.0, (46.0 / (max.y - min.y)).min(12.0));
    for (cell, character) in dots {
        let colour = palette::of_character(character).mix(Colour::WHITE, 0.15);
        overlay.picture.add(Quad::shape(
            Art::Disc,
            centre + (cell - min.midpoint(max)) * dot_spacing,
            Vec2::splat(10.5),
            colour,
        ));
    }
}
