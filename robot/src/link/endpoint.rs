//! One end of the protocol, with no I/O and no clock of its own: bytes in, bytes out.

use std::time::Duration;

use super::frame::{Frame, Framer};
use super::key::{Key, Nonce, Tag};
use super::stream::Stream;
use super::{LinkError, VERSION};

/// An end that hears nothing valid for this long gives the other up.
pub(super) const SILENCE: Duration = Duration::from_secs(8);
const HELLO_EVERY: Duration = Duration::from_millis(500);

/// The laptop opens a session, and the brick answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Sends the first line.
    Laptop,
    /// Serves one session after another.
    Brick,
}

/// What an endpoint has to tell its owner.
#[derive(Debug)]
pub enum Notice {
    /// Both ends have proved that they hold the key. On the brick this replaces any older session.
    Opened,
    /// The other end's next message.
    Message(String),
    /// The session, or the attempt to open one, is over.
    Closed(LinkError),
}

struct Session {
    laptop: Nonce,
    outgoing: Key,
    incoming: Key,
    stream: Stream,
}

/// The protocol as a state machine. Times are counted from the endpoint's creation.
pub struct Endpoint {
    side: Side,
    key: Key,
    /// The nonce of this end's next handshake.
    nonce: Nonce,
    framer: Framer,
    session: Option<Session>,
    /// A session that the brick has welcomed. It ousts none until its first seal proves the key.
    offered: Option<(Session, Frame)>,
    answer: Option<Frame>,
    hello_at: Duration,
    heard_at: Duration,
}

impl Endpoint {
    /// `nonce` must be random.
    pub fn new(side: Side, key: Key, nonce: [u8; 16]) -> Self {
        Self {
            side,
            key,
            nonce,
            framer: Framer::default(),
            session: None,
            offered: None,
            answer: None,
            hello_at: Duration::ZERO,
            heard_at: Duration::ZERO,
        }
    }

    /// Queues one line of text for the other end.
    pub fn send(&mut self, message: &str) -> Result<(), LinkError> {
        self.session.as_mut().ok_or(LinkError::Lost)?.stream.send(message)
    }

    /// Whether the other end has acknowledged all that was sent.
    pub(super) fn is_flushed(&self) -> bool {
        self.session.as_ref().is_none_or(|session| session.stream.is_flushed())
    }

    /// Takes in bytes from the wire. Call it with none when time has passed.
    pub fn receive(&mut self, bytes: &[u8], now: Duration) -> Vec<Notice> {
        let mut notices = Vec::new();
        for &byte in bytes {
            if let Some(frame) = self.framer.push(byte)
                && let Err(error) = self.take(frame, now, &mut notices)
            {
                notices.push(self.close(error, now));
            }
        }
        if self.session.as_ref().is_some_and(|session| session.stream.is_overfull()) {
            notices.push(self.close(LinkError::Lost, now));
        } else if now > self.heard_at + SILENCE {
            notices.push(self.close(LinkError::Silent, now));
        }
        notices
    }

    /// The bytes that are due on the wire.
    pub fn transmit(&mut self, now: Duration) -> String {
        // The line end in front of a handshake parts it from any junk that came before.
        let mut lines = self.answer.take().map_or(String::new(), |it| format!("\n{}", it.line()));
        if let Some(Session { outgoing, stream, .. }) = &mut self.session {
            for packet in stream.transmit(now) {
                lines += &Frame::Sealed { tag: outgoing.seal(&packet), packet }.line();
            }
        } else if self.side == Side::Laptop && now >= self.hello_at {
            self.hello_at = now + HELLO_EVERY;
            lines = format!("\n{}", Frame::Hello { nonce: self.nonce }.line());
        }
        lines
    }

    fn take(
        &mut self,
        frame: Frame,
        now: Duration,
        out: &mut Vec<Notice>,
    ) -> Result<(), LinkError> {
        let greeting = self.side == Side::Laptop && self.session.is_none();
        match frame {
            Frame::Hello { nonce } if self.side == Side::Brick => self.welcome(nonce),
            Frame::ForeignHello if self.side == Side::Brick => {
                self.answer = Some(Frame::Speaks { version: VERSION });
            }
            Frame::Speaks { version } if greeting => return Err(LinkError::Version(version)),
            Frame::Welcome { laptop, brick, proof } if greeting && laptop == self.nonce => {
                if !self.key.derive("proof", &laptop, &brick).has_sealed("welcome", &proof) {
                    return Err(LinkError::NotPaired);
                }
                self.session = Some(self.begin(laptop, brick));
                self.heard_at = now;
                out.push(Notice::Opened);
            }
            Frame::Sealed { tag, packet } => self.unseal(&tag, &packet, now, out)?,
            _ => {}
        }
        Ok(())
    }

    fn welcome(&mut self, laptop: Nonce) {
        if self.offered.as_ref().is_none_or(|(offered, _)| offered.laptop != laptop) {
            let brick = self.nonce;
            let proof = self.key.derive("proof", &laptop, &brick).seal("welcome");
            self.offered =
                Some((self.begin(laptop, brick), Frame::Welcome { laptop, brick, proof }));
        }
        self.answer = self.offered.as_ref().map(|(_, welcome)| welcome.clone());
    }

    fn begin(&mut self, laptop: Nonce, brick: Nonce) -> Session {
        self.nonce = u128::from_be_bytes(self.nonce).wrapping_add(1).to_be_bytes();
        let [from_laptop, from_brick] =
            ["laptop", "brick"].map(|sender| self.key.derive(sender, &laptop, &brick));
        let (outgoing, incoming) = match self.side {
            Side::Laptop => (from_laptop, from_brick),
            Side::Brick => (from_brick, from_laptop),
        };
        Session { laptop, outgoing, incoming, stream: Stream::default() }
    }

    fn unseal(
        &mut self,
        tag: &Tag,
        packet: &str,
        now: Duration,
        out: &mut Vec<Notice>,
    ) -> Result<(), LinkError> {
        let is_sender = |session: &Session| session.incoming.has_sealed(packet, tag);
        if let Some((session, _)) = self.offered.take_if(|(offered, _)| is_sender(offered)) {
            self.session = Some(session);
            out.push(Notice::Opened);
        }
        if let Some(session) = self.session.as_mut().filter(|session| is_sender(session)) {
            self.heard_at = now;
            out.extend(session.stream.receive(packet, now)?.map(Notice::Message));
        }
        Ok(())
    }

    fn close(&mut self, error: LinkError, now: Duration) -> Notice {
        self.session = None;
        self.heard_at = now;
        Notice::Closed(error)
    }
}
