//! Changing the rule of a running world, searching for interesting rules, and trying them on new soups. Every
//! change, or drag of a slider, is an undo step of its own.

use super::document_client::DocumentClient;
use crate::life::document::{Command, Edit, Reseeding, Status};
use crate::life::render::Copies;
use crate::life::rule_search::{self, SearchMode};
use crate::life::screen::formatting;
use crate::life::screen::seeds::{fresh_seed, fresh_soup};
use crate::life::world::{Family, Rule, RuleTable, Size, SoupSymmetry};
use crate::shared::text::{Message, msg};
use crate::shared::ui::background::Background;
use crate::shared::ui::context::Context;

/// The side that is requested for a new soup, as a fraction of the view's shorter side. A soup without symmetry
/// ignores it along a bounded side of the world, which it fills.
const SOUP_FRACTION_OF_VIEW: f64 = 0.6;
/// The shortest side that is requested for a new soup, in cells. Smaller soups mostly die out.
const SMALLEST_SOUP: i64 = 25;
/// The symmetries on offer for new soups.
pub const SYMMETRIES: [Option<SoupSymmetry>; 4] =
    [None, Some(SoupSymmetry::Mirror), Some(SoupSymmetry::Turns), Some(SoupSymmetry::Kaleidoscope)];
/// The longest side that is requested for a new soup, in cells. [`Reseeding`] has lower limits of its own.
const LARGEST_SOUP: i64 = 1 << 30;

#[derive(Default)]
pub struct RuleChanger {
    symmetry: Option<SoupSymmetry>,
    search: Option<Background<Result<FoundRule, Message>>>,
    pending: Option<PendingRule>,
    /// The last rule that the user changed to, until it has been put on the list of tried rules.
    tried: Option<Rule>,
}

/// The rule that a search has found, and the density of its soup if that is not the one that was asked for.
type FoundRule = (Rule, Option<f64>);

/// A rule that was sent to the worker, the thread that holds the world. It is pending until
/// [`Status::revision`] changes, which shows that the worker has made an edit.
struct PendingRule {
    rule: Rule,
    revision: u64,
}

/// A rule that keeps changing while the user drags a slider.
pub struct DraggedRule {
    pub rule: Rule,
    /// The undo step that all its changes share, once there has been one.
    step: Option<u64>,
}

impl From<Rule> for DraggedRule {
    fn from(rule: Rule) -> Self {
        Self { rule, step: None }
    }
}

impl RuleChanger {
    /// Returns the pending rule, or else the world's, so that quick changes build on each other.
    pub fn latest_rule(&self, status: &Status) -> Rule {
        match &self.pending {
            Some(pending) if pending.revision == status.revision => pending.rule.clone(),
            _ => status.world.rule.clone(),
        }
    }

    pub fn take_tried_rule(&mut self) -> Option<Rule> {
        self.tried.take()
    }

    /// Called after a notice from the worker, which may have refused the rule.
    pub(super) fn forget_pending_rule(&mut self) {
        self.pending = None;
    }

    /// Changes the rule and converts the cells. Fails if the rule cannot run, or not in a world of this shape.
    pub fn set_rule(
        &mut self,
        rule: &Rule,
        document: &mut DocumentClient,
        cx: &Context,
    ) -> Result<(), Message> {
        self.set_dragged_rule(&mut rule.clone().into(), document, cx)
    }

    /// Does what [`Self::set_rule`] does, within the undo step of the drag.
    pub fn set_dragged_rule(
        &mut self,
        DraggedRule { rule, step }: &mut DraggedRule,
        document: &mut DocumentClient,
        cx: &Context,
    ) -> Result<(), Message> {
        let status = document.status();
        status.world.with_rule(rule.clone()).check()?;
        if *rule != self.latest_rule(status) {
            self.pending = Some(PendingRule { rule: rule.clone(), revision: status.revision });
            self.tried = Some(rule.clone());
            let step = *step.get_or_insert_with(|| document.new_step());
            document.command(Command::Edit { step, edits: vec![Edit::Rule(rule.clone())] }, cx);
        }
        Ok(())
    }

    /// Tells whether the worker has yet to take the last rule that was sent.
    pub fn is_pending(&self, status: &Status) -> bool {
        self.pending.as_ref().is_some_and(|pending| pending.revision == status.revision)
    }

    /// Keeps the births and survivals, and converts the cells to `family`. Fails if the rule cannot join it.
    pub fn set_family(
        &mut self,
        family: Family,
        document: &mut DocumentClient,
        cx: &Context,
    ) -> Result<(), Message> {
        let rule = self.latest_rule(document.status());
        if rule.range_rule().is_some() {
            return Err(msg!("range-editor-no-families"));
        }
        if rule.has_dying_states() && family != Family::Ordinary {
            return Err(msg!(
                "states-family-needs-two",
                family = family.suffix(),
                rule = formatting::rule(&rule)
            ));
        }
        let new_rule = Rule::from(births_and_survivals(&rule)?.in_family(family));
        let has_cells = !document.status().occupied.is_zero();
        self.set_rule(&new_rule, document, cx)?;
        if has_cells && !new_rule.conversion_from(&rule).keeps_up_to((rule.states() - 1) as u8) {
            cx.notices.info(msg!("states-converted", rule = formatting::rule(&new_rule)));
        }
        Ok(())
    }

    pub fn symmetry(&self) -> Option<SoupSymmetry> {
        self.symmetry
    }

    pub fn set_symmetry(&mut self, symmetry: Option<SoupSymmetry>) {
        self.symmetry = symmetry;
    }

    pub(super) fn next_symmetry(&mut self) {
        let index = SYMMETRIES.iter().position(|other| *other == self.symmetry).unwrap_or(0);
        self.symmetry = SYMMETRIES[(index + 1) % SYMMETRIES.len()];
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Starts a search in the background, unless one is running. Under a rule file, a random rule keeps only the
    /// neighbourhood, and a mutation fails unless the file has births and survivals.
    pub(super) fn start_search(
        &mut self,
        mode: SearchMode,
        rule: &Rule,
        density: f64,
        cx: &Context,
    ) -> Result<(), Message> {
        let seed = fresh_seed();
        let rule = rule.clone();
        let table = match births_and_survivals(&rule) {
            Err(cause) if mode == SearchMode::Mutation && rule.range_rule().is_none() => return Err(cause),
            table => table.unwrap_or_else(|_| RuleTable::from_fn(rule.neighbourhood(), |_| false)),
        };
        self.search.get_or_insert_with(|| {
            Background::start(&cx.waker, move || match rule.range_rule() {
                Some(rule) => rule_search::search_range_rule(mode, rule, density, seed)
                    .map(|(rule, density)| (rule.into(), density)),
                None => rule_search::search(mode, table, density, seed).map(|table| (table.into(), None)),
            })
        });
        Ok(())
    }

    /// Returns the rule of a search that has just succeeded. A search that has failed shows a warning.
    pub(super) fn take_found_rule(&mut self, cx: &Context) -> Option<FoundRule> {
        let outcome = self.search.as_ref()?.finished()?;
        self.search = None;
        outcome.map_err(|cause| cx.notices.warn(cause)).ok()
    }

    /// Changes to `rule`, replaces the cells with a new soup, and runs it. A soup that does not fill the world goes in
    /// the middle of the view, except that a symmetric one goes in the middle of a world with dead edges.
    pub(super) fn reseed(
        &mut self,
        rule: &Rule,
        density: f64,
        copies: Copies,
        document: &mut DocumentClient,
        cx: &Context,
    ) {
        let side =
            (copies.camera.viewport.size.min_element() / copies.camera.zoom * SOUP_FRACTION_OF_VIEW) as i64;
        let side = side.clamp(SMALLEST_SOUP, LARGEST_SOUP);
        let near = copies.folded_centre().cell.rect().centred(Size { width: side, height: side });
        let seeding =
            Reseeding { rule: rule.clone(), soup: fresh_soup(density), symmetry: self.symmetry, near };
        let step = document.new_step();
        if *rule != self.latest_rule(document.status()) {
            self.tried = Some(rule.clone());
        }
        self.pending = Some(PendingRule { rule: rule.clone(), revision: document.status().revision });
        document.command(Command::Reseed { step, seeding }, cx);
    }
}

/// Returns the table of `rule`, for changing it. A rule file has one only if it has two states.
pub fn births_and_survivals(rule: &Rule) -> Result<RuleTable, Message> {
    let table = rule.table().or_else(|| rule.file()?.as_table());
    table.ok_or_else(|| msg!("rule-panel-no-births", rule = formatting::rule(rule)))
}
