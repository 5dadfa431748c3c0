//! The companion of a brick that has no pairing key, and so obeys nobody.

use crate::companion::{Answer, Companion, Order, Reply, Request, Silent};
use crate::event::Record;

pub(super) struct Unpaired;

impl Companion for Unpaired {
    fn is_connected(&mut self) -> bool {
        false
    }

    fn ask(&mut self, _: Request) {}

    fn take_answer(&mut self) -> Option<Result<Answer, Silent>> {
        Some(Err(Silent))
    }

    fn take_order(&mut self) -> Option<Order> {
        None
    }

    fn reply(&mut self, _: Reply) {}

    fn tell(&mut self, _: &Record) {}
}
