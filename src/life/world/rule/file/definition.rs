//! [`RuleFile`]: the text of a rule file, and everything that was read from it.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::appearance::Appearance;
use super::compile::compile;
use super::limits::{MOST_TEXT_BYTES, text_too_long, tree_too_large};
use super::sections::{DEFINITIONS, section, sections};
use super::shape::{RingSymmetry, TableShape};
use super::transitions::read_table;
use super::tree_section::read_tree;
use crate::life::world::rule::decision::DecisionTree;
use crate::life::world::rule::neighbourhood::Neighbourhood;
use crate::life::world::rule::symmetry::Symmetry;
use crate::life::world::rule::table::RuleTable;
use crate::shared::text::{Message, msg};

/// Two of these are equal if their texts are.
pub struct RuleFile {
    name: String,
    text: String,
    text_hash: u64,
    tree: DecisionTree,
    neighbourhood: Neighbourhood,
    /// The symmetry that a `@TABLE` declares.
    declared: Option<(&'static TableShape, RingSymmetry)>,
    symmetries: OnceLock<Vec<Symmetry>>,
    fills_empty_space: bool,
    appearance: Appearance,
}

impl RuleFile {
    /// Reads a whole file. A fault in it is reported with its line.
    pub fn parse(text: &str) -> Result<Self, Message> {
        Self::parse_with_added_lines(text, 0)
    }

    /// The first `added_lines` lines, which end at or before the definition's heading, do not count in line numbers.
    pub(super) fn parse_with_added_lines(text: &str, added_lines: usize) -> Result<Self, Message> {
        if text.len() > MOST_TEXT_BYTES {
            return Err(text_too_long());
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let name = read_name(&text)?.to_owned();
        let definition = sections(&text).find(|section| DEFINITIONS.contains(&section.name));
        let mut definition = definition.ok_or_else(|| msg!("rule-file-no-definition"))?;
        definition.heading.number -= added_lines;
        let mut declared = None;
        let (tree, neighbourhood) = if definition.name == "TREE" {
            read_tree(definition)?
        } else {
            let table = read_table(definition)?;
            declared = Some((table.shape, table.symmetry));
            (compile(&table).map_err(|_| tree_too_large())?, table.shape.neighbourhood)
        };
        Ok(Self {
            name,
            text_hash: xxhash_rust::xxh3::xxh3_64(text.as_bytes()),
            fills_empty_space: tree.next_state([0; 9]) != 0,
            appearance: Appearance::read(&text, tree.states()),
            symmetries: OnceLock::new(),
            text,
            tree,
            neighbourhood,
            declared,
        })
    }

    /// Returns the name after `@RULE`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the whole file, with line feeds between its lines.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the approximate size in bytes.
    pub fn memory(&self) -> u64 {
        (self.text.len() + size_of_val(self.tree.entries())) as u64
    }

    /// Lists the lines of free text after `@RULE`.
    pub fn description(&self) -> impl Iterator<Item = &str> {
        section(&self.text, "RULE").into_iter().flat_map(|section| section.lines()).map(|line| line.text)
    }

    pub fn tree(&self) -> &DecisionTree {
        &self.tree
    }

    pub fn states(&self) -> u16 {
        self.tree.states()
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// Tells whether a cell in state 0 changes although all its neighbours are in state 0.
    pub fn fills_empty_space(&self) -> bool {
        self.fills_empty_space
    }

    /// Lists the symmetries of the rule's grid that leave the rule unchanged. For a very large rule it may have only
    /// those that the file declares.
    pub fn symmetries(&self) -> &[Symmetry] {
        self.symmetries.get_or_init(|| {
            let mut symmetries = self.neighbourhood.symmetries();
            symmetries.retain(|symmetry| {
                self.tree.order_under(*symmetry).is_some_and(|order| self.is_unchanged_in_order(&order))
            });
            symmetries
        })
    }

    /// Tells whether only the number of neighbours in each state matters, and not where they are. For a very large rule
    /// the answer may wrongly be no.
    pub fn is_totalistic(&self) -> bool {
        // Every order of the neighbours can be reached by these two moves.
        let mut swapped = self.tree.neighbours();
        swapped.swap(0, 1);
        let mut shifted = self.tree.neighbours();
        shifted.rotate_left(1);
        self.is_unchanged_in_order(&swapped) && self.is_unchanged_in_order(&shifted)
    }

    fn is_unchanged_in_order(&self, order: &[usize]) -> bool {
        order == self.tree.neighbours()
            || self.declared.is_some_and(|(shape, symmetry)| shape.allows(symmetry, order))
            || self.tree.is_unchanged_in_order(order)
    }

    /// Returns the same rule as a table of 512 outcomes, if it has two states.
    pub fn as_table(&self) -> Option<RuleTable> {
        let lives =
            |cells| self.tree.next_state(std::array::from_fn(|cell| (cells >> (8 - cell) & 1) as u8)) == 1;
        (self.states() == 2).then(|| RuleTable::from_fn(self.neighbourhood, lives).with_literal_b0())
    }

    pub fn appearance(&self) -> &Appearance {
        &self.appearance
    }
}

pub(super) fn read_name(text: &str) -> Result<&str, Message> {
    let heading = section(text, "RULE").ok_or_else(|| msg!("rule-file-no-name"))?.heading;
    let name =
        heading.text.split_whitespace().next().ok_or_else(|| heading.fault(msg!("rule-file-no-name")))?;
    // A colon would start the suffix of a bounded world.
    if name.contains(|letter: char| letter == ':' || letter.is_control()) {
        return Err(heading.fault(msg!("rule-file-name", name = name)));
    }
    Ok(name)
}

impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.text_hash == other.text_hash && self.text == other.text)
    }
}

impl Eq for RuleFile {}

impl Hash for RuleFile {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.text_hash.hash(hasher);
    }
}
