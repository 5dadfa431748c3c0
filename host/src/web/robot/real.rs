//! A real brick, which `cuber companion` is connected to.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail};
use robot::companion::Order as BrickOrder;
use robot::event::Job;
use robot::link::Brick;

use super::feed::{Feed, Source};
use super::{Driver, Order};
use crate::web::library::Library;
use crate::web::lock;
use crate::web::topics::Topics;

#[derive(Clone)]
pub(crate) struct Real {
    feed: Feed,
    brick: Arc<Mutex<Option<Arc<Brick>>>>,
    library: Arc<Library>,
}

impl Real {
    pub(in crate::web) fn new(library: Arc<Library>, topics: &mut Topics) -> Real {
        let feed = Feed::new(Source::Brick, topics);
        feed.lose_contact();
        Real { feed, brick: Arc::default(), library }
    }
}

impl Driver for Real {
    fn obey(&self, order: Order) -> Result<()> {
        let order = match order {
            Order::Start => BrickOrder::Start(Job::Solve),
            Order::Scramble { .. } => {
                BrickOrder::Start(Job::Scramble { seed: self.library.seed() })
            }
            Order::Stop => BrickOrder::Stop,
            _ => bail!("only a simulated robot can do that; run `cuber demo` for one"),
        };
        let brick = lock(&self.brick).clone();
        brick
            .context("no brick is connected; use the buttons on the brick itself")?
            .order(order)?;
        Ok(())
    }
}
