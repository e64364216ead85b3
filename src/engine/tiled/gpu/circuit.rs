//! The functions that `circuit_adders.wgsl` needs for a rule.

use std::sync::LazyLock;

use crate::life::Rule;

const NAMES: [&str; 3] = ["sums_0_to_3", "flips_4_to_7", "flips_8_and_9"];

/// With no rule, they read the dispatch's truth tables, and are slower.
pub fn rule_functions(rule: Option<Rule>) -> String {
    let function = |(index, name): (usize, &str)| {
        let body = match rule {
            Some(rule) => EXPRESSIONS[usize::from(rule.sum_tables()[index])].clone(),
            None => choice(&INPUTS.map(|(name, _)| name), 8 * index),
        };
        format!("fn {name}(cells: u32, twos: u32, ones: u32) -> u32 {{ return {body}; }}\n")
    };
    NAMES.into_iter().enumerate().map(function).collect()
}

/// From the most significant bit of an index, each with its own truth table.
const INPUTS: [(&str, u8); 3] = [("cells", 0xf0), ("twos", 0xcc), ("ones", 0xaa)];

/// Picks the entry that `inputs` select, from the table that starts at the bit `first`.
fn choice(inputs: &[&str], first: usize) -> String {
    let [input, rest @ ..] = inputs else { return format!("(0u - ((dispatch.tables >> {first}u) & 1u))") };
    format!(
        "((~{input} & {}) | ({input} & {}))",
        choice(rest, first),
        choice(rest, first + (1 << rest.len()))
    )
}

/// For each truth table, an expression with the fewest operators.
static EXPRESSIONS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let plain = [("0u", 0), ("0xffffffffu", 0xff)].into_iter().chain(INPUTS);
    // The tables that take so many operators and no fewer.
    let mut by_cost = vec![plain.clone().map(|(_, table)| table).collect::<Vec<u8>>()];
    let mut best = vec![String::new(); 256];
    plain.for_each(|(text, table)| best[usize::from(table)] = text.to_owned());
    while best.iter().any(String::is_empty) {
        let (cost, mut found) = (by_cost.len(), Vec::new());
        let text = |table: &u8| &best[usize::from(*table)];
        let mut candidates: Vec<_> =
            by_cost[cost - 1].iter().map(|a| (!a, format!("(~{})", text(a)))).collect();
        for (lefts, rights) in by_cost.iter().zip(by_cost.iter().rev()) {
            for (a, b) in lefts.iter().flat_map(|a| rights.iter().map(move |b| (a, b))) {
                let new = [(a & b, '&'), (a | b, '|'), (a ^ b, '^')]
                    .into_iter()
                    .filter(|(table, _)| text(table).is_empty());
                candidates.extend(
                    new.map(|(table, operator)| (table, format!("({} {operator} {})", text(a), text(b)))),
                );
            }
        }
        for (table, text) in candidates {
            if best[usize::from(table)].is_empty() {
                best[usize::from(table)] = text;
                found.push(table);
            }
        }
        by_cost.push(found);
    }
    best
});
