//! The hardware with what every part of the firmware needs of it: events go out, time passes
//! only while the stop button is watched, and the motors stop when it is dropped.

mod background;
mod clearance;
mod end_stop;
mod leg;
mod motion;
mod progress;
mod retry;
mod shaft;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cube::{Face, Move};

pub(crate) use end_stop::Seek;
pub(crate) use leg::{ANY_SWING, Finish, GENTLE_SPEED, Leg};
pub(crate) use shaft::Zero;

use crate::call::{Call, Return};
use crate::companion::{Answer, Order, Reply, Silent};
use crate::event::{Event, Record, Stage, State};
use crate::halt::{Attempt, BadOrder, Halt};
use crate::hardware::{Button, Charge, Hardware, SensorKind};
use crate::lcd::Lcd;
use crate::profile::{Axis, Profile};
use crate::recording::Recorder;
use crate::setup::SetupCall;
use clearance::Clearances;
use motion::Pace;
use shaft::Shaft;

/// How often the motors and the stop button are looked at.
pub(crate) const TICK: Duration = Duration::from_millis(5);
/// Closings of the touch sensor that come quicker than this are one press.
const BOUNCE: Duration = Duration::from_millis(300);
/// After a stop, presses count again once there has been none for this long.
const QUIET_TIME: Duration = Duration::from_millis(700);
const RUNS_RECORDED: u64 = 20;

pub(crate) struct Brick<'a> {
    pub(crate) hardware: Hardware,
    /// The robot's motors.
    pub(crate) axes: Vec<Axis>,
    /// The sensors that were found when the ports were last checked.
    pub(crate) sensors: Vec<SensorKind>,
    /// What the present motions serve.
    pub(crate) stage: Stage,
    /// Whether the tests for reversed gears, which only the first homing makes, have been passed.
    pub(crate) directions_are_checked: bool,
    /// Whether a scan has given a cube, which settles what those tests cannot.
    pub(crate) has_scanned: bool,
    /// The profile that a laptop is trying out, for as long as that laptop is there.
    pub(crate) trial: Option<Profile>,
    /// What the colour sensor read on white in the last scan.
    pub(crate) white: Option<[i32; 3]>,
    /// The turns that the cube has been given, in the robot's frame, since they were last taken.
    pub(crate) handlings: Vec<Move>,
    /// Whether this run has had a setback or a doubtful scan, so that it must end with a whole look.
    pub(crate) is_in_doubt: bool,
    listener: &'a mut dyn FnMut(&Record),
    recorder: Option<Recorder>,
    lcd: Lcd,
    quit: Arc<AtomicBool>,
    is_touched: bool,
    last_touched: Option<Duration>,
    shafts: [Shaft; 4],
    /// When the last motion ended, unless one is under way.
    resting_since: Option<Duration>,
    pace: Pace,
    clearances: Clearances,
    /// The battery as it was read during the last leg.
    loaded_charge: Option<Charge>,
}

impl<'a> Brick<'a> {
    pub(crate) fn new(
        hardware: Hardware,
        quit: Arc<AtomicBool>,
        recordings: Option<&Path>,
        listener: &'a mut dyn FnMut(&Record),
    ) -> Self {
        let mut brick = Self {
            hardware,
            axes: Vec::new(),
            sensors: Vec::new(),
            stage: Stage::Home,
            trial: None,
            white: None,
            handlings: Vec::new(),
            is_in_doubt: false,
            listener,
            recorder: recordings.map(|folder| Recorder::new(folder, Some(RUNS_RECORDED))),
            lcd: Lcd::default(),
            quit,
            is_touched: false,
            last_touched: None,
            shafts: Default::default(),
            directions_are_checked: false,
            has_scanned: false,
            resting_since: None,
            pace: Pace::default(),
            clearances: Clearances::default(),
            loaded_charge: None,
        };
        brick.redraw();
        brick
    }

    pub(crate) fn now(&self) -> Duration {
        self.hardware.clock.now()
    }

    pub(crate) fn must_quit(&self) -> bool {
        self.quit.load(Ordering::Relaxed)
    }

    pub(crate) fn emit(&mut self, event: Event) {
        let record = Record { ms: self.now().as_millis() as u64, event };
        if self.lcd.update(&record.event) {
            self.redraw();
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.add(&record);
        }
        self.hardware.companion.tell(&record);
        (self.listener)(&record);
    }

    /// Puts the pace on the LCD's menu, and says whether that is news.
    pub(crate) fn show_pace(&mut self, pace: crate::profile::Pace) -> bool {
        self.lcd.set_pace(pace)
    }

    fn redraw(&mut self) {
        if self.hardware.screen.is_visible() {
            self.hardware.screen.show(&self.lcd.frame());
        }
        self.hardware.screen.light(self.lcd.light());
    }

    pub(crate) fn enter(&mut self, state: State) {
        self.emit(Event::State { state });
    }

    pub(crate) fn recovering(&mut self, halt: &Halt, action: &str) {
        self.is_in_doubt = true;
        self.emit(Event::Recovering { cause: halt.trouble().cause, action: action.into() });
    }

    /// Announces the turn that `motions` give the cube, and then that they succeeded.
    pub(crate) fn handling(
        &mut self,
        (face, layers, quarters): (Face, Option<u8>, i8),
        motions: impl FnOnce(&mut Self) -> Attempt,
    ) -> Attempt {
        self.emit(Event::Handling { face, layers, quarters });
        motions(self)?;
        self.handlings.push(Move::outer(face, layers.unwrap_or(u8::MAX), quarters));
        self.emit(Event::Handled);
        Ok(())
    }

    /// The next press. The touch sensor counts as the centre key.
    pub(crate) fn take_press(&mut self) -> Option<Button> {
        let key = self.hardware.buttons.take_press();
        let is_touched = self.sensors.contains(&SensorKind::Touch)
            && matches!(self.hardware.sensors.read(SensorKind::Touch), Ok([1, ..]));
        let was_touched = std::mem::replace(&mut self.is_touched, is_touched);
        if !is_touched {
            return key;
        }
        let now = self.now();
        let is_new = self.last_touched.replace(now).is_none_or(|last| now - last > BOUNCE);
        key.or((is_new && !was_touched).then_some(Button::Centre))
    }

    /// Somebody who stops the robot in alarm presses more than once, and must not start it again.
    pub(crate) fn wait_out_presses(&mut self) {
        let mut last_press = self.now();
        while self.now() - last_press < QUIET_TIME && !self.must_quit() {
            self.sleep();
            if self.take_press().is_some() {
                last_press = self.now();
            }
        }
    }

    /// Brakes and fails if anybody wants the robot to stop.
    #[inline(never)]
    pub(crate) fn watch(&mut self) -> Attempt {
        let order = self.hardware.companion.take_order();
        if let Some(order) = &order {
            self.hardware.companion.reply(match order {
                Order::Stop => Reply::Done,
                _ => Reply::Refused(Halt::from(BadOrder::Busy).trouble()),
            });
        }
        if let Some(call) = self.hardware.companion.take_call() {
            let result = self.answer_while_busy(&call);
            self.hardware.companion.finish_call(result);
        }
        let stops = self.take_press().is_some() || order == Some(Order::Stop) || self.must_quit();
        if self.drop_orphaned_trial() || stops {
            self.brake();
            return Err(Halt::Stopped);
        }
        Ok(())
    }

    /// Ends a trial whose laptop has gone, and says whether it did.
    pub(crate) fn drop_orphaned_trial(&mut self) -> bool {
        self.hardware.companion.has_lost_caller() && self.trial.take().is_some()
    }

    fn answer_while_busy(&mut self, call: &Call) -> Return {
        match call {
            Call::Ping => {}
            Call::Setup(SetupCall::EndTrial) => self.trial = None,
            _ => return Err(Halt::from(BadOrder::Busy).trouble()),
        }
        Ok(serde_json::Value::Null)
    }

    /// Lets one tick pass.
    pub(crate) fn sleep(&mut self) {
        self.hardware.clock.sleep(TICK);
        self.relax();
    }

    /// Lets one tick pass, and fails if anybody then wants the robot to stop.
    pub(crate) fn tick(&mut self) -> Attempt {
        self.sleep();
        self.watch()
    }

    /// Waits for `condition`, and says whether it came about within `limit`.
    pub(crate) fn wait_for(
        &mut self,
        limit: Duration,
        mut condition: impl FnMut(&mut Self) -> Attempt<bool>,
    ) -> Attempt<bool> {
        let deadline = self.now() + limit;
        while !condition(self)? {
            if self.now() >= deadline {
                return Ok(false);
            }
            self.tick()?;
        }
        Ok(true)
    }

    pub(crate) fn pause(&mut self, milliseconds: u32) -> Attempt {
        self.wait_for(Duration::from_millis(milliseconds.into()), |_| Ok(false)).map(drop)
    }

    /// Waits for the laptop's answer. The link keeps the deadline.
    pub(crate) fn answer(&mut self) -> Attempt<Answer> {
        loop {
            match self.hardware.companion.take_answer() {
                Some(answer) => return answer.map_err(|Silent| Halt::Silent),
                None => self.tick()?,
            }
        }
    }
}

impl Drop for Brick<'_> {
    /// ev3dev leaves motors running when a program ends, even by a panic.
    fn drop(&mut self) {
        self.brake();
    }
}
