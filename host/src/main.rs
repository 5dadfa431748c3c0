//! The laptop companion of the Cuber robot.

fn main() {}
