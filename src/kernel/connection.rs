//! The file in which Jupyter tells the kernel where to listen, and how to sign.

use std::path::Path;

use serde::Deserialize;
use zeromq::Socket;

use super::faults::KernelFault;

#[derive(Deserialize)]
pub struct Connection {
    transport: String,
    ip: String,
    pub key: String,
    signature_scheme: Option<String>,
    pub shell_port: u16,
    pub control_port: u16,
    pub stdin_port: u16,
    pub iopub_port: u16,
    pub hb_port: u16,
}

impl Connection {
    pub fn read(path: &Path) -> Result<Self, KernelFault> {
        let parsed = std::fs::read(path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
        match parsed {
            Err(error) => Err(KernelFault::UnreadConnection { path: path.to_owned(), error }),
            Ok(Self { signature_scheme: Some(scheme), key, .. })
                if scheme != "hmac-sha256" && !key.is_empty() =>
            {
                Err(KernelFault::UnknownScheme { scheme })
            }
            Ok(connection) => Ok(connection),
        }
    }

    pub async fn bind<S: Socket>(&self, port: u16) -> Result<S, KernelFault> {
        let separator = if self.transport == "ipc" { '-' } else { ':' };
        let endpoint = format!("{}://{}{separator}{port}", self.transport, self.ip);
        let mut socket = S::new();
        socket.bind(&endpoint).await.map_err(|error| KernelFault::Unbound { endpoint, error })?;
        Ok(socket)
    }
}
