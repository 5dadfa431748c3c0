//! The lines on the wire: `CRC-32 kind fields…`. Anything else is junk and is skipped.

use super::VERSION;
use super::key::{Nonce, Tag};

/// No valid line is longer, so junk without a line end cannot fill the memory.
const MAX_LINE: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Frame {
    /// The laptop asks for a session.
    Hello { nonce: Nonce },
    /// The brick agrees to the `Hello` that carried `laptop`, and proves that it has the key.
    Welcome { laptop: Nonce, brick: Nonce, proof: Tag },
    /// A `Hello` of another version, whose other fields we cannot know.
    ForeignHello,
    /// The brick's answer to a `ForeignHello`.
    Speaks { version: u32 },
    /// A packet of the session.
    Sealed { tag: Tag, packet: String },
}

impl Frame {
    pub(super) fn line(&self) -> String {
        use hex::encode as hex;
        let body = match self {
            Self::Hello { nonce } => format!("hello {VERSION} {}", hex(nonce)),
            Self::Welcome { laptop, brick, proof } => {
                format!("welcome {} {} {}", hex(laptop), hex(brick), hex(proof))
            }
            Self::ForeignHello => "hello 0".to_owned(),
            Self::Speaks { version } => format!("speaks {version}"),
            Self::Sealed { tag, packet } => format!("sealed {} {packet}", hex(tag)),
        };
        format!("{:08x} {body}\n", crc32fast::hash(body.as_bytes()))
    }

    fn parse(line: &[u8]) -> Option<Self> {
        let (checksum, body) = str::from_utf8(line).ok()?.split_once(' ')?;
        if u32::from_be_bytes(bytes(checksum)?) != crc32fast::hash(body.as_bytes()) {
            return None;
        }
        let (kind, rest) = body.split_once(' ')?;
        let mut fields = rest.splitn(if kind == "sealed" { 2 } else { 3 }, ' ');
        let mut field = || fields.next();
        Some(match kind {
            "hello" if field()?.parse() != Ok(VERSION) => Self::ForeignHello,
            "hello" => Self::Hello { nonce: bytes(field()?)? },
            "welcome" => Self::Welcome {
                laptop: bytes(field()?)?,
                brick: bytes(field()?)?,
                proof: bytes(field()?)?,
            },
            "speaks" => Self::Speaks { version: field()?.parse().ok()? },
            "sealed" => Self::Sealed { tag: bytes(field()?)?, packet: field()?.to_owned() },
            _ => return None,
        })
    }
}

fn bytes<const N: usize>(digits: &str) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    hex::decode_to_slice(digits, &mut bytes).ok().map(|()| bytes)
}

/// Cuts a stream of bytes into frames.
#[derive(Default)]
pub(super) struct Framer {
    line: Vec<u8>,
}

impl Framer {
    pub(super) fn push(&mut self, byte: u8) -> Option<Frame> {
        // A modem prober ends its commands with a bare carriage return.
        if byte == b'\n' || byte == b'\r' {
            let frame = Frame::parse(&self.line);
            self.line.clear();
            return frame;
        }
        if self.line.len() < MAX_LINE {
            self.line.push(byte);
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames(bytes: &[u8]) -> Vec<Frame> {
        let mut framer = Framer::default();
        bytes.iter().filter_map(|&byte| framer.push(byte)).collect()
    }

    #[test]
    fn every_kind_of_frame_reads_back_after_junk() {
        for frame in [
            Frame::Hello { nonce: [1; 16] },
            Frame::Welcome { laptop: [1; 16], brick: [2; 16], proof: [3; 16] },
            Frame::ForeignHello,
            Frame::Speaks { version: 7 },
            Frame::Sealed { tag: [4; 16], packet: "3 5 . {\"a b\": \"é\"} ".into() },
        ] {
            let bytes = [&[0xff; 5000][..], b"\nAT+GCAP\r", frame.line().as_bytes()].concat();
            assert_eq!(frames(&bytes), [frame]);
        }
    }

    #[test]
    fn no_flipped_bit_yields_another_frame() {
        let frame = Frame::Sealed { tag: [4; 16], packet: "3 5 . \"start\"".into() };
        let line = frame.line().into_bytes();
        for bit in 0..line.len() * 8 {
            let mut damaged = line.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(frames(&damaged).iter().all(|read| *read == frame), "bit {bit}");
        }
    }

    #[test]
    fn an_endless_line_takes_bounded_memory() {
        let mut framer = Framer::default();
        assert!((0..100_000).all(|_| framer.push(b'x').is_none()));
        assert_eq!(framer.line.len(), MAX_LINE);
    }
}
