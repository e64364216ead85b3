//! What the Life screen keeps about scripts: the one that runs, or what the last one has left to read.

use egui::Ui;
use serde_json::{Value, json};

use super::bar::Bar;
use super::details;
use super::mirror::SharedMirror;
use super::run::ScriptRun;
use super::script::Script;
use crate::life::pattern::ScriptLanguage;
use crate::life::screen::actions::ScriptAction;
use crate::life::screen::tabs::TabList;
use crate::life::scripting::Ending;
use crate::shared::text::{Message, in_file};
use crate::shared::ui::context::Context;

#[derive(Default)]
pub struct Scripts {
    pub run: Option<ScriptRun>,
    last: Option<EndedRun>,
    /// Whether there is a bar. That of the last run stays while the next one begins, so that the view keeps still.
    has_bar: bool,
    shows_details: bool,
    runs_ended: u64,
}

struct EndedRun {
    script: Script,
    /// It has the last line of status and the output.
    mirror: SharedMirror,
    ending: Ending,
}

impl Scripts {
    pub fn start(&mut self, script: Script, tabs: &mut TabList, cx: &mut Context) -> Result<(), Message> {
        // A file whose name says nothing is Python's to judge.
        let is_plain = ScriptLanguage::is_plain_python(&script.path);
        if let Some(language) = ScriptLanguage::of_path(&script.path).filter(|_| !is_plain) {
            return Err(in_file(&script.file_name(), language.refusal()));
        }
        cx.settings.add_recent_script(script.name());
        self.run = Some(ScriptRun::start(script, tabs, cx)?);
        self.shows_details = false;
        cx.waker.wake();
        Ok(())
    }

    /// Returns the script that was run last, in this window or an earlier one.
    pub fn last_script(&self, cx: &Context) -> Option<Script> {
        let in_settings = || Script::parse(cx.settings.recent_scripts.first()?);
        self.last.as_ref().map(|last| last.script.clone()).or_else(in_settings)
    }

    /// Gives the tabs back to the user if the script has ended.
    pub fn notice_end(&mut self, tabs: &mut TabList, cx: &Context) {
        let Some(ending) = self.run.as_mut().and_then(ScriptRun::take_ending) else { return };
        let Some(ScriptRun { script, mirror, .. }) = self.run.take() else { return };
        let has_text = {
            let mirror = mirror.lock();
            !mirror.status.is_empty() || !mirror.output.text().is_empty()
        };
        self.has_bar = has_text || details::is_failure(&ending);
        self.shows_details |= details::is_failure(&ending);
        self.last = Some(EndedRun { script, mirror, ending });
        self.runs_ended += 1;
        tabs.set_scripted(false);
        cx.waker.wake();
    }

    /// Returns the run that the bar and the dialog are about, with its ending if it has one.
    fn subject(&self) -> Option<(&Script, &SharedMirror, Option<&Ending>)> {
        let running = self.run.as_ref().map(|run| (&run.script, &run.mirror, None));
        running.or(self.last.as_ref().map(|last| (&last.script, &last.mirror, Some(&last.ending))))
    }

    /// Returns the action of the button that was clicked.
    pub fn show_bar(&mut self, ui: &mut Ui) -> Option<ScriptAction> {
        self.has_bar |= self.run.as_ref().is_some_and(|run| run.time_until_shown().is_none());
        let (script, mirror, ending) = self.subject().filter(|_| self.has_bar)?;
        let mirror = mirror.lock();
        let bar = Bar {
            script_name: script.file_name(),
            status: &mirror.status,
            has_output: !mirror.output.text().is_empty(),
            ending,
            has_failed: ending.is_some_and(details::is_failure),
        };
        bar.show(ui)
    }

    /// Returns whether there was a bar.
    pub fn dismiss_bar(&mut self) -> bool {
        std::mem::take(&mut self.has_bar)
    }

    /// Returns false if there is neither output nor an error to show.
    pub fn open_details(&mut self) -> bool {
        self.shows_details = self.subject().is_some_and(|(_, mirror, ending)| {
            !mirror.lock().output.text().is_empty() || ending.is_some_and(details::is_failure)
        });
        self.shows_details
    }

    pub fn show_details(&mut self, ui: &Ui, cx: &Context) {
        let is_shown = self.shows_details && !self.run.as_ref().is_some_and(ScriptRun::is_asking);
        let Some((script, mirror, ending)) = self.subject().filter(|_| is_shown) else { return };
        let stays_open = details::show(ui, &script.file_name(), mirror.lock().output.text(), ending);
        if !stays_open {
            self.shows_details = false;
            cx.waker.wake();
        }
    }

    /// Returns the state for automated tests.
    pub fn report(&self) -> Value {
        let Some((script, mirror, ending)) = self.subject() else { return Value::Null };
        let ending = ending.map(|ending| match ending {
            Ending::Finished => "finished",
            Ending::Stopped => "stopped",
            Ending::Exited(_) => "exited",
            Ending::Traceback(_) => "traceback",
            Ending::Failed(cause) => cause.key(),
        });
        let mirror = mirror.lock();
        json!({
            "name": script.file_name(),
            "status": mirror.status,
            "listens": mirror.listens,
            "ending": ending,
            "ended": self.runs_ended,
        })
    }
}
