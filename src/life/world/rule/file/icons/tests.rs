use super::Icons;
use crate::life::world::Rule;
use crate::life::world::reference::{still_rule, xpm};

fn with_icons(states: u16, section: &str) -> Rule {
    still_rule(states, "Moore", &format!("@ICONS\n{section}"))
}

/// Returns one pixel of the icon for `state`, drawn `side` pixels wide on a dark ground.
fn pixel(icons: &Icons, state: u8, side: usize, [x, y]: [usize; 2]) -> [u8; 4] {
    let [col, row] = icons.place_in_atlas(state);
    icons.atlas(side, side, true)[(row * side + y) * icons.atlas_columns() * side + col * side + x]
}

#[test]
fn greys_are_a_mask_and_the_last_icon_repeats() {
    let rule = with_icons(
        6,
        &xpm(7, 3, "#808080", |icon, col, row| match row {
            0 if col == icon => 'W',
            6 => 'x',
            _ => '.',
        }),
    );
    let icons = rule.icons().unwrap();
    assert!(icons.are_masks());
    for (state, lit) in [(1, 0), (2, 1), (3, 2), (4, 2), (5, 2)] {
        let top_row = [0, 1, 2].map(|col| pixel(icons, state, 7, [col, 0])[3]);
        assert_eq!(top_row, [0, 1, 2].map(|col| if col == lit { 255 } else { 0 }));
        assert_eq!(pixel(icons, state, 7, [3, 6]), [128; 4]);
    }
}

#[test]
fn icons_with_hues_keep_them_and_give_their_states_a_colour() {
    let rule = with_icons(2, &xpm(7, 1, "#FF8000", |_, col, _| if col < 3 { 'x' } else { '.' }));
    let icons = rule.icons().unwrap();
    assert!(!icons.are_masks());
    assert_eq!([0, 6].map(|col| pixel(icons, 1, 7, [col, 3])), [[255, 128, 0, 255], [0; 4]]);
    assert_eq!(rule.appearance().unwrap().colours_on_dark(), [[255, 128, 0]]);
}

#[test]
fn each_size_serves_its_own_cells_and_others_are_skipped() {
    let [small, odd, large] =
        [(7, 'W'), (9, '.'), (31, 'x')].map(|(side, letter)| xpm(side, 1, "#404040", |_, _, _| letter));
    let rule = with_icons(3, &format!("{large}{odd}{small}"));
    assert_eq!([8, 16, 64].map(|side| pixel(rule.icons().unwrap(), 2, side, [4, 4])[3]), [255, 64, 64]);
    assert_eq!(rule.appearance().unwrap().icon_fault(), None);
}

#[test]
fn a_file_from_a_painting_program_is_read() {
    let rows = "\"  a.#1  a.#1  \",\n".repeat(7);
    let block = format!(
        "XPM\n/* XPM */\nstatic char *icon[] = {{\n\"7 7 3 2 \",\n\"   c None\",\n\"a.\tc #F80\",\n\
         \"#1 c #0000FFFF8080\",\n/* pixels */\n{rows}}};"
    );
    let rule = with_icons(2, &block);
    let row = [0, 1, 2].map(|col| pixel(rule.icons().unwrap(), 1, 7, [col, 2]));
    assert_eq!(row, [[0; 4], [255, 136, 0, 255], [0, 255, 128, 255]]);
}

#[test]
fn a_quote_may_be_a_code() {
    let rule = with_icons(2, &xpm(7, 1, "#404040", |_, _, _| 'x').replace('x', "\""));
    assert_eq!(pixel(rule.icons().unwrap(), 1, 7, [6, 6]), [64; 4]);
}

#[test]
fn named_sets_have_their_shapes() {
    // These are near the top right corner, between there and the middle, and near the bottom left corner.
    let covered = |name: &str, state: u8| {
        let rule = with_icons(4, name);
        [[29, 2], [25, 7], [2, 29]].map(|at| pixel(rule.icons().unwrap(), state, 32, at)[3] > 127)
    };
    assert_eq!(covered("circles", 3), [false, true, false]);
    assert_eq!(covered("diamonds", 1), [false; 3]);
    assert_eq!(covered("hexagons", 1), [false, true, false]);
    let halves = [1, 2, 3].map(|state| covered("triangles", state));
    assert_eq!(halves, [[false, false, true], [true, true, false], [true; 3]]);
}

#[test]
fn a_broken_block_is_left_out_with_its_line_and_the_others_stay() {
    let good = xpm(7, 1, "#808080", |_, _, _| 'W');
    // The line `XPM` is line 7 of the file.
    for (from, to, line, cause) in [
        ("7 7 3 1", "7 7 3 3", 8, "header needs"),
        ("7 7 3 1", "7 8 3 1", 8, "multiple of the width, 7"),
        ("7 7 3 1", "7 7000000000000 3 1", 7, "fewer quoted lines"),
        ("7 7 3 1", "7 7 9999999999999 1", 12, "A colour must"),
        ("#808080", "#8080é", 11, "A colour must"),
        ("WWWWWWW", "WWWWWW", 12, "7 characters"),
        ("WWWWWWW", "WWWWWWq", 12, "not among"),
    ] {
        let broken = good.replace(from, to);
        assert!(with_icons(3, &broken).icons().is_none());
        let rule = with_icons(3, &format!("{broken}{good}"));
        let fault = rule.appearance().unwrap().icon_fault().unwrap().to_string();
        assert!(fault.contains(&format!("ine {line}")) && fault.contains(cause), "{fault}");
        assert_eq!(pixel(rule.icons().unwrap(), 1, 7, [0, 0]), [255; 4]);
    }
}

#[test]
fn icons_past_the_last_state_are_not_kept() {
    assert_eq!(with_icons(3, &xpm(7, 40, "#808080", |_, _, _| 'W')).icons().unwrap().count(), 2);
}
