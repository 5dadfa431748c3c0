//! One robot with its cube, moved on by time from outside.

use std::collections::VecDeque;
use std::time::Duration;

use cube::{Cube, Face, Move, Symmetry};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use robot::hardware::{Button, Charge, Port, SensorKind};
use robot::profile::RobotKind;

use crate::build::{Build, Shaft, Shafts, Sight, Specimen, build};
use crate::camera::{self, Picture, Scene};
use crate::fault::{End, Fault, Faults};
use crate::motor::{Command, Motor, MotorError, MotorView, Setpoints};

const TICK: Duration = Duration::from_millis(2);
const FULL_MILLIVOLTS: u32 = 8000;
const SAGGING_MILLIVOLTS: u32 = 6400;
/// Every run on a random cube takes at least this long for each sticker.
const TIME_A_STICKER: Duration = Duration::from_secs(1);
const TOUCH_TIME: Duration = Duration::from_millis(200);

/// A collision rule that was broken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collision {
    /// When.
    pub at: Duration,
    /// What happened.
    pub rule: &'static str,
}

/// How the mechanism stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// Each shaft's degrees from its true home, by port.
    pub angles: [f64; 4],
    /// Whether any motor is being driven.
    pub is_running: bool,
    /// How many layers the turntable is turning.
    pub layers: u8,
    /// How far it has turned them, in degrees clockwise from above.
    pub twist: f64,
}

/// A motor, and how it has been built in.
struct Joint {
    motor: Motor,
    /// Its N in `motor<N>`, while it is plugged in.
    number: Option<u32>,
    /// The port that its cable goes to.
    socket: Port,
    /// -1 if a gear is on the wrong side.
    gear: f64,
    /// The shaft angles between which a jam keeps it.
    snag: Option<[f64; 2]>,
}

impl Joint {
    fn shaft(&self) -> Shaft {
        Shaft {
            angle: self.gear * self.motor.angle,
            velocity: self.gear * self.motor.velocity,
            destination: self.gear * self.motor.destination(),
            ordered_speed: self.gear * self.motor.ordered_speed(),
            running: self.motor.is_running(),
        }
    }
}

/// A simulated brick, mechanism and cube.
pub struct World {
    robot: RobotKind,
    build: Box<dyn Build>,
    joints: Vec<Joint>,
    specimen: Specimen,
    sensors: Vec<SensorKind>,
    camera_quarter_turns: u8,
    now: Duration,
    /// The time of the last tick.
    ticked: Duration,
    plug_ins: u32,
    millivolts: u32,
    presses: VecDeque<Button>,
    touched_until: Duration,
    faults: Faults,
    scheduled: Vec<(Duration, Fault, bool)>,
    collisions: Vec<Collision>,
    pub(crate) random: ChaCha8Rng,
}

impl World {
    /// A robot that has just been switched on, with `cube` in it: U up and F south.
    pub fn new(robot: RobotKind, cube: Cube) -> Self {
        let build = build(robot, cube.size());
        let joints: Vec<Joint> = (build.motors().iter().zip(Port::ALL))
            .map(|(&(kind, angle), socket)| Joint {
                motor: Motor::new(kind, angle),
                number: Some(socket as u32),
                socket,
                gear: 1.0,
                snag: None,
            })
            .collect();
        Self {
            plug_ins: joints.len() as u32,
            sensors: build.sensors().to_vec(),
            robot,
            build,
            joints,
            specimen: Specimen::new(cube),
            camera_quarter_turns: 0,
            now: Duration::ZERO,
            ticked: Duration::ZERO,
            millivolts: FULL_MILLIVOLTS,
            presses: VecDeque::new(),
            touched_until: Duration::ZERO,
            faults: Faults::default(),
            scheduled: Vec::new(),
            collisions: Vec::new(),
            random: ChaCha8Rng::seed_from_u64(0),
        }
    }

    /// Picks the noise in pictures and the details of faults.
    pub fn seed(&mut self, seed: u64) {
        self.random = ChaCha8Rng::seed_from_u64(seed);
    }

    /// The time since it was switched on.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// Lets time pass.
    pub fn advance(&mut self, duration: Duration) {
        let end = self.now + duration;
        while self.ticked + TICK <= end {
            self.ticked += TICK;
            self.now = self.ticked;
            self.tick();
        }
        self.now = end;
    }

    fn tick(&mut self) {
        while let Some(due) = self.scheduled.iter().position(|&(at, ..)| at <= self.now) {
            let (_, fault, lasts) = self.scheduled.remove(due);
            self.begin(fault, lasts);
        }
        while let Some(fault) = self.faults.expire(self.now) {
            self.end(fault);
        }
        if self.joints.iter().all(|joint| joint.motor.is_at_rest()) {
            return;
        }
        let supply = f64::from(self.charge().millivolts) / f64::from(FULL_MILLIVOLTS);
        let mut shafts = self.shafts();
        for (joint, port) in self.joints.iter_mut().zip(Port::ALL) {
            let [mut low, mut high] = self.build.limits(port, &shafts);
            if let Some([lowest, highest]) = joint.snag {
                [low, high] = [low.max(lowest), high.min(highest)];
            }
            // A stop that moves, as the squisher's does, pushes a resting shaft along.
            if !joint.motor.is_at_rest() || !(low..=high).contains(&shafts[port as usize].angle) {
                joint
                    .motor
                    .tick(if joint.gear > 0.0 { [low, high] } else { [-high, -low] }, supply);
                shafts[port as usize] = joint.shaft();
            }
        }
        self.build.follow(&shafts, &mut self.specimen, &mut self.faults);
    }

    fn shafts(&self) -> Shafts {
        std::array::from_fn(|at| self.joints.get(at).map(Joint::shaft).unwrap_or_default())
    }

    fn plugged_into(&self, port: Port) -> Result<usize, MotorError> {
        let is_there = |joint: &Joint| joint.socket == port && joint.number.is_some();
        self.joints.iter().position(is_there).ok_or(MotorError::Absent)
    }

    /// The motor on `port`, if there is one.
    pub fn motor(&self, port: Port) -> Option<MotorView> {
        let joint = &self.joints[self.plugged_into(port).ok()?];
        Some(joint.motor.view(joint.number?))
    }

    /// Writes a motor's setpoints.
    pub fn load(&mut self, port: Port, setpoints: Setpoints) -> Result<(), MotorError> {
        let at = self.plugged_into(port)?;
        self.joints[at].motor.load(setpoints)
    }

    /// Writes a motor's `position`.
    pub fn set_position(&mut self, port: Port, position: i32) -> Result<(), MotorError> {
        let at = self.plugged_into(port)?;
        self.joints[at].motor.set_position(position);
        Ok(())
    }

    /// Writes a motor's `command`.
    pub fn command(&mut self, port: Port, command: Command) -> Result<(), MotorError> {
        let at = self.plugged_into(port)?;
        self.joints[at].motor.command(command);
        if command == Command::Stop || !self.joints[at].motor.is_running() {
            return Ok(());
        }
        let shafts = self.shafts();
        let start = self.build.start(Port::ALL[at], &shafts, &mut self.specimen, &mut self.faults);
        self.collisions.extend(start.collision.map(|rule| Collision { at: self.now, rule }));
        self.joints[at].snag = start.jams.then(|| {
            let Shaft { angle, destination, .. } = shafts[at];
            let reach = (destination - angle).abs() * self.random.random_range(0.15..0.6);
            [angle - reach, angle + reach]
        });
        Ok(())
    }

    /// The sensors that are plugged in, in the order of their ports.
    pub fn sensors(&self) -> &[SensorKind] {
        &self.sensors
    }

    /// A sensor's values, if it is plugged in.
    pub fn sensor(&mut self, kind: SensorKind) -> Option<[i32; 3]> {
        let by_presence =
            |with, without| [if self.specimen.is_present { with } else { without }, 0, 0];
        Some(match self.sensors.iter().find(|&&sensor| sensor == kind)? {
            SensorKind::Touch => [i32::from(self.now < self.touched_until), 0, 0],
            SensorKind::Infrared => by_presence(24, 72),
            SensorKind::Ultrasonic => by_presence(105, 620),
            SensorKind::Colour if self.faults.spend(Fault::BadPhoto) => [1020; 3],
            SensorKind::Colour => {
                let sticker = match self.build.sight(&self.shafts(), &self.specimen) {
                    Sight::Sticker(index) if self.specimen.is_present => {
                        self.specimen.before_twist().face(Face::U).get(index).copied()
                    }
                    _ => None,
                };
                camera::sense(sticker, &mut self.random)
            }
        })
    }

    fn scene(&mut self) -> Scene {
        if self.build.sight(&self.shafts(), &self.specimen) != Sight::Face {
            let rule = "a photograph was taken with the cube out of the camera's sight";
            self.collisions.push(Collision { at: self.now, rule });
            Scene::NoCube
        } else if !self.specimen.is_present {
            Scene::NoCube
        } else if self.faults.spend(Fault::BadPhoto) {
            Scene::Glare
        } else {
            let roll = Move::outer(Face::F, 1, -(self.camera_quarter_turns as i8));
            Scene::Face(self.cube().after(&[roll]).face(Face::F).to_vec())
        }
    }

    /// What the camera sees.
    pub fn photograph(&mut self) -> Picture {
        self.scene().render(&mut self.random)
    }

    /// The colours that a flawless tracker would find in [`World::photograph`], at no cost.
    pub fn glance(&mut self) -> Option<Vec<[u8; 3]>> {
        self.scene().colours()
    }

    /// The battery.
    pub fn charge(&self) -> Charge {
        let sags = self.faults.has(Fault::SaggingBattery);
        Charge {
            millivolts: if sags { SAGGING_MILLIVOLTS } else { self.millivolts },
            lithium: true,
        }
    }

    /// The oldest key press that has not been taken.
    pub fn take_press(&mut self) -> Option<Button> {
        self.presses.pop_front()
    }

    /// The cube as it lies: U is up and F is south.
    pub fn cube(&self) -> Cube {
        self.specimen.cube()
    }

    /// Every collision so far.
    pub fn collisions(&self) -> &[Collision] {
        &self.collisions
    }

    /// How the mechanism stands.
    pub fn snapshot(&self) -> Snapshot {
        let (shafts, (layers, twist)) = (self.shafts(), self.specimen.twist());
        Snapshot {
            angles: shafts.map(|shaft| shaft.angle),
            is_running: shafts.iter().any(|shaft| shaft.running),
            layers,
            twist: 90.0 * twist,
        }
    }
}

/// What a person can do to the robot.
impl World {
    /// Presses a key of the brick.
    pub fn press(&mut self, button: Button) {
        self.presses.push_back(button);
    }

    /// Presses the touch sensor for a moment.
    pub fn touch(&mut self) {
        self.touched_until = self.now + TOUCH_TIME;
    }

    /// Takes the cube out.
    pub fn take_cube_out(&mut self) {
        self.specimen.take_out();
    }

    /// Puts another cube in, of the size that the robot was made with.
    pub fn put_cube_in(&mut self, cube: Cube) {
        self.specimen = Specimen::new(cube);
    }

    /// Twists the turntable to the nearest square position, and lines the cube's layers up.
    pub fn square_by_hand(&mut self) {
        let (port, quarter_turn) = self.build.turntable();
        let motor = &mut self.joints[port as usize].motor;
        motor.angle = quarter_turn * (motor.angle / quarter_turn).round();
        self.specimen = Specimen::new(self.cube());
    }

    /// Puts in a battery of this voltage.
    pub fn fit_battery(&mut self, millivolts: u32) {
        self.millivolts = millivolts;
    }

    /// Plugs these sensors in, and no others.
    pub fn fit_sensors(&mut self, sensors: &[SensorKind]) {
        self.sensors = sensors.to_vec();
    }

    /// Mounts the camera so that its pictures need this many clockwise quarter turns.
    pub fn mount_camera(&mut self, quarter_turns: u8) {
        self.camera_quarter_turns = quarter_turns % 4;
    }

    /// Swaps the cables in two ports.
    pub fn swap_cables(&mut self, first: Port, second: Port) {
        for joint in self.joints.iter_mut().filter(|joint| [first, second].contains(&joint.socket))
        {
            joint.socket = if joint.socket == first { second } else { first };
        }
    }

    /// Builds the gear of the motor on `port` in on the wrong side.
    pub fn reverse_gear(&mut self, port: Port) {
        for joint in self.joints.iter_mut().filter(|joint| joint.socket == port) {
            joint.gear = -joint.gear;
            joint.motor = Motor::new(joint.motor.kind, -joint.motor.angle);
        }
    }
}

/// Faults.
impl World {
    /// Starts a fault that will pass.
    pub fn inject(&mut self, fault: Fault) {
        self.begin(fault, false);
    }

    /// Starts a fault that lasts until [`World::mend`].
    pub fn inject_for_good(&mut self, fault: Fault) {
        self.begin(fault, true);
    }

    /// Starts a passing fault at a later time.
    pub fn schedule(&mut self, at: Duration, fault: Fault) {
        self.scheduled.push((at, fault, false));
    }

    /// Plants a passing fault in a run that starts now. The seed picks what is not given: a fault
    /// that this robot can have, and a moment at which a run on such a cube is still going.
    pub fn plant(&mut self, fault: Option<Fault>, after: Option<Duration>) {
        let fault = fault.unwrap_or_else(|| {
            let faults = Fault::possible_on(self.robot);
            faults[self.random.random_range(0..faults.len() as u32) as usize]
        });
        let after = after.unwrap_or_else(|| match fault {
            // Tables are checked once, right after the scan.
            Fault::DamagedTable => Duration::ZERO,
            _ => TIME_A_STICKER
                .mul_f64(self.cube().stickers().len() as f64 * self.random.random::<f64>()),
        });
        self.schedule(self.now + after, fault);
    }

    /// Starts a lasting fault at a later time.
    pub fn schedule_for_good(&mut self, at: Duration, fault: Fault) {
        self.scheduled.push((at, fault, true));
    }

    /// Ends every fault, and calls off those to come.
    pub fn mend(&mut self) {
        self.scheduled.clear();
        self.faults.end_all(self.now);
        self.advance(TICK);
    }

    /// Whether a fault that lies outside the mechanism strikes now. A passing one strikes once.
    pub(crate) fn strikes(&mut self, fault: Fault) -> bool {
        self.faults.spend(fault)
    }

    fn begin(&mut self, fault: Fault, lasts: bool) {
        match fault {
            Fault::StopPress => return self.press(Button::Centre),
            Fault::CubeTakenOut => self.take_cube_out(),
            Fault::Unplugged(port) => {
                let Ok(at) = self.plugged_into(port) else { return };
                self.joints[at].motor.command(Command::Reset);
                self.joints[at].number = None;
            }
            _ => {}
        }
        let end = match fault.lifetime_ms() {
            _ if lasts => End::Never,
            Some(span) => End::At(self.now + Duration::from_millis(self.random.random_range(span))),
            None => End::Spent,
        };
        self.faults.add(fault, end);
    }

    fn end(&mut self, fault: Fault) {
        match fault {
            Fault::CubeTakenOut => {
                let way_up =
                    Symmetry::rotations().nth(self.random.random_range(0..24_u32) as usize);
                self.put_cube_in(self.cube().rotated(way_up.unwrap_or(Symmetry::IDENTITY)));
            }
            Fault::Unplugged(port) => {
                for joint in self.joints.iter_mut().filter(|joint| joint.socket == port) {
                    joint.motor.command(Command::Reset);
                    joint.number = Some(self.plug_ins);
                    self.plug_ins += 1;
                }
            }
            _ => {}
        }
    }
}
