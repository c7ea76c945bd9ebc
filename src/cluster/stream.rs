//! A connection as timely sees it: one that never fails.
//!
//! Timely panics when a connection breaks, and believes whatever length a message claims. So this
//! stream reads each message whole and checks its header, before timely gets any of it. On any
//! trouble it raises the alarm, and shows timely an orderly end. With a key, it also encrypts.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use timely::communication::allocator::zero_copy::stream::Stream;

use super::channel::{Channel, Cipher, MOST_SEALED_BYTES};
use super::faults::Breakdown;

/// A process that sends nothing for so long is lost.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(6);

/// Far more than any message of ours has.
const MOST_MESSAGE_BYTES: u64 = 16 << 20;

/// Timely's header has six big-endian words. One of zeros ends the stream.
const HEADER_BYTES: usize = 48;

pub type Alarm = Arc<dyn Fn(Breakdown) + Send + Sync>;

/// Timely makes one clone to read, and one to write.
pub struct GuardedStream {
    socket: Arc<TcpStream>,
    /// `None` without a key.
    cipher: Option<Cipher>,
    /// That of this process, which all messages must be addressed to.
    rank: usize,
    alarm: Alarm,
    incoming: Option<Incoming>,
    /// What timely is reading.
    message: Cursor<Vec<u8>>,
    has_ended: bool,
}

/// The bytes that the other end has written.
struct Incoming {
    socket: BufReader<TcpStream>,
    cipher: Option<Cipher>,
    /// The contents of the last frame.
    opened: Cursor<Vec<u8>>,
}

impl GuardedStream {
    pub fn new(channel: Channel, rank: usize, alarm: Alarm) -> io::Result<Self> {
        channel.socket.set_read_timeout(Some(LONGEST_SILENCE))?;
        let cipher = channel.is_private.then_some(channel.cipher);
        Ok(Self::of(channel.socket.into(), cipher, rank, alarm))
    }

    fn of(socket: Arc<TcpStream>, cipher: Option<Cipher>, rank: usize, alarm: Alarm) -> Self {
        let message = Cursor::default();
        Self { socket, cipher, rank, alarm, incoming: None, message, has_ended: false }
    }

    /// Shutting it down ends both of timely's threads for the connection.
    pub fn socket(&self) -> Arc<TcpStream> {
        self.socket.clone()
    }

    fn read_message(&mut self) -> io::Result<()> {
        let incoming = match &mut self.incoming {
            Some(incoming) => incoming,
            None => self.incoming.insert(Incoming {
                socket: BufReader::new(self.socket.try_clone()?),
                cipher: self.cipher.take(),
                opened: Cursor::default(),
            }),
        };

        let mut header = [0; HEADER_BYTES];
        incoming.read_exact(&mut header)?;
        let word = |index: usize| u64::from_be_bytes(header.as_chunks().0[index]);
        let (receivers, length) = (word(2)..word(3), word(4));
        if length == 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        if length > MOST_MESSAGE_BYTES || receivers != (self.rank as u64..self.rank as u64 + 1) {
            return Err(ErrorKind::InvalidData.into());
        }

        let message = self.message.get_mut();
        message.resize(HEADER_BYTES + length as usize, 0);
        message[..HEADER_BYTES].copy_from_slice(&header);
        incoming.read_exact(&mut message[HEADER_BYTES..])
    }
}

impl Read for GuardedStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.message.fill_buf()?.is_empty() && !self.has_ended {
            self.message.set_position(0);
            if let Err(error) = self.read_message() {
                (self.alarm)(error.into());
                self.message = Cursor::new(vec![0; HEADER_BYTES]);
                self.has_ended = true;
            }
        }
        self.message.read(buffer)
    }
}

impl Read for Incoming {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(cipher) = &mut self.cipher else { return self.socket.read(buffer) };
        if self.opened.fill_buf()?.is_empty() {
            cipher.open(&mut self.socket, self.opened.get_mut())?;
            self.opened.set_position(0);
        }
        self.opened.read(buffer)
    }
}

impl Write for GuardedStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut socket = &*self.socket;
        let written = match &mut self.cipher {
            None => socket.write_all(bytes),
            Some(cipher) => {
                bytes.chunks(MOST_SEALED_BYTES).try_for_each(|part| cipher.seal(part, socket))
            }
        };
        if let Err(error) = written {
            (self.alarm)(error.into());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for GuardedStream {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Self::of(self.socket.clone(), self.cipher.clone(), self.rank, self.alarm.clone()))
    }

    /// It always blocks, which is all that timely asks for.
    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    /// Whoever has the [socket](Self::socket) shuts it down.
    fn shutdown(&self, _: Shutdown) -> io::Result<()> {
        Ok(())
    }
}
