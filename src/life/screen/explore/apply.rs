//! Carrying out the actions of exploring.

use super::census::CensusJob;
use super::find::Visit;
use crate::life::document::{Command, Control, Event, snapshot_cells};
use crate::life::pattern::rle_text;
use crate::life::screen::LifeScreen;
use crate::life::screen::actions::{CensusRow, ExploreAction, ExplorePage, Tool};
use crate::life::store::Bookmark;
use crate::life::world::{Rect, Size};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;

const GENERATIONS_TO_COOL: u64 = 50;

impl LifeScreen {
    pub(in crate::life::screen) fn apply_to_finds(&mut self, action: ExploreAction, cx: &Context) {
        let explorer = &mut self.explorer;
        match action {
            ExploreAction::Identify
                if let Err(cause) = snapshot_cells::check_rule(&self.status.world.rule) =>
            {
                cx.notices.info(cause)
            }
            ExploreAction::ToggleCensus => self.toggle_census(cx),
            ExploreAction::Show(tab) => self.show_tab(tab, cx),
            ExploreAction::ClosePanel => (explorer.tab, explorer.counting) = (None, None),
            ExploreAction::Count => self.count(cx),
            ExploreAction::CancelCount => explorer.counting = None,
            ExploreAction::NextFind | ExploreAction::NextKind if explorer.findings.is_none() => {
                self.show_tab(ExplorePage::Census, cx)
            }
            ExploreAction::Visit(group) => self.visit_group(group),
            ExploreAction::VisitFirst(index) => self.visit(Visit { group: CensusRow::Kind(index), place: 0 }),
            ExploreAction::NextFind => self.visit_next_find(),
            ExploreAction::NextKind => self.visit_next_kind(),
            ExploreAction::Identify
                if self.editor.tool == Tool::Identify && self.editor.pointer.is_none() =>
            {
                self.stop_identifying()
            }
            ExploreAction::Identify => {
                self.start_identifying();
                self.pick_under_pointer();
            }
            ExploreAction::ToggleMarkers => {
                explorer.shows_markers ^= true;
                if explorer.findings.is_none() && self.status.bookmarks.is_empty() {
                    cx.notices.info(msg!("explore-nothing-to-mark"));
                }
            }
            ExploreAction::Unmark => drop(self.unmark()),
            ExploreAction::CopyCells => {
                if let Some(cells) = explorer.marked.as_ref().and_then(|find| find.cells.as_ref()) {
                    self.events.push(Event::Copied(rle_text(cells, self.status.world.rule)));
                    cx.notices.info(msg!("life-copied", count = cells.population()));
                }
            }
            ExploreAction::CopyApgcode => {
                if let Some(object) = explorer.marked.as_ref().and_then(|find| find.object()) {
                    self.events.push(Event::Copied(object.apgcode.clone()));
                    cx.notices.info(msg!("explore-apgcode-copied"));
                }
            }
            ExploreAction::BackToSighting => {
                if let Some((rect, generation)) = explorer.marked.as_ref().map(|find| find.last_seen.clone())
                {
                    let tracks = self.navigator.tracks;
                    self.command(Command::Seek(generation), cx);
                    self.navigator.fly_to(rect);
                    self.navigator.set_tracking(tracks);
                }
            }
            ExploreAction::Bookmark => {
                self.show_tab(ExplorePage::Bookmarks, cx);
                self.panels.explore.bookmarks.wants_name = true;
            }
            ExploreAction::GoToBookmark(index) => {
                if let Some(bookmark) = self.status.bookmarks.get(index) {
                    self.navigator.fly_to_view(bookmark.view);
                }
            }
        }
    }

    /// The single cell that "Go to (x, y)" selects is no part to count.
    pub(in crate::life::screen) fn part_to_count(&self) -> Option<Rect> {
        self.editor.selection.filter(|rect| rect.size != Size::ONE_CELL)
    }

    /// With the panel open, a new selection is counted first.
    fn toggle_census(&mut self, cx: &Context) {
        let (part, explorer) = (self.part_to_count(), &mut self.explorer);
        let counted = explorer.findings.as_ref().filter(|findings| findings.rect == part);
        let has_new_part = part.is_some() && counted.is_none() && explorer.counting.is_none();
        if explorer.tab == Some(ExplorePage::Census) && !has_new_part {
            return self.apply_to_finds(ExploreAction::ClosePanel, cx);
        }
        if explorer.counting.is_none() && !counted.is_some_and(|findings| findings.is_current(&self.status)) {
            self.count(cx);
        }
        self.show_tab(ExplorePage::Census, cx);
    }

    fn show_tab(&mut self, tab: ExplorePage, cx: &Context) {
        (self.explorer.tab, self.panels.library, self.panels.hint_until) = (Some(tab), None, None);
        if tab == ExplorePage::Census && self.explorer.findings.is_none() && self.explorer.counting.is_none()
        {
            self.count(cx);
        }
    }

    /// A census of a soup that was still burning is taken again once the world has run on and stopped.
    pub(super) fn count_again_if_cooled(&mut self, cx: &Context) {
        let (explorer, status) = (&mut self.explorer, &self.status);
        let Some(findings) = &mut explorer.findings else { return };
        let has_cooled = status.generation.since(&findings.census.generation) >= GENERATIONS_TO_COOL;
        let is_at_rest = !status.running && self.worker.progress().is_none() && explorer.counting.is_none();
        let is_awaited =
            explorer.tab == Some(ExplorePage::Census) && findings.is_mostly_active && !findings.is_superseded;
        if is_awaited && has_cooled && is_at_rest {
            findings.is_superseded = true;
            self.count(cx);
        }
    }

    fn count(&mut self, cx: &Context) {
        let (counting, task) = CensusJob::start(self.part_to_count(), &cx.waker, cx.notices.notifier.clone());
        self.explorer.counting = Some(counting);
        self.task(task);
    }

    /// They show at once, before the worker has them.
    pub(in crate::life::screen) fn set_bookmarks(&mut self, bookmarks: Vec<Bookmark>) {
        self.status.bookmarks = bookmarks.into();
        let (branch, bookmarks) = (self.status.branch, self.status.bookmarks.clone());
        self.worker.control(Control::SetBookmarks { branch, bookmarks });
    }
}
