//! The server's state, as one stream of server-sent events.
//!
//! A topic holds only its newest value. So a new tab gets the present state, and a slow tab skips
//! values instead of holding up whoever publishes them.

use std::convert::Infallible;
use std::time::Duration;

use axum::response::sse::{Event, KeepAlive, Sse};
use serde::Serialize;
use tokio::sync::watch;
use tokio_stream::wrappers::WatchStream;
use tokio_stream::{Stream, StreamExt, StreamMap};

/// No tab can show more values than it has frames.
const FRAME: Duration = Duration::from_millis(16);

/// The publishing end of a topic.
#[derive(Clone)]
pub(super) struct Topic(watch::Sender<String>);

impl Topic {
    /// Never waits for a tab.
    pub(super) fn publish(&self, value: &impl Serialize) {
        let json = serde_json::to_string(value).expect("the page's types are all plain data");
        self.0.send_if_modified(|held| {
            *held != json && {
                *held = json;
                true
            }
        });
    }
}

#[derive(Clone, Default)]
pub(super) struct Topics(Vec<(&'static str, watch::Receiver<String>)>);

impl Topics {
    /// Adds a topic, whose value is `null` until one is published.
    pub(super) fn open(&mut self, name: &'static str) -> Topic {
        let (sender, receiver) = watch::channel("null".to_owned());
        self.0.push((name, receiver));
        Topic(sender)
    }

    pub(super) fn events(self) -> Sse<impl Stream<Item = Result<Event, Infallible>>> {
        let events = self.values().map(|(name, json)| Ok(Event::default().event(name).data(json)));
        Sse::new(events).keep_alive(KeepAlive::default())
    }

    fn values(self) -> impl Stream<Item = (&'static str, String)> + Unpin {
        let follow = |receiver| Box::pin(WatchStream::new(receiver).throttle(FRAME));
        StreamMap::from_iter(self.0.into_iter().map(|(name, receiver)| (name, follow(receiver))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_tab_that_reads_nothing_holds_up_nobody_and_then_gets_the_newest_value() {
        let mut topics = Topics::default();
        let count = topics.open("count");
        let mut tab = topics.values();
        assert_eq!(tab.next().await, Some(("count", "null".to_owned())));
        (1..=10_000).for_each(|number| count.publish(&number));
        assert_eq!(tab.next().await, Some(("count", "10000".to_owned())));
    }
}
