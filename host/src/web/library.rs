//! The searches that the page offers, and their tables, which are built while it is in use.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail, ensure};
use cube::{Pattern, Size};
use serde::Serialize;
use solver::methods::{self, Options, ROBOT};
use solver::{Effort, tables};
use ts_rs::TS;

use super::lock;
use super::topics::Topic;
use crate::errors::Report;
use crate::solving::tables::lacks_a_file;
use crate::system::failure::Code;

/// In the order in which their tables are built: the first thing on show is a 3x3x3.
const SIZES: [usize; 6] = [3, 2, 4, 5, 6, 7];

/// A size that the page can draw.
pub(super) fn size(layers: usize) -> Result<Size> {
    ensure!(
        SIZES.contains(&layers),
        Code::Size
            .error(format!("this page shows sizes 2 to 7, not {layers}"), "choose one of those")
    );
    Ok(Size::new(layers)?)
}

#[derive(Clone, Copy, PartialEq)]
enum TableStatus {
    Missing,
    Building { percent: u64 },
    Ready,
}

/// The topic `library`.
#[derive(Serialize, TS)]
pub(super) struct LibraryState {
    sizes: Vec<SizeState>,
    building: Option<Build>,
    failure: Option<String>,
    methods: Vec<MethodState>,
    patterns: Vec<&'static str>,
}

#[derive(Serialize, TS)]
struct SizeState {
    size: usize,
    ready: bool,
}

/// The size or method whose tables are being built.
#[derive(Clone, PartialEq, Serialize, TS)]
struct Build {
    name: String,
    percent: u64,
}

#[derive(Serialize, TS)]
struct MethodState {
    name: &'static str,
    summary: &'static str,
    sizes: Vec<usize>,
    /// Whether its tables are built. If not, its first search builds them.
    ready: bool,
}

pub(super) struct Library {
    folder: PathBuf,
    statuses: Mutex<BTreeMap<Size, TableStatus>>,
    method_building: Mutex<Option<Build>>,
    failure: Mutex<Option<String>>,
    next_seed: AtomicU64,
    topic: Topic,
}

impl Library {
    /// Starts to build whichever tables are missing.
    pub(super) fn open(folder: PathBuf, seed: u64, topic: Topic) -> Result<Arc<Library>> {
        let sizes = SIZES.into_iter().map(size).collect::<Result<Vec<_>>>()?;
        let status = |size| match tables::check(&folder, size, Effort::Brick) {
            Ok(()) if !lacks_a_file(&folder, size, Effort::Brick) => TableStatus::Ready,
            _ => TableStatus::Missing,
        };
        let statuses = Mutex::new(sizes.iter().map(|&size| (size, status(size))).collect());
        let (failure, next_seed) = (Mutex::default(), AtomicU64::new(seed));
        let method_building = Mutex::default();
        let library =
            Arc::new(Library { folder, statuses, method_building, failure, next_seed, topic });
        library.publish();

        let builder = library.clone();
        std::thread::spawn(move || {
            if let Err(error) = sizes.into_iter().try_for_each(|size| builder.build(size)) {
                log::error!("{error:#}");
                *lock(&builder.failure) = Some(format!("{error:#}"));
                builder.publish();
            }
        });
        Ok(library)
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The folder of tables, if those of this size are in it.
    pub(super) fn ready(&self, size: Size) -> Result<&Path> {
        if lock(&self.statuses).get(&size) == Some(&TableStatus::Ready) {
            return Ok(&self.folder);
        }
        match &*lock(&self.failure) {
            Some(failure) => bail!(Report { error: failure.clone(), code: Code::Table }),
            None => bail!(Code::Busy.error(
                format!("the {size}'s tables are not built yet"),
                "wait for the bar at the top"
            )),
        }
    }

    /// The seed of the next scramble.
    pub(super) fn seed(&self) -> u64 {
        self.next_seed.fetch_add(1, Ordering::Relaxed)
    }

    /// Shows by what percentage a method's tables are built, or that its build is over.
    pub(super) fn report_building(&self, method: &'static str, percent: Option<u64>) {
        let now = percent.map(|percent| Build { name: method.to_owned(), percent });
        let mut shown = lock(&self.method_building);
        let is_another = shown.as_ref().is_some_and(|build| build.name != method);
        if *shown != now && (now.is_some() || !is_another) {
            *shown = now;
            drop(shown);
            self.publish();
        }
    }

    fn build(&self, size: Size) -> Result<()> {
        if self.ready(size).is_ok() {
            return Ok(());
        }
        let set_status = |status| {
            let before = lock(&self.statuses).insert(size, status);
            if before != Some(status) {
                self.publish();
            }
        };
        set_status(TableStatus::Building { percent: 0 });
        let built = tables::build(&self.folder, size, Effort::Brick, &|progress| {
            set_status(TableStatus::Building { percent: progress.percent() });
            true
        });
        set_status(if built.is_ok() { TableStatus::Ready } else { TableStatus::Missing });
        Ok(built?)
    }

    fn publish(&self) {
        let statuses = lock(&self.statuses);
        let sizes = statuses.iter().map(|(size, &status)| SizeState {
            size: size.get(),
            ready: status == TableStatus::Ready,
        });
        let building = statuses.iter().find_map(|(size, &status)| match status {
            TableStatus::Building { percent } => Some(Build { name: size.to_string(), percent }),
            _ => None,
        });
        // The robot answers within a lesson's patience at every size, which `phases` does not.
        let small = methods::ALL.iter().filter(|method| method.sizes != ROBOT.sizes);
        let methods = [&ROBOT].into_iter().chain(small).map(|method| MethodState {
            name: method.name,
            summary: method.summary,
            sizes: method.sizes.iter().copied().filter(|size| SIZES.contains(size)).collect(),
            ready: method.is_ready(&self.folder, &Options::default()),
        });
        self.topic.publish(&LibraryState {
            sizes: sizes.collect(),
            building: building.or(lock(&self.method_building).clone()),
            failure: lock(&self.failure).clone(),
            methods: methods.collect(),
            patterns: Pattern::ALL.iter().map(|pattern| pattern.name()).collect(),
        });
    }
}
