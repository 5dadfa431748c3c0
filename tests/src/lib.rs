//! What the end-to-end tests and the benchmarks share. Both run what `./run build` has built.

#[doc(hidden)]
pub mod class;
mod command;
pub mod ev3dev;
#[doc(hidden)]
pub mod kernel;
pub mod measure;
pub mod original;
pub mod paths;
#[doc(hidden)]
pub mod scenes;
#[doc(hidden)]
pub mod spoilt;
pub mod trial;

pub use command::{Run, cuber, cuber_brick, like_cuber};
