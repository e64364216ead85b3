//! Tests of single requests, and of what happens after a failure or a stop.

use super::*;
use crate::shared::random::Random;

fn with_script(test: impl FnOnce(&mut Script, &Environment)) {
    let folder = tempfile::tempdir().unwrap();
    let environment = environment(&folder);
    test(&mut Script::new(&mut OneLayer(None), &environment), &environment);
}

#[test]
fn cells_come_row_by_row_and_the_last_mention_of_one_counts() {
    with_script(|script, _| {
        script.set_rule("LifeHistory");
        script.put(&[[500, 1, 2], [-70, 1, 3], [0, -64, 1], [9, 0, 4], [9, 0, 0], [3, 1, 0], [3, 1, 6]]);
        assert_eq!(script.cells(), [[0, -64, 1], [-70, 1, 3], [3, 1, 6], [500, 1, 2]]);
    });
}

#[test]
fn a_new_rule_keeps_the_numbers_of_states_and_the_places_of_cells() {
    with_script(|script, _| {
        script.set_rule("LifeHistory");
        script.put(&[[-3, -2, 2], [2, 1, 5], [3, 0, 1]]);
        script.set_rule("WireWorld:T6,5");
        assert_eq!(script.cells(), [[-3, -2, 2], [2, 1, 3]]);
        assert_eq!(script.call(json!({"op": "describe"}))["rule"], "WireWorld:T6,5");
        let (reply, _) =
            script.send_to_world(json!({"op": "put", "states": true}), &payload_of(&[[3, 0, 1]]));
        assert_eq!(reply["error"], "The cell at 3, 0 is outside the world.");
        script.set_rule("B3/S23");
        assert_eq!(script.cells(), [[-3, -2, 1], [2, 1, 1]]);
    });
}

#[test]
fn a_pattern_that_dies_counts_on_but_an_empty_one_does_not() {
    for generations in [100, 5000] {
        with_script(|script, _| {
            script.put(&[[0, 0, 1]]);
            script.run(generations);
            script.run(7);
            assert_eq!(script.generation(), generations);
            script.call(json!({"op": "reset"}));
            script.call(json!({"op": "run", "generations": generations.to_string(), "stops_at_death": true}));
            assert_eq!(script.generation(), 1);
        });
    }
}

#[test]
fn an_array_comes_back_as_it_went_in() {
    let mut random = Random::new(3);
    for (rule, states) in [("B3/S23", 2), ("LifeSuper", 26), ("B2/S/256", 256)] {
        with_script(|script, _| {
            script.set_rule(rule);
            for [width, height] in [[1, 1], [64, 64], [131, 70], [7, 129]] {
                let rect = json!([-67, 5, width, height]);
                let array: Vec<u8> = (0..width * height).map(|_| random.below(states) as u8).collect();
                script.call(json!({"op": "new", "name": ""}));
                script.send_to_world(json!({"op": "write_array", "rect": rect}), &array);
                let listed = (0..).zip(&array).filter(|(_, state)| **state != 0);
                let cells =
                    listed.map(|(index, state)| [index % width - 67, index / width + 5, i64::from(*state)]);
                assert_eq!(script.cells(), cells.collect::<Vec<_>>());
                assert_eq!(script.send_to_world(json!({"op": "read_array", "rect": rect}), &[]).1, array);

                let (_, bits) =
                    script.send_to_world(json!({"op": "read_array", "rect": rect, "packed": true}), &[]);
                script.send_to_world(json!({"op": "write_array", "rect": rect, "packed": true}), &bits);
                let occupied: Vec<u8> = array.iter().map(|state| (*state).min(1)).collect();
                assert_eq!(script.send_to_world(json!({"op": "read_array", "rect": rect}), &[]).1, occupied);
            }
        });
    }
}

#[test]
fn the_failure_of_a_quiet_request_comes_with_the_next_reply_and_nothing_is_done_until_then() {
    with_script(|script, _| {
        let put = json!({"op": "put", "states": true, "quiet": true});
        script.send_to_world(put.clone(), &payload_of(&[[0, 0, 1], [1, 0, 2]]));
        script.send_to_world(put, &payload_of(&GLIDER));
        let (reply, _) = script.send_to_world(json!({"op": "set_rule", "rule": "B36/S23"}), &[]);
        assert_eq!(reply, json!({"error": "The rule B3/S23 has no state 2.", "op": "put"}));
        assert_eq!(script.call(json!({"op": "describe"}))["rule"], "B3/S23");
        assert!(script.cells().is_empty());
    });
}

#[test]
fn a_stop_is_told_once_and_the_script_can_then_tidy_up() {
    with_script(|script, environment| {
        script.put(&GLIDER);
        environment.stopper.stop();
        script.send_to_world(json!({"op": "run", "generations": "4", "quiet": true}), &[]);
        assert_eq!(script.send_to_world(json!({"op": "counts"}), &[]).0, json!({"stopped": true}));
        script.run(8);
        assert_eq!(script.cells(), moved(&GLIDER, 2, 2));
    });
}

#[test]
fn a_request_past_a_limit_is_refused_and_the_script_goes_on() {
    with_script(|script, _| {
        script.call(json!({"op": "open", "file": "gosper-glider-gun"}));
        script.call(json!({"op": "run", "generations": "2^40"}));
        for request in [
            json!({"op": "cells"}),
            json!({"op": "read_array", "rect": [0, 0, 1 << 20, 1 << 20]}),
            json!({"op": "fill", "rect": [0, 0, i64::MAX, 1], "state": 1}),
            json!({"op": "write_array", "rect": [0, 0, 2, 2]}),
            json!({"op": "overlay"}),
        ] {
            assert!(script.send_to_world(request.clone(), &[]).0["error"].is_string(), "{request}");
        }
        assert_eq!(script.generation(), 1 << 40);
    });
}

#[test]
fn separate_objects_have_one_apgcode_together() {
    with_script(|script, _| {
        let block = [[0, 0, 1], [1, 0, 1], [0, 1, 1], [1, 1, 1]];
        script.put(&[block.to_vec(), moved(&block, 3, 0)].concat());
        assert_eq!(script.call(json!({"op": "apgcode"})), "xs8_rr");
        script.put(&moved(&GLIDER, 10, 10));
        assert_eq!(script.call(json!({"op": "apgcode"})), Value::Null);
    });
}
