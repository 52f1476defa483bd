//! The way to the server. Paths are from its address.

use runaway_class_protocol::{Refusal, Token};
use runaway_platform::LocalFuture;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Get,
    Post,
    Put,
}

pub trait Remote {
    /// Gives the status and the body. `None` if there was no answer.
    fn request(
        &self,
        method: Method,
        path: &str,
        token: Option<Token>,
        body: &[u8],
    ) -> LocalFuture<Option<(u16, Vec<u8>)>>;
    /// The page runs another frame when anything comes of it.
    fn connect(&self, path: &str) -> Box<dyn Socket>;
}

/// Dropping it hangs up.
pub trait Socket {
    /// What is sent before it has opened waits until it has.
    fn send(&self, text: &str);
    /// What has arrived. `None` once it has closed, and all of that has been taken.
    fn receive(&self) -> Option<Vec<String>>;
}

/// A proxy's own error page counts as no answer.
pub(crate) fn body_of(response: Option<(u16, Vec<u8>)>) -> Result<Vec<u8>, Refusal> {
    match response.ok_or(Refusal::Unavailable)? {
        (200..300, body) => Ok(body),
        (413, _) => Err(Refusal::TooLarge),
        (_, body) => Err(serde_json::from_slice(&body).unwrap_or(Refusal::Unavailable)),
    }
}
