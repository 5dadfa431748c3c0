//! Class mode: pupils' own devices, on a listener of their own. docs/class.md describes it.
//!
//! The teacher is whoever reaches the page's loopback listener, and everyone on the class's
//! listener is a pupil, whatever their address. `door` lets a device in, `device` lists all that it
//! may ask, and `broadcast` all that it may see of the teacher's page.

mod address;
mod broadcast;
mod code;
mod connections;
mod device;
mod door;
mod queue;
mod roll;

use std::net::{SocketAddr, TcpListener};
use std::num::NonZero;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use axum::extract::State;
use axum::routing::post;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::engine::Engine;
use super::request::Reply;
use super::topics::{Topic, Topics};
use super::turns::Cores;
use super::{lock, pictures};
use device::Commons;
use queue::Queue;
use roll::{MAX_DEVICES, Roll};

pub(super) use address::ClassAddress;
#[cfg(test)]
pub(super) use {
    door::{JoinRequest, Seat},
    queue::{Entry, SendRequest, Sent},
};

/// How soon the teacher's page shows a network that the computer has joined or made.
const NETWORKS_INTERVAL: Duration = Duration::from_secs(5);

pub(super) struct Class {
    listener: TcpListener,
    address: SocketAddr,
    /// Absent while the class is closed.
    roll: Mutex<Option<Roll>>,
    queue: Arc<Queue>,
    topic: Topic,
}

/// The topic `class`.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(super) struct ClassState {
    /// Absent while the class is closed.
    code: Option<String>,
    /// One for each network, the likeliest first.
    invitations: Vec<Invitation>,
    devices: usize,
    max_devices: usize,
}

#[derive(Serialize, TS)]
struct Invitation {
    /// What a pupil types.
    address: String,
    /// The same with the code in it.
    link: String,
    /// A picture of that link.
    qr: Option<String>,
}

impl Class {
    /// Opens its port. Nobody is answered until [`Class::serve`].
    pub(super) fn open(address: ClassAddress, topics: &mut Topics) -> Result<Arc<Class>> {
        let listener = address.bind()?;
        let class = Class {
            address: listener.local_addr()?,
            listener,
            roll: Mutex::new(Some(Roll::new()?)),
            queue: Arc::new(Queue::new(topics.open("queue"))),
            topic: topics.open("class"),
        };
        class.publish();
        Ok(Arc::new(class))
    }

    /// The link that pupils are likeliest to reach.
    pub(super) fn link(&self) -> Option<String> {
        self.state().invitations.into_iter().next().map(|invitation| invitation.link)
    }

    /// Serves pupils on a thread of its own, so that the teacher's orders never queue behind them.
    /// Returns the teacher's routes.
    pub(super) fn serve(self: Arc<Self>, engine: Arc<Engine>, page: &Topics) -> Result<Router> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let _context = runtime.enter();
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener.try_clone()?)?;
        let commons = Commons {
            engine,
            cores: Cores::new(thread::available_parallelism().map_or(1, NonZero::get)),
            queue: self.queue.clone(),
            topics: broadcast::start(page),
        };
        let (router, class) = (door::routes(self.clone(), commons), self.clone());
        runtime.spawn(async move {
            loop {
                tokio::time::sleep(NETWORKS_INTERVAL).await;
                class.publish();
            }
        });
        let serving = connections::serve(listener, router, connections::MAX_IDLE);
        thread::spawn(move || runtime.block_on(serving));
        Ok(Router::new().route("/class", post(order)).with_state(self))
    }

    fn state(&self) -> ClassState {
        let roll = lock(&self.roll).as_ref().map(|roll| (roll.code(), roll.count()));
        let (code, devices) = roll.unzip();
        let invite = |code: &String| {
            let invitation = |address: SocketAddr| {
                let link = format!("http://{address}/#join?code={code}");
                Invitation { address: address.to_string(), qr: pictures::qr(&link).ok(), link }
            };
            address::reachable(self.address).into_iter().map(invitation).collect()
        };
        let invitations = code.as_ref().map(invite).unwrap_or_default();
        ClassState { code, invitations, devices: devices.unwrap_or(0), max_devices: MAX_DEVICES }
    }

    fn publish(&self) {
        self.topic.publish_with(|| self.state());
    }
}

/// The teacher's controls.
#[derive(Deserialize, TS)]
#[serde(tag = "order", rename_all = "lowercase")]
#[ts(rename = "ClassOrder")]
pub(super) enum Order {
    /// With a new code, if it is closed.
    Open,
    /// Sends every device away. The queue stays.
    Close,
    /// Takes one entry out of the queue, or all.
    Remove {
        #[ts(optional)]
        id: Option<u64>,
    },
}

async fn order(State(class): State<Arc<Class>>, Json(order): Json<Order>) -> Reply {
    match order {
        Order::Open => {
            let fresh = Roll::new()?;
            lock(&class.roll).get_or_insert(fresh);
        }
        Order::Close => *lock(&class.roll) = None,
        Order::Remove { id } => class.queue.remove(id),
    }
    class.publish();
    Ok(Json(()))
}
