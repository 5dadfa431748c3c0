//! End-to-end tests of `cuber` and `cuber-brick`, one module for each area.

mod brick;
mod camera;
mod class;
mod docs;
mod errors;
mod firmware;
mod history;
mod interfaces;
mod methods;
mod other_robots;
mod recordings;
mod released;
mod shell;
mod simulate;
mod solve;
mod stand_in;
mod tables;
mod vision;
