//! The WGSL function that applies a rule to 32 cells.

use crate::life::Rule;

/// From the most significant bit of a truth table's index: the sum of all nine cells, then the cell.
const INPUTS: [&str; 5] = ["eights", "fours", "twos", "ones", "cells"];

/// With no rule, it reads the job's, and is slower.
pub fn next_cells(rule: Option<Rule>) -> String {
    let outcome = |index: u32| {
        let (alive, sum) = (index % 2 == 1, index / 2);
        let neighbours = sum.checked_sub(alive.into()).filter(|count| *count <= 8)?;
        Some(match rule {
            Some(rule) => if rule.next(alive, neighbours) { ALL } else { NONE }.to_owned(),
            None => {
                format!("(0u - ((job.{} >> {neighbours}u) & 1u))", if alive { "survival" } else { "birth" })
            }
        })
    };
    let result = match rule {
        // Three, or four with the cell itself.
        Some(Rule::CONWAY) => "(twos ^ fours) & (ones ^ fours) & (ones | cells)".to_owned(),
        _ => expression(&(0..32).map(outcome).collect::<Vec<_>>(), &INPUTS).unwrap_or_default(),
    };
    format!(
        "fn next_cells(pair: vec3<u32>, third: vec2<u32>, cells: u32) -> u32 {{
    let ones = pair.x ^ third.x;
    let upper = add(pair.x & third.x, pair.y, third.y);
    let twos = upper.x;
    let fours = upper.y ^ pair.z;
    let eights = upper.y & pair.z;
    return {result};
}}
"
    )
}

const ALL: &str = "0xffffffffu";
const NONE: &str = "0u";

/// Splits a truth table on its first input, dropping what cannot happen (`None`) or does not matter.
fn expression(table: &[Option<String>], inputs: &[&str]) -> Option<String> {
    let [input, rest @ ..] = inputs else { return table[0].clone() };
    let (clear, set) = table.split_at(table.len() / 2);
    let pairs = || clear.iter().zip(set);
    if pairs().all(|(clear, set)| clear.is_none() || set.is_none() || clear == set) {
        return expression(
            &pairs().map(|(clear, set)| clear.clone().or(set.clone())).collect::<Vec<_>>(),
            rest,
        );
    }
    Some(match (expression(clear, rest)?.as_str(), expression(set, rest)?.as_str()) {
        (NONE, ALL) => (*input).to_owned(),
        (ALL, NONE) => format!("(~{input})"),
        (NONE, set) => format!("({input} & {set})"),
        (ALL, set) => format!("(~{input} | {set})"),
        (clear, NONE) => format!("(~{input} & {clear})"),
        (clear, ALL) => format!("({input} | {clear})"),
        (clear, set) => format!("(({input} & {set}) | (~{input} & {clear}))"),
    })
}
