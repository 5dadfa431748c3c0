//! `cuber companion`

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use crate::brick::companion::{
    Archive, CameraArgs, Companion, PlanArgs, RobotObserver, Route, snapshot,
};
use crate::brick::connection::BrickArgs;
use crate::brick::controller::Controller;
use crate::brick::history::History;
use crate::brick::scan_service::ScanService;
use crate::brick::simulation::Narrator;
use crate::system::interrupt;
use crate::web::{CameraSource, Connection, Page, PageArgs, SharedCamera};

/// Be the robot's camera, and show what it does on the classroom page
///
/// The page's Set up view leads from a built robot to its first solve. The companion waits for the
/// brick, connects again whenever the link breaks, and runs until Ctrl-C.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cuber companion
  cuber companion --brick 10.42.0.3 --camera c270
  cuber companion --class
  cuber companion --repeat 10 --pace quick
  cuber companion --serial /dev/ttyUSB0 --save-scans scans --record runs")]
pub(crate) struct Args {
    #[command(flatten)]
    brick: BrickArgs,
    /// The addresses at which the Set up view looks for a brick [default: ev3dev.local, and the
    /// network that this laptop makes by sharing its connection]
    #[arg(long, value_name = "HOST,HOST", value_delimiter = ',', conflicts_with = "no_page")]
    search: Vec<String>,
    #[command(flatten)]
    camera: CameraArgs,
    /// Keep the photos of every scan in this folder, for `cuber check`
    #[arg(long, value_name = "DIR")]
    save_scans: Option<PathBuf>,
    /// Keep a recording of every run in this folder, for `cuber replay`
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    page: PageArgs,
    /// Serve no classroom page
    #[arg(long, conflicts_with_all = ["port", "no_open", "class"])]
    no_page: bool,
}

pub(crate) fn run(args: Args) -> Result<()> {
    // On a first day the page leads the way, and installs the key that is made here.
    let is_first_day = !args.no_page && args.brick.pairing.is_new();
    if is_first_day {
        args.brick.pairing.create_key()?;
    }
    let key = args.brick.pairing.key()?;
    let route = Arc::new(Route::new(args.brick.address(), !args.no_page));
    let (source, colours) = args.camera.open()?;
    let (camera, in_use) = (SharedCamera::new(source), args.camera.profile_in_use());
    snapshot::serve(camera.clone());
    let controller = Controller::new(History::of_real_robots()?, colours.as_ref());
    let (trigger, plan) = args.plan.start(controller.clone());
    let mut observers: Vec<Box<dyn RobotObserver>> = vec![
        Box::new(Archive::new(args.save_scans, args.record)?),
        Box::new(Narrator::new()),
        Box::new(controller.clone()),
        Box::new(trigger),
    ];
    if !args.no_page {
        let camera_source = CameraSource::Robot(
            camera.clone(),
            colours.as_ref().and_then(|colours| colours.camera),
        );
        let page = Page::open(&args.page, None, camera_source, in_use.clone())?;
        args.page.announce(&(page.url() + if is_first_day { "#setup" } else { "" }));
        page.announce_class();
        let key_file = args.brick.pairing.path()?;
        let connection =
            Connection::new(route.clone(), key_file, args.search, camera.clone(), in_use.clone());
        observers.extend(page.accompany(controller.clone(), connection));
    }
    // Ctrl-C is the usual way to end it, and no failure.
    interrupt::defer()?;
    Companion::new(ScanService::new(Box::new(camera), Some(in_use)).with_memory(), observers)
        .serve(&route, &key)?;
    controller.flush();
    if interrupt::requested() { Ok(()) } else { plan.join().unwrap_or(Ok(())) }
}
