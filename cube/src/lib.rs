//! An N x N x N cube: stickers, pieces, moves, notation and validity. No I/O.
//!
//! ```
//! use cube::{Cube, Size, parse_moves};
//!
//! let size = Size::new(4)?;
//! let mut cube = Cube::solved(size);
//! cube.apply_all(&parse_moves("Rw U Rw'", size)?);
//! assert!(cube.check().is_ok() && !cube.is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod face;
mod facelets;
mod geometry;
mod laws;
mod moves;
mod notation;
mod orbit;
mod random;
mod size;
mod state;
mod symmetry;

pub use face::Face;
pub use facelets::FaceletError;
pub use geometry::Place;
pub use laws::Illegal;
pub use moves::{Move, invert, simplify};
pub use notation::{NotationError, format_moves, parse_moves};
pub use orbit::{Orbit, OrbitKind, Piece, is_odd_permutation, orbits};
pub use size::{Size, SizeError};
pub use state::Cube;
pub use symmetry::Symmetry;
