//! A tab's dealings with rule files: installing those that the user brings, and taking the edits of the world's own.
//! The disk is read only on other threads.

mod arrival;
mod watch_thread;
mod watcher;

use std::path::PathBuf;

pub use arrival::{Arrival, ChosenRule};
use watch_thread::{Report, WatchThread};
pub use watcher::RuleOrigin;
use watcher::Subject;

use super::document_client::DocumentClient;
use super::rule_changer::RuleChanger;
use crate::life::rule_files::{FoundRule, IfDifferent, RuleFinder};
use crate::life::screen::formatting;
use crate::life::world::{Rule, RuleSource};
use crate::shared::text::{Message, msg};
use crate::shared::ui::background::Background;
use crate::shared::ui::context::Context;

/// The parts of the tab through which the world gets another rule.
pub(super) struct RuleTarget<'a> {
    pub changer: &'a mut RuleChanger,
    pub document: &'a mut DocumentClient,
}

#[derive(Default)]
pub struct RuleFiles {
    /// It runs while the world has a rule file.
    watch: Option<WatchThread>,
    /// The rule that the origin was found for, and the origin.
    origin: Option<(Rule, RuleOrigin)>,
    /// The name and the file of the rule that the user last chose by its path.
    chosen: Option<(String, PathBuf)>,
    /// Counts the rules that the user has chosen.
    choices: u64,
    /// The rules that are being checked and installed, the oldest first.
    jobs: Vec<Background<Result<Arrival, Message>>>,
    /// The arrivals with conflicts that the user has yet to be asked about, the oldest first.
    questions: Vec<Arrival>,
    /// The rules that were not to replace the user's. Every pattern of an archive brings them again.
    declined: Vec<RuleSource>,
    /// The notice of a broken rule, which is withdrawn when there is news of the rule.
    fault: Option<Message>,
    /// Counts the times that rule files are known to have changed on disk.
    changes_on_disk: u64,
}

impl RuleFiles {
    /// Returns where `rule` comes from, once that is known.
    pub fn origin_of(&self, rule: &Rule) -> Option<&RuleOrigin> {
        self.origin.as_ref().filter(|(subject, _)| subject == rule).map(|(_, origin)| origin)
    }

    pub fn changes_on_disk(&self) -> u64 {
        self.changes_on_disk
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty() || !self.questions.is_empty()
    }

    pub(super) fn set_resting(&self, is_resting: bool) {
        if let Some(watch) = &self.watch {
            watch.set_resting(is_resting);
        }
    }

    /// Installs the rule file at `path`, and switches to it.
    pub(super) fn open(&mut self, path: PathBuf, cx: &Context) {
        self.start(move |finder| Arrival::of_file(&path, finder), cx);
    }

    /// Installs rules that came without a pattern, and switches to the first.
    pub(super) fn open_text(&mut self, sources: Vec<RuleSource>, cx: &Context) {
        self.start(|finder| Arrival::of_text(sources, finder), cx);
    }

    /// Installs the rules that came with a pattern, except those that the user has declined before.
    pub(super) fn install_carried(&mut self, mut sources: Vec<RuleSource>, cx: &Context) {
        sources.retain(|source| !self.declined.contains(source));
        if !sources.is_empty() {
            self.start(|finder| Ok(Arrival::of_carried(sources, finder)), cx);
        }
    }

    /// Installs the rule of the world, which has to be a rule file.
    pub fn install_rule(&mut self, rule: Rule, cx: &Context) {
        let install = move |finder: &RuleFinder| {
            let source = rule.file().map(|file| RuleSource::parse(file.text())).transpose()?;
            Ok(Arrival::installing(Vec::from_iter(source), IfDifferent::Keep, finder))
        };
        self.start(install, cx);
    }

    /// Takes the oldest arrival about whose conflicts the user has to be asked.
    pub fn take_question(&mut self) -> Option<Arrival> {
        (!self.questions.is_empty()).then(|| self.questions.remove(0))
    }

    /// Completes an arrival whose conflicts the user has answered.
    pub fn answer(&mut self, arrival: Arrival, if_different: IfDifferent, cx: &Context) {
        let Arrival { conflicts, chosen, .. } = arrival;
        let mut sources = Vec::from_iter(conflicts.into_iter().map(|(source, _)| source));
        if if_different == IfDifferent::Keep {
            self.declined.append(&mut sources);
        }
        self.start(
            move |finder| Ok(Arrival { chosen, ..Arrival::installing(sources, if_different, finder) }),
            cx,
        );
    }

    fn start(
        &mut self,
        job: impl FnOnce(&RuleFinder) -> Result<Arrival, Message> + Send + 'static,
        cx: &Context,
    ) {
        self.jobs.push(Background::start(&cx.waker, || job(&RuleFinder::of_program())));
    }

    /// Records that the world is about to get `chosen`, so that its file is watched.
    pub(super) fn note_choice(&mut self, chosen: &ChosenRule) {
        self.chosen = chosen.path.clone().map(|path| (chosen.rule.to_string(), path));
        self.choices += 1;
    }

    /// Takes the results of the other threads. Call it in every frame.
    pub(super) fn update(&mut self, mut target: RuleTarget, cx: &mut Context) {
        while let Some(outcome) = self.jobs.first().and_then(Background::finished) {
            self.jobs.remove(0);
            let outcome = outcome.and_then(|arrival| self.receive(arrival, &mut target, cx));
            self.show_fault(outcome.err(), cx);
        }
        let status = target.document.status();
        // The pending rule counts, or the old one would agree with its file once more after the user's choice.
        let rule = target.changer.latest_rule(status);
        if rule.file().is_none() {
            self.watch = None;
            return;
        }
        let chosen = self.chosen.as_ref().filter(|(name, _)| *name == rule.to_string());
        let subject = Subject {
            rule: rule.clone(),
            pattern: target.document.pattern_file().map(PathBuf::from),
            chosen: chosen.map(|(_, path)| path.clone()),
            occasion: [status.branch, self.choices],
        };
        let watch = self.watch.get_or_insert_with(|| WatchThread::start(subject.clone(), &cx.waker));
        watch.set_subject(subject);
        for Report { origin, edit, .. } in watch.take_reports() {
            let had_fault = self.origin.as_ref().is_some_and(|(_, old)| old.fault.is_some());
            if had_fault || edit.is_some() {
                self.changes_on_disk += 1;
            }
            if let Some(edit) = edit {
                let outcome = edit.and_then(|found| self.take_edit(&rule, found, &mut target, cx));
                self.show_fault(
                    outcome.err().map(|cause| msg!("rule-panel-edit-refused", cause = cause)),
                    cx,
                );
            } else if had_fault && origin.fault.is_none() {
                self.show_fault(None, cx);
            }
            self.origin = Some((rule.clone(), origin));
        }
    }

    fn receive(
        &mut self,
        mut arrival: Arrival,
        target: &mut RuleTarget,
        cx: &Context,
    ) -> Result<(), Message> {
        arrival.problems.drain(..).for_each(|problem| cx.notices.warn(problem));
        let count = arrival.installed.len();
        let mut notice = (count > 0).then(|| {
            msg!("rule-panel-installed", count = count, rules = formatting::names(&arrival.installed))
        });
        self.changes_on_disk += count as u64;
        if !arrival.conflicts.is_empty() {
            self.questions.push(arrival);
        } else if let Some(chosen) = arrival.chosen {
            target.changer.set_rule(&chosen.rule, target.document, cx)?;
            self.note_choice(&chosen);
            let switched = msg!("rule-panel-switched", rule = formatting::rule(&chosen.rule));
            notice = Some(match notice {
                Some(installed) => msg!("rule-panel-both", first = installed, second = switched),
                None => switched,
            });
        }
        if let Some(notice) = notice {
            cx.notices.info(notice);
        }
        Ok(())
    }

    fn take_edit(
        &mut self,
        old: &Rule,
        edited: FoundRule,
        target: &mut RuleTarget,
        cx: &Context,
    ) -> Result<(), Message> {
        target.changer.set_rule(&edited.rule, target.document, cx)?;
        cx.notices.info(msg!("rule-panel-reloaded", rule = formatting::rule(&edited.rule)));
        // A rule that was renamed within its file can no longer be found by its name.
        if edited.rule.to_string() != old.to_string() {
            self.note_choice(&ChosenRule { rule: edited.rule, path: edited.path });
        }
        cx.waker.wake();
        Ok(())
    }

    /// Replaces the notice of the last fault, if it is still shown.
    fn show_fault(&mut self, fault: Option<Message>, cx: &mut Context) {
        cx.notices.withdraw(self.fault.as_slice());
        self.fault = fault.inspect(|fault| cx.notices.error(fault.clone()));
    }
}
