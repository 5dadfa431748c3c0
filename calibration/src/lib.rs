//! From colour readings to a legal cube, or to a refusal that says why not.
//!
//! ```
//! use calibration::{Options, Readings, resolve};
//! use cube::{Cube, Size};
//!
//! let paints = [[230, 230, 220], [170, 20, 30], [20, 150, 70], [220, 210, 40], [240, 110, 20], [20, 60, 170]];
//! let cube = Cube::random(Size::THREE, 1);
//! let readings = Readings::new(cube.stickers().iter().map(|face| paints[face.index()]).collect())?;
//! assert_eq!(resolve(&readings, &Options::default())?.cube, cube);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arrangement;
mod assembly;
mod bounds;
mod colour;
mod grouping;
mod impression;
mod interpret;
mod lighting;
mod model;
mod mounting;
mod pieces;
mod priors;
mod profile;
mod readings;
mod refusal;
mod repeats;
mod resolve;
mod search;
mod settings;
mod verdict;
mod weighing;

pub use arrangement::Arrangement;
pub use colour::{Colour, Rgb, Swatch, delta_e};
pub use impression::{Impression, Palette};
pub use interpret::{Choice, Clues, Interpretation, interpret};
pub use mounting::{MountedScan, Mounting, resolve_mounted};
pub use profile::{CameraSettings, Profile, Separation};
pub use readings::{Readings, ReadingsError, brightest_white, scale_raw};
pub use refusal::{Cause, Refusal};
pub use resolve::{Options, Resolution, Turns, resolve};
pub use settings::{SettingsError, read_toml};
