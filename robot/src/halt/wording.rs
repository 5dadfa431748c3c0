//! Every failure in words, for somebody who stands at the robot and reads its LCD.

use calibration::{Cause, Refusal};
use cube::{Explain, Illegal};
use solver::SolveError;

use super::{BadOrder, FileFault, Halt, MotorFault, ScanFault, Setting};
use crate::event::Trouble;
use crate::profile::{Axis, RobotKind, Scanner};

impl Halt {
    /// What to tell the user if the robot cannot go on.
    pub(crate) fn trouble(&self) -> Trouble {
        match self {
            Self::Stopped => Trouble::new("the robot was stopped", "try again"),
            Self::Motor(axis, fault) => motor(*axis, *fault),
            Self::NoSensor(kind) => Trouble::new(
                format!("no {kind:?} sensor answers").to_lowercase(),
                "plug it into any input port, and press the centre key",
            ),
            Self::LowBattery(charge) => Trouble::new(
                format!("the battery is low, at {charge}"),
                "charge or replace it soon",
            ),
            Self::FlatBattery(charge) => {
                Trouble::new(format!("the battery is flat, at {charge}"), "charge or replace it")
            }
            Self::SaggingBattery => Trouble::new("the battery sags", "charge or replace it"),
            Self::Silent => Trouble::new(
                "the laptop does not answer",
                "run `cuber companion` on it, check the cable, and press the centre key",
            ),
            Self::NoCube => Trouble::new("no cube is in the robot", "put one on the turntable"),
            Self::BadScan(ScanFault::Garbled) => {
                Trouble::new("the laptop's answer makes no sense", "restart `cuber companion`")
            }
            Self::BadScan(ScanFault::Unreadable(cause, robot)) => unreadable(cause, *robot),
            Self::BadScan(ScanFault::PerhapsHidden(Trouble { cause, remedy }, axis)) => {
                Trouble::new(
                    cause,
                    format!("{remedy}. If the {} hides the cube, {}", axis.role, reverse(*axis)),
                )
            }
            Self::BadScan(ScanFault::Laptop(trouble)) | Self::Reported(trouble) => trouble.clone(),
            Self::LostTrack(robot) => Trouble::new(
                "the cube did not end up as planned",
                format!(
                    "it slips in the robot, so run `cuber tune`, or correct {}",
                    robot.grip_settings()
                ),
            ),
            Self::File(name, fault) => file(name, fault),
            Self::Refused(reason) => order(*reason),
            Self::NoSuchPattern(name, size) => {
                Trouble::new(format!("{name} cannot be made on a {size}"), "pick another job")
            }
            Self::NoSearchThread(reason) => {
                Trouble::new(format!("the search cannot start: {reason}"), "restart the brick")
            }
            Self::SearchDied => Trouble::new("the search broke down", REPORT),
            Self::Unplannable(moves) => {
                Trouble::new(format!("the robot cannot turn {moves}"), REPORT)
            }
        }
    }
}

const FREE_IT: &str = "free it, line up the cube's layers, and press the centre key";
const REPORT: &str = "report this with the run's recording, and try again";

impl Trouble {
    /// Why a scan that this robot made was refused, with a remedy that fits the robot.
    pub fn from_refusal(refusal: &Refusal, robot: RobotKind) -> Self {
        unreadable(&refusal.cause, robot)
    }

    pub(crate) fn from_search(error: &SolveError) -> Self {
        match error {
            SolveError::Table(table) => {
                Self::new(table, "run `cuber tables build`, and `cuber deploy` for the brick")
            }
            _ => Self::new(error, REPORT),
        }
    }
}

fn reverse(axis: Axis) -> String {
    format!("add \"{}\" to the profile's `reversed`", axis.table())
}

fn motor(axis @ Axis { role, port, kind }: Axis, fault: MotorFault) -> Trouble {
    match fault {
        MotorFault::Jammed { short_by, setting } => Trouble::new(
            format!("the {role} ({port}) stopped {short_by} degrees short"),
            match setting {
                None => FREE_IT.into(),
                Some(Setting::Key(key)) => {
                    format!("{FREE_IT}. If it happens again, correct `{key}` in the profile")
                }
                Some(Setting::Rows(n)) => format!(
                    "{FREE_IT}. If it happens again, run `cuber tune --size {n}` for `sizes.{n}.rows`"
                ),
            },
        ),
        MotorFault::Blocked { short_by } => Trouble::new(
            format!("the {role} stopped {short_by} degrees short"),
            format!("see that its cable is in {port}, and check its gears"),
        ),
        MotorFault::NoEndStop => Trouble::new(
            format!("the {role} found no end stop"),
            format!("see that its cable is in {port}. If it runs backwards, {}", reverse(axis)),
        ),
        MotorFault::Unplugged => Trouble::new(
            format!("no {kind} motor answers on {port}"),
            format!("plug the {role}'s motor in there, and press the centre key"),
        ),
        MotorFault::ZeroLost => Trouble::new(
            format!("the {role}'s motor was unplugged in mid-turn"),
            format!(
                "square the {role} and the layers by hand, plug it in, and press the centre key"
            ),
        ),
        MotorFault::Opposes(other) => Trouble::new(
            format!("the {role} turns against the {}", other.role),
            format!("{}, or \"{}\" if homing closed that", reverse(axis), other.table()),
        ),
        MotorFault::Reversed => Trouble::new(
            format!("the {role} turns the wrong way"),
            format!("compare its gears with the building instructions, or {}", reverse(axis)),
        ),
    }
}

/// The robot chose the faces and how they lie, so no remedy is about those. A colour sensor brings
/// its own light, so no remedy for it is about the room's.
fn unreadable(cause: &Cause, robot: RobotKind) -> Trouble {
    let (file, explanation) = (robot.file_name(), cause.explain());
    let is_misassembled = matches!(
        cause,
        Cause::Impossible(Illegal::TwistedCorner | Illegal::FlippedEdge | Illegal::Swap)
    );
    let remedy = match (cause, robot.scanner()) {
        // A sensor that lands on the wrong stickers can read such a cube too.
        (_, Scanner::ColourSensor) if is_misassembled => {
            format!(
                "reassemble the cube solved. If it is sound, correct `colour_arm.ring` in {file}"
            )
        }
        _ if is_misassembled => {
            "put the cube together again as a solved one, and scramble it by turning".into()
        }
        (Cause::Clipped, Scanner::ColourSensor) => format!("raise `sensors.white` in {file}"),
        (Cause::Alike(_), Scanner::ColourSensor) => {
            format!(
                "teach the colours with `cuber calibrate --sensor`, or correct `colour_arm.ring` in {file}"
            )
        }
        (_, Scanner::ColourSensor) => format!(
            "if the sensor misses the stickers, correct `colour_arm.centre` and `ring` in {file}"
        ),
        (Cause::Glare, Scanner::Camera) => "move the lamp, or shade the cube".into(),
        (Cause::Clipped | Cause::Dark | Cause::Alike(_), Scanner::Camera) => explanation.remedy,
        (Cause::Turns, Scanner::Camera) => {
            "scramble the cube more, so that it shows which way up the camera is".into()
        }
        (_, Scanner::Camera) => {
            "see that the camera has the whole face in view, and that the cube tips fully".into()
        }
    };
    Trouble::new(explanation.cause, remedy)
}

fn file(name: &str, fault: &FileFault) -> Trouble {
    match fault {
        FileFault::Unreadable(reason) => {
            Trouble::new(format!("cannot read {name}: {reason}"), "replace or delete it")
        }
        FileFault::Unwritable(reason) => {
            Trouble::new(format!("cannot save {name}: {reason}"), "make room on the brick's card")
        }
        FileFault::NoFolder => Trouble::new("this robot has no folder of profiles", "give it one"),
        FileFault::OtherRobot(robot) => Trouble::new(
            format!("{name} describes a {robot}"),
            format!("rename it {}", robot.file_name()),
        ),
        FileFault::BadColours(reason) => Trouble::new(
            format!("{name}: {reason}"),
            "delete it, or run `cuber calibrate --sensor`",
        ),
    }
}

fn order(reason: BadOrder) -> Trouble {
    match reason {
        BadOrder::Busy => Trouble::new("the robot is busy", "wait for it, or stop it"),
        BadOrder::NoColourSensor => {
            Trouble::new("this robot has no colour sensor", "calibrate from the camera")
        }
        BadOrder::NothingRefused => {
            Trouble::new("the robot has moved since that scan", "let it scan again")
        }
        BadOrder::OtherSize(size) => {
            Trouble::new(format!("the scan was not of a {size}"), "let the robot scan again")
        }
        BadOrder::NoElevator(robot) => {
            Trouble::new(format!("{robot} has no elevator"), "tune its overshoot instead")
        }
        BadOrder::OffTheRack { to, highest } => Trouble::new(
            format!("a height of {to} is off the elevator's rack"),
            format!("choose one from {highest} to 0"),
        ),
        BadOrder::FlipWouldStrike { height, clear } => Trouble::new(
            format!("at a height of {height} the cradle would strike the cube"),
            format!("lower the elevator to 0, or raise it to {clear}"),
        ),
        BadOrder::NoSuchTurn { size, layers, quarters } => Trouble::new(
            format!("a {size} has no turn of {layers} layers by {quarters} quarters"),
            format!("turn 1 to {} layers by -1, 1 or 2 quarters", size.get()),
        ),
        BadOrder::OnlyOneLayer(robot) => Trouble::new(
            format!("{robot} cannot make that turn"),
            "turn one layer of a 3x3x3, or all three",
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refused_scan_gets_a_remedy_that_fits_the_robot() {
        let remedy = |cause: &Cause, robot| unreadable(cause, robot).remedy;
        assert_eq!(remedy(&Cause::Dark, RobotKind::Crane), "add light");
        for cause in
            [Cause::Dark, Cause::Glare, Cause::Mismatch, Cause::Impossible(Illegal::Middles)]
        {
            assert!(remedy(&cause, RobotKind::MindCuber).contains("`colour_arm.centre`"));
            let for_the_crane = remedy(&cause, RobotKind::Crane);
            assert!(!["name", "order", "tilt"].iter().any(|word| for_the_crane.contains(word)));
        }
    }
}
