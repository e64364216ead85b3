//! Those of Golly's options that the window has a like of.

use std::collections::BTreeMap;

use crate::life::screen::tab::Tab;
use crate::shared::ui::context::Context;
use crate::shared::ui::request::Request;

#[derive(Default)]
pub struct Options {
    /// The values in the last frame, by Golly's names.
    values: BTreeMap<&'static str, i64>,
    /// The values that the script has set, and the window has yet to take.
    wishes: BTreeMap<&'static str, i64>,
}

impl Options {
    pub fn get(&self, name: &str) -> Option<i64> {
        self.wishes.get(name).or(self.values.get(name)).copied()
    }

    pub fn set(&mut self, name: &str, value: i64) {
        if let Some((name, _)) = self.values.get_key_value(name) {
            self.wishes.insert(name, value);
        }
    }

    /// Hands the wishes to the window, and reads the values. `tab` is the one that is shown.
    pub fn exchange(&mut self, tab: &mut Tab, cx: &mut Context) {
        // The wish for a state stays while the rule lacks it, since the script's new rule may be on its way.
        self.wishes.retain(|name, value| match *name {
            "drawingstate" => u8::try_from(*value).is_ok_and(|state| !tab.editor.try_brush_state(state)),
            _ => {
                set_switch(name, *value != 0, tab, cx);
                false
            }
        });
        self.values = BTreeMap::from([
            ("drawingstate", tab.editor.brush().state.into()),
            ("autofit", tab.navigator().is_following().into()),
            ("fullscreen", cx.fullscreen.into()),
            ("showicons", cx.settings.icons.into()),
        ]);
    }
}

fn set_switch(name: &str, is_on: bool, tab: &mut Tab, cx: &mut Context) {
    match name {
        "autofit" if is_on != tab.navigator().is_following() => {
            let bounds = tab.live_bounds();
            tab.view.navigator.toggle_following(bounds);
        }
        "fullscreen" if is_on != cx.fullscreen => {
            cx.request(Request::ToggleFullscreen);
            cx.fullscreen = is_on;
        }
        "showicons" => cx.settings.icons = is_on,
        _ => {}
    }
}
