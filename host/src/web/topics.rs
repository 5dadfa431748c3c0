//! The server's state, as one stream of server-sent events.
//!
//! A topic holds only its newest value. So a new tab gets the present state, and a slow tab skips
//! values instead of holding up whoever publishes them.

use std::convert::Infallible;
use std::time::Duration;

use axum::response::sse::{Event, KeepAlive, Sse};
use serde::Serialize;
use serde_json::Value;
use tokio::sync::watch;
use tokio_stream::wrappers::WatchStream;
use tokio_stream::{Stream, StreamExt, StreamMap};

/// No tab can show more values than it has frames.
const FRAME: Duration = Duration::from_millis(16);
/// A browser tells a page nothing of a server that hangs, so a quiet one sends the event `alive`.
const HEARTBEAT: Duration = Duration::from_secs(3);

/// The publishing end of a topic.
#[derive(Clone)]
pub(super) struct Topic(watch::Sender<String>);

impl Topic {
    /// Never waits for a tab.
    pub(super) fn publish(&self, value: &impl Serialize) {
        let json = to_json(value);
        self.replace(|| json);
    }

    /// For state that several threads publish with no lock in common: the last to look wins.
    pub(super) fn publish_with<T: Serialize>(&self, look: impl FnOnce() -> T) {
        self.replace(|| to_json(&look()));
    }

    fn replace(&self, json: impl FnOnce() -> String) {
        self.0.send_if_modified(|held| {
            let json = json();
            *held != json && {
                *held = json;
                true
            }
        });
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the page's types are all plain data")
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

    /// The stream for one tab, until `end`.
    pub(super) fn events(
        self,
        end: impl Future<Output = ()> + Send + 'static,
    ) -> Sse<impl Stream<Item = Result<Event, Infallible>>> {
        let events = self.values().map(|(name, json)| Ok(Event::default().event(name).data(json)));
        let alive = Event::default().event("alive").data("null");
        Sse::new(futures_util::StreamExt::take_until(events, end))
            .keep_alive(KeepAlive::new().interval(HEARTBEAT).event(alive))
    }

    /// Keeps `copy` up to date with a trimmed form of the topic `name`, once in each `interval`.
    pub(super) fn relay(
        &self,
        name: &str,
        copy: Topic,
        interval: Duration,
        trim: fn(&mut Value),
    ) -> impl Future<Output = ()> + use<> {
        let source = self.0.iter().find(|topic| topic.0 == name).map(|topic| topic.1.clone());
        async move {
            let Some(mut values) = source.map(WatchStream::new) else { return };
            while let Some(json) = values.next().await {
                let mut value = serde_json::from_str(&json).unwrap_or_default();
                trim(&mut value);
                copy.publish(&value);
                tokio::time::sleep(interval).await;
            }
        }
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
