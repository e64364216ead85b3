//! How requests and replies are framed. Each is one line of JSON, followed by a *payload* of as many bytes as its field
//! `bytes` says.
//!
//! A request that is `quiet` gets no reply, so that a script can send many in one write. A reply has a `value`, or an
//! `error` with the `op` that caused it, or is `{"stopped":true}`.

use std::io::{self, BufRead, Read, Write};

use serde::{Deserialize, Serialize};

use super::request::{HostRequest, WorldNumber, WorldRequest};
use crate::shared::memory;
use crate::shared::text::{Message, bytes, msg};

const LONGEST_LINE: u64 = 64 << 20;
/// The most bytes in a request's payload, and in an array that is read.
pub const LARGEST_PAYLOAD: u64 = 256 << 20;

pub enum Request {
    OfWorld(WorldNumber, WorldRequest),
    OfHost(HostRequest),
}

pub struct Received {
    pub op: String,
    pub is_quiet: bool,
    /// A request that cannot be carried out is still read to its end, so the script can go on.
    pub request: Result<Request, Message>,
    pub payload: Vec<u8>,
}

#[derive(Deserialize)]
struct Envelope {
    op: String,
    world: Option<WorldNumber>,
    #[serde(default)]
    bytes: u64,
    #[serde(default)]
    quiet: bool,
}

/// Returns `None` at the end of the input, even in the middle of a request, where a script may have been killed. After
/// an error, it is not known where the next request starts.
pub fn receive(input: &mut impl BufRead) -> Result<Option<Received>, Message> {
    let unreadable = |cause: serde_json::Error| msg!("script-bad-request", cause = cause.to_string());
    let mut line = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    if !line.ends_with(b"\n") {
        let is_too_long = line.len() as u64 == LONGEST_LINE;
        return if is_too_long { Err(too_large(LONGEST_LINE)) } else { Ok(None) };
    }
    let envelope: Envelope = serde_json::from_slice(&line).map_err(unreadable)?;
    if envelope.bytes > LARGEST_PAYLOAD {
        return Err(too_large(LARGEST_PAYLOAD));
    }
    let room = memory::check(0, envelope.bytes).map_err(Message::from);
    let mut payload = Vec::new();
    let mut rest = input.take(envelope.bytes);
    let length = if room.is_ok() {
        payload.reserve_exact(envelope.bytes as usize);
        rest.read_to_end(&mut payload)? as u64
    } else {
        io::copy(&mut rest, &mut io::sink())?
    };
    if length < envelope.bytes {
        return Ok(None);
    }
    let request = match envelope.world {
        Some(world) => serde_json::from_slice(&line).map(|request| Request::OfWorld(world, request)),
        None => serde_json::from_slice(&line).map(Request::OfHost),
    };
    let request = room.and(request.map_err(unreadable));
    Ok(Some(Received { op: envelope.op, is_quiet: envelope.quiet, request, payload }))
}

pub fn too_large(limit: u64) -> Message {
    msg!("script-request-too-large", limit = bytes(limit))
}

#[derive(Default)]
pub struct Reply {
    /// JSON text, since a `serde_json::Value` cannot hold a count of any size. `None` stands for `null`.
    value: Option<String>,
    payload: Option<Vec<u8>>,
}

impl Reply {
    /// Fails for a path that is not valid Unicode.
    pub fn of(value: impl Serialize) -> Result<Self, Message> {
        Ok(Self { value: Some(serde_json::to_string(&value).map_err(io::Error::from)?), payload: None })
    }

    pub fn of_payload(payload: Vec<u8>) -> Self {
        Self { value: None, payload: Some(payload) }
    }

    pub fn send(self, output: &mut impl Write) -> io::Result<()> {
        write!(output, r#"{{"value":{}"#, self.value.as_deref().unwrap_or("null"))?;
        if let Some(payload) = &self.payload {
            write!(output, r#","bytes":{}"#, payload.len())?;
        }
        output.write_all(b"}\n")?;
        output.write_all(&self.payload.unwrap_or_default())?;
        output.flush()
    }
}

pub fn send_error(op: &str, text: &str, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "{}", serde_json::json!({ "error": text, "op": op }))?;
    output.flush()
}

pub fn send_stop(output: &mut impl Write) -> io::Result<()> {
    writeln!(output, r#"{{"stopped":true}}"#)?;
    output.flush()
}
