//! Opening the world of a tab from an earlier start.

use crate::life::document::{OpenRequest, StartOptions, WorldOrigin};
use crate::life::gallery::scenes;
use crate::life::rule_files::RuleFinder;
use crate::life::screen::tab::{TabRequest, empty_start};
use crate::life::screen::{formatting, opening_scene};
use crate::life::soup_search::SearchSoup;
use crate::life::store::session::{TabRecord, TabSource};
use crate::life::world::{RuleText, Topology, World};

/// The world's autosave is opened if it has one, and otherwise its source.
pub fn request_for(record: &TabRecord) -> TabRequest {
    let from = |origin| StartOptions { origin, ..Default::default() };
    let start = match &record.source {
        Some(TabSource::File(path)) => from(WorldOrigin::File(path.clone())),
        Some(TabSource::Save(name)) => from(WorldOrigin::Save(name.clone())),
        Some(TabSource::Scene(id)) => match scenes().iter().find(|scene| scene.id == *id) {
            Some(scene) => return TabRequest::Scene(scene),
            None => return opening_scene::request().into(),
        },
        Some(TabSource::OpeningScene) => return opening_scene::request().into(),
        Some(TabSource::Empty(text)) => {
            // An empty world is no loss, so one whose rule has gone just gets the usual rule.
            let found = RuleFinder::of_program().find_typed(text);
            let RuleText { rule, topology } =
                found.unwrap_or(RuleText { rule: Default::default(), topology: None });
            empty_start(World { topology: topology.unwrap_or(Topology::PLANE), rule })
        }
        Some(TabSource::SearchSoup { id, symmetry, rule }) => {
            match (symmetry.parse(), RuleFinder::of_program().find_typed(rule)) {
                (Ok(symmetry), Ok(text)) => {
                    StartOptions::of_search_soup(SearchSoup { id: id.clone(), symmetry }, text.rule)
                }
                _ => from(WorldOrigin::Nothing),
            }
        }
        None => from(WorldOrigin::Nothing),
    };
    let title = Some(formatting::verbatim(record.name.as_str()));
    OpenRequest { start, resumes: Some(record.world), title, chosen: true, ..Default::default() }.into()
}
