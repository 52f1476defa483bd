//! A class's routes over HTTP.

mod files;
mod socket;

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{ConnectInfo, State};
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use runaway_class_protocol::door::{self, Answer, Approach, Wish};
use runaway_class_protocol::{Refusal, VERSION};
use serde::Deserialize;
use tower_http::cors::{Any, CorsLayer};

use crate::school::School;

const DOOR_BYTES: usize = 4000;
const DOOR_PATIENCE: Duration = Duration::from_secs(10);

pub fn routes(school: Arc<School>) -> Router {
    // A static site on another host may name this server. There are no cookies to be borrowed.
    let other_sites = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST, Method::PUT])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE])
        .max_age(Duration::from_secs(3600));
    Router::new()
        .route(&format!("/{}", door::DOOR), post(answer_door))
        .route(&format!("/{}", door::SOCKET), get(socket::open))
        .route(&format!("/{}/{{file}}", door::FILES), get(files::fetch).put(files::store))
        .route(&format!("/{}/{{link}}", door::LINKS), get(files::follow_link))
        .layer(other_sites)
        .route("/settings.json", get(settings))
        .route("/health", get(health))
        .with_state(school)
}

struct Refused(Refusal);

impl<T: Into<Refusal>> From<T> for Refused {
    fn from(reason: T) -> Self {
        Self(reason.into())
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let status = match self.0 {
            Refusal::Forbidden | Refusal::WrongPassword | Refusal::Locked => StatusCode::FORBIDDEN,
            Refusal::NoSuchClass => StatusCode::NOT_FOUND,
            Refusal::Malformed | Refusal::OtherVersion => StatusCode::BAD_REQUEST,
            Refusal::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Refusal::TooFast => StatusCode::TOO_MANY_REQUESTS,
            Refusal::Full => StatusCode::INSUFFICIENT_STORAGE,
            Refusal::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            Refusal::NameTaken
            | Refusal::NoWork
            | Refusal::NeedsFiles(_)
            | Refusal::NeedsSnapshot
            | Refusal::OutOfOrder
            | Refusal::TooMany => StatusCode::CONFLICT,
        };
        (status, Json(self.0)).into_response()
    }
}

async fn read_body(body: Body, most_bytes: usize, patience: Duration) -> Result<Bytes, Refusal> {
    // One that says how long it is need not be read to be refused.
    if axum::body::HttpBody::size_hint(&body).lower() > most_bytes as u64 {
        return Err(Refusal::TooLarge);
    }
    let reading = tokio::time::timeout(patience, axum::body::to_bytes(body, most_bytes));
    reading.await.map_err(|_| Refusal::Unavailable)?.map_err(|_| Refusal::TooLarge)
}

/// Tells the page that there is a class here.
async fn settings() -> impl IntoResponse {
    ([(header::CACHE_CONTROL, "no-cache")], Json(serde_json::json!({ "class": "./" })))
}

async fn health(State(school): State<Arc<School>>) -> Result<&'static str, Refused> {
    school.store.check().await?;
    if school.stopping.is_cancelled() { Err(Refusal::Unavailable.into()) } else { Ok("ok\n") }
}

fn sender(school: &School, peer: SocketAddr, headers: &HeaderMap) -> IpAddr {
    // A proxy adds to the end. Whatever is before that, the sender could have written.
    let forwarded = || {
        let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
        list.rsplit(',').next()?.trim().parse().ok()
    };
    school.settings.is_behind_proxy.then(forwarded).flatten().unwrap_or(peer.ip())
}

/// With no password, a page of any site that the tutor visits could otherwise start classes.
fn is_from_own_site(headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = Uri::try_from(origin.as_bytes()).unwrap_or_default();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    matches!(origin.host(), Some("localhost" | "127.0.0.1" | "[::1]"))
        || origin.authority().is_some_and(|own| Some(own.as_str()) == host)
}

async fn answer_door(
    State(school): State<Arc<School>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Answer>, Refused> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let body = read_body(body, DOOR_BYTES, DOOR_PATIENCE).await?;
    let Versioned { version } = serde_json::from_slice(&body).map_err(|_| Refusal::Malformed)?;
    if version != VERSION {
        return Err(Refusal::OtherVersion.into());
    }
    let Approach { wish, .. } = serde_json::from_slice(&body).map_err(|_| Refusal::Malformed)?;
    let is_unguarded = matches!(wish, Wish::Start { .. }) && school.settings.password.is_none();
    if is_unguarded && !is_from_own_site(&headers) {
        return Err(Refusal::Forbidden.into());
    }
    Ok(Json(school.answer_door(wish, sender(&school, peer, &headers)).await?))
}
