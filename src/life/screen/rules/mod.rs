//! The panel for choosing and hunting rules, beside the running world. Every change is an edit of its own.

mod fields;
mod letters;
mod panel;
mod presets;

use fields::RuleFields;
pub use panel::show;
use presets::PresetList;

use super::LifeScreen;
use super::actions::RuleAction;
use super::dialogs::fresh_soup;
use crate::life::document::{Command, Edit, Reseeding};
use crate::life::rule_search::{self, Quest};
use crate::life::world::{Rule, Size, SoupSymmetry, World};
use crate::shared::text::Message;
use crate::shared::ui::background::Background;
use crate::shared::ui::context::Context;

/// Of the view's shorter side.
const SHARE_SEEDED: f64 = 0.6;
/// In cells. A smaller soup mostly dies.
const SMALLEST_SOUP: i64 = 25;
const SYMMETRIES: [Option<SoupSymmetry>; 4] =
    [None, Some(SoupSymmetry::Mirror), Some(SoupSymmetry::Turns), Some(SoupSymmetry::Kaleidoscope)];

/// What lasts while the panel is closed.
#[derive(Default)]
pub struct RuleHunt {
    pub panel: Option<RulePanel>,
    symmetry: Option<SoupSymmetry>,
    search: Option<Background<Result<Rule, Message>>>,
    /// The rule last asked for and the revision before it, until the worker has got to it.
    pub asked: Option<(Rule, u64)>,
    presets: PresetList,
}

pub struct RulePanel {
    tab: RulePage,
    fields: RuleFields,
    /// Whether the letters on show are those of survival.
    shows_survival: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum RulePage {
    Presets,
    Edit,
}

impl RuleHunt {
    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }
}

impl LifeScreen {
    /// So that quick changes build on each other.
    fn latest_rule(&self) -> Rule {
        let asked = self.hunt.asked.filter(|(_, revision)| *revision == self.status.revision);
        asked.map_or(self.status.world.rule, |(rule, _)| rule)
    }

    pub(super) fn apply_to_rule(&mut self, action: RuleAction, cx: &Context) {
        let (rule, density) = (self.latest_rule(), self.editor.density);
        match action {
            RuleAction::TogglePanel if self.hunt.panel.take().is_some() => {}
            RuleAction::TogglePanel => {
                let is_preset = rule_search::presets().iter().any(|preset| preset.rule == rule);
                let tab = if is_preset { RulePage::Presets } else { RulePage::Edit };
                self.hunt.panel =
                    Some(RulePanel { tab, fields: RuleFields::new(rule), shows_survival: false });
                (self.panels.library, self.explorer.tab, self.panels.hint_until) = (None, None, None);
            }
            RuleAction::Search(quest) => {
                let seed = fresh_soup(density).seed;
                self.hunt.search.get_or_insert_with(|| {
                    Background::start(&cx.waker, move || rule_search::search(quest, rule, density, seed))
                });
            }
            RuleAction::Reseed => self.reseed(rule, cx),
            RuleAction::NextSymmetry => {
                let index = SYMMETRIES.iter().position(|other| *other == self.hunt.symmetry).unwrap_or(0);
                self.hunt.symmetry = SYMMETRIES[(index + 1) % SYMMETRIES.len()];
                self.reseed(rule, cx);
            }
        }
    }

    pub(super) fn take_found_rule(&mut self, cx: &Context) {
        let Some(found) = self.hunt.search.as_ref().and_then(Background::finished) else { return };
        self.hunt.search = None;
        match found {
            Ok(rule) => self.reseed(rule, cx),
            Err(cause) => cx.notices.warn(cause),
        }
    }

    fn set_rule(&mut self, rule: Rule, cx: &Context) -> Result<(), Message> {
        World { rule, ..self.status.world }.check()?;
        if rule != self.latest_rule() {
            self.hunt.asked = Some((rule, self.status.revision));
            self.edit(vec![Edit::Rule(rule)], cx);
        }
        Ok(())
    }

    fn reseed(&mut self, rule: Rule, cx: &Context) {
        let copies = self.navigator.copies();
        let side = (copies.camera.viewport.size.min_element() / copies.camera.zoom * SHARE_SEEDED) as i64;
        let side = side.clamp(SMALLEST_SOUP, 1 << 30);
        let near = copies.folded_centre().cell.rect().centred(Size { width: side, height: side });
        let seeding =
            Reseeding { rule, soup: fresh_soup(self.editor.density), symmetry: self.hunt.symmetry, near };
        let step = self.worker.new_step();
        (self.hunt.asked, self.panels.hint_until) = (Some((rule, self.status.revision)), None);
        self.command(Command::Reseed { step, seeding }, cx);
    }
}

impl From<Quest> for super::actions::Action {
    fn from(quest: Quest) -> Self {
        RuleAction::Search(quest).into()
    }
}
