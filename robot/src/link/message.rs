//! The messages of a session, each one line of JSON.

use serde::{Deserialize, Serialize};

use super::Bookmark;
use crate::companion::{Answer, Order, Reply, Request};
use crate::event::Record;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ToBrick {
    /// Offers the camera, and asks for the events that follow `after`.
    Accompany {
        after: Option<Bookmark>,
    },
    Order {
        id: u32,
        body: Order,
    },
    Answer {
        id: u32,
        body: Answer,
    },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ToLaptop {
    Event { at: Bookmark, body: Record },
    Reply { id: u32, body: Reply },
    Request { id: u32, body: Request },
}
