//! Playing a soup of a search up to the birth of one of its objects, and marking that.
//!
//! The run starts slowly, speeds up, and slows down again, so that any birth is reached within about ten seconds. The
//! user may take over the camera or the speed, pause and go on. An edit ends the playing.

use std::sync::Arc;

use super::director::Director;
use super::document_client::DocumentClient;
use super::tab_request::SoupToWatch;
use super::view::Navigator;
use crate::life::analysis::Object;
use crate::life::document::{Control, Status, WorldOrigin};
use crate::life::finds::objects_of;
use crate::life::soup_search::{Birth, SearchSoup, birth_of};
use crate::life::store::WorldId;
use crate::life::world::{Count, Rect};
use crate::shared::ui::background::Background;
use crate::shared::ui::context::Context;

/// The generations a second at the start and at the birth, and how many more for each generation away from both.
const SLOWEST_RATE: f64 = 10.0;
const RATE_PER_GENERATION: f64 = 1.5;
/// The camera closes in on the object this many generations before its birth, which takes about a second and a half.
const APPROACH: u64 = 40;
/// The cells around the soup and the birthplace that the camera shows until then.
const MARGIN: i64 = 8;

/// What has been worked out before the soup is played.
pub struct Destination {
    pub birth: Birth,
    pub object: Option<Arc<Object>>,
}

pub struct BirthPlayer {
    soup: SearchSoup,
    finding: Background<Destination>,
    destination: Option<Destination>,
    /// The world of the soup, once that is open.
    world: Option<WorldId>,
    /// This is there once the run has begun.
    director: Option<Director>,
}

pub enum Progress {
    Playing,
    /// The world is paused at the birth.
    Arrived(Destination),
    Abandoned,
}

impl BirthPlayer {
    /// Call this when the soup's world has been asked for.
    pub(super) fn start(SoupToWatch { subject, id, code }: SoupToWatch, cx: &Context) -> Self {
        let soup = subject.soup(&id);
        let own_soup = soup.clone();
        let finding = Background::start(&cx.waker, move || Destination {
            birth: birth_of(subject.rule, &own_soup, &code),
            object: objects_of(subject, std::iter::once(code.as_str())).remove(0),
        });
        Self { soup, finding, destination: None, world: None, director: None }
    }

    /// Returns the generation at which the run will pause, once that is known.
    pub fn goal(&self) -> Option<u32> {
        Some(self.destination.as_ref()?.birth.generation)
    }

    /// Does the work of one frame. Unless the soup is still playing, call [`Self::end`] next.
    pub(super) fn advance(
        &mut self,
        live_bounds: Option<Rect>,
        document: &mut DocumentClient,
        navigator: &mut Navigator,
    ) -> Progress {
        if document.is_opening() {
            return Progress::Playing;
        }
        if !self.has_its_world(document.status()) {
            return Progress::Abandoned;
        }
        self.destination = self.destination.take().or_else(|| self.finding.finished());
        let Some(Destination { birth, .. }) = self.destination else { return Progress::Playing };
        let status = document.status();
        let goal = u64::from(birth.generation);
        let Some(generation) = status.generation.to_u64().filter(|generation| *generation <= goal) else {
            return Progress::Abandoned;
        };
        if generation == goal && !status.running {
            return self.destination.take().map_or(Progress::Abandoned, Progress::Arrived);
        }
        let is_beginning = self.director.is_none();
        if is_beginning {
            match birth.rect.zip(live_bounds) {
                Some((birthplace, soup)) => navigator.fly_to(soup.union(birthplace).grown(MARGIN)),
                None if navigator.is_following() => {}
                None => navigator.toggle_following(live_bounds),
            }
        }
        let director = self.director.get_or_insert_with(|| Director::begin(document, navigator));
        director.set_rate(rate_at(generation, goal), document);
        if is_beginning {
            document.control(Control::PauseAt(Some(Count::from(goal))));
            document.run_if_paused();
        }
        // A flight ends the scripting, so this happens once.
        if let Some(birthplace) =
            birth.rect.filter(|_| navigator.is_directed() && generation + APPROACH >= goal)
        {
            navigator.fly_to(birthplace);
        }
        Progress::Playing
    }

    fn has_its_world(&mut self, status: &Status) -> bool {
        let is_soup =
            matches!(&status.identity.origin, Some(WorldOrigin::SearchSoup(soup)) if *soup == self.soup);
        let is_same = *self.world.get_or_insert(status.identity.id) == status.identity.id;
        is_soup && is_same && status.last_edit.is_none() && !status.game_over
    }

    /// Gives the speed and the camera back.
    pub(super) fn end(self, document: &mut DocumentClient, navigator: &mut Navigator) {
        if let Some(director) = self.director {
            director.end(document);
            document.control(Control::PauseAt(None));
            navigator.set_directed(false);
        }
    }
}

fn rate_at(generation: u64, goal: u64) -> f64 {
    SLOWEST_RATE + RATE_PER_GENERATION * generation.min(goal - generation) as f64
}

#[test]
fn any_birth_is_reached_in_a_watchable_time() {
    for goal in [30, 1000, 130_000] {
        let seconds: f64 = (0..goal).map(|generation| rate_at(generation, goal).recip()).sum();
        assert!((1.5..15.0).contains(&seconds), "{goal}: {seconds}");
    }
}
