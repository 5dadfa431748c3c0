//! The devices in an open class. Dropping the roll sends them all away.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use axum::http::StatusCode;

use super::code::{JoinCode, Verdict};
use super::device::Device;
use crate::system::failure::Code;
use crate::web::request::Refusal;

pub(super) const MAX_DEVICES: usize = 40;
/// In a full class, a device that has been away this long makes room for another.
const MAX_ABSENCE: Duration = Duration::from_secs(300);

pub(super) struct Roll {
    code: JoinCode,
    members: Vec<Member>,
}

struct Member {
    /// The secret in its cookie.
    token: String,
    address: IpAddr,
    device: Arc<Device>,
}

impl Drop for Member {
    fn drop(&mut self) {
        self.device.dismiss();
    }
}

impl Roll {
    pub(super) fn new() -> Result<Roll> {
        Ok(Roll { code: JoinCode::random()?, members: Vec::new() })
    }

    pub(super) fn code(&self) -> String {
        self.code.text.clone()
    }

    pub(super) fn count(&self) -> usize {
        self.members.len()
    }

    pub(super) fn find(&self, token: &str) -> Option<Arc<Device>> {
        let member = self.members.iter().find(|member| member.token == token)?;
        member.device.note_request();
        Some(member.device.clone())
    }

    /// Returns the new device's token.
    pub(super) fn join(
        &mut self,
        typed: &str,
        address: IpAddr,
        device: impl FnOnce() -> Device,
    ) -> Result<String, Refusal> {
        match self.code.check(typed, address, Instant::now()) {
            Verdict::Right => self.make_room(address)?,
            Verdict::Wrong => {
                let remedy = "copy the six letters from your teacher's screen";
                return Err(Code::Forbidden.error("that is not this class's code", remedy).into());
            }
            Verdict::TooSoon => {
                let failure = Code::Busy.error("too many wrong codes", "wait a few seconds");
                return Err(Refusal::with_status(StatusCode::TOO_MANY_REQUESTS, failure));
            }
        }
        let token = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
        let device = Arc::new(device());
        self.members.push(Member { token: token.clone(), address, device });
        Ok(token)
    }

    fn make_room(&mut self, newcomer: IpAddr) -> Result<(), Refusal> {
        if self.members.len() < MAX_DEVICES {
            return Ok(());
        }
        let absence = |member: &Member| (member.address, member.device.absence());
        let absences: Vec<_> = self.members.iter().map(absence).collect();
        let leaver = who_leaves(&absences, newcomer).ok_or_else(|| {
            let cause = format!("the class is full, with {MAX_DEVICES} devices");
            let failure = Code::Busy.error(cause, "share one with a neighbour");
            Refusal::with_status(StatusCode::SERVICE_UNAVAILABLE, failure)
        })?;
        self.members.swap_remove(leaver);
        Ok(())
    }
}

/// The longest absent of those who have been away too long, or whose address has several places
/// while the newcomer's has none. So one pupil who joins again and again keeps nobody out.
fn who_leaves(members: &[(IpAddr, Duration)], newcomer: IpAddr) -> Option<usize> {
    let places = |address| members.iter().filter(|member| member.0 == address).count();
    let may_leave = |&at: &usize| {
        let (address, absence) = members[at];
        absence >= MAX_ABSENCE || (places(newcomer) == 0 && places(address) > 1)
    };
    (0..members.len()).filter(may_leave).max_by_key(|&at| members[at].1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_long_absent_and_those_with_many_places_make_room() {
        let address = |last| IpAddr::from([127, 0, 0, last]);
        let leaver = |members: [(u8, u64); 3], newcomer| {
            let members = members.map(|(last, away)| (address(last), Duration::from_secs(away)));
            who_leaves(&members, address(newcomer))
        };
        assert_eq!(leaver([(1, 0), (2, 299), (3, 0)], 4), None);
        assert_eq!(leaver([(1, 300), (2, 900), (3, 0)], 4), Some(1));
        assert_eq!(leaver([(1, 9), (1, 0), (3, 99)], 4), Some(0));
        assert_eq!(leaver([(1, 9), (1, 0), (3, 99)], 1), None);
    }
}
