//! Whether the best legal cube is what the scan shows, or only the nearest thing to it.

use cube::{Cube, Face};

use crate::assembly::{AMPLE_MARGIN, Assembly, by_face};
use crate::model::{Cost, Model, NAT};
use crate::pieces::Laws;
use crate::resolve::{Resolver, on_net};
use crate::{Cause, Colour, Refusal, Resolution, Rgb, Swatch};

/// Every sticker must be this much likelier than in any other legal cube.
pub(crate) const MIN_MARGIN: Cost = 7 * NAT / 2;
/// A sticker that favours another colour by less than this is doubtful, and may be overruled.
const DOUBTFUL: Cost = 3 * NAT;
/// The most by which all the overruled stickers together may exceed that.
const MAX_EXCESS: Cost = 4 * NAT;
/// The most that obeying the laws of twist, flip and swap may cost.
const MAX_COST_OF_LAWS: Cost = 4 * NAT;
/// The most by which a cube may fit worse than colours that need not form pieces.
const MAX_COST_OF_PIECES: Cost = 20 * NAT;
/// Levels from here up may have been cut off.
const CLIPPED: u8 = 243;
/// A reading with no level above this is mostly noise.
const DARK: u8 = 24;

/// Stickers that typically lie further than this from their colours are not six colours at all.
pub(crate) const MAX_SCATTER: f32 = 10.0;
/// Any three middles show how the other pieces lie.
const MIN_MIDDLES: usize = 3;

fn is_dark(rgb: &Rgb) -> bool {
    rgb.iter().all(|&level| level <= DARK)
}

/// A legal cube, with the colours learnt from it.
pub(crate) struct Candidate {
    pub(crate) turns: [u8; 6],
    /// The reading at each sticker of the net.
    pub(crate) origins: Vec<usize>,
    pub(crate) model: Model,
    /// The cube, then its rivals under other schemes.
    pub(crate) assemblies: Vec<Assembly>,
    /// The cost of the whole scan, by which candidates are compared.
    pub(crate) score: Cost,
}

/// Accepts the first of the candidates for one arrangement, or says what is wrong with it.
pub(crate) fn judge(resolver: &Resolver, candidates: &[Candidate]) -> Result<Resolution, Refusal> {
    let assessment = Assessment::new(resolver, candidates);
    assessment.check_not_forced()?;
    assessment.check_middles_seen()?;
    assessment.check_not_doubtful()?;
    Ok(assessment.describe(&assessment.legal.cube))
}

/// The best candidate, and the evidence on it. Stickers are numbered as on the net.
struct Assessment<'a> {
    resolver: &'a Resolver<'a>,
    best: &'a Candidate,
    model: &'a Model,
    legal: &'a Assembly,
    /// The best cube that can be put together by hand, legal or not.
    by_hand: Assembly,
    /// How much worse each label fits each sticker than its likeliest does.
    regrets: Vec<[Cost; 6]>,
    /// How much worse the best legal cube is in which each sticker has another label.
    margins: Vec<Cost>,
    /// The colour of each label.
    swatches: [Swatch; 6],
}

impl<'a> Assessment<'a> {
    fn new(resolver: &'a Resolver, candidates: &'a [Candidate]) -> Assessment<'a> {
        let best = &candidates[0];
        let (assembler, legal) = (&resolver.assembler, &best.assemblies[0]);
        let regrets = on_net(&best.model.regrets(), &best.origins);
        let mut margins = assembler.margins(&regrets, legal);
        if !resolver.evidence.glints.is_empty() {
            // Where there is glare, other pale stickers may be the ones that it has washed out.
            let in_glare = on_net(&best.model.regrets_in_glare(&resolver.evidence), &best.origins);
            let in_glare = assembler.margins(&in_glare, legal);
            margins.iter_mut().zip(in_glare).for_each(|(own, other)| *own = other.min(*own));
        }
        let schemes = best.assemblies.iter().map(|rival| (rival.cost - legal.cost, rival));
        let others =
            candidates.iter().map(|rival| (rival.score - best.score, &rival.assemblies[0]));
        for (gap, rival) in schemes.chain(others) {
            for sticker in differences(&legal.cube, &rival.cube) {
                margins[sticker] = margins[sticker].min(gap);
            }
        }
        let swatches = best.model.swatches(&resolver.evidence.samples);
        Assessment {
            resolver,
            best,
            model: &best.model,
            legal,
            by_hand: assembler.assemble(&regrets, legal.scheme, Laws::Pieces),
            regrets: by_face(&regrets, legal.scheme),
            margins,
            swatches: legal.scheme.map(|colour| swatches[colour]),
        }
    }

    /// The constraints may settle doubtful stickers, but never overrule clear ones.
    fn check_not_forced(&self) -> Result<(), Refusal> {
        let labels = self.legal.cube.stickers().iter();
        let overruled: Vec<Cost> =
            self.regrets.iter().zip(labels).map(|(r, label)| r[label.index()]).collect();
        let excess: Cost = overruled.iter().map(|regret| (regret - DOUBTFUL).max(0)).sum();
        let for_laws = self.legal.cost - self.by_hand.cost;
        let free = &self.resolver.groupings[0];
        let for_pieces =
            self.model.total(&self.legal.labels(&self.best.origins)) - free.total(&free.labels);
        log::debug!(
            "turns {:?}: margin {:?}, excess {excess}, for laws {for_laws}, for pieces {for_pieces}, scatter {:.1}",
            self.best.turns,
            self.margins.iter().min(),
            self.model.scatter,
        );
        if for_laws > MAX_COST_OF_LAWS
            && self.by_hand.cost < DOUBTFUL + MAX_EXCESS
            && let Err(law) = self.by_hand.cube.check()
        {
            return Err(self.refuse(Cause::Impossible(law), Vec::new(), &self.by_hand.cube));
        }
        let unforced = excess <= MAX_EXCESS
            && for_laws <= MAX_COST_OF_LAWS
            && for_pieces <= MAX_COST_OF_PIECES;
        let misfits = self.misfits();
        if unforced && misfits.is_empty() && self.model.scatter <= MAX_SCATTER {
            return Ok(());
        }
        let is_suspect = |at: &usize| overruled[*at] > 0 || misfits.contains(at);
        let suspects: Vec<usize> = (0..overruled.len()).filter(is_suspect).collect();
        // Colours that fall into six clear and equal groups were not spoilt by the light.
        let are_clear = free.total(&free.labels) - free.floor() < DOUBTFUL
            && free.scatter <= MAX_SCATTER
            && free.indistinct_pair().is_none();
        let cause = self.poor_light(&suspects).filter(|_| !are_clear).unwrap_or(Cause::Mismatch);
        if cause == Cause::Glare && !suspects.iter().any(|&at| self.is_corrected(at)) {
            return Err(self.refuse(cause, suspects, &self.legal.cube));
        }
        let seen =
            Cube::from_stickers((0..overruled.len()).map(|at| self.likeliest(at)[0]).collect());
        Err(self.refuse(cause, suspects, seen.as_ref().unwrap_or(&self.legal.cube)))
    }

    /// The stickers that show the six colours to have been learnt wrongly, as when two glints pass
    /// for a colour on a 2x2x2. Each is unlike its own colour, and is either plainly another, or
    /// has half of its kind in the same plight.
    fn misfits(&self) -> Vec<usize> {
        let (labels, origins) = (self.legal.cube.stickers(), &self.best.origins);
        let is_unlike = |&at: &usize| {
            let colour = self.legal.scheme[labels[at].index()];
            self.model.is_unlike(&self.resolver.evidence, origins[at], colour)
                && !self.is_corrected(at)
                && !self.resolver.evidence.glints.contains(&origins[at])
        };
        let unlike: Vec<usize> = (0..labels.len()).filter(is_unlike).collect();
        let is_misfit = |&at: &usize| {
            let of_its_kind = unlike.iter().filter(|&&other| labels[other] == labels[at]).count();
            2 * of_its_kind >= labels.len() / 6
                || self.model.is_plain(&self.resolver.evidence, origins[at])
        };
        unlike.iter().copied().filter(is_misfit).collect()
    }

    /// The other pieces fit twelve ways round their middles, and noise must not choose among them.
    fn check_middles_seen(&self) -> Result<(), Refusal> {
        let (cube, colours) = (&self.legal.cube, self.resolver.readings.colours());
        let (size, per_face) = (cube.size(), cube.size().per_face());
        let middles = (0..6).filter(|_| size.is_odd()).map(|face| face * per_face + per_face / 2);
        let is_unseen =
            |&at: &usize| is_dark(&colours[self.best.origins[at]]) && !self.is_corrected(at);
        let unseen: Vec<usize> = middles.filter(is_unseen).collect();
        if unseen.len() > 6 - MIN_MIDDLES {
            Err(self.refuse(Cause::Dark, unseen, cube))
        } else {
            Ok(())
        }
    }

    /// No other legal cube may come close, and the six colours must really be six.
    fn check_not_doubtful(&self) -> Result<(), Refusal> {
        let (cube, stickers) = (&self.legal.cube, 0..self.margins.len());
        // A scan that had to be overruled in places has earned less trust in the others.
        let min_margin = (MIN_MARGIN + self.legal.cost / 5).min(AMPLE_MARGIN);
        let mut doubtful: Vec<usize> =
            stickers.clone().filter(|&at| self.margins[at] < min_margin).collect();
        let alike = match (
            doubtful.iter().min_by_key(|&&at| self.margins[at]),
            self.model.indistinct_pair(),
        ) {
            (_, Some(pair)) => {
                let labels = pair.map(|colour| self.legal.label_of(colour));
                let is_either = |&at: &usize| labels.contains(&cube.stickers()[at]);
                let unstated = stickers.filter(is_either).filter(|&at| !self.is_corrected(at));
                doubtful =
                    doubtful.iter().copied().filter(|at| !is_either(at)).chain(unstated).collect();
                doubtful.sort_unstable();
                labels
            }
            (Some(&worst), None) => [0, 1].map(|rank| self.likeliest(worst)[rank]),
            (None, None) => return Ok(()),
        };
        let alike = Cause::Alike(alike.map(|label| self.swatches[label.index()].colour));
        if doubtful.is_empty() {
            return Ok(());
        }
        Err(self.refuse(self.poor_light(&doubtful).unwrap_or(alike), doubtful, cube))
    }

    fn is_corrected(&self, sticker: usize) -> bool {
        self.resolver.evidence.is_corrected(self.best.origins[sticker])
    }

    /// The labels, in the order in which they fit a sticker.
    fn likeliest(&self, sticker: usize) -> [Face; 6] {
        let mut labels = Face::ALL;
        labels.sort_by_key(|label| self.regrets[sticker][label.index()]);
        labels
    }

    /// What is wrong with the light on these stickers, if that shows.
    fn poor_light(&self, stickers: &[usize]) -> Option<Cause> {
        let (colours, origins) = (self.resolver.readings.colours(), &self.best.origins);
        let most = |test: &dyn Fn(usize) -> bool| {
            2 * stickers.iter().filter(|&&at| test(at)).count() >= stickers.len().max(1)
        };
        // White or black stickers, a sixth of all, do no harm at either end of the range.
        let many = |test: fn(&Rgb) -> bool| {
            4 * colours.iter().filter(|rgb| test(rgb)).count() > colours.len()
        };
        let is_washed_out = |at: usize| {
            let colour = self.legal.scheme[self.legal.cube.stickers()[at].index()];
            self.swatches[self.legal.cube.stickers()[at].index()].colour != Colour::White
                && self.model.may_be_glare(&self.resolver.evidence, origins[at], colour)
        };
        let has_glints =
            || !self.resolver.evidence.glints.is_empty() && stickers.len() < colours.len() / 4;
        if many(|rgb| rgb.iter().filter(|&&level| level >= CLIPPED).count() >= 2) {
            Some(Cause::Clipped)
        } else if many(is_dark) || most(&|at| is_dark(&colours[origins[at]])) {
            Some(Cause::Dark)
        } else {
            (most(&is_washed_out) || has_glints()).then_some(Cause::Glare)
        }
    }

    fn refuse(&self, cause: Cause, stickers: Vec<usize>, guess: &Cube) -> Refusal {
        Refusal { cause, stickers, guess: Box::new(self.describe(guess)) }
    }

    /// Describes a cube that has the legal one's labels, renaming them after the way it is held.
    fn describe(&self, cube: &Cube) -> Resolution {
        let legal = self.legal.cube.stickers();
        let upright = self.legal.cube.upright().expect("a legal cube has a way up");
        let (mut names, mut swatches) = (Face::ALL, self.swatches);
        for (old, new) in legal.iter().zip(upright.stickers()) {
            names[old.index()] = *new;
            swatches[new.index()] = self.swatches[old.index()];
        }
        let odds = |sticker: usize| {
            let margin =
                if cube.stickers()[sticker] == legal[sticker] { self.margins[sticker] } else { 0 };
            confidence(margin)
        };
        Resolution {
            cube: cube.relabelled(|label| names[label.index()]),
            confidence: (0..legal.len()).map(odds).collect(),
            turns: self.best.turns,
            swatches,
        }
    }
}

/// The probability of what is likelier than its rival by this margin.
pub(crate) fn confidence(margin: Cost) -> f32 {
    1.0 / (1.0 + (-margin as f32 / NAT as f32).exp())
}

/// The stickers at which two cubes differ, once the second's labels are renamed to fit the first.
pub(crate) fn differences(first: &Cube, second: &Cube) -> Vec<usize> {
    let pairs =
        || first.stickers().iter().zip(second.stickers()).map(|(a, b)| (a.index(), b.index()));
    let mut counts = [[0; 6]; 6];
    pairs().for_each(|(a, b)| counts[a][b] += 1);
    let partners = counts.map(|row| (0..6).max_by_key(|&b| row[b]));
    pairs().enumerate().filter(|&(_, (a, b))| partners[a] != Some(b)).map(|(at, _)| at).collect()
}
