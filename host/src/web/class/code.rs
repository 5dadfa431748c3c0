//! The code that lets a device join, and the brake on guessing it.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use anyhow::Result;

/// No vowels, so no words; and no digits, which a phone keeps on another keyboard.
const LETTERS: &[u8] = b"BCDFGHJKMNPQRSTVWXZ";
const LENGTH: usize = 6;

/// An address may get this many codes wrong at once, and then one in each pause.
const FREE_GUESSES: u32 = 5;
const PAUSE: Duration = Duration::from_secs(3);
/// While this many addresses are guessing, no other may try, so changing address gains little.
const MAX_GUESSERS: usize = 100;

#[derive(Debug, PartialEq)]
pub(super) enum Verdict {
    Right,
    Wrong,
    /// Not even looked at, or the refusal would tell a guesser as much as a look.
    TooSoon,
}

pub(super) struct JoinCode {
    pub(super) text: String,
    /// When each address will have paid for its wrong codes. Right ones cost nothing, since a
    /// whole class may be behind one router.
    debts: HashMap<IpAddr, Instant>,
}

impl JoinCode {
    pub(super) fn random() -> Result<JoinCode> {
        let letter = |_| Ok(char::from(LETTERS[getrandom::u32()? as usize % LETTERS.len()]));
        let text = (0..LENGTH).map(letter).collect::<Result<_>>()?;
        Ok(JoinCode { text, debts: HashMap::new() })
    }

    /// Case, spaces and hyphens do not matter.
    pub(super) fn check(&mut self, typed: &str, from: IpAddr, now: Instant) -> Verdict {
        self.debts.retain(|_, paid| *paid > now);
        let paid = self.debts.get(&from).copied();
        let is_crowded = self.debts.len() >= MAX_GUESSERS;
        if paid.map_or(is_crowded, |paid| paid > now + PAUSE * (FREE_GUESSES - 1)) {
            return Verdict::TooSoon;
        }
        let letters = typed.chars().filter(|letter| letter.is_alphanumeric());
        if letters.map(|letter| letter.to_ascii_uppercase()).eq(self.text.chars()) {
            return Verdict::Right;
        }
        self.debts.insert(from, paid.unwrap_or(now) + PAUSE);
        Verdict::Wrong
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guesses_are_slowed_for_the_guesser_alone_and_not_escaped_by_changing_address() {
        let (mut code, start) = (JoinCode::random().unwrap(), Instant::now());
        let right = format!(" {} -{}", code.text[..3].to_lowercase(), &code.text[3..]);
        let address = |last| IpAddr::from([127, 0, 0, last]);
        let tenths = (0..600).map(|tenth| start + Duration::from_millis(100 * tenth));
        let looked_at = tenths.filter(|&now| code.check("A", address(1), now) == Verdict::Wrong);
        assert_eq!(looked_at.count(), 5 + 19);

        let now = start + Duration::from_millis(59_900);
        assert_eq!(code.check(&right, address(1), now), Verdict::TooSoon);
        assert_eq!(code.check(&right, address(2), now), Verdict::Right);
        assert_eq!(code.check(&right, address(1), now + PAUSE), Verdict::Right);

        let later = start + Duration::from_secs(100);
        let verdicts = (0..=255).map(|last| code.check("A", address(last), later));
        assert_eq!(verdicts.filter(|verdict| *verdict == Verdict::Wrong).count(), MAX_GUESSERS);
    }
}
