//! The window's screens, Life and the battles. Each is opened when it is first shown and kept from then on.

use super::ScreenLaunch;
use crate::battle::screen::BattleScreen;
use crate::life::screen::LifeScreen;
use crate::life::store::StoreChoice;
use crate::shared::text::Message;
use crate::shared::ui::context::Context;
use crate::shared::ui::request::ScreenId;
use crate::shared::ui::screen::Screen;

pub struct Screens {
    /// The screens opened so far. The first is the one that is shown.
    open: Vec<(ScreenId, Box<dyn Screen>)>,
    /// Where the Life screen keeps its saves.
    store: StoreChoice,
}

fn create_screen(
    opening: ScreenLaunch,
    store: StoreChoice,
    cx: &mut Context,
) -> Result<(ScreenId, Box<dyn Screen>), Message> {
    Ok(match opening {
        ScreenLaunch::Life(launch) => (ScreenId::Life, Box::new(LifeScreen::new(launch, store, cx)?)),
        ScreenLaunch::Battle(launch) => (ScreenId::Battle, Box::new(BattleScreen::new(launch, cx))),
    })
}

/// Returns the options for a screen that the user switches to for the first time. They are the same as if the
/// command line had asked for that screen first, with no options.
fn default_opening(id: ScreenId) -> ScreenLaunch {
    match id {
        ScreenId::Life => ScreenLaunch::Life(Default::default()),
        ScreenId::Battle => ScreenLaunch::Battle(Default::default()),
    }
}

impl Screens {
    pub fn open(opening: ScreenLaunch, store: StoreChoice, cx: &mut Context) -> Result<Self, Message> {
        Ok(Self { open: vec![create_screen(opening, store, cx)?], store })
    }

    /// Returns which screen is shown.
    pub fn id(&self) -> ScreenId {
        self.open[0].0
    }

    pub fn shown(&mut self) -> &mut dyn Screen {
        &mut *self.open[0].1
    }

    pub fn show(&mut self, id: ScreenId, cx: &mut Context) {
        let index = match self.open.iter().position(|(open, _)| *open == id) {
            Some(0) => return,
            Some(index) => index,
            None => {
                match create_screen(default_opening(id), self.store, cx) {
                    Ok(screen) => self.open.push(screen),
                    Err(error) => return cx.notices.error(error),
                }
                self.open.len() - 1
            }
        };
        self.shown().hide(cx);
        self.open.swap(0, index);
    }

    pub fn device_replaced(&mut self, cx: &mut Context) {
        self.open.iter_mut().for_each(|(_, screen)| screen.device_replaced(cx));
    }

    /// Closes every screen, and returns the first failure.
    pub fn close(&mut self, cx: &mut Context) -> Result<(), Message> {
        let outcomes: Vec<_> = self.open.iter_mut().map(|(_, screen)| screen.close(cx)).collect();
        outcomes.into_iter().collect()
    }
}
