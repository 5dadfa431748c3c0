//! The real firmware on the simulator.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use calibration::{Mounting, Readings};
use cube::{Cube, Face, Size};
use robot::event::{Event, Record, State};
use robot::hardware::Button;
use robot::profile::{Profile, RobotKind};
use sim::{Fault, Simulator};

use super::feed::{Feed, Source};
use super::panel::Panel;
use super::{Driver, Order};
use crate::brick::controller::Controller;
use crate::brick::remote::SimulatedRemote;
use crate::brick::scan_service::ScanObserver;
use crate::brick::simulation::Rig;
use crate::solving::scrambler::few_turns;
use crate::system::failure::Code;
use crate::vision::Image;
use crate::web::library::{self, Library};
use crate::web::topics::Topics;
use crate::web::{lock, play};

/// Quick enough for a class's patience, and slow enough to follow.
const FIRST_SPEED: f64 = 2.0;
/// Time to read what went wrong, or to press Pause.
const JAM_PAUSE: Duration = Duration::from_secs(3);
const POLL_INTERVAL: Duration = Duration::from_millis(2);

pub(in crate::web) struct Simulated {
    panel: Panel,
    simulation: Mutex<Simulation>,
}

/// A robot that is switched on.
struct Simulation {
    stage: Arc<Stage>,
    remote: Arc<SimulatedRemote>,
    quit: Arc<AtomicBool>,
    firmware: Option<JoinHandle<()>>,
}

/// What the page's orders and the firmware's thread share.
struct Stage {
    robot: RobotKind,
    simulator: Simulator,
    panel: Panel,
    playback: Mutex<Playback>,
    /// From the order for a jam until the robot has got over it.
    is_jamming: AtomicBool,
    /// The cube as it really is, while the simulator shows the robot one with wrong stickers.
    true_cube: Mutex<Option<Cube>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Playback {
    /// At the speed that the user chose.
    Chosen,
    /// No faster than a real robot: while it waits, and while it gets over a setback.
    Real,
    /// At once: homing, and the wait after a stop.
    Skipped,
}

impl Simulated {
    pub(in crate::web) fn new(
        library: Arc<Library>,
        controller: Arc<Controller>,
        topics: &mut Topics,
    ) -> Self {
        let panel = Panel { feed: Feed::new(Source::Simulator, topics), controller, library };
        panel.publish(topics);
        panel.feed.set_speed(FIRST_SPEED);
        let cube = Cube::random(Size::THREE, panel.library.seed());
        Simulated { simulation: Mutex::new(Simulation::new(RobotKind::Crane, cube, &panel)), panel }
    }

    fn ensure_idle(&self) -> Result<()> {
        ensure!(
            !self.panel.feed.is_busy() && !self.panel.controller.is_repeating(),
            Code::Busy.error("the robot is at work", "press Stop first")
        );
        Ok(())
    }
}

impl Driver for Simulated {
    fn execute(&self, order: Order) -> Result<()> {
        let (panel, simulation) = (&self.panel, &mut *lock(&self.simulation));
        let stage = simulation.stage.clone();
        match order {
            Order::Scramble { robot, size, turns } => {
                self.ensure_idle()?;
                let size = library::size(size)?;
                Profile::shipped(robot).admit(size)?;
                let seed = panel.library.seed();
                let cube = match turns {
                    Some(turns) => Cube::solved(size).after(&few_turns(size, seed, turns)),
                    None => Cube::random(size, seed),
                };
                simulation.replace(robot, cube, panel)?;
            }
            Order::Make { ref facelets, .. } => {
                self.ensure_idle()?;
                let size = play::legal(facelets)?.size();
                panel.library.ready(size)?;
                if size != stage.cube().size() {
                    simulation.replace(RobotKind::Crane, Cube::solved(size), panel)?;
                }
                panel.execute(order)?;
            }
            Order::Start
            | Order::Press { key: Button::Centre }
            | Order::Repeat { .. }
            | Order::Misread => {
                self.ensure_idle()?;
                let size = stage.simulator.world().cube().size();
                panel.library.ready(size)?;
                if let Order::Misread = order {
                    stage.misread();
                    return panel.execute(Order::Start);
                }
                panel.execute(order)?;
            }
            Order::Stop => {
                panel.feed.set_paused(false);
                stage.play(Playback::Skipped);
                let stopped = panel.execute(order);
                // Whoever gives the next order expects a robot that is free.
                while stopped.is_ok() && panel.feed.is_busy() {
                    thread::sleep(POLL_INTERVAL);
                }
                stage.play(Playback::Real);
                stopped?;
            }
            Order::Jam => stage.jam()?,
            Order::Speed { speed } => {
                panel.feed.set_speed(speed);
                stage.update_speed(|playback| playback);
            }
            Order::Pause { paused } => panel.feed.set_paused(paused),
            _ => {
                // A firmware that stands still would not answer.
                panel.feed.set_paused(false);
                panel.execute(order)?;
            }
        }
        Ok(())
    }
}

impl Simulation {
    fn new(robot: RobotKind, cube: Cube, panel: &Panel) -> Simulation {
        panel.feed.set_up(robot, cube.size());
        panel.feed.show(&cube);
        let rig = Rig::new(robot, cube, panel.library.folder());
        let stage = Arc::new(Stage {
            robot,
            simulator: rig.simulator.clone(),
            panel: panel.clone(),
            playback: Mutex::new(Playback::Real),
            is_jamming: AtomicBool::new(false),
            true_cube: Mutex::default(),
        });
        stage.play(Playback::Real);
        let remote = Arc::new(SimulatedRemote::new(rig.simulator.clone()));
        panel.controller.connect(Some(remote.clone()));
        let (quit, shared) = (rig.settings.quit.clone(), stage.clone());
        let firmware = thread::spawn(move || {
            rig.stand_by(shared.panel.clone(), &mut |record| shared.follow(record));
        });
        Simulation { stage, remote, quit, firmware: Some(firmware) }
    }

    /// Switches another robot on in place of this one, at the same pace.
    fn replace(&mut self, robot: RobotKind, cube: Cube, panel: &Panel) -> Result<()> {
        let pace = panel.controller.pace();
        self.switch_off();
        *self = Simulation::new(robot, cube, panel);
        pace.map_or(Ok(()), |pace| panel.controller.set_pace(pace))
    }

    fn switch_off(&mut self) {
        self.remote.hang_up();
        self.quit.store(true, Ordering::Relaxed);
        drop(self.firmware.take().map(JoinHandle::join));
    }
}

impl Stage {
    fn follow(&self, record: &Record) {
        match record.event {
            Event::State { state: State::Homing } => self.play(Playback::Skipped),
            Event::Started { .. } | Event::State { .. } => self.play(Playback::Chosen),
            Event::Recovering { .. } => self.play(Playback::Real),
            Event::Handled | Event::Face { .. } => self.update_speed(|playback| {
                if playback != Playback::Real {
                    return playback;
                }
                self.is_jamming.store(false, Ordering::Relaxed);
                Playback::Chosen
            }),
            Event::Finished(_) => self.clear_up(),
            _ => {}
        }
        self.panel.feed.event(record);
        self.panel.controller.follow(record);
        // Only a simulator knows its cube before the scan.
        if let Event::Started { .. } | Event::State { state: State::Scanning } = record.event {
            self.panel.feed.show(&self.cube());
        }
        let is_jam = matches!(record.event, Event::Recovering { .. })
            && self.is_jamming.load(Ordering::Relaxed);
        self.stand_still(if is_jam { JAM_PAUSE } else { Duration::ZERO });
    }

    /// Holds the firmware, and with it the simulator's time, this long and while the user pauses.
    fn stand_still(&self, duration: Duration) {
        let began = Instant::now();
        while (began.elapsed() < duration || self.panel.feed.is_paused())
            && *lock(&self.playback) != Playback::Skipped
        {
            thread::sleep(POLL_INTERVAL);
        }
    }

    fn play(&self, playback: Playback) {
        self.update_speed(|_| playback);
    }

    fn update_speed(&self, change: impl FnOnce(Playback) -> Playback) {
        let playback = &mut *lock(&self.playback);
        *playback = change(*playback);
        self.simulator.set_speed(match playback {
            Playback::Chosen => Some(self.panel.feed.speed()),
            Playback::Real => Some(1.0),
            Playback::Skipped => None,
        });
    }

    /// One jam at a time: the robot gives up on a motor that jams three times running.
    fn jam(&self) -> Result<()> {
        ensure!(self.panel.feed.is_busy(), "nothing moves that could jam; start a run first");
        if !self.is_jamming.swap(true, Ordering::Relaxed) {
            self.simulator.world().inject(match self.robot {
                RobotKind::Crane => Fault::JammedLift,
                RobotKind::MindCuber => Fault::JammedFlip,
            });
        }
        Ok(())
    }

    /// Until the run ends, four stickers show the robot the colour of the opposite face.
    fn misread(&self) {
        let mut world = self.simulator.world();
        let cube = world.cube();
        let mut stickers = cube.stickers().to_vec();
        for face in [Face::F, Face::R, Face::B, Face::L] {
            let sticker = &mut stickers[face.index() * cube.size().per_face()];
            *sticker = Face::ALL[(sticker.index() + 3) % 6];
        }
        if let Some(misread) = Cube::from_stickers(stickers) {
            world.put_cube_in(misread);
            drop(world);
            *lock(&self.true_cube) = Some(cube);
        }
    }

    fn cube(&self) -> Cube {
        let true_cube = lock(&self.true_cube).clone();
        let world = self.simulator.world();
        true_cube.map_or_else(|| world.cube(), |cube| cube.after(&world.turns()))
    }

    /// No trick outlasts the run that it was played on.
    fn clear_up(&self) {
        self.play(Playback::Real);
        self.is_jamming.store(false, Ordering::Relaxed);
        let cube = self.cube();
        let was_misread = lock(&self.true_cube).take().is_some();
        let mut world = self.simulator.world();
        world.mend();
        if was_misread {
            world.put_cube_in(cube);
        }
    }
}

impl ScanObserver for Panel {
    fn photo(&mut self, face: Face, image: &Image) {
        self.feed.photo(face, image);
    }

    fn scan(&mut self, images: &[Image; 6], mounting: Mounting, cube: Option<&Cube>) {
        self.controller.scan(images, mounting, cube);
    }

    fn read(&mut self, readings: &Readings) {
        self.controller.read(readings);
    }
}
