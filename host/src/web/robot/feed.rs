//! The one way into the Robot view: a simulator, a brick and a recording all tell it their events.

use std::sync::{Arc, Mutex};

use cube::{Cube, Face, Size};
use robot::event::{Event, Outcome, Record, State};
use robot::lcd::Lcd;
use robot::profile::RobotKind;
use serde::Serialize;
use serde_json::{Value, json};

use super::mechanism::Mechanism;
use super::progress::Progress;
use super::sight::Sight;
use crate::eyes::Onlooker;
use crate::vision::{Image, track};
use crate::web::colours::Scheme;
use crate::web::topics::{Topic, Topics};
use crate::web::{lock, pictures};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Source {
    Simulator,
    Brick,
    Recording,
}

#[derive(Clone)]
pub(super) struct Feed(Arc<Mutex<Show>>);

struct Show {
    source: Source,
    in_contact: bool,
    speed: f64,
    progress: Progress,
    lcd: Lcd,
    /// The LCD as the page takes it, drawn only when it changes.
    screen: Value,
    sight: Sight,
    mechanism: Mechanism,
    run_topic: Topic,
    sight_topic: Topic,
    mechanism_topic: Topic,
}

impl Feed {
    pub(super) fn new(source: Source, topics: &mut Topics) -> Feed {
        let mut show = Show {
            source,
            in_contact: true,
            speed: 1.0,
            progress: Progress::ready(),
            lcd: Lcd::default(),
            screen: Value::Null,
            sight: Sight::new(Size::THREE),
            mechanism: Mechanism::new(RobotKind::Crane, Size::THREE),
            run_topic: topics.open("run"),
            sight_topic: topics.open("sight"),
            mechanism_topic: topics.open("mechanism"),
        };
        show.draw_lcd();
        show.publish_all();
        Feed(Arc::new(Mutex::new(show)))
    }

    pub(super) fn event(&self, record: &Record) {
        lock(&self.0).follow(record);
    }

    /// Clears the view for a robot at rest, and shows the cube in it if that is known.
    pub(super) fn set_up(&self, robot: RobotKind, cube: Option<&Cube>) {
        let show = &mut *lock(&self.0);
        show.clear(robot, cube.map_or(show.sight.size(), Cube::size));
        if let Some(cube) = cube {
            show.mechanism.hold(cube, Scheme::WESTERN);
        }
        (show.progress, show.lcd) = (Progress::ready(), Lcd::default());
        show.publish_all();
    }

    /// The run is kept meanwhile, since it goes on if the brick comes back.
    pub(super) fn set_contact(&self, in_contact: bool) {
        let mut show = lock(&self.0);
        show.in_contact = in_contact;
        show.publish_run();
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
        let mut show = lock(&self.0);
        show.speed = speed;
        show.publish_run();
    }
}

impl Onlooker for Feed {
    fn photo(&mut self, face: Face, image: &Image) {
        let track = track(image, None).ok();
        let picture = pictures::photo(image, track.as_ref());
        let Ok(picture) = picture.inspect_err(|error| log::warn!("{error:#}")) else { return };
        let show = &mut *lock(&self.0);
        show.sight.photographed(face, picture, track.as_ref());
        show.mechanism.expect(show.sight.size());
        show.publish_all();
    }
}

impl Show {
    fn follow(&mut self, record: &Record) {
        let event = &record.event;
        self.progress.follow(record);
        if self.lcd.update(event) {
            self.draw_lcd();
        }
        let moved = self.mechanism.follow(event);
        match event {
            Event::Ready { robot, .. } if *robot != self.mechanism.robot() => {
                self.clear(*robot, Size::THREE);
            }
            // Only a simulator knows its cube before the scan.
            Event::Started { robot, .. } if self.source != Source::Simulator => {
                self.clear(*robot, self.sight.size());
            }
            Event::State { state: State::Scanning } => self.sight.forget(self.sight.size()),
            Event::State { state: State::Checking } => self.sight.begin_check(),
            Event::Face { face } => self.sight.looked_at(*face),
            Event::Scanned(scan) => {
                if let Some((cube, scheme)) = self.sight.resolved(scan) {
                    self.mechanism.hold(&cube, scheme);
                }
            }
            Event::Phase { caption, moves, stickers, .. } => {
                self.sight.planned(caption, moves, stickers);
            }
            _ => {
                if moved {
                    self.mechanism_topic.publish(&self.mechanism.view());
                }
                return self.publish_run();
            }
        }
        self.publish_all();
    }

    fn clear(&mut self, robot: RobotKind, size: Size) {
        self.mechanism = Mechanism::new(robot, size);
        self.sight.forget(size);
    }

    fn draw_lcd(&mut self) {
        self.screen = json!({
            "picture": pictures::lcd(&self.lcd.frame()).ok(),
            "text": self.lcd.lines().join("\n"),
            "light": self.lcd.light(),
        });
    }

    fn publish_run(&self) {
        #[derive(Serialize)]
        struct Run<'a> {
            source: Source,
            speed: f64,
            lcd: &'a Value,
            #[serde(flatten)]
            progress: &'a Progress,
        }
        let Show { source, speed, ref screen, .. } = *self;
        let progress = if self.in_contact { &self.progress } else { &Progress::absent() };
        self.run_topic.publish(&Run { source, speed, lcd: screen, progress });
    }

    fn publish_all(&self) {
        self.sight_topic.publish(&self.sight);
        self.mechanism_topic.publish(&self.mechanism.view());
        self.publish_run();
    }
}
