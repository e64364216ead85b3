//! Writing the `@TREE` section for a rule of four neighbours that is given as a function.
//!
//! Trying all states of five cells would take too long. But a cell sees little of a neighbour, such as only whether an
//! ant is coming from there. It is enough to try each such *view* on each side.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::direction::Direction;

/// The order in which a tree looks at the neighbours. The middle cell comes last.
const SIDES: [Direction; 4] = [Direction::North, Direction::West, Direction::East, Direction::South];

/// Returns the section for a rule of so many `states`. `view_of` tells what a cell sees of a neighbour in some state
/// on some side. `next_state` gets the cell's own state, and its views in the order of [`Direction::ALL`].
pub fn tree_section<View: Copy + PartialEq>(
    states: u8,
    view_of: impl Fn(u8, Direction) -> View,
    next_state: impl Fn(u8, &[View; 4]) -> u8,
) -> String {
    let views_on = |side| (0..states).map(|state| view_of(state, side)).collect::<Vec<_>>();
    let views = Direction::ALL.map(views_on);
    let mut nodes = Nodes::default();
    let leaf = |around: &[View; 4], entries: &mut Vec<usize>| {
        entries.extend((0..states).map(|state| usize::from(next_state(state, around))));
    };
    add_node(&mut nodes, &views, &SIDES, [views[0][0]; 4], &leaf);
    let mut text = format!("@TREE\nnum_states={states}\nnum_neighbors=4\nnum_nodes={}\n", nodes.len());
    for node in nodes {
        text += &node.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
        text.push('\n');
    }
    text
}

/// The numbers on each line of the section: a node's level, and then its entries.
type Nodes = IndexSet<Vec<usize>, FxBuildHasher>;

/// Adds the node that looks at `sides`, when the views on the other sides are those in `around`. Returns its number.
fn add_node<View: Copy + PartialEq>(
    nodes: &mut Nodes,
    views: &[Vec<View>; 4],
    sides: &[Direction],
    mut around: [View; 4],
    leaf: &impl Fn(&[View; 4], &mut Vec<usize>),
) -> usize {
    let mut line = vec![sides.len() + 1];
    if let Some((side, later_sides)) = sides.split_first() {
        let on_side = &views[*side as usize];
        for (state, view) in on_side.iter().enumerate() {
            around[*side as usize] = *view;
            line.push(match on_side[..state].iter().position(|earlier| earlier == view) {
                Some(earlier) => line[1 + earlier],
                None => add_node(nodes, views, later_sides, around, leaf),
            });
        }
    } else {
        leaf(&around, &mut line);
    }
    nodes.insert_full(line).0
}
