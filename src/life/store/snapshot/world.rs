//! The JSON fields in which a snapshot stores a world's size, edges and rule.

use serde::{Deserialize, Serialize};

use super::rule_files::RuleFiles;
use super::version::Version;
use crate::life::world::{Join, Rule, Seam, Topology, World};
use crate::shared::text::Message;

#[derive(Serialize, Deserialize)]
pub struct WorldFields {
    /// The width and the height are null for an endless side. The attribute makes a missing field an error.
    #[serde(deserialize_with = "Option::deserialize")]
    width: Option<u64>,
    #[serde(deserialize_with = "Option::deserialize")]
    height: Option<u64>,
    /// How the edges are joined, by the name that the command line uses, such as `torus`.
    edges: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    join: Option<JoinField>,
    rule: String,
    /// The index of the rule among the [`RuleFiles`], if it is one. `rule` is then only its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    rule_file: Option<usize>,
    /// Whether empty space really comes alive under B0 (birth with no neighbours), rather than being emulated as in
    /// Golly. Versions 1 to 3 have no such field, and every rule with B0 is literal in them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    literal_b0: bool,
}

/// The pair of edges that is twisted or shifted, with its shift.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum JoinField {
    TopBottom(i64),
    LeftRight(i64),
}

impl WorldFields {
    /// Adds the rule to `rule_files` if it is one.
    pub fn of(world: &World, rule_files: &mut RuleFiles) -> Self {
        let World { topology, ref rule } = *world;
        let join = Some(topology.join()).filter(|join| *join != Join::default());
        Self {
            width: topology.width().map(|side| side as u64),
            height: topology.height().map(|side| side as u64),
            edges: topology.edges().to_string(),
            join: join.map(|Join { seam, shift }| match seam {
                Seam::TopBottom => JoinField::TopBottom(shift),
                Seam::LeftRight => JoinField::LeftRight(shift),
            }),
            rule: rule.to_string(),
            rule_file: rule_files.index_of(rule),
            literal_b0: rule.has_literal_b0(),
        }
    }

    /// Builds the world. `version` is that of the snapshot that these fields were read from.
    pub fn world(&self, version: Version, rule_files: &RuleFiles) -> Result<World, Message> {
        let join = match self.join {
            Some(JoinField::TopBottom(shift)) => Join { seam: Seam::TopBottom, shift },
            Some(JoinField::LeftRight(shift)) => Join { seam: Seam::LeftRight, shift },
            None => Join::default(),
        };
        let topology = Topology::from_parts(self.edges.parse()?, self.width, self.height, join)?;
        let rule: Rule = self.rule_file.map_or_else(|| self.rule.parse(), |index| rule_files.get(index))?;
        let is_literal = self.literal_b0 || version < Version::Four;
        let literal = rule.table().filter(|_| is_literal).map(|table| table.with_literal_b0().into());
        Ok(World { topology, rule: literal.unwrap_or(rule) })
    }
}
