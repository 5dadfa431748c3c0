//! Delivers messages once and in order over packets that may be lost, repeated or reordered.
//!
//! A packet is `ACK`, or `ACK SEQUENCE MARK TEXT`. `ACK` counts the pieces received so far, and
//! `MARK` is `+` when more pieces of the message follow, else `.`.

use std::collections::VecDeque;
use std::time::Duration;

use super::{LinkError, MAX_MESSAGE};

/// Short pieces keep the cost of one damaged byte low on a slow serial line.
const PIECE: usize = 400;
/// Pieces on the wire at once: a third of a second at 115200 baud.
const WINDOW: usize = 8;
const RESEND_AFTER: Duration = Duration::from_millis(500);
const HEARTBEAT: Duration = Duration::from_secs(1);
/// Bytes that may wait for a slow reader.
const MAX_BACKLOG: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Stream {
    /// Marked pieces that the other end has not acknowledged; the first is number `acknowledged`.
    backlog: VecDeque<String>,
    backlog_bytes: usize,
    acknowledged: u64,
    in_flight: usize,
    resend_at: Duration,
    /// When a packet is due even if there is nothing to say.
    acknowledge_at: Duration,
    received: u64,
    partial_message: String,
}

impl Stream {
    /// Queues a message, which holds no line end.
    pub(super) fn send(&mut self, mut message: &str) -> Result<(), LinkError> {
        if message.len() > MAX_MESSAGE {
            return Err(LinkError::TooLong);
        }
        loop {
            let end = (0..=PIECE).rfind(|&end| message.is_char_boundary(end)).unwrap_or(0);
            let (text, rest) = message.split_at(end);
            let piece = format!("{} {text}", if rest.is_empty() { '.' } else { '+' });
            self.backlog_bytes += piece.len();
            self.backlog.push_back(piece);
            if rest.is_empty() {
                return Ok(());
            }
            message = rest;
        }
    }

    pub(super) fn is_flushed(&self) -> bool {
        self.backlog.is_empty()
    }

    pub(super) fn is_overfull(&self) -> bool {
        self.backlog_bytes > MAX_BACKLOG
    }

    /// The packets that are due.
    pub(super) fn transmit(&mut self, now: Duration) -> Vec<String> {
        if self.in_flight == 0 || now >= self.resend_at {
            self.in_flight = 0;
            self.resend_at = now + RESEND_AFTER;
        }
        let mut packets: Vec<_> = (self.acknowledged..)
            .zip(&self.backlog)
            .take(WINDOW)
            .skip(self.in_flight)
            .map(|(sequence, piece)| format!("{} {sequence} {piece}", self.received))
            .collect();
        self.in_flight += packets.len();
        if packets.is_empty() && now >= self.acknowledge_at {
            packets.push(self.received.to_string());
        }
        if !packets.is_empty() {
            self.acknowledge_at = now + HEARTBEAT;
        }
        packets
    }

    /// Takes in a packet, and returns the message that it completes.
    pub(super) fn receive(
        &mut self,
        packet: &str,
        now: Duration,
    ) -> Result<Option<String>, LinkError> {
        let number = |field: &str| field.parse::<u64>().map_err(|_| LinkError::Garbled);
        let mut fields = packet.splitn(4, ' ');
        self.acknowledge(number(fields.next().unwrap_or_default())?, now)?;
        let (sequence, last, text) = match (fields.next(), fields.next(), fields.next()) {
            (None, ..) => return Ok(None),
            (Some(sequence), Some(mark @ ("+" | ".")), Some(text)) => {
                (number(sequence)?, mark == ".", text)
            }
            _ => return Err(LinkError::Garbled),
        };
        // A repeat is acknowledged too, since it means that an acknowledgement was lost.
        self.acknowledge_at = now;
        if sequence != self.received {
            return Ok(None);
        }
        if self.partial_message.len() + text.len() > MAX_MESSAGE {
            return Err(LinkError::TooLong);
        }
        self.received += 1;
        self.partial_message.push_str(text);
        Ok(last.then(|| std::mem::take(&mut self.partial_message)))
    }

    fn acknowledge(&mut self, count: u64, now: Duration) -> Result<(), LinkError> {
        while self.acknowledged < count {
            self.backlog_bytes -= self.backlog.pop_front().ok_or(LinkError::Garbled)?.len();
            self.acknowledged += 1;
            self.in_flight = self.in_flight.saturating_sub(1);
            self.resend_at = now + RESEND_AFTER;
        }
        Ok(())
    }
}
