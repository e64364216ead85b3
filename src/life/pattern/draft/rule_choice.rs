//! Choosing a draft's rule from its own field, its comments and the user's choice, and the states that this allows.

use super::state::Draft;
use crate::life::pattern::named_rule::{NamedRule, RuleName};
use crate::life::pattern::rule_text;
use crate::life::world::{Family, Rule, RuleTable, RuleText, Topology};
use crate::shared::text::{Message, msg};

impl Draft {
    /// Whether the format's own field has given a rule.
    pub fn has_rule(&self) -> bool {
        self.has_own_rule
    }

    /// Sets the rule from the format's own field.
    pub fn set_rule(&mut self, text: &str) -> Result<(), Message> {
        self.use_rule(text)?;
        self.has_own_rule = true;
        Ok(())
    }

    /// Uses the rule that the comments and prose so far suggest, unless the format's own field has given one.
    pub fn apply_rule_hints(&mut self) -> Result<(), Message> {
        if self.has_own_rule {
            return Ok(());
        }
        let Some(text) = self.hints.rule().map(String::from) else { return Ok(()) };
        self.use_rule(&text)
    }

    fn use_rule(&mut self, text: &str) -> Result<(), Message> {
        let (written_name, written_suffix) = RuleText::split(text);
        let (name, suffix) = RuleText::split(rule_text::supported_rule(text).unwrap_or(text));
        self.look_up(RuleName { as_written: written_name.to_owned(), plain: name.to_owned() })?;
        // What looks like a remark may be part of a rule file's name, and then the suffix comes after it.
        let after_remark = || Topology::from_suffix(written_suffix).ok()?.filter(|_| !text.contains(' '));
        self.suffix = Topology::from_suffix(suffix)?.or_else(after_remark);
        Ok(())
    }

    fn look_up(&mut self, name: RuleName) -> Result<(), Message> {
        let known = self.named.take().filter(|named| *named.name() == name && named.has_seen(&self.carried));
        let named = known.unwrap_or_else(|| NamedRule::look_up(name, &self.finder, &self.carried));
        let found = named.found().cloned().map_err(Message::clone);
        self.named = Some(named);
        self.rule =
            if self.is_rule_overridden() || self.awaits_rule_file { found.ok() } else { Some(found?) };
        Ok(())
    }

    /// Looks the format's own rule up again, now that no more rule files can follow.
    pub fn stop_awaiting_rule_file(&mut self) -> Result<(), Message> {
        self.awaits_rule_file = false;
        let name = self.named.as_ref().filter(|_| self.has_own_rule).map(|named| named.name().clone());
        name.map_or(Ok(()), |name| self.look_up(name))
    }

    /// Whether a rule file after the cells may yet give them more states than the rule so far has.
    pub fn may_gain_states(&self) -> bool {
        self.awaits_rule_file && self.named.as_ref().is_some_and(|named| !named.is_final())
    }

    /// Whether nothing is known of the rule's states until its file follows.
    fn lacks_rule_file(&self) -> bool {
        self.may_gain_states() && self.rule.is_none() && !self.is_rule_overridden()
    }

    /// Returns the rule that the file has named so far, whether or not the user has given another.
    pub fn rule_in_file(&self) -> Option<&Rule> {
        self.rule.as_ref()
    }

    /// Returns the rule that gives the file's states their meaning, judging by what has been read so far.
    ///
    /// A rule from the user takes the states by their numbers, unless the file's own rule has many states and either is
    /// History, Super or Investigator. The numbers then mean something else, so [`Self::finish`] converts them.
    pub fn rule_of_states(&self) -> Rule {
        let is_ordinary = |rule: &Rule| rule.family() == Family::Ordinary;
        match (&self.rule, &self.overriding_rule) {
            (Some(own), Some(given)) if own.states() > 2 && !(is_ordinary(own) && is_ordinary(given)) => {
                own.clone()
            }
            (own, given) => given.as_ref().or(own.as_ref()).unwrap_or(&self.assumed_rule).clone(),
        }
    }

    /// Whether `B` and `O` may be capital forms of `b` and `o`, rather than states.
    pub fn may_have_two_states(&self) -> bool {
        let rule = self.rule.as_ref().or(self.overriding_rule.as_ref());
        !self.lacks_rule_file()
            && (rule.is_none_or(|rule| rule.states() == 2) || self.rule_of_states().states() == 2)
    }

    pub fn is_rule_overridden(&self) -> bool {
        self.overriding_rule.is_some()
    }

    /// Whether nothing so far names a rule with a meaning for states above 1. If there are such states,
    /// [`Self::finish`] guesses LifeHistory, which is the rule of most posted patterns that have them.
    pub(super) fn may_guess_rule(&self) -> bool {
        !self.has_own_rule && self.hints.rule().is_none() && self.rule_of_states().states() == 2
    }

    /// Returns how many states the file may use.
    pub fn allowed_states(&self) -> u16 {
        if self.lacks_rule_file() {
            return RuleTable::MOST_STATES;
        }
        if self.may_guess_rule() { Family::History.states() } else { self.rule_of_states().states() }
    }

    /// Returns the error for a `state` that the file may not use.
    pub fn lacks_state(&self, state: u64) -> Message {
        if self.may_guess_rule() {
            return msg!("pattern-states-without-rule", state = state);
        }
        self.rule_of_states().lacks_state(state as u32)
    }
}
