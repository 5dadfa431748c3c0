//! The one way into the Robot view: a simulator, a brick and a recording all tell it their events.

use std::sync::{Arc, Mutex};

use cube::{Cube, Face, Size};
use robot::event::{Event, Outcome, Record, State};
use robot::hardware::Light;
use robot::lcd::Lcd;
use robot::profile::{Pace, Profile, RobotKind};
use serde::Serialize;
use ts_rs::TS;

use super::mechanism::Mechanism;
use super::perception::Perception;
use super::progress::Progress;
use crate::brick::scan_service::ScanObserver;
use crate::vision::{Image, track};
use crate::web::topics::{Topic, Topics};
use crate::web::{lock, pictures};

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub(super) enum Source {
    Simulator,
    Brick,
    Recording,
}

/// The topic `run`.
#[derive(Serialize, TS)]
pub(in crate::web) struct Run<'a> {
    source: Source,
    /// Robot seconds for each real one.
    speed: f64,
    paused: bool,
    lcd: &'a Screen,
    #[serde(flatten)]
    progress: &'a Progress,
}

#[derive(Serialize, TS)]
struct Screen {
    picture: Option<String>,
    text: String,
    #[ts(type = "Light")]
    light: Light,
}

impl Screen {
    fn of(lcd: &Lcd) -> Screen {
        let picture = pictures::lcd(&lcd.frame()).ok();
        Screen { picture, text: lcd.lines().join("\n"), light: lcd.light() }
    }
}

#[derive(Clone)]
pub(super) struct Feed(Arc<Mutex<ViewState>>);

struct ViewState {
    source: Source,
    in_contact: bool,
    speed: f64,
    paused: bool,
    progress: Progress,
    lcd: Lcd,
    /// The LCD as the page takes it, drawn only when it changes.
    screen: Screen,
    /// The event that the LCD's menu shows, while the robot waits.
    menu: Option<Event>,
    /// Whether the next run goes on from the last one's scan.
    expects_rescue: bool,
    perception: Perception,
    mechanism: Mechanism,
    /// The robot's own, once it is known.
    profile: Option<Profile>,
    run_topic: Topic,
    perception_topic: Topic,
    mechanism_topic: Topic,
}

impl Feed {
    pub(super) fn new(source: Source, topics: &mut Topics) -> Feed {
        let view = ViewState {
            source,
            in_contact: true,
            speed: 1.0,
            paused: false,
            progress: Progress::ready(),
            lcd: Lcd::default(),
            screen: Screen::of(&Lcd::default()),
            menu: None,
            expects_rescue: false,
            perception: Perception::new(Size::THREE),
            mechanism: Mechanism::new(RobotKind::Crane, Size::THREE),
            profile: None,
            run_topic: topics.open("run"),
            perception_topic: topics.open("sight"),
            mechanism_topic: topics.open("mechanism"),
        };
        view.publish_all();
        Feed(Arc::new(Mutex::new(view)))
    }

    pub(super) fn event(&self, record: &Record) {
        lock(&self.0).follow(record);
    }

    /// Clears the view for a robot at rest, with a cube of this size.
    pub(super) fn set_up(&self, robot: RobotKind, size: Size) {
        let view = &mut *lock(&self.0);
        view.clear(robot, size);
        (view.progress, view.lcd, view.menu) = (Progress::ready(), Lcd::default(), None);
        view.publish_all();
    }

    /// Shows the cube as it lies in the robot now.
    pub(super) fn show(&self, cube: &Cube) {
        let view = &mut *lock(&self.0);
        view.mechanism.show(cube);
        view.publish_all();
    }

    pub(super) fn expect_rescue(&self, is_expected: bool) {
        lock(&self.0).expects_rescue = is_expected;
    }

    pub(super) fn set_profile(&self, profile: &Profile) {
        let view = &mut *lock(&self.0);
        view.mechanism.fit(profile);
        view.profile = Some(profile.clone());
    }

    pub(super) fn set_pace(&self, pace: Pace) {
        let view = &mut *lock(&self.0);
        if view.lcd.set_pace(pace) && view.menu.as_ref().is_some_and(|menu| view.lcd.update(menu)) {
            view.screen = Screen::of(&view.lcd);
            view.publish_run();
        }
    }

    /// The run is kept meanwhile, since it goes on if the brick comes back.
    pub(super) fn set_contact(&self, in_contact: bool) {
        let mut view = lock(&self.0);
        view.in_contact = in_contact;
        view.publish_run();
    }

    pub(super) fn is_busy(&self) -> bool {
        lock(&self.0).progress.busy
    }

    /// Ends a run whose events have ended without saying so.
    pub(super) fn break_off(&self) {
        if self.is_busy() {
            self.event(&Record { ms: 0, event: Event::Finished(Outcome::Stopped) });
        }
    }

    /// Robot seconds in a real one.
    pub(super) fn speed(&self) -> f64 {
        lock(&self.0).speed
    }

    pub(super) fn set_speed(&self, speed: f64) {
        let mut view = lock(&self.0);
        view.speed = speed;
        view.publish_run();
    }

    /// Whether a simulator or a recording is to stand still.
    pub(super) fn is_paused(&self) -> bool {
        lock(&self.0).paused
    }

    /// Only a run can be paused, and no pause outlasts it.
    pub(super) fn set_paused(&self, paused: bool) {
        let mut view = lock(&self.0);
        view.paused = paused && view.progress.busy;
        view.publish_run();
    }
}

impl ScanObserver for Feed {
    fn photo(&mut self, face: Face, image: &Image) {
        if lock(&self.0).perception.is_resolved {
            return;
        }
        let track = track(image, None).ok();
        let picture = pictures::photo(image, track.as_ref());
        let Ok(picture) = picture.inspect_err(|error| log::warn!("{error:#}")) else { return };
        let view = &mut *lock(&self.0);
        view.perception.photographed(face, picture, track.as_ref());
        view.mechanism.expect(view.perception.size());
        view.publish_all();
    }
}

impl ViewState {
    fn follow(&mut self, record: &Record) {
        let event = &record.event;
        self.progress.follow(record);
        self.paused &= self.progress.busy;
        if self.lcd.update(event) {
            self.screen = Screen::of(&self.lcd);
        }
        self.menu = matches!(event, Event::Ready { .. }).then(|| event.clone());
        let moved = self.mechanism.follow(event);
        match event {
            Event::Ready { robot, .. } if *robot != self.mechanism.robot() => {
                self.clear(*robot, Size::THREE);
            }
            Event::Started { robot, .. } => {
                if !std::mem::take(&mut self.expects_rescue) {
                    self.clear(*robot, self.perception.size());
                }
            }
            Event::State { state: State::Scanning } => {
                self.perception.forget(self.perception.size())
            }
            Event::Face { face } => self.perception.looked_at(*face),
            Event::Scanned(scan) => {
                if let Some((cube, scheme)) = self.perception.resolved(scan) {
                    self.mechanism.hold(&cube, scheme);
                }
            }
            Event::Phase { caption, moves, stickers, .. } => {
                self.perception.planned(caption, moves, stickers);
            }
            _ => {
                if moved {
                    self.mechanism_topic.publish(&self.mechanism.motion());
                }
                return self.publish_run();
            }
        }
        self.publish_all();
    }

    fn clear(&mut self, robot: RobotKind, size: Size) {
        self.mechanism = Mechanism::new(robot, size);
        self.profile.iter().for_each(|profile| self.mechanism.fit(profile));
        self.perception.forget(size);
    }

    fn publish_run(&self) {
        let ViewState { source, speed, paused, ref screen, .. } = *self;
        let progress = if self.in_contact { &self.progress } else { &Progress::absent() };
        self.run_topic.publish(&Run { source, speed, paused, lcd: screen, progress });
    }

    fn publish_all(&self) {
        self.perception_topic.publish(&self.perception);
        self.mechanism_topic.publish(&self.mechanism.motion());
        self.publish_run();
    }
}
