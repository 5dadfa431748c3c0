//! The firmware: the run, mechanisms, motion planner and link.
