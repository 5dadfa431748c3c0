//! The resolver's plan: group the colours, assemble legal cubes, and judge the best of them.

use cube::Cube;

use crate::assembly::{AMPLE_MARGIN, Assembler, Assembly};
use crate::grouping::groupings;
use crate::model::{Cost, Evidence, Model};
use crate::priors::SchemeKind;
use crate::verdict::{Candidate, confidence, judge};
use crate::{Arrangement, Cause, Clues, Colour, Profile, Readings, Refusal, Swatch, interpret};

const MAX_ROUNDS: usize = 3;

/// How the photographed faces lie, compared with the standard net.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Turns {
    /// Each face, in the order U R F D L B, needs this many clockwise quarter turns.
    Fixed([u8; 6]),
    /// As photographed if that is a confident, legal cube; otherwise whichever turns make one,
    /// if nothing else explains the scan nearly as well.
    #[default]
    Search,
}

/// What is known beside the readings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// How the faces lie.
    pub turns: Turns,
    /// Colours learnt earlier. They are consulted only if the scan is doubtful by itself.
    pub profile: Option<&'a Profile>,
}

/// A scan read as a cube.
#[derive(Clone, Debug, PartialEq)]
pub struct Resolution {
    /// The cube, its labels named after the way it was held.
    pub cube: Cube,
    /// For each of its stickers, from 0 to 1, the odds of its colour against the likeliest legal
    /// cube in which it has another.
    pub confidence: Vec<f32>,
    /// The clockwise quarter turns that took each face of the readings to the net.
    pub turns: [u8; 6],
    /// The colour of each label, in the order U R F D L B.
    pub swatches: [Swatch; 6],
}

impl Resolution {
    /// The name of each label's colour, in the order U R F D L B.
    pub fn colours(&self) -> [Colour; 6] {
        self.swatches.map(|swatch| swatch.colour)
    }

    /// Whether every other legal cube is so unlikely that nothing need be done to rule it out.
    pub fn is_beyond_doubt(&self) -> bool {
        self.confidence.iter().all(|&odds| odds >= confidence(AMPLE_MARGIN))
    }

    /// Whether the colours lie as in the mirror image of a usual cube. Few cubes are made so, but
    /// mirrored pictures of a usual one can give such a cube.
    pub fn has_mirrored_scheme(&self) -> bool {
        SchemeKind::of(self.colours()) == SchemeKind::Mirrored
    }
}

/// Reads a scan as the one legal cube that it clearly shows, or refuses it.
///
/// Each face stays where the readings have it. [`interpret`] also moves faces.
pub fn resolve(readings: &Readings, options: &Options) -> Result<Resolution, Refusal> {
    let Turns::Fixed(turns) = options.turns else {
        return resolve_turned(readings, options.profile);
    };
    let attempt = |profile| {
        let resolver = Resolver::new(readings, profile, &[]);
        judge(&resolver, &resolver.candidates(Arrangement::turned(turns)))
    };
    let unaided = attempt(None);
    match (&unaided, options.profile) {
        (Err(refusal), Some(_)) if refusal.cause.is_about_colours() => {
            attempt(options.profile).or(unaided)
        }
        _ => unaided,
    }
}

fn resolve_turned(readings: &Readings, profile: Option<&Profile>) -> Result<Resolution, Refusal> {
    let found = interpret(readings, &Clues { profile, ..Clues::default() });
    if found.arrangement == Arrangement::turned(found.arrangement.turns) {
        return found.outcome;
    }
    // A resolution cannot say that faces were moved, so the guess is of them as they were given.
    let cause = if found.arrangement.mirrored { Cause::Mirrored } else { Cause::Order };
    let guess = resolve(readings, &Options { turns: Turns::Fixed([0; 6]), profile })
        .map_or_else(|refusal| refusal.guess, Box::new);
    Err(Refusal { cause, stickers: Vec::new(), guess })
}

pub(crate) struct Resolver<'a> {
    pub(crate) readings: &'a Readings,
    pub(crate) evidence: Evidence,
    pub(crate) assembler: Assembler,
    /// The best ways to group the colours when pieces are ignored.
    pub(crate) groupings: Vec<Model>,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(
        readings: &'a Readings,
        profile: Option<&Profile>,
        corrections: &[(usize, Colour)],
    ) -> Resolver<'a> {
        let evidence = Evidence::new(readings, profile, corrections);
        let groupings = groupings(&evidence);
        Resolver { readings, evidence, assembler: Assembler::new(readings.size()), groupings }
    }

    /// The likeliest legal cube from each grouping, the best first.
    pub(crate) fn candidates(&self, arrangement: Arrangement) -> Vec<Candidate> {
        let mut candidates: Vec<Candidate> =
            self.groupings.iter().map(|model| self.refine(model, arrangement)).collect();
        candidates.sort_by_key(|candidate| candidate.score);
        candidates
    }

    /// Learns the colours from a cube and the cube from the colours, until the two agree.
    fn refine(&self, start: &Model, arrangement: Arrangement) -> Candidate {
        let origins = arrangement.origins(self.readings.size());
        let assemble = |model: &Model| -> Vec<Assembly> {
            self.assembler.search(&on_net(&model.regrets(), &origins))
        };
        let (mut labels, mut model) = (assemble(start)[0].labels(&origins), start.clone());
        let mut rounds = 0;
        loop {
            rounds += 1;
            model = Model::fit(&self.evidence, labels, Some(&model));
            let assemblies = assemble(&model);
            labels = assemblies[0].labels(&origins);
            if labels == model.labels || rounds == MAX_ROUNDS {
                let (turns, score) = (arrangement.turns, model.total(&labels));
                return Candidate { turns, origins, model, assemblies, score };
            }
        }
    }
}

/// The costs of the readings that lie at each sticker of the net.
pub(crate) fn on_net(costs: &[[Cost; 6]], origins: &[usize]) -> Vec<[Cost; 6]> {
    origins.iter().map(|&origin| costs[origin]).collect()
}
