//! The brick's end. It serves several laptops' commands at once, such as `companion` and `doctor`.

use std::collections::VecDeque;
use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serialport::SerialPort;

use super::connection::Connection;
use super::history::History;
use super::key::random;
use super::message::{ToBrick, ToLaptop};
use super::wire::Wire;
use super::{Bookmark, Key, LinkError, Notice, Side, lock};
use crate::companion::{Answer, Companion, Order, Reply, Request, Silent};
use crate::event::{Record, Trouble};

/// How long a connected laptop may take over a request. A webcam can need seconds to start.
const ANSWER_WITHIN: Duration = Duration::from_secs(60);
const MAX_CONNECTIONS: usize = 8;
const MAX_WAITING_ORDERS: usize = 16;
const CATCH_UP_BATCH: usize = 32;
const RETRY_AFTER: Duration = Duration::from_secs(1);

/// The firmware's [`Companion`]: whichever paired laptops are connected.
pub struct Link {
    hub: Arc<Hub>,
    patience: Duration,
    /// The orders that the firmware has taken and not yet replied to.
    unreplied: Vec<Sender>,
}

struct Hub {
    key: Key,
    state: Mutex<State>,
}

struct State {
    connections: Vec<Arc<Connection>>,
    /// The connections that follow the events. The last to come is the camera.
    companions: Vec<Arc<Connection>>,
    history: History,
    orders: VecDeque<(Sender, Order)>,
    question: Option<Question>,
    next_id: u32,
}

struct Sender {
    connection: Arc<Connection>,
    id: u32,
}

struct Question {
    id: u32,
    request: Request,
    asked: Instant,
    /// The last moment at which a camera was connected.
    hoped: Instant,
    answer: Option<Answer>,
}

impl Link {
    /// A link that is not yet open. A request waits `patience` for a lost laptop to come back.
    pub fn new(key: Key, patience: Duration) -> io::Result<Self> {
        let boot = u32::from_be_bytes(random()?);
        let state = Mutex::new(State {
            connections: Vec::new(),
            companions: Vec::new(),
            history: History::new(boot),
            orders: VecDeque::new(),
            question: None,
            next_id: boot,
        });
        Ok(Self { hub: Arc::new(Hub { key, state }), patience, unreplied: Vec::new() })
    }

    /// Accepts laptops over TCP from now on, and gives the address, in case its port was 0.
    pub fn listen(&self, address: SocketAddr) -> io::Result<SocketAddr> {
        let listener = TcpListener::bind(address)?;
        let address = listener.local_addr()?;
        let hub = Arc::clone(&self.hub);
        let accept = move || {
            let wire = Wire::tcp(listener.accept()?.0)?;
            let (hub, connection) = (Arc::clone(&hub), hub.admit()?);
            thread::Builder::new().spawn(move || hub.serve(&connection, wire, Err)).map(drop)
        };
        keep_trying(address.to_string(), accept).map(|()| address)
    }

    /// Serves a serial port from now on, whenever it exists: Bluetooth's comes and goes.
    pub fn attach(
        &self,
        port: &str,
        open: fn(&str) -> io::Result<Box<dyn SerialPort>>,
    ) -> io::Result<()> {
        let (hub, name) = (Arc::clone(&self.hub), port.to_owned());
        keep_trying(port.to_owned(), move || {
            let wire = Wire::serial(open(&name)?)?;
            // The port outlives each session, and stays open for the next.
            hub.serve(&hub.admit()?, wire, |_| Ok(()));
            Err(io::Error::other("the port has gone"))
        })
    }
}

/// Repeats `step` on a thread of its own, and logs each new kind of failure once.
fn keep_trying(name: String, step: impl Fn() -> io::Result<()> + Send + 'static) -> io::Result<()> {
    let repeat = move || {
        let mut logged = None;
        loop {
            let Err(error) = step() else { continue };
            if logged.replace(error.kind()) != Some(error.kind()) {
                log::warn!("no link on {name} for now: {error}");
            }
            thread::sleep(RETRY_AFTER);
        }
    };
    thread::Builder::new().spawn(repeat).map(drop)
}

// A send fails only once its connection is over, and that connection's thread then clears up.
impl Hub {
    fn admit(&self) -> io::Result<Arc<Connection>> {
        let connection = Connection::new(Side::Brick, self.key.clone())?;
        let connections = &mut lock(&self.state).connections;
        if connections.len() == MAX_CONNECTIONS {
            return Err(io::Error::other(format!("{MAX_CONNECTIONS} connections are open")));
        }
        connections.push(Arc::clone(&connection));
        Ok(connection)
    }

    fn serve(
        &self,
        this: &Arc<Connection>,
        wire: Wire,
        end: fn(LinkError) -> Result<(), LinkError>,
    ) {
        this.run(wire, |notice| {
            match notice {
                Notice::Message(text) => match serde_json::from_str(&text) {
                    Ok(message) => self.take(this, message),
                    Err(error) => log::warn!("skipped a message from the laptop: {error}"),
                },
                Notice::Opened => lock(&self.state).dismiss(this),
                Notice::Closed(error) => {
                    lock(&self.state).dismiss(this);
                    end(error)?;
                }
            }
            Ok(())
        });
        let mut state = lock(&self.state);
        state.dismiss(this);
        state.connections.retain(|other| !Arc::ptr_eq(other, this));
    }

    fn take(&self, from: &Arc<Connection>, message: ToBrick) {
        match message {
            ToBrick::Accompany { after } => self.accompany(from, after),
            ToBrick::Order { id, body } => {
                let sender = Sender { connection: Arc::clone(from), id };
                let orders = &mut lock(&self.state).orders;
                if orders.len() < MAX_WAITING_ORDERS {
                    orders.push_back((sender, body));
                } else {
                    let busy =
                        Trouble::new("the brick has too many orders", "wait, then try again");
                    sender.reply(Reply::Refused(busy));
                }
            }
            ToBrick::Answer { id, body } => {
                if let Some(question) = lock(&self.state).question.as_mut().filter(|it| it.id == id)
                {
                    question.answer.get_or_insert(body);
                }
            }
        }
    }

    /// Catches a laptop up a few events at a time, since the stop button waits while the lock is held.
    fn accompany(&self, laptop: &Arc<Connection>, mut seen: Option<Bookmark>) {
        loop {
            let mut state = lock(&self.state);
            let missed: Vec<_> = state.history.after(seen).take(CATCH_UP_BATCH).cloned().collect();
            if missed.is_empty() {
                state.companions.retain(|other| !Arc::ptr_eq(other, laptop));
                state.companions.push(Arc::clone(laptop));
                return state.put_question();
            }
            drop(state);
            for (at, body) in missed {
                let _ = laptop.send(&ToLaptop::Event { at, body });
                seen = Some(at);
            }
        }
    }
}

impl State {
    fn dismiss(&mut self, connection: &Arc<Connection>) {
        let was_camera = self.companions.last().is_some_and(|last| Arc::ptr_eq(last, connection));
        self.companions.retain(|other| !Arc::ptr_eq(other, connection));
        if was_camera {
            self.put_question();
        }
    }

    fn put_question(&self) {
        if let (Some(camera), Some(Question { id, request, answer: None, .. })) =
            (self.companions.last(), &self.question)
        {
            let _ = camera.send(&ToLaptop::Request { id: *id, body: request.clone() });
        }
    }
}

impl Sender {
    fn reply(self, body: Reply) {
        if let Err(error @ LinkError::TooLong) =
            self.connection.send(&ToLaptop::Reply { id: self.id, body })
        {
            self.reply(Reply::Refused(Trouble::from_error(&error)));
        }
    }
}

impl Companion for Link {
    fn is_connected(&mut self) -> bool {
        !lock(&self.hub.state).companions.is_empty()
    }

    fn ask(&mut self, request: Request) {
        let mut state = lock(&self.hub.state);
        let (id, now) = (state.next_id, Instant::now());
        state.next_id = id.wrapping_add(1);
        state.question = Some(Question { id, request, asked: now, hoped: now, answer: None });
        state.put_question();
    }

    fn take_answer(&mut self) -> Option<Result<Answer, Silent>> {
        let state = &mut *lock(&self.hub.state);
        let question = state.question.as_mut()?;
        if !state.companions.is_empty() {
            question.hoped = Instant::now();
        }
        let hopeless = question.hoped.elapsed() > self.patience
            || question.hoped - question.asked > ANSWER_WITHIN;
        let question = state.question.take_if(|it| it.answer.is_some() || hopeless)?;
        Some(question.answer.ok_or(Silent))
    }

    fn take_order(&mut self) -> Option<Order> {
        let (sender, order) = lock(&self.hub.state).orders.pop_front()?;
        self.unreplied.push(sender);
        Some(order)
    }

    fn reply(&mut self, reply: Reply) {
        if let Some(sender) = self.unreplied.pop() {
            sender.reply(reply);
        }
    }

    fn tell(&mut self, record: &Record) {
        let mut state = lock(&self.hub.state);
        let event = ToLaptop::Event { at: state.history.push(record), body: record.clone() };
        for companion in &state.companions {
            let _ = companion.send(&event);
        }
    }
}

impl Drop for Link {
    /// Lets the last events, such as a stop, reach the laptop.
    fn drop(&mut self) {
        let connections = lock(&self.hub.state).connections.clone();
        connections.iter().for_each(|connection| connection.close());
    }
}
