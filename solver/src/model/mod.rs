//! The cube as the search sees it: orbits of 24 slots, numbered alike on every size.

mod lens;
mod slots;
mod state;

pub(crate) use lens::{Lens, SubCube};
pub(crate) use slots::{COMPASS, Ring, SLOTS, Set, face_of, members};
pub(crate) use state::{CORNERS, Layout, Spot, State, WINGS};
