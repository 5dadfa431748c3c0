//! From one state to another, with a solver that can only solve.

use crate::{Cube, Move, Size, Symmetry, invert, orbits, simplify};

impl Cube {
    /// A cube whose solutions take this one to `target`, held one way or another: each sticker is
    /// labelled with the face on which `target` wants it. Both cubes must be legal.
    ///
    /// `None` if the sizes differ, or if a face of `target` has different labels on centres of one
    /// orbit, which a solver would then take for alike. [`Route`] has no such limit.
    pub fn relative_to(&self, target: &Cube) -> Option<Cube> {
        let size = self.size();
        if size != target.size() {
            return None;
        }
        let places = Cube::solved(size);
        let mut relative = self.clone();
        for orbit in orbits(size) {
            let (held, wanted) = (orbit.pieces(self), orbit.pieces(target));
            for (slot, piece) in orbit.slots.iter().zip(held) {
                let piece = piece?;
                let mut goals = (orbit.slots.iter().zip(&wanted))
                    .filter_map(|(goal, other)| Some((goal, (*other)?)))
                    .filter(|(_, other)| other.home == piece.home);
                let (goal, there) = goals.next()?;
                if goals.any(|(twin, _)| places.stickers[twin[0]] != places.stickers[goal[0]]) {
                    return None;
                }
                for side in 0..slot.len() {
                    let face = places.stickers[goal[(side + there.twist) % slot.len()]];
                    relative.stickers[slot[(side + piece.twist) % slot.len()]] = face;
                }
            }
        }
        Some(relative)
    }
}

/// The way from one legal cube to another, as two cubes to solve. One of them is already solved,
/// unless both ends have mixed centres: then the way leads through the solved cube.
#[derive(Clone, Debug)]
pub struct Route {
    start: Cube,
    target: Cube,
    /// Its solution is the first part of the way.
    pub outward: Cube,
    /// Its solution, undone, is the rest.
    pub homeward: Cube,
}

impl Route {
    /// `None` if the sizes differ.
    pub fn new(start: &Cube, target: &Cube) -> Option<Route> {
        let solved = Cube::solved(start.size());
        let (outward, homeward) = (start.relative_to(target).map(|cube| (cube, solved.clone())))
            .or_else(|| target.relative_to(start).map(|cube| (solved, cube)))
            .unwrap_or_else(|| (start.clone(), target.clone()));
        let route = Route { start: start.clone(), target: target.clone(), outward, homeward };
        (start.size() == target.size()).then_some(route)
    }

    /// The whole way, from outer-block solutions of the two cubes; `None` unless it replays to
    /// the target. It ends held as the target is, unless it is too short to turn the cube round.
    pub fn join(&self, outward: &[Move], homeward: &[Move]) -> Option<Vec<Move>> {
        let size = self.start.size();
        let turned = rotation(&self.target.after(homeward), &self.start.after(outward))?;
        let rest = invert(homeward).into_iter().map(|step| turned.transform(step));
        let moves = simplify(&outward.iter().copied().chain(rest).collect::<Vec<_>>(), size);
        let moves = ending_turned(&moves, size, turned.inverse()).unwrap_or(moves);
        rotation(&self.target, &self.start.after(&moves)).map(|_| moves)
    }
}

/// How to hold `cube` so that it looks like `other`.
fn rotation(cube: &Cube, other: &Cube) -> Option<Symmetry> {
    Symmetry::rotations().find(|&rotation| cube.rotated(rotation) == *other)
}

/// As many moves, which leave the cube turned by `goal` as well.
///
/// Turning the rest of the cube in place of a block does the same but for a rotation, so this
/// looks for the fewest such exchanges whose rotations add up to `goal`.
fn ending_turned(moves: &[Move], size: Size, goal: Symmetry) -> Option<Vec<Move>> {
    let rest_of_cube =
        |step: Move| Move::outer(step.face.opposite(), size.get() as u8 - step.last, step.quarters);
    let after_exchange = |held: Symmetry, step: Move| {
        held.then(Symmetry::about(held.face(step.face).opposite(), step.quarters))
    };

    // For each way to hold the cube, the indices of the fewest exchanges that lead to it.
    let mut ways = vec![(Symmetry::IDENTITY, Vec::new())];
    for (at, &step) in moves.iter().enumerate() {
        if step.first != 1 || usize::from(step.last) >= size.get() {
            continue;
        }
        for (held, exchanges) in ways.clone() {
            let way = (after_exchange(held, step), [exchanges, vec![at]].concat());
            match ways.iter_mut().find(|known| known.0 == way.0) {
                Some(known) if known.1.len() > way.1.len() => *known = way,
                Some(_) => {}
                None => ways.push(way),
            }
        }
    }

    let (_, exchanges) = ways.into_iter().find(|way| way.0 == goal)?;
    let mut held = Symmetry::IDENTITY;
    let respell = |(at, &step): (usize, &Move)| {
        let seen = held.transform(step);
        if !exchanges.contains(&at) {
            return seen;
        }
        held = after_exchange(held, step);
        rest_of_cube(seen)
    };
    Some(moves.iter().enumerate().map(respell).collect())
}
