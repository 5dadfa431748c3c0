//! A fake ev3dev: a FUSE tree of motors, sensors, LEDs, battery and buttons over the simulator.
//!
//! It follows the kernel's drivers in modes, ranges and errors, but raises no `poll` events.

mod fuse;
mod motor;
mod platform;
mod sensor;

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result};
use fuser::{BackgroundSession, Config};
use robot::lcd::Frame;
use sim::World;
use tempfile::TempDir;

use platform::{BUTTONS, Platform};

/// How much faster than real time the firmware and the fake run, if the computer keeps up.
const TIME_SCALE: u32 = 100;
/// The bytes in one row of the LCD.
const STRIDE: usize = 712;

/// A mounted fake. Dropping it unmounts it.
pub struct Ev3dev {
    platform: Arc<Mutex<Platform>>,
    _session: BackgroundSession,
    folder: TempDir,
}

impl Ev3dev {
    /// Mounts the files of a brick that drives this robot.
    pub fn mount(world: World) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        // FUSE cannot share a mapping of a file that it does not cache, so the LCD is a plain file.
        File::create(folder.path().join("fb0"))?.set_len((STRIDE * Frame::HEIGHT) as u64)?;
        let root = folder.path().join("root");
        fs::create_dir(&root)?;
        let platform = Arc::new(Mutex::new(Platform::new(world, TIME_SCALE)));
        let session =
            fuser::spawn_mount(fuse::Fuse::new(platform.clone()), root, &Config::default())
                .context(
                    "cannot mount the fake ev3dev; install fuse3, and allow access to /dev/fuse",
                )?;
        Ok(Self { platform, _session: session, folder })
    }

    /// Where a path of the brick, such as `sys/class`, is here. The six photos in `camera` all
    /// show what the robot's camera sees at the moment when they are read.
    pub fn path(&self, on_brick: &str) -> PathBuf {
        self.folder.path().join("root").join(on_brick)
    }

    /// The lines of `cuber-brick.toml` that point the firmware at this fake.
    pub fn settings(&self) -> String {
        format!(
            "sys_class = {:?}\nbuttons = {:?}\nframebuffer = {:?}\ntime_scale = {TIME_SCALE}\n",
            self.path("sys/class"),
            self.path(BUTTONS),
            self.folder.path().join("fb0"),
        )
    }

    /// Looks at the robot, or does something to it.
    pub fn world<T>(&self, act: impl FnOnce(&mut World) -> T) -> T {
        act(&mut self.platform.lock().unwrap().world)
    }

    /// Does something to the robot just as the `count`th position move from now is commanded.
    pub fn at_move(&self, count: usize, act: impl FnOnce(&mut World) + Send + 'static) {
        let mut platform = self.platform.lock().unwrap();
        let count = platform.moves + count;
        platform.actions.push((count, Box::new(act)));
    }

    /// The last moment of robot time at which a motor was running.
    pub fn ran_until(&self) -> Duration {
        self.platform.lock().unwrap().ran_until
    }

    /// The grey of each pixel of the LCD.
    pub fn lcd(&self) -> Result<Vec<u8>> {
        Ok(fs::read(self.folder.path().join("fb0"))?.into_iter().step_by(4).collect())
    }
}
