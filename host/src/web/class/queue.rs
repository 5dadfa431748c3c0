//! The cubes that pupils have sent to the teacher. Their names are kept here and nowhere else.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};

use anyhow::{Result, ensure};
use axum::extract::State;
use axum::routing::post;
use axum::{Extension, Json, Router};
use cube::{Cube, Pattern, format_moves, parse_moves};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::system::failure::Code;
use crate::web::allowance::Allowance;
use crate::web::colours::Scheme;
use crate::web::painting::Painting;
use crate::web::request::Reply;
use crate::web::topics::Topic;
use crate::web::{library, lock};

const MAX_FROM_ONE_DEVICE: usize = 3;
/// Entries outlast the devices that sent them, until their room is needed.
const MAX_ENTRIES: usize = MAX_FROM_ONE_DEVICE * super::MAX_DEVICES;
const MAX_NAME_CHARACTERS: usize = 24;
/// Twice a competition's scramble of a 7x7x7.
const MAX_SCRAMBLE_MOVES: usize = 200;

pub(super) struct Queue {
    entries: Mutex<Vec<Entry>>,
    next_id: AtomicU64,
    topic: Topic,
}

/// The topic `queue` lists these, the oldest first.
#[derive(Serialize, TS)]
#[ts(rename = "QueueEntry")]
pub(in crate::web) struct Entry {
    id: u64,
    name: Option<String>,
    size: usize,
    facelets: String,
    scheme: Scheme,
    /// What makes it from a solved cube, if it came as a scramble.
    moves: Option<String>,
    pattern: Option<&'static str>,
    #[serde(skip)]
    sender: Weak<Sender>,
}

/// Stands for one device, for as long as that is in the class.
struct Sender;

#[derive(Deserialize, TS)]
pub(in crate::web) struct SendRequest {
    #[ts(optional)]
    name: Option<String>,
    #[serde(flatten)]
    submission: Submission,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Submission {
    Cube {
        facelets: String,
        #[ts(optional)]
        scheme: Option<Scheme>,
    },
    Scramble {
        size: usize,
        moves: String,
    },
    Pattern {
        size: usize,
        pattern: String,
    },
}

#[derive(Serialize, TS)]
pub(in crate::web) struct Sent {
    /// In the queue, from 1.
    place: usize,
}

/// The route of one more device.
pub(super) fn routes(queue: Arc<Queue>) -> Router {
    Router::new().route("/class/send", post(send)).with_state((queue, Arc::new(Sender)))
}

async fn send(
    State((queue, sender)): State<(Arc<Queue>, Arc<Sender>)>,
    Extension(allowance): Extension<Allowance>,
    Json(request): Json<SendRequest>,
) -> Reply<Sent> {
    allowance.work(move || queue.add(Entry::of(request, queue.new_id(), &sender)?)).await
}

impl Queue {
    pub(super) fn new(topic: Topic) -> Queue {
        topic.publish(&[(); 0]);
        Queue { entries: Mutex::default(), next_id: AtomicU64::new(1), topic }
    }

    /// Takes out the entry with this id, or all.
    pub(super) fn remove(&self, id: Option<u64>) {
        let entries = &mut *lock(&self.entries);
        entries.retain(|entry| id.is_some_and(|id| id != entry.id));
        self.topic.publish(entries);
    }

    fn new_id(&self) -> u64 {
        self.next_id.fetch_add(1, Ordering::Relaxed)
    }

    fn add(&self, entry: Entry) -> Result<Sent> {
        let entries = &mut *lock(&self.entries);
        let own = entries.iter().filter(|other| other.sender.ptr_eq(&entry.sender)).count();
        let wait = |cause: String| Code::Busy.error(cause, "wait until your teacher takes one out");
        ensure!(own < MAX_FROM_ONE_DEVICE, wait(format!("{own} of your cubes are in the queue")));
        if entries.len() >= MAX_ENTRIES {
            let left_behind = entries.iter().position(|other| other.sender.strong_count() == 0);
            entries.remove(left_behind.ok_or_else(|| wait("the queue is full".to_owned()))?);
        }
        entries.push(entry);
        self.topic.publish(entries);
        Ok(Sent { place: entries.len() })
    }
}

impl Entry {
    fn of(
        SendRequest { name, submission }: SendRequest,
        id: u64,
        sender: &Arc<Sender>,
    ) -> Result<Entry> {
        let (mut scheme, mut moves, mut pattern) = (Scheme::WESTERN, None, None);
        let cube = match submission {
            Submission::Cube { facelets, scheme: own } => {
                let painting = Painting::read(&facelets, own)?.legal()?;
                scheme = painting.scheme;
                painting.cube
            }
            Submission::Scramble { size, moves: text } => {
                let size = library::size(size)?;
                let scramble = parse_moves(&text, size)?;
                ensure!(
                    scramble.len() <= MAX_SCRAMBLE_MOVES,
                    Code::TooLarge.error(
                        format!("that is {} moves", scramble.len()),
                        format!("send at most {MAX_SCRAMBLE_MOVES}")
                    )
                );
                moves = Some(format_moves(&scramble));
                Cube::solved(size).after(&scramble)
            }
            Submission::Pattern { size, pattern: name } => {
                let named: Pattern = name.parse()?;
                pattern = Some(named.name());
                named.cube(library::size(size)?)?
            }
        };
        ensure!(!cube.is_solved(), Code::Usage.error("that cube is solved", "mix it up first"));
        let (size, facelets) = (cube.size().get(), cube.to_string());
        let name = tidy(&name.unwrap_or_default())?;
        Ok(Entry {
            id,
            name,
            size,
            facelets,
            scheme,
            moves,
            pattern,
            sender: Arc::downgrade(sender),
        })
    }
}

/// A name on one line, if there is one.
fn tidy(name: &str) -> Result<Option<String>> {
    let words = name.split(|letter: char| letter.is_whitespace() || letter.is_control());
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    ensure!(
        name.chars().count() <= MAX_NAME_CHARACTERS,
        Code::TooLarge
            .error("that name is too long", format!("keep it to {MAX_NAME_CHARACTERS} letters"))
    );
    Ok(Some(name).filter(|name| !name.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::web::topics::Topics;

    #[test]
    fn a_full_queue_drops_only_what_was_left_behind() {
        let queue = Queue::new(Topics::default().open("queue"));
        let send = |sender: &Arc<Sender>| {
            let submission = Submission::Scramble { size: 2, moves: "R".to_owned() };
            queue.add(Entry::of(SendRequest { name: None, submission }, queue.new_id(), sender)?)
        };
        let mut senders = Vec::from_iter((0..MAX_ENTRIES).map(|_| Arc::new(Sender)));
        assert!(senders.iter().all(|sender| send(sender).is_ok()));
        assert!(send(&senders[0]).is_err());
        senders.remove(5);
        assert_eq!(send(&senders[0]).unwrap().place, MAX_ENTRIES);
        assert!(lock(&queue.entries).iter().all(|entry| entry.sender.strong_count() == 1));
    }
}
