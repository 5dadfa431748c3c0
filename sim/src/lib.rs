//! Simulated motors, mechanisms, cube and camera.
