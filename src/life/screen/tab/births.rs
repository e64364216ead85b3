//! A tab's part in playing a soup to an object's birth: advancing the player, and marking what it arrives at.

use super::Tab;
use super::birth_player::{BirthPlayer, Destination, Progress};
use super::explorer::Find;
use crate::life::analysis::Place;
use crate::life::document::{Task, Trajectory};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;

impl Tab {
    pub fn birth_player(&self) -> Option<&BirthPlayer> {
        self.birth_player.as_ref()
    }

    /// Does the player's work of one frame.
    pub fn play_birth(&mut self, cx: &Context) {
        let bounds = self.live_bounds();
        let Some(player) = &mut self.birth_player else { return };
        match player.advance(bounds, &mut self.document, &mut self.view.navigator) {
            Progress::Playing => return,
            Progress::Arrived(destination) => self.show_birth(destination, cx),
            Progress::Abandoned => {}
        }
        self.stop_birth();
        cx.waker.wake();
    }

    pub(super) fn stop_birth(&mut self) {
        if let Some(player) = self.birth_player.take() {
            player.end(&mut self.document, &mut self.view.navigator);
        }
    }

    fn show_birth(&mut self, Destination { birth, object }: Destination, cx: &Context) {
        let Self { explorer, document, view, editor, .. } = self;
        let generation = birth.generation;
        if let Some((object, rect)) = object.zip(birth.rect) {
            let place = Place { rect, cell: rect.middle_cell(), shift: birth.shift };
            let trajectory =
                Trajectory { place, period: object.period, generation: u64::from(generation).into() };
            editor.drop_paste_or_selection();
            let find = Find::of_object(object, trajectory, &document.status().world.rule);
            explorer.fly_to(find, document, &mut view.navigator, editor, cx);
            return cx.notices.info(msg!("finds-born", generation = generation));
        }
        match birth.rect {
            Some(rect) => view.navigator.fly_to(rect),
            None => document.task(Task::FindBounds),
        }
        cx.notices.info(msg!("finds-decided", generation = generation));
    }
}
