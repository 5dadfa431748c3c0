//! Making a cube that is given as facelets.

use cube::{Cube, Symmetry, parse_moves};
use cuber_tests::trial::Trial;
use robot::event::{Job, Outcome};
use robot::profile::RobotKind::{self, Crane, MindCuber};

use super::{size, trouble};

fn make(robot: RobotKind, start: Cube, target: &Cube) -> (Outcome, Cube) {
    let mut trial = Trial::new(robot, start);
    trial.settings.job = Job::Pattern { name: target.to_string() };
    let (outcome, _) = trial.press();
    let world = trial.simulator.world();
    assert!(world.collisions().is_empty());
    (outcome, world.cube())
}

#[test]
fn any_cube_is_made_in_its_own_colours_whichever_way_up_the_robots_cube_lies() {
    for (robot, n, moves) in [
        (Crane, 2, "z R U"),
        (Crane, 3, "x y R U"),
        (MindCuber, 3, "y z R U"),
        // Neither end has plain centres, so the way leads through the solved cube.
        (Crane, 4, "x Rw U Fw"),
    ] {
        let start = Cube::solved(size(n)).after(&parse_moves(moves, size(n)).unwrap());
        let target = Cube::random(size(n), 1701).upright().unwrap();
        let (outcome, made) = make(robot, start, &target);
        assert_eq!(outcome, Outcome::Done, "{robot} {n}");
        assert!(Symmetry::rotations().any(|turn| made.rotated(turn) == target), "{robot} {n}");
    }
}

#[test]
fn a_cube_of_another_size_is_left_as_it_is() {
    let (outcome, left) = make(Crane, Cube::solved(size(2)), &Cube::random(size(3), 1));
    assert_eq!(trouble(outcome).cause, "a 3x3x3 pattern cannot be made on a 2x2x2");
    assert!(left.is_solved());
}
