//! The order of the search panel's rows. It is *held* while the user is at the list, because new kinds keep arriving at
//! its top and would push the others away. The counts go on rising meanwhile.

use std::sync::Arc;

use crate::life::finds::{Filter, Listing, Subject};

#[derive(Default)]
pub struct RowOrder {
    /// The indices of the kinds.
    pub rows: Arc<[usize]>,
    /// What the rows are a list of.
    source: Option<(Subject, Filter)>,
}

impl RowOrder {
    fn is_for(&self, listing: &Listing) -> bool {
        self.source
            .as_ref()
            .is_some_and(|(subject, filter)| *subject == listing.subject && *filter == listing.filter)
    }

    /// Takes the order of `listing`, unless the old one `is_held`. Returns whether this is another list altogether.
    pub fn follow(&mut self, listing: &Listing, is_held: bool) -> bool {
        // A subject that was left and shown again has been loaded afresh, perhaps with fewer kinds.
        let is_other = !self.is_for(listing) || self.rows.len() > listing.rows.len();
        if is_other || !is_held {
            self.rows = Arc::clone(&listing.rows);
            self.source = Some((listing.subject, listing.filter.clone()));
        }
        is_other
    }

    /// Returns how many rows of `listing` the held order lacks.
    pub fn unlisted(&self, listing: &Listing) -> usize {
        if self.is_for(listing) { listing.rows.len().saturating_sub(self.rows.len()) } else { 0 }
    }
}

#[test]
fn a_held_order_changes_only_with_the_filter() {
    let subject =
        Subject { rule: crate::life::soup_search::SearchRule::CONWAY, symmetry: Default::default() };
    let listing = |query: &str, rows: &[usize]| {
        let filter = Filter { query: query.into(), ..Filter::default() };
        Listing { subject, filter, soups: 1, kinds: Vec::new(), rows: rows.into(), first_new: None }
    };
    let [held, free] = [true, false];
    let mut order = RowOrder::default();
    assert!(order.follow(&listing("", &[0, 1]), held));
    let later = listing("", &[2, 1, 0]);
    assert!(!order.follow(&later, held));
    assert_eq!((&*order.rows, order.unlisted(&later)), (&[0, 1][..], 1));
    order.follow(&later, free);
    assert_eq!((&*order.rows, order.unlisted(&later)), (&[2, 1, 0][..], 0));
    assert!(order.follow(&listing("b", &[1, 2, 0]), held));
    assert_eq!(*order.rows, [1, 2, 0]);
}
