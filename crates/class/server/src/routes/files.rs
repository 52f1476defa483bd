//! Files to and from a class. The room is locked only to ask it, never while bytes are moving.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use runaway_class_protocol::{ClassId, FileId, Refusal, Token, limits};
use tokio::sync::OwnedSemaphorePermit;

use super::{Refused, read_body};
use crate::class::Device;
use crate::school::{School, SharedRoom};
use crate::store::Key;

/// The largest file, at a third of a megabit a second.
const SENDING_PATIENCE: Duration = Duration::from_secs(600);

async fn room_of(
    school: &Arc<School>,
    headers: &HeaderMap,
) -> Result<(ClassId, SharedRoom, Device), Refusal> {
    let token = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
    let token = token.and_then(|value| value.strip_prefix("Bearer ")?.parse().ok());
    let Token { class, secret } = token.ok_or(Refusal::Forbidden)?;
    Ok((class, school.room(class).await?.ok_or(Refusal::Forbidden)?, Device::of(secret)))
}

/// Holds its permit until the last of it has been sent.
struct Transfer {
    bytes: Bytes,
    _permit: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Transfer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// As bytes that a browser will neither show as a page nor keep.
async fn send(
    school: &School,
    class: ClassId,
    key: Option<Key>,
    permit: OwnedSemaphorePermit,
) -> Result<Response, Refused> {
    let key = key.ok_or(Refusal::Forbidden)?;
    let bytes = school.store.get(class, key).await?.ok_or(Refusal::Unavailable)?;
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    Ok((headers, Bytes::from_owner(Transfer { bytes, _permit: permit })).into_response())
}

pub async fn fetch(
    State(school): State<Arc<School>>,
    Path(file): Path<String>,
    headers: HeaderMap,
) -> Result<Response, Refused> {
    let (class, room, device) = room_of(&school, &headers).await?;
    let mut room = room.lock().await;
    let (member, permit) = room.begin_transfer(device).await?;
    let key = file.parse().ok().and_then(|file| room.key_for(member, file));
    drop(room);
    send(&school, class, key, permit).await
}

pub async fn store(
    State(school): State<Arc<School>>,
    Path(name): Path<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<StatusCode, Refused> {
    let (class, room, device) = room_of(&school, &headers).await?;
    let (_, _permit) = room.lock().await.begin_transfer(device).await?;
    let bytes = read_body(body, limits::FILE_BYTES, SENDING_PATIENCE).await?;
    let hashed = bytes.clone();
    let hashing = tokio::task::spawn_blocking(move || FileId::of(&hashed));
    let file = hashing.await.map_err(|_| Refusal::Unavailable)?;
    if name.parse() != Ok(file) {
        return Err(Refusal::Malformed.into());
    }
    // If the sender hung up half way through this, the file would be in the store but in no class.
    let keeping = school.tasks.spawn(keep(school.clone(), (class, room, device), file, bytes));
    keeping.await.map_err(|_| Refusal::Unavailable)??;
    Ok(StatusCode::NO_CONTENT)
}

async fn keep(
    school: Arc<School>,
    (id, room, device): (ClassId, SharedRoom, Device),
    file: FileId,
    bytes: Bytes,
) -> Result<(), Refusal> {
    let (key, size) = (Key(crate::random()), bytes.len());
    school.store.put(id, key, bytes).await?;
    let mut room = room.lock().await;
    let result = room
        .commit(|class| {
            let member = class.role(device).map_err(|_| Refusal::Forbidden)?;
            class.store_file(member, file, key, size)
        })
        .await;
    // The class may have had the file already. After no answer, it may have this one all the same.
    let is_spare = result != Err(Refusal::Unavailable) && room.key(file) != Some(key);
    drop(room);
    if is_spare {
        school.store.remove(id, key).await?;
    }
    result
}

/// Anyone who has a short link may follow it, as with an ordinary one.
pub async fn follow_link(
    State(school): State<Arc<School>>,
    Path(link): Path<String>,
) -> Result<Response, Refused> {
    let ids = link.split_once('-').and_then(|(class, id)| class.parse().ok().zip(id.parse().ok()));
    let (class, id) = ids.ok_or(Refusal::Forbidden)?;
    let room = school.room(class).await?.ok_or(Refusal::Forbidden)?;
    let mut room = room.lock().await;
    let (_, file) = *room.class().await?.links.get(&id).ok_or(Refusal::Forbidden)?;
    let (key, permit) = (room.key(file), room.begin_public_transfer()?);
    drop(room);
    send(&school, class, key, permit).await
}
