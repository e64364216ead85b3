//! A picture of a scene, made by running it in a small world on one core.

use super::aspect::{ASPECT, screen_shaped};
use super::scene::{PreviewSettings, Scene};
use crate::life::engine::{Algorithm, Backend, Engine, Fill, PasteMode};
use crate::life::pattern::DensityMap;
use crate::life::store::Thumbnail;
use crate::life::world::{CellPos, Cells, Density, Size, Soup, Topology, World};
use crate::shared::text::Message;

const SEED: u64 = 1;
/// The greatest width of a preview, in pixels.
const WIDEST: u32 = 512;
/// A picture of a whole pattern is this many times as wide as the pattern needs, to leave a margin.
const MARGIN_FACTOR: f64 = 1.08;

pub struct ScenePreview {
    pub picture: Thumbnail,
    /// For each pixel, whether it differs from two generations before.
    pub is_changing: Vec<bool>,
    /// Under a rule of more than two states, the state of one cell under each pixel. Otherwise it is empty.
    pub states: Vec<u8>,
}

impl Scene {
    pub fn preview(&self) -> Result<ScenePreview, Message> {
        let PreviewSettings { generation, width, soup } = self.preview;
        let size = width.map(screen_shaped);
        // A scene on a torus gets a torus of the picture's size.
        let topology = self.torus.and(size).map_or(Topology::PLANE, Topology::torus);
        let backend = Backend::one_core()?;
        let backend = Backend {
            algorithm: Some(if self.hashlife { Algorithm::HashLife } else { Algorithm::Tiles }),
            ..backend
        };
        let world = World { topology, rule: self.rule() };
        let mut engine = Engine::new(&world, &backend)?;
        if let Some(density) = soup.or(self.soup) {
            let soup = Soup { density: Density::new(density), seed: SEED };
            engine.fill(topology.extent(), Fill::Soup(soup))?;
        }
        if let Some(pattern) = self.pattern(SEED) {
            let rect = topology.extent().centred(pattern.cells.size());
            engine.paste_content(&pattern.cells, rect.col, rect.row, PasteMode::Copy)?;
        }
        // The run pauses two generations early, for the picture that `is_changing` compares with.
        engine.advance(generation - 2)?;
        let area = match size {
            Some(size) => topology.extent().centred(size),
            None => {
                let live = engine.bounds()?.unwrap_or(CellPos::ORIGIN.rect());
                let width = (live.size.width as f64).max(live.size.height as f64 * ASPECT);
                live.centred(screen_shaped((width * MARGIN_FACTOR) as i64))
            }
        };
        let look = |engine: &mut Engine| -> Result<_, Message> {
            let picture = Thumbnail::from(&DensityMap::of(&world, area, WIDEST, &mut engine.cell_source())?);
            let has_states = world.rule.states() > 2;
            let states =
                if has_states { states_under(picture.size, &engine.read(area)?) } else { Vec::new() };
            Ok((picture, states))
        };
        let (earlier_picture, earlier_states) = look(&mut engine)?;
        engine.advance(2)?;
        let (picture, states) = look(&mut engine)?;
        // In a circuit only the states change, and not which cells are occupied.
        let changes = |pixel: usize| {
            picture.levels[pixel] != earlier_picture.levels[pixel]
                || states.get(pixel) != earlier_states.get(pixel)
        };
        let is_changing = (0..picture.levels.len()).map(changes).collect();
        Ok(ScenePreview { picture, is_changing, states })
    }
}

/// Returns the state of the top left cell under each pixel, row by row.
fn states_under(pixels: Size, cells: &Cells) -> Vec<u8> {
    let scale = cells.size().width / pixels.width;
    let positions = (0..pixels.height)
        .flat_map(|row| (0..pixels.width).map(move |col| CellPos { col: col * scale, row: row * scale }));
    positions.map(|pos| cells.state(pos)).collect()
}
