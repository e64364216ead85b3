//! What a tab can be asked to open.

use crate::life::document::{OpenRequest, StartOptions, WorldOrigin};
use crate::life::finds::Subject;
use crate::life::gallery::Scene;
use crate::life::pattern::{Overrides, Pattern};
use crate::life::world::{RuleText, World};

pub enum TabRequest {
    World(Box<OpenRequest>),
    Scene(&'static Scene),
    /// A soup of the search, which is played up to the birth of a find.
    Birth(Box<SoupToWatch>),
}

/// A soup, and the code of what it is to be watched for.
#[derive(Clone, Debug, PartialEq)]
pub struct SoupToWatch {
    pub subject: Subject,
    pub id: String,
    pub code: String,
}

impl SoupToWatch {
    pub fn start_options(&self) -> StartOptions {
        StartOptions::of_search_soup(self.subject.soup(&self.id), self.subject.rule.table().into())
    }
}

impl TabRequest {
    pub fn empty(world: World) -> Self {
        empty_start(world).into()
    }
}

/// Describes `world` with no cells in it.
pub fn empty_start(World { topology, rule }: World) -> StartOptions {
    let overrides = Overrides { rule: Some(RuleText { rule, topology: None }), ..Default::default() };
    StartOptions { topology: Some(topology), overrides, ..Default::default() }
}

impl From<OpenRequest> for TabRequest {
    fn from(request: OpenRequest) -> Self {
        Self::World(Box::new(request))
    }
}

impl From<StartOptions> for TabRequest {
    fn from(start: StartOptions) -> Self {
        OpenRequest { start, chosen: true, ..Default::default() }.into()
    }
}

impl From<WorldOrigin> for TabRequest {
    fn from(origin: WorldOrigin) -> Self {
        StartOptions { origin, ..Default::default() }.into()
    }
}

impl From<Pattern> for TabRequest {
    fn from(pattern: Pattern) -> Self {
        OpenRequest { pattern: Some(Box::new(pattern)), chosen: true, ..Default::default() }.into()
    }
}

impl From<SoupToWatch> for TabRequest {
    fn from(soup: SoupToWatch) -> Self {
        Self::Birth(Box::new(soup))
    }
}
