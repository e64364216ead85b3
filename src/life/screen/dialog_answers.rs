//! Carrying out what the user has confirmed a dialog with.

use super::dialogs::DialogAnswer;
use super::scripts::Script;
use super::state::LifeScreen;
use super::tab::{ChosenRule, TabRequest};
use super::tour::Tour;
use crate::life::document::{Command, Control, Task};
use crate::life::finds::Request;
use crate::life::gallery::scenes;
use crate::shared::ui::context::Context;

impl LifeScreen {
    pub(super) fn apply_answer(&mut self, answer: DialogAnswer, cx: &mut Context) {
        let tab = self.tabs.current_mut();
        match answer {
            DialogAnswer::New { start, density } => {
                // The density goes along to the new tab with the tools.
                *tab.editor.density_mut() = density;
                self.open(start, cx);
            }
            DialogAnswer::Open(origin) => self.open(origin, cx),
            DialogAnswer::Scene(scene) => self.open(TabRequest::Scene(scene), cx),
            DialogAnswer::Tour => {
                self.open(TabRequest::Scene(&scenes()[0]), cx);
                self.tour = self.tab().scene().is_some().then(Tour::start);
            }
            DialogAnswer::SaveFile { request, at_generation } => {
                if let Some(generation) = at_generation {
                    tab.document.command(Command::Seek(generation), cx);
                }
                tab.document.task(Task::SaveFile(request));
            }
            DialogAnswer::SaveAs { closes_tab } => self.dialogs.save_as(tab.status(), closes_tab),
            DialogAnswer::CloseTab => {
                self.tabs.close(self.tabs.current_index(), cx).unwrap_or_else(|cause| cx.notices.error(cause))
            }
            DialogAnswer::Save(name) => tab.document.task(Task::Save { name }),
            DialogAnswer::Export(path) => tab.document.task(Task::Export { path }),
            DialogAnswer::Film(request) => self.film.start(*request, &mut self.tabs, cx),
            DialogAnswer::ExportHaul(path) => self.panels.search.client.send(Request::Export(path)),
            DialogAnswer::ExportPopulations(path) => tab.document.export_populations(path, cx),
            DialogAnswer::ExportCensus(path) => {
                if let Some(result) = tab.explorer.census.result() {
                    result.export_table(path, cx);
                }
            }
            DialogAnswer::ExportObjects(path) => {
                if let Some(result) = tab.explorer.census.result() {
                    result.export_pattern(path, cx);
                }
            }
            DialogAnswer::Reshape { topology, may_cut } => {
                tab.document.task(Task::Reshape { topology, may_cut })
            }
            DialogAnswer::About(edit) => tab.document.edit_about(edit, cx),
            DialogAnswer::RandomFill => tab.editor.fill_randomly(&mut tab.document, cx),
            DialogAnswer::Generation(generation) => {
                tab.editor.drop_temporary_selection();
                tab.document.command(Command::Seek(generation), cx);
            }
            DialogAnswer::SetGeneration(generation) => tab.document.renumber(generation, cx),
            DialogAnswer::StepSize(size) => tab.document.control(Control::StepSize(size)),
            DialogAnswer::Pin(algorithm) => self.tabs.pin(algorithm),
            DialogAnswer::Install(arrival, if_different) => tab.rule_files.answer(arrival, if_different, cx),
            DialogAnswer::Place(cell) => tab.go_to_cell(cell),
            DialogAnswer::Action(action) => tab.queue([action.for_keyboard()]),
            DialogAnswer::Request(request) => cx.request(request),
            DialogAnswer::RunScript(script) => self.run_script(script, cx),
            DialogAnswer::RunScriptFile(path) => self.run_script(Script::of_file(path, &cx.data_dir), cx),
            DialogAnswer::Paste(entry) => {
                tab.editor.refuse_large_pastes();
                tab.editor.start_paste(entry.pattern(cx.language), &mut tab.document, cx);
            }
            DialogAnswer::Rule(rule) => {
                let starts_soup = false;
                let outcome = tab.use_rule(&ChosenRule { rule, path: None }, starts_soup, cx);
                outcome.unwrap_or_else(|cause| cx.notices.error(cause));
            }
        }
    }
}
