//! The CraneCuber as its original program drives it, written down a second time from that
//! program's numbers. It shares nothing with the firmware or the simulator, so it can judge both.

use cube::{Cube, Face, Move, Size, Symmetry};
use robot::hardware::Port;

/// For sizes 2 to 7: elevator rows, overshoot, back-off and squish.
const SIZES: [(&[i32], i32, i32, i32); 6] = [
    (&[-218, -300], 270, 390, 140),
    (&[-195, -239, -296], 214, 300, 120),
    (&[-174, -212, -248, -295], 116, 154, 100),
    (&[-168, -198, -225, -254, -290], 100, 140, 90),
    (&[-160, -185, -212, -232, -263, -287], 68, 0, 80),
    (&[-141, -169, -192, -210, -235, -255, -278], 46, 0, 55),
];
const QUARTER: i32 = 420;
const FORWARD: i32 = -140;
const SCAN_TOP: i32 = -287;
const SCAN_CLEAR: i32 = -160;

/// A motor and its target.
pub type Target = (Port, i32);

/// Follows motor targets on paper, and panics at one that breaks a rule.
pub struct Judge {
    /// The cube as it lies.
    pub cube: Cube,
    /// The time so far, by trapezoid profiles with 0.05 s added to each leg.
    pub seconds: f64,
    at: [i32; 4],
    /// Where the turntable last stood square.
    square: i32,
}

impl Judge {
    /// A homed robot with `cube` in it.
    pub fn new(cube: Cube) -> Self {
        Self { cube, seconds: 0.0, at: [0; 4], square: 0 }
    }

    /// Follows one motion.
    pub fn follow(&mut self, (port, to): Target) {
        let n = self.cube.size().get();
        let rows = SIZES[n - 2].0;
        let [height, flipper, turntable, squisher] = self.at;
        let layers = match rows.iter().position(|&row| row == height) {
            _ if height == SCAN_TOP => Some(n),
            row => row.map(|row| row + 1),
        };
        let is_open = |squisher: i32| (squisher - turntable * 50 / QUARTER).abs() <= 1;
        let from = std::mem::replace(&mut self.at[port as usize], to);
        let (speed, ramps) = match port {
            Port::A => {
                assert!(
                    [0, SCAN_TOP, SCAN_CLEAR].contains(&to) || rows.contains(&to),
                    "height {to}"
                );
                assert!(turntable % QUARTER == 0 && is_open(squisher), "lift at {:?}", self.at);
                let (speed, ramps) = match (from, to) {
                    (_, 0) => (1020, 900),
                    (0, _) => (1020, 600),
                    _ => (if to < from { 800 } else { 600 }, 400),
                };
                (if n == 2 { 600 } else { speed }, ramps)
            }
            Port::B => {
                assert_eq!(to, FORWARD - flipper, "the flipper swings from end to end");
                assert!(height == 0 || height <= rows[0].max(SCAN_CLEAR), "flip at {height}");
                if height == 0 {
                    self.cube.apply(Move::outer(Face::R, n as u8, if to == 0 { -1 } else { 1 }));
                }
                if height == 0 { (400, 500) } else { (1020, 0) }
            }
            Port::C => {
                let layers = layers.expect("the turntable turns only at a row");
                if to % QUARTER == 0 {
                    let quarters = (to - std::mem::replace(&mut self.square, to)) / QUARTER;
                    self.cube.apply(Move::outer(Face::U, layers as u8, quarters as i8));
                }
                (1020, if layers < n && from % QUARTER == 0 { 700 } else { 0 })
            }
            Port::D => {
                assert!(is_open(to) || layers == Some(n), "squish at {height}");
                // Beside the turntable it costs no time of its own.
                if is_open(to) && from - to != SIZES[n - 2].3 {
                    return;
                }
                (400, 0)
            }
        };
        let top_speed = if port == Port::B { 1560.0 } else { 1050.0 };
        let (distance, speed) = (f64::from((to - from).abs()), f64::from(speed));
        let sluggishness = f64::from(ramps) / 1000.0 / top_speed;
        let peak = speed.min((2.0 * distance / sluggishness).sqrt());
        self.seconds += distance / peak + peak * sluggishness / 2.0 + 0.05;
    }
}

/// The motions with which the original program makes `moves`: it brings each move's face up.
pub fn bring_each_face_up(size: Size, moves: &[Move]) -> Vec<Target> {
    let (n, (_, overshoot, back_off, _)) = (size.get() as u8, SIZES[size.get() - 2]);
    let mut robot = Original { size, targets: Vec::new(), at: [0; 4], lies: Symmetry::IDENTITY };
    for step in moves {
        let raises = if robot.at[1] == 0 { Face::F } else { Face::B };
        match robot.lies.face(step.face) {
            Face::U => {}
            side if side == raises => robot.flip(),
            Face::F | Face::B => robot.swing_and_flip(),
            Face::D => {
                robot.flip();
                robot.swing_and_flip();
            }
            side => {
                let quarters = if (side == Face::R) == (raises == Face::F) { 1 } else { -1 };
                robot.elevate(n);
                if n < 6 {
                    robot.squish();
                }
                robot.rotate(quarters, &[80]);
                robot.lies = robot.lies.then(Symmetry::about(Face::U, quarters));
                robot.flip();
            }
        }
        robot.elevate(step.last);
        let quarters = if step.quarters & 3 == 3 { -1 } else { step.quarters & 3 };
        robot.rotate(quarters, &[overshoot, overshoot - back_off]);
        if n >= 6 {
            robot.elevate(n);
            robot.squish();
        }
    }
    robot.elevate(0);
    robot.go(Port::B, 0);
    robot.targets
}

struct Original {
    size: Size,
    targets: Vec<Target>,
    at: [i32; 4],
    lies: Symmetry,
}

impl Original {
    fn go(&mut self, port: Port, to: i32) {
        if std::mem::replace(&mut self.at[port as usize], to) != to {
            self.targets.push((port, to));
        }
    }

    fn elevate(&mut self, layers: u8) {
        let rows = SIZES[self.size.get() - 2].0;
        self.go(Port::A, layers.checked_sub(1).map_or(0, |row| rows[usize::from(row)]));
    }

    fn flip(&mut self) {
        self.elevate(0);
        self.lies = self.lies.then(Symmetry::about(Face::R, if self.at[1] == 0 { 1 } else { -1 }));
        self.go(Port::B, FORWARD - self.at[1]);
    }

    fn swing_and_flip(&mut self) {
        if self.at[0] == 0 {
            self.elevate(1);
        }
        self.go(Port::B, FORWARD - self.at[1]);
        self.flip();
    }

    fn rotate(&mut self, quarters: i8, past_square: &[i32]) {
        let square = self.at[2] + QUARTER * i32::from(quarters);
        for past in past_square.iter().chain(&[0]) {
            self.go(Port::C, square + i32::from(quarters.signum()) * past);
            self.go(Port::D, self.at[2] * 50 / QUARTER);
        }
    }

    fn squish(&mut self) {
        let open = self.at[3];
        self.go(Port::D, open + SIZES[self.size.get() - 2].3);
        self.go(Port::D, open);
    }
}
