//! One tacho motor, as ev3dev's driver runs it.

use robot::hardware::{MotorKind, StopAction};

/// Seconds between two steps of the driver's control loop.
pub(crate) const TICK: f64 = 0.002;
/// Measured speed takes 200 ms to fall to zero, and must stay there for 100 ms.
const STALL_SECONDS: f64 = 0.3;
/// Degrees a second squared, under power and without.
const DRIVEN_ACCELERATION: f64 = 35_000.0;
const BRAKING: f64 = 20_000.0;
const COASTING: f64 = 8_000.0;
/// Degrees a second with which `hold` answers each degree of error.
const HOLD_GAIN: f64 = 45.0;
/// A ramp down ends at this speed, so that the target is reached.
const CRAWL: f64 = 30.0;
/// The share of its unloaded top speed that a motor reaches in the robot.
const LOADED: f64 = 0.92;

/// A motor's writable attributes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Setpoints {
    /// `position_sp`.
    pub position: i32,
    /// `speed_sp`.
    pub speed: i32,
    /// `ramp_up_sp`.
    pub ramp_up: u32,
    /// `ramp_down_sp`.
    pub ramp_down: u32,
    /// `stop_action`.
    pub stop_action: StopAction,
    /// `time_sp`.
    pub time_ms: u32,
    /// `duty_cycle_sp`.
    pub duty_cycle: i32,
    /// Whether `polarity` is `inversed`.
    pub inversed: bool,
}

/// The words of a motor's `command` attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Command {
    RunForever,
    RunToAbsPos,
    RunToRelPos,
    RunTimed,
    RunDirect,
    Stop,
    Reset,
}

/// A motor's readable attributes, each named as in ev3dev.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct MotorView {
    /// The N of `motor<N>`, which counts up with every plug-in.
    pub number: u32,
    pub kind: MotorKind,
    pub position: i32,
    pub speed: i32,
    pub duty_cycle: i32,
    pub running: bool,
    pub ramping: bool,
    pub holding: bool,
    pub overloaded: bool,
    pub stalled: bool,
    pub setpoints: Setpoints,
}

/// A write that a motor refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MotorError {
    /// `ENODEV`.
    #[error("no such device")]
    Absent,
    /// `EINVAL`.
    #[error("invalid argument")]
    Invalid,
}

/// What ends a run.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Until {
    Forever,
    Direct,
    Count(f64),
    Seconds(f64),
    RampedDown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Coasting,
    Braking,
    /// Pulls towards this encoder count, even if the encoder is renumbered meanwhile.
    Holding(f64),
    Running {
        until: Until,
        speed: f64,
        captured: Setpoints,
    },
}

/// Angles are the shaft's, from its true home; counts are the encoder's.
#[derive(Clone, Debug)]
pub(crate) struct Motor {
    pub(crate) kind: MotorKind,
    pub(crate) angle: f64,
    pub(crate) velocity: f64,
    /// The angle at which the encoder counts 0.
    zero: f64,
    setpoints: Setpoints,
    mode: Mode,
    /// The speed that the ramps have reached.
    reference: f64,
    /// Seconds of running since the encoder last changed.
    stuck: f64,
    last_relative_target: Option<f64>,
}

impl Motor {
    /// A motor that has just been plugged in.
    pub(crate) fn new(kind: MotorKind, angle: f64) -> Self {
        Self {
            kind,
            angle,
            velocity: 0.0,
            zero: angle,
            setpoints: Setpoints::default(),
            mode: Mode::Coasting,
            reference: 0.0,
            stuck: 0.0,
            last_relative_target: None,
        }
    }

    fn count(&self) -> f64 {
        (self.angle - self.zero + 0.5).floor()
    }

    fn polarity(&self) -> f64 {
        if self.setpoints.inversed { -1.0 } else { 1.0 }
    }

    fn max_speed(&self) -> f64 {
        f64::from(self.kind.max_speed())
    }

    pub(crate) fn is_running(&self) -> bool {
        matches!(self.mode, Mode::Running { .. })
    }

    /// The speed that it has been told to run at.
    pub(crate) fn ordered_speed(&self) -> f64 {
        if let Mode::Running { speed, .. } = self.mode { speed } else { 0.0 }
    }

    /// The angle that it is heading for, or else its own.
    pub(crate) fn destination(&self) -> f64 {
        match self.mode {
            Mode::Running { until: Until::Count(count), .. } => self.zero + count,
            _ => self.angle,
        }
    }

    /// Whether a tick would change nothing.
    pub(crate) fn is_at_rest(&self) -> bool {
        match self.mode {
            Mode::Running { .. } => false,
            Mode::Holding(count) => {
                self.velocity.abs() < 5.0 && (self.zero + count - self.angle).abs() < 0.1
            }
            Mode::Coasting | Mode::Braking => self.velocity == 0.0,
        }
    }

    pub(crate) fn view(&self, number: u32) -> MotorView {
        let (running, ordered) = (self.is_running(), self.ordered_speed());
        let stalled = running && self.stuck > STALL_SECONDS;
        let duty = match self.mode {
            Mode::Running { .. } if stalled => 100.0 * ordered.clamp(-1.0, 1.0),
            Mode::Running { .. } => 100.0 * self.reference / (LOADED * self.max_speed()),
            Mode::Holding(count) => 8.0 * (count - self.count()),
            Mode::Coasting | Mode::Braking => 0.0,
        };
        let signed = |value: f64| (self.polarity() * value) as i32;
        MotorView {
            number,
            kind: self.kind,
            position: signed(self.count()),
            speed: signed(self.velocity),
            duty_cycle: signed(duty.clamp(-100.0, 100.0)),
            running,
            ramping: running && self.reference != ordered,
            holding: matches!(self.mode, Mode::Holding(_)),
            overloaded: duty.abs() >= 100.0,
            stalled,
            setpoints: self.setpoints,
        }
    }

    pub(crate) fn load(&mut self, setpoints: Setpoints) -> Result<(), MotorError> {
        let is_valid = setpoints.speed.unsigned_abs() <= self.kind.max_speed().unsigned_abs()
            && setpoints.ramp_up.max(setpoints.ramp_down) <= 60_000
            && setpoints.duty_cycle.unsigned_abs() <= 100;
        is_valid.then(|| self.setpoints = setpoints).ok_or(MotorError::Invalid)
    }

    pub(crate) fn set_position(&mut self, position: i32) {
        self.zero = self.angle - self.polarity() * f64::from(position);
    }

    pub(crate) fn command(&mut self, command: Command) {
        let captured = self.setpoints;
        let [position, speed] =
            [captured.position, captured.speed].map(|value| self.polarity() * f64::from(value));
        let relative_to = self.last_relative_target.take().unwrap_or(self.count());
        let until = match command {
            Command::Reset => {
                return *self =
                    Self { velocity: self.velocity, ..Self::new(self.kind, self.angle) };
            }
            Command::Stop if self.is_running() && captured.ramp_up + captured.ramp_down > 0 => {
                Until::RampedDown
            }
            Command::Stop => return self.stop(captured.stop_action, self.count()),
            Command::RunForever => Until::Forever,
            Command::RunDirect => Until::Direct,
            Command::RunTimed => Until::Seconds(f64::from(captured.time_ms) / 1000.0),
            Command::RunToAbsPos => Until::Count(position),
            Command::RunToRelPos => {
                Until::Count(*self.last_relative_target.insert(relative_to + position))
            }
        };
        let speed = match until {
            Until::Count(count) if count == self.count() => {
                return self.stop(captured.stop_action, count);
            }
            Until::Count(count) => speed.abs().copysign(count - self.count()),
            Until::RampedDown => 0.0,
            _ => speed,
        };
        self.reference = self.velocity;
        self.mode = Mode::Running { until, speed, captured };
    }

    fn stop(&mut self, action: StopAction, count: f64) {
        self.stuck = 0.0;
        self.mode = match action {
            StopAction::Coast => Mode::Coasting,
            StopAction::Brake => Mode::Braking,
            StopAction::Hold => Mode::Holding(count),
        };
    }

    /// One step of the control loop, between two obstacles, on this share of a full battery.
    pub(crate) fn tick(&mut self, [lowest, highest]: [f64; 2], supply: f64) {
        let (wanted, acceleration) = match self.mode {
            Mode::Coasting => (0.0, COASTING),
            Mode::Braking => (0.0, BRAKING),
            Mode::Holding(count) => {
                (HOLD_GAIN * (self.zero + count - self.angle), DRIVEN_ACCELERATION)
            }
            Mode::Running { until, speed, captured } => {
                self.reference = self.ramped(until, speed, captured);
                (self.reference, DRIVEN_ACCELERATION)
            }
        };
        let (top, before) = (LOADED * supply * self.max_speed(), self.count());
        self.velocity = approach(self.velocity, wanted.clamp(-top, top), acceleration * TICK);
        let free = self.angle + self.velocity * TICK;
        self.angle = free.max(lowest).min(highest);
        if self.angle != free {
            self.velocity = 0.0;
        }

        let count = self.count();
        let Mode::Running { until, speed, captured } = &mut self.mode else { return };
        self.stuck = if count == before { self.stuck + TICK } else { 0.0 };
        let end = match until {
            Until::Forever | Until::Direct => None,
            Until::Count(target) => ((count - *target) * speed.signum() >= 0.0).then_some(*target),
            Until::RampedDown => (self.reference == 0.0).then_some(count),
            Until::Seconds(left) => {
                *left -= TICK;
                (*left <= 0.0).then_some(count)
            }
        };
        if let Some(count) = end {
            let action = captured.stop_action;
            self.stop(action, count);
        }
    }

    /// The next reference speed. A ramp's time is that of the whole span up to `max_speed`.
    fn ramped(&self, until: Until, speed: f64, captured: Setpoints) -> f64 {
        let rate = |ramp_ms: u32| 1000.0 * self.max_speed() / f64::from(ramp_ms);
        let ramp_ms =
            if speed.abs() < self.reference.abs() { captured.ramp_down } else { captured.ramp_up };
        let next = approach(self.reference, speed, rate(ramp_ms) * TICK);
        match until {
            Until::Direct => {
                self.polarity() * f64::from(self.setpoints.duty_cycle) / 100.0 * self.max_speed()
            }
            Until::Count(count) if captured.ramp_down > 0 => {
                let left = (self.zero + count - self.angle).abs();
                let stoppable = (2.0 * rate(captured.ramp_down) * left).sqrt().max(CRAWL);
                next.clamp(-stoppable, stoppable)
            }
            _ => next,
        }
    }
}

fn approach(from: f64, to: f64, step: f64) -> f64 {
    if (to - from).abs() <= step { to } else { from + step.copysign(to - from) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FREE: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

    fn started(command: Command, setpoints: Setpoints) -> Motor {
        let mut motor = Motor::new(MotorKind::Large, 0.0);
        motor.load(setpoints).unwrap();
        motor.command(command);
        motor
    }

    fn to(position: i32, speed: i32) -> Setpoints {
        Setpoints { position, speed, stop_action: StopAction::Hold, ..Setpoints::default() }
    }

    fn after(motor: &mut Motor, milliseconds: u32, limits: [f64; 2]) -> MotorView {
        (0..milliseconds / 2).for_each(|_| motor.tick(limits, 1.0));
        motor.view(0)
    }

    #[test]
    fn a_move_ends_at_speed_and_only_hold_pulls_it_back() {
        let mut held = started(Command::RunToAbsPos, to(420, -900));
        let overshooting = after(&mut held, 496, FREE);
        assert!(!overshooting.running && overshooting.holding && overshooting.position > 420);
        assert_eq!(after(&mut held, 300, FREE).position, 420);
        let coasts = Setpoints { stop_action: StopAction::Coast, ..to(420, 900) };
        assert!(after(&mut started(Command::RunToAbsPos, coasts), 800, FREE).position > 450);
    }

    #[test]
    fn ramps_span_the_top_speed_and_stop_obeys_them() {
        let mut motor = started(
            Command::RunForever,
            Setpoints { ramp_up: 1050, ramp_down: 1050, ..to(0, 500) },
        );
        assert_eq!(after(&mut motor, 250, FREE).speed, 250);
        assert_eq!(after(&mut motor, 500, FREE).speed, 500);
        motor.command(Command::Stop);
        assert!(after(&mut motor, 400, FREE).running && !after(&mut motor, 110, FREE).running);
    }

    #[test]
    fn a_stall_shows_late_and_outlives_a_new_command() {
        let mut motor = started(Command::RunForever, to(0, 200));
        assert!(!after(&mut motor, 250, [0.0, 0.0]).stalled);
        assert!(after(&mut motor, 100, [0.0, 0.0]).stalled);
        motor.command(Command::RunForever);
        assert!(motor.view(0).running && motor.view(0).stalled);
        assert!(!after(&mut motor, 20, FREE).stalled);
    }

    #[test]
    fn relative_moves_in_a_row_count_from_the_last_target() {
        let mut motor = started(Command::RunToRelPos, to(100, 500));
        after(&mut motor, 50, FREE);
        motor.command(Command::RunToRelPos);
        assert_eq!(after(&mut motor, 1000, FREE).position, 200);
    }

    #[test]
    fn renumbering_a_holding_motor_makes_it_lunge_and_reset_zeroes_it() {
        let mut motor = started(Command::RunToAbsPos, to(100, 500));
        after(&mut motor, 1000, FREE);
        motor.set_position(0);
        assert_eq!(after(&mut motor, 1000, FREE).position, 100);
        motor.command(Command::Reset);
        assert_eq!((motor.view(0).position, motor.view(0).setpoints), (0, Setpoints::default()));
        assert_eq!(motor.load(to(0, 1051)), Err(MotorError::Invalid));
    }
}
