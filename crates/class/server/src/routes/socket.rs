//! One page's WebSocket, from its hello to its end.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use base64::Engine as _;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt as _, StreamExt as _};
use runaway_class_protocol::{Outside, Reply, Request, Signal, VERSION, limits, to_json};
use tokio::time::timeout;

use crate::class::Device;
use crate::room::{Outbox, Outflow, PageId, outbox};
use crate::school::{School, SharedRoom};

const BEAT: Duration = Duration::from_secs(limits::BEAT_SECONDS);
/// The usual 128 KB for each socket would be most of the server's memory.
const BUFFER_BYTES: usize = 2048;
/// A page that takes no notice of this many refusals for its speed is hung up on.
const MOST_TOO_FAST: u32 = 200;

pub async fn open(State(school): State<Arc<School>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(BUFFER_BYTES)
        .max_message_size(limits::REQUEST_BYTES)
        .max_frame_size(limits::REQUEST_BYTES)
        .on_upgrade(|socket| school.tasks.clone().track_future(attend(socket, school)))
}

async fn attend(socket: WebSocket, school: Arc<School>) {
    let (sink, mut stream) = socket.split();
    let (outbox, outflow) = outbox();
    let ended = school.stopping.child_token();
    let overflow = outflow.overflow.clone();
    let writing = async {
        tokio::select! {
            _ = write(sink, outflow) => {}
            () = overflow.cancelled() => {}
            () = ended.cancelled() => {}
        }
        ended.cancel();
    };
    // Only the wait for a message is ever cut short, so a room is never left half way through one.
    let reading = async {
        let hello = ended.run_until_cancelled(timeout(BEAT, next_text(&mut stream))).await;
        let hello = hello.and_then(Result::ok).flatten();
        let Some((room, page)) = greet(&school, hello, outbox).await else { return };
        let mut too_fast = 0;
        while too_fast < MOST_TOO_FAST
            && let Some(Some(text)) = ended.run_until_cancelled(next_text(&mut stream)).await
            && let Some(is_within) = hear(&room, page, &text).await
        {
            too_fast = if is_within { too_fast.saturating_sub(1) } else { too_fast + 1 };
        }
        ended.cancel();
        room.lock().await.disconnect(page).await;
    };
    tokio::join!(writing, reading);
}

/// `None` once the page has gone, or has not even answered a ping for too long.
async fn next_text(stream: &mut SplitStream<WebSocket>) -> Option<String> {
    loop {
        match timeout(3 * BEAT, stream.next()).await.ok()??.ok()? {
            Message::Text(text) => return Some(text.as_str().to_owned()),
            Message::Ping(_) | Message::Pong(_) => {}
            Message::Binary(_) | Message::Close(_) => return None,
        }
    }
}

async fn greet(
    school: &Arc<School>,
    hello: Option<String>,
    outbox: Outbox,
) -> Option<(SharedRoom, PageId)> {
    let Request::Hello { version, token } = Request::read(&hello?).ok()? else { return None };
    if version != VERSION {
        outbox.send(&Reply::Outside(Outside::OtherVersion));
        return None;
    }
    let opened = school.room(token.class).await.inspect_err(crate::store::report);
    let Some(room) = opened.ok()? else {
        outbox.send(&Reply::Outside(Outside::Unknown));
        return None;
    };
    let page = room.lock().await.connect(Device::of(token.secret), outbox).await?;
    Some((room, page))
}

/// Gives whether it was within the rates. `None` for what no page of ours would send.
async fn hear(room: &SharedRoom, page: PageId, text: &str) -> Option<bool> {
    match Request::read(text).ok()? {
        Request::Hello { .. } => None,
        Request::Ask { number, ask } => {
            Some(room.lock().await.ask(page, number, ask, text.len()).await)
        }
        Request::Signal(signal) => {
            signal.check().ok()?;
            if let Signal::Picture(picture) = &signal {
                is_thumbnail(picture).then_some(())?;
            }
            Some(room.lock().await.signal(page, signal, text.len()).await)
        }
    }
}

/// A small file can claim to be a huge picture, which the tutor's browser would try to unpack.
fn is_thumbnail(picture: &str) -> bool {
    let data = &picture[Signal::PICTURE_PREFIX.len()..];
    let bytes = base64::engine::general_purpose::STANDARD.decode(data).unwrap_or_default();
    imagesize::blob_size(&bytes).is_ok_and(|it| it.width.max(it.height) <= limits::PICTURE_PIXELS)
}

async fn write(mut sink: SplitSink<WebSocket, Message>, mut outflow: Outflow) -> Option<()> {
    let mut beats = tokio::time::interval(BEAT);
    loop {
        let messages = tokio::select! {
            // The first beat comes before all else, since it sets the page's clock.
            biased;
            _ = beats.tick() => {
                let beat = to_json(&Reply::Beat { now: crate::now() });
                [Some(Message::text(beat)), Some(Message::Ping(Default::default()))]
            }
            text = outflow.next() => match text {
                Some(text) => [Some(Message::Text(text)), None],
                None => return timeout(BEAT, sink.close()).await.ok()?.ok(),
            },
        };
        let sending = async {
            for message in messages.into_iter().flatten() {
                sink.feed(message).await?;
            }
            if outflow.is_empty() { sink.flush().await } else { Ok(()) }
        };
        timeout(3 * BEAT, sending).await.ok()?.ok()?;
    }
}
