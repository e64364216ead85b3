//! The definition of a scene, which is a world that the gallery shows with a scripted camera, and the list of built-in
//! scenes.

use std::sync::LazyLock;

use serde::Deserialize;

use super::capacity::Capacity;
use super::recipe::{self, CellRecipe};
use super::script::Script;
use crate::life::pattern::Pattern;
use crate::life::world::{Density, Rule, Soup, Topology, World};
use crate::shared::text::Message;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub id: String,
    rule: String,
    /// A scene without a torus is on the plane.
    pub(super) torus: Option<Torus>,
    /// The density of a soup that fills the torus.
    pub(super) soup: Option<f64>,
    cells: Option<CellRecipe>,
    /// The length of a single row of live cells. It is built as a quadtree, so it may be very long.
    pub(super) line: Option<i64>,
    /// Whether it needs HashLife from the start.
    #[serde(default)]
    pub hashlife: bool,
    /// Whether it is shown in the activity view, in which settled cells fade and changing ones glow.
    #[serde(default)]
    pub activity: bool,
    pub script: Script,
    /// The captions that follow the first, in order of time.
    #[serde(default)]
    pub(super) captions: Vec<LaterCaption>,
    pub(super) preview: PreviewSettings,
    /// The Fluent key of its title.
    #[serde(skip)]
    title_key: String,
    /// The Fluent key of its description.
    #[serde(skip)]
    description_key: String,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Torus {
    /// The greatest width in cells. In a wider torus, the scene's features would be smaller than a pixel.
    widest: i64,
    /// The generations a second that the machine must reach when the whole torus is active.
    rate: f64,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LaterCaption {
    /// The time in the script, in seconds.
    pub at: f64,
    /// The Fluent key of its text.
    text: String,
}

/// What the preview of a scene shows.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PreviewSettings {
    pub generation: u64,
    /// The width of the picture and of the torus, in cells. Without it, the picture shows the whole pattern.
    pub width: Option<i64>,
    /// A density to use in place of the scene's, for when the scene's density would leave so small a world empty.
    pub soup: Option<f64>,
}

/// Returns the scenes in the order of the tour, which plays them one after another.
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

    /// Returns all captions in order. The first is [`Self::what_to_look_for`].
    pub fn captions(&'static self) -> impl Iterator<Item = Message> {
        let later = self.captions.iter().map(|caption| Message::new(&caption.text));
        [self.what_to_look_for()].into_iter().chain(later)
    }

    /// Returns the index of the caption that belongs to a time in the script.
    pub fn caption_at(&self, seconds: f64) -> usize {
        self.captions.partition_point(|caption| caption.at <= seconds)
    }

    /// Returns the caption that belongs to a time in the script, and for how many seconds it has done so.
    pub fn caption_and_its_age(&'static self, seconds: f64) -> (Message, f64) {
        match self.captions[..self.caption_at(seconds)].last() {
            Some(later) => (Message::new(&later.text), seconds - later.at),
            None => (self.what_to_look_for(), seconds),
        }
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
