//! Opening the brick's serial port.

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, IntoRawFd};
use std::os::unix::fs::OpenOptionsExt;

use nix::libc::{O_NOCTTY, O_NONBLOCK};
use nix::sys::termios::{self, ControlFlags, InputFlags, SetArg};
use serialport::{SerialPort, TTYPort};

use crate::link::BAUD;

/// Opens a port raw and for itself alone, at 8N1 with no flow control.
///
/// serialport's own `open` needs the `TCGETS2` call, which qemu lacks. Setting the line up through
/// POSIX instead lets the tests run the very code that the brick runs.
pub(super) fn open(path: &str) -> io::Result<Box<dyn SerialPort>> {
    let file =
        File::options().read(true).write(true).custom_flags(O_NOCTTY | O_NONBLOCK).open(path)?;
    let mut line = termios::tcgetattr(file.as_raw_fd())?;
    termios::cfmakeraw(&mut line);
    line.control_flags.insert(ControlFlags::CREAD | ControlFlags::CLOCAL);
    line.control_flags.remove(ControlFlags::CSTOPB | ControlFlags::CRTSCTS);
    line.input_flags.remove(InputFlags::IXOFF);
    termios::tcsetattr(file.as_raw_fd(), SetArg::TCSANOW, &line)?;
    // SAFETY: The descriptor is open, and `into_raw_fd` has given up its only other owner.
    #[allow(unsafe_code)]
    let mut port = unsafe { TTYPort::from_raw_fd(file.into_raw_fd()) };
    // Only a UART has a speed; USB, Bluetooth and a pseudo-terminal work without.
    if let Err(error) = port.set_baud_rate(BAUD) {
        log::warn!("cannot set {path} to {BAUD} baud: {error}");
    }
    Ok(Box::new(port))
}
