//! Thumbnails and animations of cells in more than two states.

use crate::life::pattern::{Animation, DensityMap};
use crate::life::world::reference::{cells_with_states, positions, rule, state_soup};
use crate::life::world::tree::Tree;
use crate::life::world::{Content, Size, Topology, World};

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

#[test]
fn an_animation_gives_each_state_its_own_colour() {
    for (text, least_colours) in [("LifeHistory", 7), ("LifeSuper", 26), ("/2/256", 100)] {
        let world = World { topology: Topology::PLANE, rule: rule(text) };
        let size = Size { width: world.rule.states().into(), height: 1 };
        let cells = cells_with_states(size, |pos| pos.col as u8);
        let mut animation = Animation::new(Vec::new(), &world, size.rect(), 50).unwrap();
        animation.add_frame(&mut cells.cell_source()).unwrap();
        let picture = image::load_from_memory(&animation.finish().unwrap()).unwrap().into_rgb8();
        let mut colours: Vec<_> = picture.rows().next().unwrap().map(|pixel| pixel.0).collect();
        colours.dedup();
        assert!(colours.len() >= least_colours, "{text}: {colours:?}");
        assert_eq!(colours[..2], [[14, 17, 23], [126, 231, 176]]);
        if world.rule.family().keeps_history() {
            assert_eq!([colours[2], colours[4]], [[0x1c, 0x2e, 0x70], [0xd9, 0x36, 0x3e]]);
        }
    }
}
