//! The quickest way to look at some of the cube's faces.

use cube::{Face, Symmetry};
use pathfinding::directed::dijkstra::dijkstra;

use super::routes::Orientation;
use super::{Action, Planner, Pose, Stance};

/// A set of faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Faces(u8);

impl Faces {
    pub(crate) const ALL: Self = Self(0b11_1111);

    #[must_use]
    pub(crate) fn with(self, face: Face) -> Self {
        Self(self.0 | 1 << face.index())
    }

    pub(crate) fn contains(self, face: Face) -> bool {
        self.with(face) == self
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// The way to one look.
pub(crate) struct Visit {
    pub(crate) actions: Vec<Action>,
    /// The face that is then in sight, and where each face lies.
    pub(crate) face: Face,
    pub(crate) orientation: Symmetry,
}

impl Planner {
    /// The robot's side whose face is in sight.
    pub(crate) fn side_in_sight(&self) -> Face {
        self.sight.side
    }

    /// Where each face lies in this pose.
    pub(crate) fn orientation(&self, pose: Pose) -> Symmetry {
        self.routes.rotation(pose.orientation)
    }

    /// The quickest looks after which the faces seen are enough, each at a face that `will_do` as
    /// the cube then lies.
    pub(crate) fn tour(
        &self,
        from: Pose,
        will_do: impl Fn(Face, Symmetry) -> bool,
        is_enough: impl Fn(Faces) -> bool,
    ) -> Option<Vec<Visit>> {
        let in_sight = |it: Orientation| self.routes.rotation(it).inverse().face(self.sight.side);
        let views: Vec<(Face, Orientation)> = (Orientation::all().map(|it| (in_sight(it), it)))
            .filter(|&(face, it)| will_do(face, self.routes.rotation(it)))
            .collect();
        let approach = |from: Pose, orientation: Orientation| {
            let poses = self.sight.stances.iter().map(|&stance| Pose { orientation, stance });
            poses.map(|to| (self.routes.milliseconds(from, to), to)).min()
        };
        let next_looks = |&(from, seen): &(Pose, Faces)| {
            let new = views.iter().filter(move |(face, _)| !seen.contains(*face));
            new.filter_map(move |&(face, orientation)| {
                let after = (Pose { orientation, stance: Stance::START }, seen.with(face));
                let (milliseconds, _) = approach(from, orientation)?;
                Some((after, u64::from(milliseconds) + u64::from(self.sight.milliseconds)))
            })
        };
        let (stops, _) = dijkstra(&(from, Faces::default()), next_looks, |it| is_enough(it.1))?;
        let visit = |pair: &[(Pose, Faces)]| {
            let (from, orientation) = (pair[0].0, pair[1].0.orientation);
            Some(Visit {
                actions: self.routes.actions(from, approach(from, orientation)?.1),
                face: in_sight(orientation),
                orientation: self.routes.rotation(orientation),
            })
        };
        stops.windows(2).map(visit).collect()
    }
}
