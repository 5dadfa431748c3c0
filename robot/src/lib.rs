//! The firmware: the run, mechanisms, motion planner and link.

pub mod companion;
pub mod event;
pub mod hardware;
pub mod lcd;
pub mod link;
pub mod profile;
pub mod recording;
