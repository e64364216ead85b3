//! A soup together with the rectangle of the world that it fills.

use super::backends::Backends;
use super::progress::OnProgress;
use crate::life::engine::{Engine, Fault, Fill};
use crate::life::world::{CellPos, Rect, Size, Soup, Topology};

/// A soup in its rectangle, with nothing alive around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoupPatch {
    pub soup: Soup,
    /// The size along an endless axis, on which the soup is centred on the origin. A finite axis is filled
    /// completely.
    pub size: Size,
}

impl SoupPatch {
    pub(super) fn rect(self, topology: Topology) -> Rect {
        let width = topology.width().unwrap_or(self.size.width);
        let height = topology.height().unwrap_or(self.size.height);
        topology.extent().centred(Size { width, height })
    }

    /// Replaces all cells. If there is no room for the soup, nothing has changed.
    pub fn fill(
        self,
        engine: &mut Engine,
        backends: &Backends,
        progress: &mut OnProgress,
    ) -> Result<(), Fault> {
        let topology = engine.world().topology;
        let rect = self.rect(topology);
        backends.retry_with_fallback(engine, |engine| {
            engine.fill_with_progress(rect, Fill::Soup(self.soup), |fraction| {
                progress(fraction).map_err(|cancelled| Fault::Refused(cancelled.into()))
            })?;
            margins(rect, topology.extent()).try_for_each(|band| engine.fill(band, Fill::Dead))
        })
    }
}

/// Returns the parts of `outer` above, below, left and right of `inner`.
fn margins(inner: Rect, outer: Rect) -> impl Iterator<Item = Rect> {
    [
        (outer.col..outer.right(), outer.row..inner.row),
        (outer.col..outer.right(), inner.bottom()..outer.bottom()),
        (outer.col..inner.col, inner.row..inner.bottom()),
        (inner.right()..outer.right(), inner.row..inner.bottom()),
    ]
    .into_iter()
    .filter(|(cols, rows)| !cols.is_empty() && !rows.is_empty())
    .map(|(cols, rows)| {
        let size = Size { width: cols.end - cols.start, height: rows.end - rows.start };
        Rect::new(CellPos { col: cols.start, row: rows.start }, size)
    })
}
