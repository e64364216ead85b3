//! The rules that the rule panel offers, from `assets/gallery/rules.toml`, and a short animation of each.

use std::sync::LazyLock;

use serde::Deserialize;

use super::trial::{small_size, small_world};
use crate::life::engine::{Backend, Engine, Fill};
use crate::life::world::{CellPos, Density, Rule, Size, Soup};
use crate::shared::text::Message;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    /// The rule's name, which must parse as a rule.
    pub name: String,
    /// The density of the soup that shows the rule best.
    pub density: f64,
    /// The generation at which its [`Clip`] starts.
    #[serde(default)]
    from: u64,
    #[serde(skip)]
    pub rule: Rule,
    /// The Fluent key of its description.
    #[serde(skip)]
    key: String,
}

/// An animation of a small torus, or of part of it.
pub struct Clip {
    /// The size of a frame in pixels.
    pub size: Size,
    /// There is a frame for each generation, with the state of the cell under each pixel, row by row.
    pub frames: Vec<Vec<u8>>,
}

impl Clip {
    /// The size of a frame in cells, under a rule of range 1.
    pub const SIZE: Size = Size { width: 48, height: 36 };
    const FRAMES: usize = 120;
}

pub fn presets() -> &'static [Preset] {
    #[derive(Deserialize)]
    struct File {
        presets: Vec<Preset>,
    }
    static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
        let text = include_str!("../../../assets/gallery/rules.toml");
        let File { presets } = toml::from_str(text).expect("the built-in presets are valid");
        let completed = |preset: Preset| Preset {
            rule: preset.name.parse().expect("the built-in presets are valid"),
            key: format!("preset-{}", preset.name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")),
            ..preset
        };
        presets.into_iter().map(completed).collect()
    });
    &PRESETS
}

/// Returns the density that the soups of `rule` need, if it is a preset of Larger than Life. Under those, a soup of
/// another density mostly dies or freezes.
pub fn needed_density(rule: &Rule) -> Option<f64> {
    rule.range_rule()?;
    presets().iter().find(|preset| preset.rule == *rule).map(|preset| preset.density)
}

impl Preset {
    /// Returns the rule's one-line description.
    pub fn line(&'static self) -> Message {
        Message::new(&self.key)
    }

    /// Returns the preset's rule in the family of `current`. A Generations rule can have no other family.
    pub fn rule_in_place_of(&self, current: &Rule) -> Rule {
        let table = self.rule.table().filter(|table| !table.has_dying_states());
        table.map_or_else(|| self.rule.clone(), |table| table.in_family(current.family()).into())
    }

    pub fn clip(&self) -> Result<Clip, Message> {
        let mut engine = small_world(&self.rule, self.density, &Backend::one_core()?)?;
        engine.advance(self.from)?;
        Clip::record(engine)
    }
}

impl Clip {
    /// Makes the clip of a small soup with empty space around it, which shows whether it grows, dies or sends anything
    /// out. A full soup of many states would look much the same under any rule.
    pub fn of_patch(rule: &Rule) -> Result<Self, Message> {
        let mut engine = small_world(rule, 0.0, &Backend::one_core()?)?;
        let patch = Self::SIZE.rect().centred(Size { width: 20, height: 16 });
        engine.fill(patch, Fill::Soup(Soup { density: Density::HALF, seed: 1 }))?;
        Self::record(engine)
    }

    fn record(mut engine: Engine) -> Result<Self, Message> {
        // The shapes of Larger than Life are so large that it takes the whole torus, and finer pixels, to show them.
        let rule = &engine.world().rule;
        let (area, size) = match rule.range_rule() {
            Some(_) => {
                (small_size(rule), Size { width: 2 * Self::SIZE.width, height: 2 * Self::SIZE.height })
            }
            None => (Self::SIZE, Self::SIZE),
        };
        let next_frame = |_| -> Result<Vec<u8>, Message> {
            let cells = engine.read(area.rect())?;
            engine.advance(1)?;
            let state_under = |pixel: i64| {
                let col = pixel % size.width * area.width / size.width;
                cells.state(CellPos { col, row: pixel / size.width * area.height / size.height })
            };
            Ok((0..size.width * size.height).map(state_under).collect())
        };
        Ok(Self { size, frames: (0..Self::FRAMES).map(next_frame).collect::<Result<_, _>>()? })
    }
}

#[test]
fn every_preset_has_a_description_and_a_clip_that_moves() {
    // A clip is dull if it has settled to period 2 by frame 30, or is empty at its end.
    let is_dull = |preset: &&Preset| {
        let Clip { frames, .. } = preset.clip().unwrap();
        frames[30] == frames[32] || frames[Clip::FRAMES - 1].iter().all(|state| *state == 0)
    };
    assert_eq!(presets().iter().filter(is_dull).map(|preset| &preset.name).collect::<Vec<_>>(), [""; 0]);
    for preset in presets() {
        assert_ne!(preset.line().to_string(), preset.key);
        assert_eq!(preset.rule.name(), Some(preset.name.as_str()));
    }
}

#[test]
fn the_gallerys_scenes_of_larger_than_life_have_a_density_for_new_soups() {
    let density = |name: &str| needed_density(&name.parse().unwrap());
    for name in ["Nautilus", "Brocade", "Raindrops", "Bosco", "Whirlpools"] {
        assert!(density(name).is_some(), "{name}");
    }
    assert_eq!(density("Life"), None);
}
