//! The gallery's scenes, from `assets/gallery/scenes.toml`, which describes the fields.
//!
//! A scene is a recipe for cells and a script for the camera and the speed. Its world is made when it is
//! opened, as large as the machine can run. Its preview comes from running a small version.

mod capacity;
mod preview;
mod recipe;
mod script;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use capacity::Capacity;
pub use preview::Preview;
use serde::Deserialize;

use crate::life::pattern::Pattern;
use crate::life::world::{Density, Rule, Size, Soup, Topology, World};
use crate::shared::text::Message;
use recipe::Recipe;
use script::Script;

/// The aspect ratio (width over height) of tori and previews, which is about that of a screen.
pub const ASPECT: f64 = 1.6;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub id: String,
    rule: String,
    /// A scene without a torus is on the plane.
    torus: Option<Torus>,
    /// The density of a soup that fills the torus.
    soup: Option<f64>,
    cells: Option<Recipe>,
    /// The length of a single row of live cells. It is built as a quadtree, so it may be very long.
    line: Option<i64>,
    /// Whether it needs HashLife from the start.
    #[serde(default)]
    pub hashlife: bool,
    /// Whether it is shown in the activity view.
    #[serde(default)]
    pub activity: bool,
    pub script: Script,
    preview: preview::Framing,
    /// The Fluent key of its title.
    #[serde(skip)]
    title_key: String,
    /// The Fluent key of its description.
    #[serde(skip)]
    description_key: String,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Torus {
    /// The greatest width in cells. In a wider torus, the scene's features would be smaller than a pixel.
    widest: i64,
    /// The generations a second that the machine must reach when the whole torus is active.
    rate: f64,
}

pub fn scenes() -> &'static [Scene] {
    #[derive(Deserialize)]
    struct File {
        scene: Vec<Scene>,
    }
    static SCENES: LazyLock<Vec<Scene>> = LazyLock::new(|| {
        let text = include_str!("../../../assets/gallery/scenes.toml");
        let File { scene } = toml::from_str(text).expect("the built-in scenes are valid");
        let with_keys = |scene: Scene| Scene {
            title_key: format!("scene-{}", scene.id),
            description_key: format!("scene-{}-about", scene.id),
            ..scene
        };
        scene.into_iter().map(with_keys).collect()
    });
    &SCENES
}

impl Scene {
    pub fn title(&'static self) -> Message {
        Message::new(&self.title_key)
    }

    pub fn what_to_look_for(&'static self) -> Message {
        Message::new(&self.description_key)
    }

    /// Returns the scene's rule and topology. `capacity` is called only if the size depends on it.
    pub fn world<E>(&self, capacity: impl FnOnce() -> Result<Capacity, E>) -> Result<World, E> {
        let topology = match self.torus {
            Some(Torus { widest, rate }) => Topology::torus(capacity()?.size_for(widest, rate)),
            None => Topology::PLANE,
        };
        Ok(World { topology, rule: self.rule() })
    }

    pub fn rule(&self) -> Rule {
        self.rule.parse().expect("the built-in scenes are valid")
    }

    pub fn soup(&self, seed: u64) -> Option<Soup> {
        self.soup.map(|density| Soup { density: Density::new(density), seed })
    }

    /// Returns the pattern that is placed in the middle of the world, if the scene has one.
    pub fn pattern(&self, seed: u64) -> Option<Pattern> {
        let cells = self.cells.as_ref().map(|recipe| Pattern::new(recipe.cells(seed)));
        cells.or_else(|| self.line.map(recipe::line))
    }
}

fn screen_shaped(width: i64) -> Size {
    Size { width, height: (width as f64 / ASPECT).ceil() as i64 }
}
