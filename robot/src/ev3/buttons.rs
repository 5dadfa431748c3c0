//! The brick's keys, as evdev events. The kernel queues them, so no short press is lost.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use nix::libc::O_NONBLOCK;

use crate::hardware::{Button, Buttons};

/// A 32-bit kernel's `input_event`: eight bytes of time, then type, code and value.
const EVENT_BYTES: usize = 16;
const EV_KEY: u16 = 1;
const PRESSED: i32 = 1;

pub(super) struct Ev3Buttons(File);

impl Ev3Buttons {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        File::options().read(true).custom_flags(O_NONBLOCK).open(path).map(Self)
    }
}

impl Buttons for Ev3Buttons {
    fn take_press(&mut self) -> Option<Button> {
        let mut event = [0; EVENT_BYTES];
        loop {
            self.0.read_exact(&mut event).ok()?;
            if let Some(button) = press(event) {
                return Some(button);
            }
        }
    }
}

fn press([.., t0, t1, c0, c1, v0, v1, v2, v3]: [u8; EVENT_BYTES]) -> Option<Button> {
    if u16::from_le_bytes([t0, t1]) != EV_KEY || i32::from_le_bytes([v0, v1, v2, v3]) != PRESSED {
        return None;
    }
    match u16::from_le_bytes([c0, c1]) {
        28 => Some(Button::Centre),
        103 => Some(Button::Up),
        105 => Some(Button::Left),
        106 => Some(Button::Right),
        108 => Some(Button::Down),
        _ => None,
    }
}
