//! Runs an [`Endpoint`] on a [`Wire`] in real time. Sending only queues, so it never blocks.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::endpoint::{Endpoint, Notice, Side};
use super::key::{Key, random};
use super::wire::{Wire, is_idle};
use super::{LinkError, lock};

/// How often the writer looks for resends and heartbeats that have come due.
const TICK: Duration = Duration::from_millis(100);
const FLUSH_WITHIN: Duration = Duration::from_secs(1);

pub(super) struct Connection {
    state: Mutex<State>,
    changed: Condvar,
    born: Instant,
}

struct State {
    endpoint: Endpoint,
    closed: bool,
}

impl Connection {
    pub(super) fn new(side: Side, key: Key) -> io::Result<Arc<Self>> {
        let state = State { endpoint: Endpoint::new(side, key, random()?), closed: false };
        Ok(Arc::new(Self { state: state.into(), changed: Condvar::new(), born: Instant::now() }))
    }

    pub(super) fn send(&self, message: &impl Serialize) -> Result<(), LinkError> {
        let text = serde_json::to_string(message).map_err(|_| LinkError::Garbled)?;
        let mut state = lock(&self.state);
        if state.closed {
            return Err(LinkError::Lost);
        }
        self.changed.notify_all();
        state.endpoint.send(&text)
    }

    /// Gives what is queued a moment to arrive, then ends [`Self::run`].
    pub(super) fn close(&self) {
        let sending = |state: &mut State| !state.closed && !state.endpoint.is_flushed();
        drop(self.changed.wait_timeout_while(lock(&self.state), FLUSH_WITHIN, sending));
        self.abandon();
    }

    /// Passes on each notice until the wire breaks or `notify` returns an error.
    pub(super) fn run(
        self: &Arc<Self>,
        Wire { mut reader, writer }: Wire,
        mut notify: impl FnMut(Notice) -> Result<(), LinkError>,
    ) -> LinkError {
        let this = Arc::clone(self);
        let writing = thread::Builder::new().spawn(move || this.write(writer));
        let mut buffer = [0; 2048];
        let mut step = || {
            let count = match reader.read(&mut buffer) {
                Ok(count @ 1..) => count,
                Err(error) if is_idle(&error) => 0,
                _ => return Err(LinkError::Lost),
            };
            let mut state = lock(&self.state);
            if state.closed || writing.is_err() {
                return Err(LinkError::Lost);
            }
            let notices = state.endpoint.receive(&buffer[..count], self.born.elapsed());
            drop(state);
            self.changed.notify_all();
            notices.into_iter().try_for_each(&mut notify)
        };
        loop {
            if let Err(error) = step() {
                self.abandon();
                return error;
            }
        }
    }

    fn write(&self, mut writer: impl Write) {
        loop {
            let mut state = lock(&self.state);
            if state.closed {
                return;
            }
            let lines = state.endpoint.transmit(self.born.elapsed());
            if lines.is_empty() {
                drop(self.changed.wait_timeout(state, TICK));
                continue;
            }
            drop(state);
            // A write that times out is one more way to lose bytes, which resending mends.
            if writer.write_all(lines.as_bytes()).is_err_and(|error| !is_idle(&error)) {
                return self.abandon();
            }
        }
    }

    fn abandon(&self) {
        lock(&self.state).closed = true;
        self.changed.notify_all();
    }
}
