//! Thumbnails of cells in more than two states.

use crate::life::pattern::DensityMap;
use crate::life::world::reference::{positions, rule, state_soup};
use crate::life::world::tree::Tree;
use crate::life::world::{Content, Size, Topology};

#[test]
fn a_pixel_has_the_most_salient_state_or_the_mean_one() {
    for rule in ["LifeHistory", "LifeSuper", "LifeInvestigator", "/2/9"].map(rule) {
        let cells = state_soup(Size { width: 140, height: 70 }, rule.states(), 1);
        let tree = Content::of_tree(&Tree::of_cells(&cells).unwrap(), Topology::PLANE, cells.rect()).unwrap();
        let part = cells.rect().moved(5, -3);
        for longest_side in [140, 70, 9, 1] {
            for content in [&cells.clone().into(), &tree] {
                let map = DensityMap::of_content(content, &rule, part, longest_side);
                let scale = map.scale();
                for ((pixel, state), level) in positions(map.size()).zip(map.states()).zip(map.levels()) {
                    let under = positions(Size { width: scale, height: scale })
                        .map(|spot| spot.moved(pixel.col * scale, pixel.row * scale))
                        .filter(|spot| spot.col < part.size.width && spot.row < part.size.height)
                        .map(|spot| cells.state(spot.moved(part.col, part.row)));
                    let under: Vec<_> = under.filter(|state| *state > 0).collect();
                    let expected = if rule.has_dying_states() {
                        (under.iter().map(|state| f64::from(*state)).sum::<f64>() / under.len() as f64)
                            .round() as u8
                    } else {
                        under
                            .into_iter()
                            .max_by_key(|state| (rule.counts_as_alive(*state), *state))
                            .unwrap_or(0)
                    };
                    assert_eq!(state, expected, "{rule} at scale {scale}, {pixel:?}");
                    assert_eq!(level > DensityMap::DEAD_LEVEL, rule.counts_as_alive(state));
                }
            }
        }
    }
}
