//! The narrow traits through which the firmware sees a brick, real or simulated.
//!
//! They sit at the level of ev3dev's attributes. No call may block for longer than a few
//! milliseconds, since the stop button is watched between calls.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::companion::Companion;
use crate::lcd::{Frame, volts};

/// An output port of the brick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Port {
    #[serde(rename = "outA")]
    A,
    #[serde(rename = "outB")]
    B,
    #[serde(rename = "outC")]
    C,
    #[serde(rename = "outD")]
    D,
}

impl Port {
    /// Every port, such that `ALL[port as usize] == port`.
    pub const ALL: [Self; 4] = [Self::A, Self::B, Self::C, Self::D];
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "out{self:?}")
    }
}

/// The two sizes of EV3 motor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MotorKind {
    /// The large EV3 motor, or an NXT motor.
    Large,
    /// The medium EV3 motor.
    Medium,
}

impl MotorKind {
    /// The driver's `max_speed` in degrees a second, which is also the span of its ramps.
    pub fn max_speed(self) -> i32 {
        match self {
            Self::Large => 1050,
            Self::Medium => 1560,
        }
    }
}

impl fmt::Display for MotorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Large => "large",
            Self::Medium => "medium",
        })
    }
}

/// What a motor does once it has stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StopAction {
    /// Runs free.
    #[default]
    Coast,
    /// Shorts its windings.
    Brake,
    /// Pushes back towards its target.
    Hold,
}

/// The values that a motor captures when it is given a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Setpoints {
    /// `position_sp`, in degrees.
    pub position: i32,
    /// `speed_sp`, in degrees a second. Only [`Command::RunForever`] heeds its sign.
    pub speed: i32,
    /// `ramp_up_sp`: milliseconds from rest to the motor's top speed.
    pub ramp_up: u32,
    /// `ramp_down_sp`: milliseconds from the motor's top speed to rest.
    pub ramp_down: u32,
    /// `stop_action`.
    pub stop_action: StopAction,
}

/// The motor commands that the firmware uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// `run-forever`.
    RunForever,
    /// `run-to-abs-pos`.
    RunToAbsPos,
    /// `stop`, which obeys the ramps.
    Stop,
    /// `reset`: coasts, and zeroes the position and every setpoint.
    Reset,
}

/// One look at a motor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MotorStatus {
    /// The encoder, in degrees.
    pub position: i32,
    /// The `running` flag, which stays set in a stall.
    pub running: bool,
    /// The `stalled` flag.
    pub stalled: bool,
}

/// A device did not answer, most likely because it was unplugged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DeviceError(pub String);

/// The four motor ports.
pub trait Motors: Send {
    /// Finds the motor on `port`, afresh if it has been plugged in again, and readies it for use.
    ///
    /// Once a motor has been unplugged, the other methods fail until this one has found it again.
    fn probe(&mut self, port: Port) -> Option<MotorKind>;
    /// Writes the setpoints for the next command.
    fn load(&mut self, port: Port, setpoints: &Setpoints) -> Result<(), DeviceError>;
    /// Gives a command, which returns at once.
    fn command(&mut self, port: Port, command: Command) -> Result<(), DeviceError>;
    /// Renames the shaft's present angle.
    fn set_position(&mut self, port: Port, degrees: i32) -> Result<(), DeviceError>;
    /// Reads `state`, and then `position`.
    fn status(&mut self, port: Port) -> Result<MotorStatus, DeviceError>;
}

/// The sensors that the robots use. Each is found by its type, on any input port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SensorKind {
    /// Read in mode `TOUCH`: 0 or 1.
    Touch,
    /// Read in mode `RGB-RAW`: three values, nominally up to 1020.
    Colour,
    /// Read in mode `IR-PROX`: 0 to 100.
    Infrared,
    /// Read in mode `US-DIST-CM`, whose raw value is in millimetres.
    Ultrasonic,
}

impl SensorKind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Touch, Self::Colour, Self::Infrared, Self::Ultrasonic];
}

/// The input ports.
pub trait Sensors: Send {
    /// Finds a sensor of this kind and sets its mode. Called only while the motors rest, so it
    /// may block.
    fn probe(&mut self, kind: SensorKind) -> bool;
    /// The sensor's values, padded with zeroes.
    fn read(&mut self, kind: SensorKind) -> Result<[i32; 3], DeviceError>;
}

/// A key of the brick. The back key is absent, since it kills the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    Centre,
}

/// The brick's keys.
pub trait Buttons: Send {
    /// The oldest press not yet taken. Releases and repeats are not presses.
    fn take_press(&mut self) -> Option<Button>;
}

/// The colour of both status LEDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Light {
    /// Ready.
    Green,
    /// Busy.
    Orange,
    /// Something is wrong.
    Red,
}

/// The LCD and the LEDs. Their failure never stops a run, so they report none.
pub trait Screen: Send {
    /// Replaces the picture on the LCD.
    fn show(&mut self, frame: &Frame);
    /// Sets both LEDs.
    fn light(&mut self, light: Light);
}

/// One look at the battery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charge {
    /// The present voltage.
    pub millivolts: u32,
    /// Whether it is the rechargeable pack rather than AA cells.
    pub lithium: bool,
}

impl Charge {
    /// Too low to start a run.
    pub fn is_flat(self) -> bool {
        self.millivolts < if self.lithium { 7100 } else { 6200 }
    }

    /// So low that a motor's load could power the brick off.
    pub(crate) fn is_sagging(self) -> bool {
        self.millivolts < if self.lithium { 6500 } else { 5500 }
    }
}

impl fmt::Display for Charge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&volts(self.millivolts))
    }
}

/// The brick's battery.
pub trait Battery: Send {
    /// Reads the voltage and the technology.
    fn charge(&mut self) -> Result<Charge, DeviceError>;
}

/// The robot's time.
pub trait Clock: Send {
    /// Time since the program started.
    fn now(&self) -> Duration;
    /// Lets time pass.
    fn sleep(&mut self, duration: Duration);
    /// How long a brick takes to search this many nodes.
    ///
    /// A simulated clock answers, so that its runs repeat on every machine. Under a real clock a
    /// search takes as long as it takes.
    fn search_time(&self, _nodes: u64) -> Option<Duration> {
        None
    }
}

/// Everything that the firmware touches.
#[allow(missing_docs)]
pub struct Hardware {
    pub motors: Box<dyn Motors>,
    pub sensors: Box<dyn Sensors>,
    pub buttons: Box<dyn Buttons>,
    pub screen: Box<dyn Screen>,
    pub battery: Box<dyn Battery>,
    pub clock: Box<dyn Clock>,
    pub companion: Box<dyn Companion>,
}
