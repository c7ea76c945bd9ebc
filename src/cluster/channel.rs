//! A connection whose ends have proved the key to each other, by the Noise protocol.
//!
//! Noise's messages go in *frames*: a length of two bytes, and so many bytes. A worker that cannot
//! make sense of the first one answers with an empty frame, and hangs up.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use snow::{Builder, HandshakeState, StatelessTransportState};

use super::faults::Breakdown;
use super::key::Key;

/// Fresh keys for each connection, mixed with the shared one.
const NOISE: &str = "Noise_NNpsk0_25519_AESGCM_BLAKE2s";

/// What sealing adds to a message.
const TAG_BYTES: usize = 16;

pub const MOST_SEALED_BYTES: usize = u16::MAX as usize - TAG_BYTES;

pub struct Channel {
    pub socket: TcpStream,
    pub cipher: Cipher,
    /// Whether there is a key. Without one, sealing the work's own traffic would protect nothing.
    pub is_private: bool,
}

/// Seals and opens the frames of one connection. A clone may take over either direction.
#[derive(Clone)]
pub struct Cipher {
    keys: Arc<StatelessTransportState>,
    /// The frames so far, whose numbers are the nonces.
    sealed: u64,
    opened: u64,
    frame: Vec<u8>,
}

/// A socket that is read until a deadline, however slowly its bytes come.
struct Until<'a>(&'a TcpStream, Instant);

impl Channel {
    pub fn initiate(socket: TcpStream, key: Key, deadline: Instant) -> Result<Self, Breakdown> {
        let mut handshake = begin(key, |builder| builder.build_initiator());
        write_handshake(&socket, &mut handshake)?;

        let mut reply = Vec::new();
        read_frame(Until(&socket, deadline), &mut reply)?;
        if reply.is_empty() {
            return Err(if key.is_set() { Breakdown::OtherKey } else { Breakdown::KeyWanted });
        }
        handshake.read_message(&reply, &mut []).map_err(|_| Breakdown::Garbled)?;
        Self::new(socket, handshake, key)
    }

    /// The first frame could be a replay. The other end has proved the key only when a message of
    /// its own has been [received](Self::receive).
    pub fn respond(socket: TcpStream, key: Key, deadline: Instant) -> Result<Self, Breakdown> {
        let mut handshake = begin(key, |builder| builder.build_responder());
        let mut first = Vec::new();
        read_frame(Until(&socket, deadline), &mut first)?;
        if handshake.read_message(&first, &mut []).is_err() {
            (&socket).write_all(&0u16.to_be_bytes())?;
            return Err(Breakdown::OtherKey);
        }

        write_handshake(&socket, &mut handshake)?;
        Self::new(socket, handshake, key)
    }

    fn new(socket: TcpStream, handshake: HandshakeState, key: Key) -> Result<Self, Breakdown> {
        socket.set_nodelay(true)?;
        let keys = handshake.into_stateless_transport_mode().expect("both messages have passed");
        let cipher = Cipher { keys: keys.into(), sealed: 0, opened: 0, frame: Vec::new() };
        Ok(Self { socket, cipher, is_private: key.is_set() })
    }

    pub fn send(&mut self, message: &impl Serialize) -> Result<(), Breakdown> {
        let bytes = postcard::to_stdvec(message).expect("plain data can be encoded");
        Ok(self.cipher.seal(&bytes, &self.socket)?)
    }

    pub fn receive<T: DeserializeOwned>(&mut self, deadline: Instant) -> Result<T, Breakdown> {
        let mut bytes = Vec::new();
        self.cipher.open(Until(&self.socket, deadline), &mut bytes)?;
        postcard::from_bytes(&bytes).map_err(|_| Breakdown::Garbled)
    }
}

impl Cipher {
    /// Writes up to [`MOST_SEALED_BYTES`] as one frame.
    pub fn seal(&mut self, plain: &[u8], mut socket: impl Write) -> io::Result<()> {
        self.frame.resize(2 + plain.len() + TAG_BYTES, 0);
        let (prefix, body) = self.frame.split_at_mut(2);
        let length = self.keys.write_message(self.sealed, plain, body).map_err(io::Error::other)?;
        prefix.copy_from_slice(&(length as u16).to_be_bytes());
        self.sealed += 1;
        socket.write_all(&self.frame)
    }

    /// Replaces `plain` by the contents of the next frame.
    pub fn open(&mut self, socket: impl Read, plain: &mut Vec<u8>) -> io::Result<()> {
        read_frame(socket, &mut self.frame)?;
        plain.resize(self.frame.len(), 0);
        let length = self.keys.read_message(self.opened, &self.frame, plain);
        plain.truncate(length.map_err(|_| ErrorKind::InvalidData)?);
        self.opened += 1;
        Ok(())
    }
}

impl Read for Until<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(mut socket, deadline) = *self;
        // What has come already can still be read at the deadline.
        let left = deadline.saturating_duration_since(Instant::now());
        socket.set_read_timeout(Some(left.max(Duration::from_millis(1))))?;
        socket.read(buffer)
    }
}

fn begin(
    key: Key,
    build: impl FnOnce(Builder) -> Result<HandshakeState, snow::Error>,
) -> HandshakeState {
    let secret = key.secret();
    let builder = NOISE.parse().and_then(|protocol| Builder::new(protocol).psk(0, &secret));
    builder.and_then(build).expect("snow is built with this protocol")
}

fn write_handshake(mut socket: &TcpStream, handshake: &mut HandshakeState) -> io::Result<()> {
    let mut message = [0; 128];
    let length = handshake.write_message(&[], &mut message).map_err(io::Error::other)?;
    socket.write_all(&[&(length as u16).to_be_bytes(), &message[..length]].concat())
}

fn read_frame(mut socket: impl Read, frame: &mut Vec<u8>) -> io::Result<()> {
    let mut length = [0; 2];
    socket.read_exact(&mut length)?;
    frame.resize(u16::from_be_bytes(length).into(), 0);
    socket.read_exact(frame)
}
