//! What the laptop can have an idle robot do.

use cube::Size;

use super::Firmware;
use super::setup::COLOURS_FILE;
use crate::companion::{Jog, MotorTest, Order, Reply, Status};
use crate::event::{State, Trouble};
use crate::halt::{Attempt, Halt};
use crate::hardware::SensorKind;
use crate::mechanism::{Seen, mechanism};
use crate::profile::{Axis, Profile};

/// From the start pose, no motor has further than this to go to its end stop.
const NEAR_HOME: i32 = 100;

impl Firmware<'_> {
    pub(super) fn obey(&mut self, order: Order) -> Result<Reply, Trouble> {
        match order {
            Order::Start(_) | Order::Stop => {}
            Order::Status => return Ok(Reply::Status(self.status())),
            Order::SelfTest => return self.self_test().map(|motors| Reply::SelfTest { motors }),
            Order::ReadColours => {
                return self.read_colours().map(|colours| Reply::Colours { colours });
            }
            Order::Jog(jog) => self.jog(jog)?,
            Order::RobotProfile { toml, save } => {
                let profile = Profile::parse(&toml, "the laptop's profile");
                let profile = profile.map_err(|error| Trouble::from_error(&error))?;
                if save {
                    self.save(&profile.kind().file_name(), &toml)?;
                }
                // One that is the card's own must not hide later edits to the card.
                self.settings.profile = None;
                if self.load_profile(profile.kind()).as_ref() != Ok(&profile) {
                    self.settings.profile = Some(profile);
                }
            }
            Order::ColourProfile { toml } => {
                calibration::Profile::from_toml(&toml).map_err(|e| Trouble::from_error(&e))?;
                self.save(COLOURS_FILE, &toml)?;
            }
        }
        Ok(Reply::Done)
    }

    fn status(&mut self) -> Status {
        let trouble = self.inspect().err();
        let tables = |size: Size| (size.get(), self.settings.search.check(size).err());
        Status {
            tables: self.profile.sizes().into_iter().map(tables).collect(),
            version: env!("CARGO_PKG_VERSION").into(),
            robot: self.profile.kind(),
            motors: self.find_motors(),
            sensors: self.brick.sensors.clone(),
            trouble,
            battery: self.brick.hardware.battery.charge().ok(),
            profile: self.profile.to_toml(),
        }
    }

    fn jog(&mut self, jog: Jog) -> Result<(), Trouble> {
        // A refusal is no halt: it leaves the robot homed, and standing where it is.
        let checked = self.attend(|Self { brick, profile, memory, .. }| {
            if let Err(refusal) = mechanism(profile).check_jog(brick, jog) {
                return Ok(Err(refusal));
            }
            if let Jog::Turn { size, .. } = jog {
                memory.size = Size::new(size).ok();
            }
            brick.enter(State::Tuning);
            mechanism(profile).jog(brick, jog).map(Ok)
        });
        checked.map_err(|halt| halt.trouble())?
    }

    fn read_colours(&mut self) -> Result<Vec<[u8; 3]>, Trouble> {
        let no_sensor =
            Trouble::new("this robot has no colour sensor", "calibrate from the camera");
        let colours = self.attend(|Self { brick, profile, .. }| {
            let mechanism = mechanism(profile);
            if !mechanism.needs().contains(&SensorKind::Colour) {
                return Ok(None);
            }
            brick.enter(State::Scanning);
            mechanism.rest(brick)?;
            mechanism.receive(brick)?;
            Ok(match mechanism.look(brick)?.seen {
                Seen::Colours(colours) => Some(colours),
                Seen::Cube(_) => None,
            })
        });
        colours.map_err(|halt| halt.trouble())?.ok_or(no_sensor)
    }

    /// Homing moves one motor at a time too, and is the first part of the test.
    fn self_test(&mut self) -> Result<Vec<MotorTest>, Trouble> {
        let (mut passed, mut testing) = (Vec::new(), None);
        let result = self.attend(|firmware| {
            firmware.brick.enter(State::Tuning);
            mechanism(&firmware.profile).rest(&mut firmware.brick)?;
            // Those with an end stop go first: a turntable's test relies on its neighbour's.
            let mut axes = firmware.profile.axes();
            axes.sort_by_key(|&axis| firmware.brick.first_travel(axis).is_none());
            axes.into_iter().try_for_each(|axis| {
                testing = Some(axis);
                firmware.test_motor(axis).map(|()| passed.push(axis))
            })
        });
        let failure = match (result, testing) {
            (Ok(()), _) => None,
            (Err(Halt::Jammed { axis, short_by }), _) => Some((
                axis,
                Trouble::new(
                    format!("the {} stopped {short_by} degrees short", axis.role),
                    format!("see that its cable is in {}, and check its gears", axis.port),
                ),
            )),
            (Err(halt @ (Halt::NoEndStop(axis) | Halt::Unplugged(axis))), _) => {
                Some((axis, halt.trouble()))
            }
            (Err(Halt::Failed(trouble)), Some(axis)) => Some((axis, trouble)),
            (Err(halt), _) => return Err(halt.trouble()),
        };
        let passes = passed.into_iter().map(|axis| (axis, None));
        let results = passes.chain(failure.map(|(axis, trouble)| (axis, Some(trouble))));
        let report = |(axis, trouble): (Axis, _)| MotorTest {
            port: axis.port,
            role: axis.role.into(),
            trouble,
        };
        Ok(results.map(report).collect())
    }

    fn test_motor(&mut self, axis: Axis) -> Attempt {
        if let Some(travel) = self.brick.first_travel(axis).filter(|&travel| travel > NEAR_HOME) {
            return Err(Halt::Failed(Trouble::new(
                format!(
                    "the {} went {travel} degrees to its end stop, so it may run backwards",
                    axis.role
                ),
                "check its gears, put it in the start pose, and start the program again",
            )));
        }
        mechanism(&self.profile).exercise(&mut self.brick, axis)
    }
}
