//! What is waiting to go down one socket. Nobody ever waits for a page to read.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::extract::ws::Utf8Bytes;
use runaway_class_protocol::{Reply, limits, to_json};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

/// Dropping it closes the socket, once all has been sent.
pub struct Outbox {
    sender: mpsc::UnboundedSender<Utf8Bytes>,
    unread_bytes: Arc<AtomicUsize>,
    overflow: CancellationToken,
}

/// The socket's end.
pub struct Outflow {
    receiver: mpsc::UnboundedReceiver<Utf8Bytes>,
    unread_bytes: Arc<AtomicUsize>,
    /// Cancelled when the page has fallen too far behind.
    pub overflow: CancellationToken,
}

pub fn outbox() -> (Outbox, Outflow) {
    let (sender, receiver) = mpsc::unbounded_channel();
    let (unread_bytes, overflow) = (Arc::<AtomicUsize>::default(), CancellationToken::new());
    let outbox = Outbox { sender, unread_bytes: unread_bytes.clone(), overflow: overflow.clone() };
    (outbox, Outflow { receiver, unread_bytes, overflow })
}

impl Outbox {
    pub fn send(&self, reply: &Reply) {
        self.send_text(to_json(reply).into());
    }

    pub fn send_text(&self, text: Utf8Bytes) {
        if self.unread_bytes.fetch_add(text.len(), Ordering::Relaxed) > limits::UNREAD_BYTES {
            self.overflow.cancel();
        } else if !self.overflow.is_cancelled() {
            _ = self.sender.send(text);
        }
    }
}

impl Outflow {
    pub async fn next(&mut self) -> Option<Utf8Bytes> {
        let text = self.receiver.recv().await?;
        self.unread_bytes.fetch_sub(text.len(), Ordering::Relaxed);
        Some(text)
    }

    pub fn is_empty(&self) -> bool {
        self.receiver.is_empty()
    }
}
