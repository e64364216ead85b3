//! The page on which the formations are chosen. The field shows a preview of them.

use glam::{Vec2, vec2};
use serde_json::{Value, json};

use super::actions::{self, Action, Keys};
use super::legion::controls;
use super::overlay::{Overlay, TextStyle};
use crate::battle::game::{Formation, Mode, Setup, Side};
use crate::battle::scene::{self, Moment, Scenery, Script, palette};
use crate::battle::sprites::{Art, Colour, Quad};
use crate::shared::text::msg;

const CARD: Vec2 = vec2(172.0, 92.0);
const GAP: f32 = 8.0;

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
    walked: f32,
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
            walked: 0.0,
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
                self.choosing = Some(side.enemy()).filter(|other| !self.has_chosen[other.index()]);
            }
            Action::ChangeSize { more } => controls::change_size(&mut self.setup, more),
            Action::Skills => self.setup.skills = !self.setup.skills,
            _ => {}
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.walked += seconds;
    }

    pub fn show(&mut self, overlay: &mut Overlay, ambient: f32) {
        let scenery = Scenery::of_seed(Some(self.setup.seed));
        scene::draw_field(
            overlay.picture,
            Moment { script: &self.walk, time: self.walked, ambient, scenery, has_close_ups: false },
        );
        let wanted =
            Side::ALL.map(|side| self.panel(overlay, side).unwrap_or(self.setup.formations[side.index()]));
        if wanted != self.previewed {
            let line_up = |formations| Setup { formations, ..self.setup }.opening();
            self.walk = Script::regrouping(line_up(self.previewed), &line_up(wanted));
            self.previewed = wanted;
            self.walked = 0.0;
        }
        let foot = vec2(overlay.picture.size.x / 2.0, overlay.picture.size.y - 112.0);
        let size = vec2(280.0, 60.0);
        if self.setup.mode == Mode::Turns {
            let label = if self.setup.skills { msg!("arena-skills-on") } else { msg!("arena-skills-off") };
            overlay.labelled_button(foot - Vec2::X * 150.0, size, actions::SKILLS, &label, false);
        } else {
            controls::show_size(overlay, &self.setup, foot - Vec2::X * 190.0);
        }
        overlay.button(foot + Vec2::X * 150.0, size, actions::START, true);
    }

    /// Draws a side's panel of eight cards, and returns the formation under the pointer.
    fn panel(&self, overlay: &mut Overlay, side: Side) -> Option<Formation> {
        let size = (CARD + GAP) * vec2(4.0, 2.0) + vec2(44.0, 76.0);
        let outward = [-1.0, 1.0][side.index()];
        let half = overlay.picture.size.x / 2.0;
        let centre = vec2(half + outward * (half - 18.0 - size.x / 2.0).min(560.0), 14.0 + size.y / 2.0);
        let active = Some(side) == self.choosing;
        overlay.plaque(centre, size, if active { palette::behind_side(side) } else { palette::LACQUER });
        let chosen = self.setup.formations[side.index()];
        let (title, colour) = if active {
            (msg!("arena-choosing", side = side.name()), palette::GOLD)
        } else {
            (msg!("arena-chosen", side = side.name(), formation = chosen.name()), palette::CREAM)
        };
        overlay.text(&title, centre - Vec2::Y * (size.y / 2.0 - 36.0), TextStyle::new(27.0, colour).bold());

        let mut hovered = None;
        for (index, formation) in Formation::ALL.into_iter().enumerate() {
            let place = vec2((index % 4) as f32 - 1.5, (index / 4) as f32 - 0.5);
            let at = centre + place * (CARD + GAP) + Vec2::Y * 18.0;
            let response = overlay.control(&format!("{}-{}", side.key(), formation.number()), at, CARD);
            if response.clicked() {
                overlay.actions.extend([Action::Choose(side), Action::Formation(formation)]);
            }
            if hovered.is_none() && response.hovered() {
                hovered = Some(formation);
            }
            let lit = if formation == chosen {
                0.26
            } else if response.hovered() {
                0.16
            } else {
                0.07
            };
            overlay.picture.add(Quad::shape(Art::Solid, at, CARD, palette::of_side(side).faded(lit)));
            if formation == chosen {
                overlay.outline(at, CARD, 2.5, palette::of_side(side));
            }
            diagram(overlay, side, formation, at + vec2(14.0, -14.0));
            overlay.text(
                &formation.name(),
                at + Vec2::Y * 30.0,
                TextStyle::new(21.0, palette::CREAM).within(CARD.x - 12.0),
            );
            let key = actions::FORMATIONS[index].chords[0];
            overlay.keycap(key, at - CARD / 2.0 + vec2(8.0, 23.0), 1.0, if active { 1.0 } else { 0.35 });
        }
        hovered
    }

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
fn diagram(overlay: &mut Overlay, side: Side, formation: Formation, centre: Vec2) {
    let line_up = Setup { formations: [formation; 2], ..Setup::new(Mode::Turns, 0) }.opening();
    let dots: Vec<_> = line_up
        .living(side)
        .map(|(_, unit)| (scene::Board::coordinates(unit.cell), unit.character))
        .collect();
    let (min, max) =
        dots.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), dot| (min.min(dot.0), max.max(dot.0)));
    let pitch = vec2(13.0, (46.0 / (max.y - min.y)).min(12.0));
    for (cell, character) in dots {
        let colour = palette::of_character(character).mix(Colour::WHITE, 0.15);
        overlay.picture.add(Quad::shape(
            Art::Disc,
            centre + (cell - min.midpoint(max)) * pitch,
            Vec2::splat(10.5),
            colour,
        ));
    }
}
