//! The raw colour of every sticker, and the JSON that holds them.

use std::fmt;

use cube::{Explain, Explanation, Face, Place, Size};
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, Visitor};

use crate::{Arrangement, Rgb};

/// The order of the faces in the JSON.
const JSON_ORDER: [Face; 6] = [Face::U, Face::L, Face::F, Face::R, Face::B, Face::D];
/// The highest level of the EV3's colour sensor.
const MAX_LEVEL: f32 = 1020.0;

/// One colour for each sticker of a cube, in facelet order: U R F D L B, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Readings {
    size: Size,
    colours: Vec<Rgb>,
}

/// Why some colours are not the readings of a cube.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.explain())]
#[non_exhaustive]
pub enum ReadingsError {
    /// No cube has this many stickers.
    Count(usize),
    /// The text is not JSON of the right shape.
    Json(String),
    /// The stickers' numbers have a gap or a repeat.
    Numbering(usize),
}

impl Explain for ReadingsError {
    fn explain(&self) -> Explanation {
        let (cause, remedy) = match self {
            Self::Count(count) => (
                format!(
                    "{count} readings are not those of a cube, which has 24, 54, 96, 150, 216, 294 \
                     or more"
                ),
                "scan all six faces",
            ),
            Self::Json(flaw) => (
                format!("the readings are not valid: {flaw}"),
                r#"write them as {"1": [red, green, blue], ...}, with levels from 0 to 1020"#,
            ),
            Self::Numbering(sticker) => (
                format!("sticker {sticker} is missing or appears twice"),
                "number the stickers from 1, once each",
            ),
        };
        Explanation::new(cause, remedy)
    }
}

impl Readings {
    /// Checks that there are as many colours as some cube has stickers.
    pub fn new(colours: Vec<Rgb>) -> Result<Readings, ReadingsError> {
        let size = Size::with_stickers(colours.len()).ok_or(ReadingsError::Count(colours.len()))?;
        Ok(Readings { size, colours })
    }

    /// Reads rubiks-cube-tracker's `{"1": [r, g, b], ...}`, in which the faces come in the order
    /// U L F R B D, or an object whose `readings` are a list in facelet order.
    ///
    /// If any level is over 255 they are all taken for a colour sensor's, and scaled.
    pub fn from_json(text: &str) -> Result<Readings, ReadingsError> {
        let mut json = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
        let Entries { numbered, listed } = json
            .deserialize_map(Entries::default())
            .and_then(|entries| json.end().map(|()| entries))
            .map_err(|error| ReadingsError::Json(error.to_string()))?;
        let raw = listed.map_or_else(|| in_facelet_order(numbered), Ok)?;
        // A white of 255 leaves a camera's levels as they are.
        Readings::new(scale_raw(&raw, [255; 3]))
    }

    /// The size of the cube.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every reading, in facelet order.
    pub fn colours(&self) -> &[Rgb] {
        &self.colours
    }

    /// The readings with each face turned clockwise by its number of quarters.
    #[must_use]
    pub fn turned(&self, turns: [u8; 6]) -> Readings {
        self.arranged(Arrangement::turned(turns))
    }

    /// The readings as they lie on the net in this arrangement.
    #[must_use]
    pub fn arranged(&self, arrangement: Arrangement) -> Readings {
        let colours = arrangement.origins(self.size).into_iter().map(|at| self.colours[at]);
        Readings { size: self.size, colours: colours.collect() }
    }

    /// For each sticker of [`Readings::turned`], the sticker of these that it is.
    pub fn origins(&self, turns: [u8; 6]) -> Vec<usize> {
        Arrangement::turned(turns).origins(self.size)
    }
}

/// A colour sensor's raw levels as bytes. `white` becomes 255, or a brighter white if the readings
/// show one, since clipped colours look alike.
pub fn scale_raw(readings: &[[i32; 3]], white: [i32; 3]) -> Vec<Rgb> {
    let white = brightest_white(readings, white);
    let level = |raw: &[i32; 3], k: usize| (raw[k].saturating_mul(255) / white[k]).clamp(0, 255);
    readings.iter().map(|raw| [0, 1, 2].map(|k| level(raw, k) as u8)).collect()
}

/// The raw levels that [`scale_raw`] makes 255 of.
pub fn brightest_white(readings: &[[i32; 3]], white: [i32; 3]) -> [i32; 3] {
    // Some readings may be glare, but the middle one of the white stickers is not.
    let outliers = readings.len() / 12;
    [0, 1, 2].map(|k| {
        let mut levels: Vec<i32> = readings.iter().map(|raw| raw[k]).collect();
        levels.sort_unstable();
        levels.into_iter().nth_back(outliers).unwrap_or(0).max(white[k]).max(1)
    })
}

/// The sticker that arrives at `sticker` when its face turns clockwise.
pub(crate) fn before_turn(size: Size, sticker: usize, quarters: u8) -> usize {
    let back =
        |place: Place, _| Place { row: size.get() - 1 - place.column, column: place.row, ..place };
    (0..quarters % 4).fold(Place::of(size, sticker), back).index(size)
}

fn in_facelet_order(mut entries: Vec<(usize, [i32; 3])>) -> Result<Vec<[i32; 3]>, ReadingsError> {
    entries.sort_unstable();
    if let Some((due, entry)) = (1..).zip(&entries).find(|(due, entry)| entry.0 != *due) {
        return Err(ReadingsError::Numbering(due.min(entry.0).max(1)));
    }
    let size = Size::with_stickers(entries.len()).ok_or(ReadingsError::Count(entries.len()))?;
    let mut faces: Vec<_> = JSON_ORDER.into_iter().zip(entries.chunks(size.per_face())).collect();
    faces.sort_unstable_by_key(|&(face, _)| face);
    Ok(faces.into_iter().flat_map(|(_, entries)| entries).map(|entry| entry.1).collect())
}

/// An object's readings. The numbered ones are a list, since a map would hide a repeated key.
#[derive(Default)]
struct Entries {
    numbered: Vec<(usize, [i32; 3])>,
    listed: Option<Vec<[i32; 3]>>,
}

impl<'de> Visitor<'de> for Entries {
    type Value = Entries;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object with a colour for each sticker")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Entries, A::Error> {
        let whole = |(number, levels): (usize, [f32; 3])| {
            if !levels.iter().all(|level| (0.0..=MAX_LEVEL).contains(level)) {
                return Err(A::Error::custom(format!("sticker {number} is out of range")));
            }
            Ok(levels.map(|level| level.round() as i32))
        };
        let mut stray = None;
        while let Some(key) = map.next_key::<String>()? {
            if let Ok(number) = key.parse() {
                self.numbered.push((number, whole((number, map.next_value()?))?));
            } else if key == "readings" {
                let list: Vec<[f32; 3]> = map.next_value()?;
                self.listed = Some((1..).zip(list).map(whole).collect::<Result<_, _>>()?);
            } else {
                map.next_value::<IgnoredAny>()?;
                stray.get_or_insert(key);
            }
        }
        match stray.filter(|_| self.listed.is_none()) {
            Some(key) => {
                let key: String = key.chars().take(20).collect();
                Err(A::Error::custom(format!("the key {key:?} is not a sticker's number")))
            }
            None => Ok(self),
        }
    }
}
