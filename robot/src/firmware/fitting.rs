//! The calls that set a robot up.

use cube::{Explain, Size};
use serde_json::Value;

use super::Firmware;
use super::calls::returning;
use crate::companion::Jog;
use crate::event::{Stage, State, Trouble};
use crate::halt::Attempt;
use crate::hardware::Port;
use crate::mechanism::{Seen, fitting, mechanism, nudge};
use crate::profile::{Adjustment, Profile, RobotKind};
use crate::setup::{Motion, Ports, SetupCall, Stored};

impl Firmware<'_> {
    pub(super) fn answer_setup(&mut self, call: SetupCall) -> Attempt<Value> {
        match call {
            SetupCall::Ports => returning(self.ports()),
            SetupCall::InstalledSizes => {
                let mut sizes = self.profile.sizes();
                sizes.retain(|&size| self.settings.search.is_installed(size));
                returning(Vec::from_iter(sizes.into_iter().map(Size::get)))
            }
            SetupCall::Stored { robot } => {
                let saved = self.read(&robot.file_name())?;
                returning(Stored { saved, previous: self.read(&previous_file(robot))? })
            }
            SetupCall::Try { toml, motion } => {
                let profile = Profile::parse(&toml, "the profile on trial");
                self.brick.trial = Some(profile.map_err(|error| error.explain())?);
                self.make(motion)
            }
            SetupCall::EndTrial => {
                self.brick.trial = None;
                returning(())
            }
        }
    }

    /// Keeps the text that it replaces, be that the card's or the built-in one.
    pub(super) fn save_profile(&self, robot: RobotKind, text: &str) -> Attempt {
        let file = robot.file_name();
        let before = self.read(&file)?.unwrap_or_else(|| robot.shipped_toml().into());
        if before != text {
            self.save(&previous_file(robot), &before)?;
        }
        self.save(&file, text)
    }

    fn ports(&mut self) -> Ports {
        Ports {
            trouble: self.inspect().err().map(|halt| halt.trouble()),
            robot: self.profile.kind(),
            motors: self.find_motors(),
            sensors: self.brick.sensors.clone(),
            battery: self.brick.hardware.battery.charge().ok(),
        }
    }

    fn make(&mut self, motion: Motion) -> Attempt<Value> {
        match motion {
            Motion::Nudge { port } => returning(self.nudge(port)?),
            Motion::Show { adjustment, size } => {
                let (size, value) = self.look_up(adjustment, size)?;
                self.when_tuning(|Self { brick, profile, .. }| {
                    returning(fitting(profile).show(brick, adjustment, size, value)?)
                })
            }
            Motion::Measure { adjustment, size } => {
                let (size, _) = self.look_up(adjustment, size)?;
                self.when_tuning(|Self { brick, profile, .. }| {
                    returning(fitting(profile).measure(brick, adjustment, size)?)
                })
            }
            Motion::Scan => returning(self.scan()?),
            Motion::Rest => returning(self.jog(Jog::Rest)?),
        }
    }

    /// Refuses a value that this robot does not have, before anything moves.
    fn look_up(&mut self, adjustment: Adjustment, size: usize) -> Attempt<(Size, i32)> {
        self.inspect()?;
        let size = Size::new(size).map_err(|error| error.explain())?;
        self.profile.admit(size)?;
        let value = self.profile.value(adjustment, size).ok_or_else(|| {
            Trouble::new(format!("{} has no such value", self.profile.kind()), "choose another")
        })?;
        Ok((size, value))
    }

    fn when_tuning<T>(&mut self, work: impl FnOnce(&mut Self) -> Attempt<T>) -> Attempt<T> {
        self.when_homed(|firmware| {
            firmware.brick.enter(State::Tuning);
            work(firmware)
        })
    }

    /// It needs no homing, since the cables that homing relies on are what is in question.
    fn nudge(&mut self, port: Port) -> Attempt<Option<bool>> {
        let _ = self.inspect();
        self.check_battery()?;
        let kind = self.brick.find_motor(port).ok_or_else(|| {
            Trouble::new(format!("no motor answers on {port}"), "push both ends of its cable home")
        })?;
        let Self { brick, profile, memory, .. } = self;
        // Hands are in the robot now, and may square the turntable anew.
        brick.brake();
        profile.axes().into_iter().for_each(|axis| brick.forget_zero(axis));
        (memory.is_homed, memory.size, brick.stage) = (false, None, Stage::Home);
        brick.enter(State::Tuning);
        nudge(brick, profile, port, kind).inspect_err(|halt| memory.stop_after(brick, halt))
    }

    pub(super) fn scan(&mut self) -> Attempt<Vec<[u8; 3]>> {
        self.when_homed(|Self { brick, profile, .. }| {
            let mechanism = mechanism(profile);
            brick.enter(State::Scanning);
            mechanism.rest(brick)?;
            mechanism.receive(brick)?;
            let look = mechanism.look(brick)?;
            mechanism.rest(brick)?;
            Ok(match look.seen? {
                Seen::Colours(colours) => colours,
                Seen::Cube(scan) => scan.colours,
            })
        })
    }
}

fn previous_file(robot: RobotKind) -> String {
    format!("{}.previous.toml", robot.name())
}
