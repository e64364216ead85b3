//! The Life screen.

mod library;
mod saves;

use super::context::Context;
use super::help::HelpSection;
use super::screen::{Screen, Target};
use crate::text::Message;

#[derive(Default)]
pub struct LifeLaunch {
    pub paused: bool,
}

pub struct LifeScreen;

impl LifeScreen {
    pub fn new(_: LifeLaunch, _: &mut Context) -> Result<Self, Message> {
        Ok(Self)
    }
}

impl Screen for LifeScreen {
    fn update(&mut self, _: &mut egui::Ui, _: &mut Context) {}

    fn draw(&mut self, target: &mut Target<'_>, cx: &Context) {
        target.clear(cx.theme().palette().world);
    }

    fn help(&self) -> Vec<HelpSection> {
        Vec::new()
    }

    fn device_replaced(&mut self, _: &mut Context) {}
}
