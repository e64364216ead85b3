//! What a tab can be asked to open.

use crate::life::document::{OpenRequest, StartOptions, WorldOrigin};
use crate::life::gallery::Scene;
use crate::life::pattern::{Overrides, Pattern};
use crate::life::world::{RuleText, World};

pub enum TabRequest {
    World(Box<OpenRequest>),
    Scene(&'static Scene),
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
