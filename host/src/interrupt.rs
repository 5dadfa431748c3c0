//! Ctrl-C. It ends the process at once, unless the command has asked to finish in its own way.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, Once, PoisonError};
use std::time::Duration;
use std::{mem, process, thread};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// What shells expect of a process that Ctrl-C has stopped.
pub(crate) const EXIT_STATUS: u8 = 130;
const POLL: Duration = Duration::from_millis(50);

type Chore = Box<dyn FnOnce() + Send>;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static CHORES: Mutex<Vec<Chore>> = Mutex::new(Vec::new());

/// From now on the first Ctrl-C only sets [`requested`]; a second still ends the process.
pub(crate) fn defer() -> Result<()> {
    IS_DEFERRED.store(true, Ordering::Relaxed);
    listen()
}

/// Whether the user has asked to stop.
pub(crate) fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Has `chore` done before the process ends, by Ctrl-C too, when no destructor runs.
pub(crate) fn before_exit(chore: impl FnOnce() + Send + 'static) {
    static WATCH: Once = Once::new();
    CHORES.lock().unwrap_or_else(PoisonError::into_inner).push(Box::new(chore));
    WATCH.call_once(|| match listen() {
        Ok(()) => drop(thread::spawn(exit_when_requested)),
        Err(error) => log::warn!("{error:#}"),
    });
}

/// Does what [`before_exit`] was given.
pub(crate) fn do_chores() {
    let mut chores = CHORES.lock().unwrap_or_else(PoisonError::into_inner);
    mem::take(&mut *chores).into_iter().for_each(|chore| chore());
}

fn exit_when_requested() {
    while !requested() {
        thread::sleep(POLL);
    }
    if !IS_DEFERRED.load(Ordering::Relaxed) {
        do_chores();
        process::exit(EXIT_STATUS.into());
    }
}

fn listen() -> Result<()> {
    static IS_LISTENING: AtomicBool = AtomicBool::new(false);
    if IS_LISTENING.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, EXIT_STATUS.into(), REQUESTED.clone())
            .and_then(|_| flag::register(signal, REQUESTED.clone()))
            .context("cannot listen for Ctrl-C")?;
    }
    Ok(())
}
