//! The forms that a board may have, a file each. [`found`] is what they give. [`fields`] and [`rows`] each serve
//! several of them.

mod fields;
pub(super) mod found;
mod general;
pub(super) mod grid;
pub(super) mod list;
pub(super) mod named;
pub(super) mod one_line;
pub(super) mod positions;
pub(super) mod quick;
pub(super) mod record;
mod rows;
pub(super) mod side_by_side;
pub(super) mod size_line;
pub(super) mod spaced;
pub(super) mod table;
pub(super) mod words;
