//! Whether the best legal cube is what the scan shows, or only the nearest thing to it.

use std::array::from_fn;

use cube::{Cube, Face};

use crate::assembly::Assembly;
use crate::model::{Cost, Model, NAT};
use crate::pieces::Laws;
use crate::readings::turned;
use crate::resolve::Resolver;
use crate::{Cause, Refusal, Resolution};

/// Every sticker must be this much likelier than in any other legal cube.
const LEAST_MARGIN: Cost = 3 * NAT;
/// A sticker that favours another colour by this much is clear, and is never overruled.
const CLEAR: Cost = 8 * NAT;
/// The most that obeying the laws of twist, flip and swap may cost.
const MOST_FOR_LAWS: Cost = 4 * NAT;
/// The most by which a cube may fit worse than colours that need not form pieces.
const MOST_FOR_PIECES: Cost = 20 * NAT;

/// A legal cube, with the colours learnt from it.
pub(crate) struct Candidate {
    pub(crate) model: Model,
    /// The cube, then its rivals under other schemes.
    pub(crate) assemblies: Vec<Assembly>,
    /// The cost of the whole scan, by which candidates are compared.
    pub(crate) score: Cost,
}

impl Candidate {
    /// What it cost to give stickers other colours than their likeliest.
    pub(crate) fn overruling(&self) -> Cost {
        self.assemblies[0].cost
    }
}

/// Accepts the best of the candidates, of which there must be one, or says what is wrong with it.
pub(crate) fn judge(resolver: &Resolver, candidates: &[Candidate]) -> Result<Resolution, Refusal> {
    let best = candidates.iter().min_by_key(|c| c.score).expect("some cube is always legal");
    let (legal, regrets) = (&best.assemblies[0], best.model.regrets());
    let on_net = turned(legal.cube.size(), &regrets, legal.turns);
    let regret_at =
        |sticker: usize| on_net[sticker][legal.scheme[legal.cube.stickers()[sticker].index()]];
    let stickers_where = |test: &dyn Fn(usize) -> bool| -> Vec<usize> {
        (0..regrets.len()).filter(|&sticker| test(sticker)).collect()
    };

    let mut margins = resolver.assembler.margins(&regrets, legal);
    let mut tied_turns = false;
    for (gap, rival) in rivals(best, candidates) {
        let differences = differences(&legal.cube, &rival.cube);
        tied_turns |= gap < LEAST_MARGIN && rival.turns != legal.turns && !differences.is_empty();
        differences.into_iter().for_each(|sticker| margins[sticker] = margins[sticker].min(gap));
    }
    let describe = |cube: &Cube| resolution(resolver, best, cube, &margins);
    let refuse =
        |cause, stickers, cube| Err(Refusal { cause, stickers, guess: Box::new(describe(cube)) });
    let readings = resolver.readings.turned(legal.turns);
    let diagnose =
        |stickers: &[usize]| Cause::of_poor_readings(&readings, stickers, &describe(&legal.cube));

    let free = &resolver.groupings[0];
    let strain = best.model.total(&legal.labels()) - free.total(&free.labels);
    let by_hand = resolver.assembler.assemble(&regrets, legal.turns, legal.scheme, Laws::Pieces);
    let doubtful = stickers_where(&|sticker| margins[sticker] < LEAST_MARGIN);
    let overruled = stickers_where(&|sticker| regret_at(sticker) > CLEAR);
    log::debug!(
        "turns {:?}: margin {:?}, most overruled {:?}, overruled {}, laws {}, pieces {strain}",
        legal.turns,
        margins.iter().min(),
        (0..regrets.len()).map(regret_at).max(),
        legal.cost,
        legal.cost - by_hand.cost,
    );

    if legal.cost - by_hand.cost > MOST_FOR_LAWS
        && by_hand.cost < CLEAR
        && let Err(law) = by_hand.cube.check()
    {
        return refuse(Cause::Impossible(law), Vec::new(), &by_hand.cube);
    }
    if !overruled.is_empty()
        || strain > MOST_FOR_PIECES
        || legal.cost - by_hand.cost > MOST_FOR_LAWS
    {
        let likeliest = |costs: &[Cost; 6]| {
            Face::ALL
                .into_iter()
                .min_by_key(|face| costs[legal.scheme[face.index()]])
                .unwrap_or(Face::U)
        };
        let seen = Cube::from_stickers(on_net.iter().map(likeliest).collect());
        let suspects = stickers_where(&|sticker| regret_at(sticker) > 0);
        let cause = diagnose(&suspects).unwrap_or(Cause::Mismatch);
        return refuse(cause, suspects, seen.as_ref().unwrap_or(&legal.cube));
    }
    let Some(&worst) = doubtful.iter().min_by_key(|&&sticker| margins[sticker]) else {
        return Ok(describe(&legal.cube));
    };
    let cause = if tied_turns {
        Cause::Turns
    } else {
        diagnose(&doubtful).unwrap_or_else(|| {
            let swatches = best.model.swatches(&resolver.evidence.samples);
            let mut colours: [usize; 6] = from_fn(|colour| colour);
            colours.sort_by_key(|&colour| on_net[worst][colour]);
            Cause::Alike([swatches[colours[0]].colour, swatches[colours[1]].colour])
        })
    };
    refuse(cause, doubtful, &legal.cube)
}

/// The other cubes that were found, and how much more each costs than the best.
fn rivals<'a>(
    best: &'a Candidate,
    all: &'a [Candidate],
) -> impl Iterator<Item = (Cost, &'a Assembly)> {
    let schemes = best.assemblies[1..].iter().map(|rival| (rival.cost - best.overruling(), rival));
    schemes.chain(all.iter().map(|rival| (rival.score - best.score, &rival.assemblies[0])))
}

/// The stickers at which two cubes differ, once the second's labels are renamed to fit the first.
fn differences(first: &Cube, second: &Cube) -> Vec<usize> {
    let pairs =
        || first.stickers().iter().zip(second.stickers()).map(|(a, b)| (a.index(), b.index()));
    let mut counts = [[0; 6]; 6];
    pairs().for_each(|(a, b)| counts[a][b] += 1);
    let partners = counts.map(|row| (0..6).max_by_key(|&b| row[b]));
    pairs().enumerate().filter(|&(_, (a, b))| partners[a] != Some(b)).map(|(at, _)| at).collect()
}

/// Describes `cube`, whose labels are those of the candidate's scheme, named as it is held.
fn resolution(resolver: &Resolver, best: &Candidate, cube: &Cube, margins: &[Cost]) -> Resolution {
    let Assembly { turns, scheme, cube: legal, .. } = &best.assemblies[0];
    let by_colour = best.model.swatches(&resolver.evidence.samples);
    let (mut names, mut swatches) = (Face::ALL, by_colour);
    let upright = legal.upright().unwrap_or_else(|| legal.clone());
    for (old, new) in legal.stickers().iter().zip(upright.stickers()) {
        names[old.index()] = *new;
        swatches[new.index()] = by_colour[scheme[old.index()]];
    }
    let confidence = |(sticker, &margin): (usize, &Cost)| {
        let disputed = cube.stickers()[sticker] != legal.stickers()[sticker];
        if disputed { 0.5 } else { 1.0 / (1.0 + (-margin as f32 / NAT as f32).exp()) }
    };
    Resolution {
        cube: cube.relabelled(|face| names[face.index()]),
        confidence: margins.iter().enumerate().map(confidence).collect(),
        turns: *turns,
        swatches,
    }
}
