//! Going from one find of the census to the next.

use std::sync::Arc;

use super::find::{Find, Visit};
use super::requests::PendingReply;
use super::stamp;
use crate::life::analysis::{Kind, Verdict};
use crate::life::document::{Control, Found, Inspection, Trajectory};
use crate::life::screen::LifeScreen;
use crate::life::screen::actions::CensusRow;

impl LifeScreen {
    /// Goes to the first of a row's finds, or from one of them to the next.
    pub(super) fn visit_group(&mut self, group: CensusRow) {
        let Some(findings) = &self.explorer.findings else { return };
        let next = self.explorer.visit.filter(|last| last.group == group).map_or(0, |last| last.place + 1);
        if let Some(place) = next.checked_rem(findings.places(group).len()) {
            self.visit(Visit { group, place });
        }
    }

    /// After the last find of a kind comes the next kind.
    pub(super) fn visit_next_find(&mut self) {
        let Some(findings) = &self.explorer.findings else { return };
        match self.explorer.visit {
            Some(Visit { group: group @ (CensusRow::Active | CensusRow::Unidentified), .. }) => {
                self.visit_group(group)
            }
            Some(Visit { group, place }) if place + 1 < findings.places(group).len() => {
                self.visit_group(group)
            }
            _ => self.visit_next_kind(),
        }
    }

    pub(super) fn visit_next_kind(&mut self) {
        let Some(findings) = &self.explorer.findings else { return };
        let last = self.explorer.visit.map(|visit| visit.group);
        let mut later =
            findings.rows.iter().skip_while(|index| Some(CensusRow::Kind(**index)) != last).skip(1);
        if let Some(&index) = later.next().or(findings.rows.first()) {
            self.visit_group(CensusRow::Kind(index));
        }
    }

    /// Goes to the first from there on that has lasted.
    pub(super) fn visit(&mut self, visit: Visit) {
        let Some(findings) = &self.explorer.findings else { return };
        (self.explorer.visit, self.explorer.search) = (Some(visit), None);
        let is_unchanged = findings.is_current(&self.status) && !self.status.running;
        let (CensusRow::Kind(index), false) = (visit.group, is_unchanged) else {
            let Trajectory { place, generation, .. } = findings.trajectory(visit.group, visit.place);
            return self.fly_to_visit(visit, Some(Found { index: 0, rect: place.rect, generation }));
        };
        let object = Arc::clone(&findings.census.entries[index].object);
        // Among ash, a ship would crash before the camera is there.
        if object.kind() == Kind::Ship {
            self.worker.control(Control::Pause);
        }
        let places = visit.place..findings.places(visit.group).len();
        let trajectories = places.map(|place| findings.trajectory(visit.group, place)).collect();
        let mut enquiry = PendingReply::default();
        self.worker.control(Control::Inspect(Inspection::Find {
            object,
            trajectories,
            reply: enquiry.ask(),
        }));
        self.explorer.search = Some((visit, enquiry));
    }

    pub(super) fn conclude_search(&mut self) {
        let (Some((from, enquiry)), Some(findings)) = (&mut self.explorer.search, &self.explorer.findings)
        else {
            return;
        };
        let Some(found) = enquiry.answer() else { return };
        // Where none is left, the last place is shown, so that the next step leads on to another kind.
        let last = findings.places(from.group).len() - 1;
        let visit = Visit { place: found.as_ref().map_or(last, |found| from.place + found.index), ..*from };
        self.explorer.search = None;
        self.fly_to_visit(visit, found);
    }

    /// One that was not found is shown where the census saw it.
    fn fly_to_visit(&mut self, visit: Visit, found: Option<Found>) {
        let Some(findings) = &self.explorer.findings else { return };
        let (verdict, cells) = match visit.group {
            CensusRow::Kind(index) => {
                let object = &findings.census.entries[index].object;
                (Verdict::Object(Arc::clone(object)), Some(object.cells()))
            }
            CensusRow::Active => (Verdict::Active, None),
            CensusRow::Unidentified => (Verdict::Unidentified, None),
        };
        let mut find = Find::new(verdict, cells, findings.trajectory(visit.group, visit.place));
        find.visit = Some(visit);
        find.note(found);
        let moves = find.trajectory.moves();
        self.navigator.fly_to(find.last_seen.0);
        self.mark(find, stamp(&self.status));
        self.navigator.set_tracking(moves);
        self.explorer.visit = Some(visit);
        // A click on the find must not draw on it.
        self.start_identifying();
    }
}
