//! Noticing when a live cell first gets to an edge of the world. Nothing moves faster than a cell a
//! generation, so rounds are kept as short as the way from the nearest change to an edge.

use super::Tiled;
use super::activity::Activity;
use super::map::{Slot, TileMap};

/// Cells that linger beside an edge for so many short rounds count as there, or they would slow a run for ever.
const MOST_CLOSE_ROUNDS: u32 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeWatch {
    Off,
    On { close_rounds: u32 },
    Reached,
}

impl EdgeWatch {
    pub fn start(&mut self) {
        *self = Self::On { close_rounds: 0 };
    }

    /// The most generations that may pass before the next look.
    pub(super) fn leeway(&mut self, map: &TileMap, activity: &Activity) -> u64 {
        let Self::On { close_rounds } = self else { return u64::MAX };
        let Some(gap) = gap_to_edge(map, activity) else { return u64::MAX };
        *close_rounds += u32::from(gap < map.tiling.margin as u64);
        if gap == 0 || *close_rounds > MOST_CLOSE_ROUNDS {
            *self = Self::Reached;
            return u64::MAX;
        }
        gap
    }
}

/// The dead cells between an edge and the live cells of the tiles that are changing.
fn gap_to_edge(map: &TileMap, activity: &Activity) -> Option<u64> {
    let gap = |slot: &Slot| {
        let (live, world) = (activity.report(*slot).live, map.tile(*slot).world);
        let sides = [
            live.left - world.left,
            live.top - world.top,
            world.right - live.right,
            world.bottom - live.bottom,
        ];
        sides.into_iter().min().filter(|_| !live.is_empty())
    };
    activity.changed().iter().filter_map(gap).min().map(|gap| gap as u64)
}

impl Tiled {
    pub fn has_reached_an_edge(&self) -> bool {
        match self.edge_watch {
            EdgeWatch::Off => false,
            EdgeWatch::On { .. } => gap_to_edge(&self.map, &self.activity) == Some(0),
            EdgeWatch::Reached => true,
        }
    }
}
