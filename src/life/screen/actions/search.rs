//! The actions of the soup search.

use crate::life::soup_search::SearchSymmetry;

/// An action on the soup search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SearchAction {
    ToggleRun,
    SetSymmetry(SearchSymmetry),
    /// Leaves the rule that has been searched for that of the world.
    UseWorldRule,
    Soup(SoupAction),
}

/// An action on the soups of the find that was chosen last. All but the copying play a soup up to the find's birth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SoupAction {
    Watch,
    Next,
    Previous,
    CopyId,
}
