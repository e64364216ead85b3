//! A bounding volume hierarchy, which finds the few of many rectangles that touch something.

use crate::life::world::Rect;

/// The most items in a node that has no children.
const LEAF_SIZE: usize = 8;

pub struct RectTree {
    /// Each rectangle with the index of its owner. Every node covers a range of them, and each of its
    /// children covers half of that range.
    items: Vec<(Rect, usize)>,
    /// The bounding box of each node's items. The root is node 1, and the children of node n are 2n and
    /// 2n + 1.
    bounds: Vec<Option<Rect>>,
}

impl RectTree {
    pub fn new(mut items: Vec<(Rect, usize)>) -> Self {
        let mut bounds = vec![None; 2 * items.len().div_ceil(LEAF_SIZE).next_power_of_two()];
        arrange(&mut items, 1, &mut bounds);
        Self { items, bounds }
    }

    /// Returns the items for which `touches` holds. It must also hold for any rectangle that contains such an
    /// item.
    pub fn find(&self, touches: impl Fn(Rect) -> bool) -> Vec<(Rect, usize)> {
        let mut found = Vec::new();
        self.search(&self.items, 1, &touches, &mut found);
        found
    }

    fn search(
        &self,
        items: &[(Rect, usize)],
        node: usize,
        touches: &impl Fn(Rect) -> bool,
        found: &mut Vec<(Rect, usize)>,
    ) {
        if !self.bounds[node].is_some_and(touches) {
            return;
        }
        if items.len() <= LEAF_SIZE {
            found.extend(items.iter().filter(|(rect, _)| touches(*rect)));
        } else {
            let (first, second) = items.split_at(items.len() / 2);
            self.search(first, 2 * node, touches, found);
            self.search(second, 2 * node + 1, touches, found);
        }
    }
}

/// Splits the items of `node` in half along their longer side, recursively, and fills in `bounds`.
fn arrange(items: &mut [(Rect, usize)], node: usize, bounds: &mut [Option<Rect>]) {
    bounds[node] = items.iter().map(|(rect, _)| *rect).reduce(Rect::union);
    let Some(node_bounds) = bounds[node].filter(|_| items.len() > LEAF_SIZE) else { return };
    let is_wide = node_bounds.size.width > node_bounds.size.height;
    let half = items.len() / 2;
    items.select_nth_unstable_by_key(half, |(rect, _)| if is_wide { rect.col } else { rect.row });
    let (first, second) = items.split_at_mut(half);
    arrange(first, 2 * node, bounds);
    arrange(second, 2 * node + 1, bounds);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::life::world::reference::seeded;
    use crate::life::world::{CellPos, Size};

    fn any_rect() -> impl Strategy<Value = Rect> {
        (-99i64..99, -99i64..99, 1i64..30, 1i64..30)
            .prop_map(|(col, row, width, height)| Rect::new(CellPos { col, row }, Size { width, height }))
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn the_tree_finds_the_same_as_a_linear_search(rects in prop::collection::vec(any_rect(), 0..150), area in any_rect()) {
            let touches = |rect: Rect| rect.intersection(area).is_some();
            let items: Vec<_> = rects.into_iter().zip(0..).collect();
            let mut found = RectTree::new(items.clone()).find(touches);
            found.sort_by_key(|(_, index)| *index);
            prop_assert_eq!(found, items.into_iter().filter(|(rect, _)| touches(*rect)).collect::<Vec<_>>());
        }
    }
}
