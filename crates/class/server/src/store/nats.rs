//! The store of a district: NATS JetStream, which many servers share.
//!
//! The logs are one stream, with a subject for each class. The files are an object store, and the
//! listings are key-values. It uses nothing that NATS 2.9 lacks.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Duration;

use async_nats::jetstream::context::PublishErrorKind;
use async_nats::jetstream::message::{PublishMessage, StreamMessage};
use async_nats::jetstream::object_store::{self, GetErrorKind, InfoErrorKind, ObjectStore};
use async_nats::jetstream::stream::{self, DiscardPolicy, RawMessageError, RawMessageErrorKind};
use async_nats::jetstream::{self, kv};
use async_nats::{Client, ConnectOptions, ServerAddr};
use async_trait::async_trait;
use axum::body::Bytes;
use base64::Engine as _;
use futures_util::stream::BoxStream;
use futures_util::{StreamExt as _, TryStreamExt as _};
use runaway_class_protocol::{ClassId, Code, to_json};
use tokio::io::AsyncReadExt as _;

use super::{Cursor, FORMAT, Key, Listing, Result, Store, StoreError};

const LOGS: &str = "runaway-logs";
const FILES: &str = "runaway-files";
const LISTINGS: &str = "runaway-listings";
/// The one key among the listings that is no code.
const FORMAT_KEY: &str = "format";
/// While a cluster picks a new leader nothing answers, and the pages should hear so soon.
const PATIENCE: Duration = Duration::from_secs(3);
/// For what takes many messages.
const LONG_PATIENCE: Duration = Duration::from_secs(30);
/// For a file's description, and the headers of its pieces.
const SPARE_BYTES: u64 = 50_000;
const ABANDONED_SECONDS: i64 = 60 * 60;

pub struct Nats {
    client: Client,
    context: jetstream::Context,
    logs: stream::Stream,
    files: ObjectStore,
    /// The streams under the files and the listings. Their own ways of deleting write a marker,
    /// which a full store refuses and a term would pile up.
    files_stream: stream::Stream,
    listings_stream: stream::Stream,
    listings: kv::Store,
    is_limited: bool,
}

/// NATS tells that it is full only in words.
fn fault(error: impl Error) -> StoreError {
    let said = error.to_string();
    let causes = std::iter::successors(error.source(), |&cause| cause.source());
    let all: String = causes.map(ToString::to_string).chain([said.clone()]).collect();
    let signs = ["maximum bytes exceeded", "insufficient resources", "limits exceeded"];
    if signs.iter().any(|sign| all.contains(sign)) {
        StoreError::Full
    } else {
        StoreError::Failed(said)
    }
}

async fn in_time<T>(patience: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(patience, work).await.map_err(fault)?
}

fn found(
    message: std::result::Result<StreamMessage, RawMessageError>,
) -> Result<Option<(Cursor, Bytes)>> {
    match message {
        Ok(message) => Ok(Some((Cursor(message.sequence), message.payload))),
        Err(error) if error.kind() == RawMessageErrorKind::NoMessageFound => Ok(None),
        Err(error) => Err(fault(error)),
    }
}

fn log_subject(class: ClassId) -> String {
    format!("runaway.log.{class}")
}

fn news_subject(class: ClassId) -> String {
    format!("runaway.news.{class}")
}

fn key_subject(key: &str) -> String {
    format!("$KV.{LISTINGS}.{key}")
}

fn file_name(class: ClassId, Key(key): Key) -> String {
    format!("{class}/{key:016x}")
}

impl Nats {
    /// `addresses` are URLs with commas between. What is not there yet is made, with three copies
    /// if the server is in a cluster. `most_bytes` is shared equally by the logs and the files.
    pub async fn open(addresses: &str, most_bytes: Option<u64>) -> Result<Self> {
        let addresses = addresses.split(',').map(|address| address.trim().parse());
        let addresses: Vec<ServerAddr> =
            addresses.collect::<std::result::Result<_, _>>().map_err(fault)?;
        let mut options = ConnectOptions::new().name("runaway").ping_interval(PATIENCE);
        if let Some((user, password)) = addresses[0].username().zip(addresses[0].password()) {
            options = options.user_and_password(user.to_owned(), password.to_owned());
        }
        let client = options.connect(addresses).await.map_err(fault)?;
        let copies = if client.server_info().cluster.is_some() { 3 } else { 1 };
        let mut context = jetstream::new(client.clone());
        context.set_timeout(PATIENCE);

        // As ADR-8 specifies a bucket. The library's own way needs a figure that NATS 2.9 lacks.
        let config = stream::Config {
            name: format!("KV_{LISTINGS}"),
            subjects: vec![key_subject(">")],
            max_messages_per_subject: 1,
            allow_rollup: true,
            deny_delete: true,
            discard: DiscardPolicy::New,
            num_replicas: copies,
            ..Default::default()
        };
        let listings_stream = context.get_or_create_stream(config).await.map_err(fault)?;
        let listings = context.get_key_value(LISTINGS).await.map_err(fault)?;
        let stored =
            listings_stream.get_last_raw_message_by_subject(&key_subject(FORMAT_KEY)).await;
        match found(stored)?.map(|(_, format)| serde_json::from_slice(&format)) {
            None => _ = listings.put(FORMAT_KEY, to_json(&FORMAT).into()).await.map_err(fault)?,
            Some(Ok(FORMAT)) => {}
            Some(other) => return Err(StoreError::Newer(other.map_err(fault)?)),
        }

        let config = stream::Config {
            name: LOGS.to_owned(),
            subjects: vec!["runaway.log.*".to_owned()],
            discard: DiscardPolicy::New,
            num_replicas: copies,
            ..Default::default()
        };
        let logs = context.get_or_create_stream(config).await.map_err(fault)?;
        let config = object_store::Config {
            bucket: FILES.to_owned(),
            num_replicas: copies,
            ..Default::default()
        };
        let files = match context.get_object_store(FILES).await {
            Ok(files) => files,
            Err(_) => context.create_object_store(config).await.map_err(fault)?,
        };
        let files_stream = context.get_stream(format!("OBJ_{FILES}")).await.map_err(fault)?;

        let max_bytes = most_bytes.map_or(-1, |most| (most / 2).cast_signed());
        for stream in [&logs, &files_stream] {
            let config = &stream.cached_info().config;
            if config.max_bytes != max_bytes {
                let config = stream::Config { max_bytes, ..config.clone() };
                context.update_stream(config).await.map_err(fault)?;
            }
        }
        let is_limited = most_bytes.is_some();
        Ok(Self {
            client,
            context,
            logs,
            files,
            files_stream,
            listings_stream,
            listings,
            is_limited,
        })
    }

    async fn all_files(&self) -> Result<Vec<object_store::ObjectInfo>> {
        let reading =
            async { self.files.list().await.map_err(fault)?.map_err(fault).try_collect().await };
        in_time(LONG_PATIENCE, reading).await
    }

    /// The subjects are those of NATS's specification of object stores, ADR-20.
    async fn purge_file(&self, info: &object_store::ObjectInfo) -> Result<()> {
        let name = base64::engine::general_purpose::URL_SAFE.encode(&info.name);
        for subject in [format!("$O.{FILES}.C.{}", info.nuid), format!("$O.{FILES}.M.{name}")] {
            self.files_stream.purge().filter(subject).await.map_err(fault)?;
        }
        Ok(())
    }
}

#[async_trait]
impl Store for Nats {
    async fn append(&self, class: ClassId, last: Cursor, record: Bytes) -> Result<Option<Cursor>> {
        // A cluster of NATS 2.9 checks the last sequence as a record arrives, so two that arrive
        // together both pass. It checks a message's id as it is stored, and there the second fails.
        let message = PublishMessage::build()
            .payload(record)
            .expected_last_subject_sequence(last.0)
            .message_id(format!("{class}.{}", last.0));
        let publishing = async {
            let sent = self.context.send_publish(log_subject(class), message).await;
            match sent.map_err(fault)?.await {
                Ok(stored) => Ok((!stored.duplicate).then_some(Cursor(stored.sequence))),
                Err(error) if error.kind() == PublishErrorKind::WrongLastSequence => Ok(None),
                Err(error) => Err(fault(error)),
            }
        };
        in_time(PATIENCE, publishing).await
    }

    async fn read(&self, class: ClassId, mut after: Cursor) -> Result<Vec<(Cursor, Bytes)>> {
        let subject = log_subject(class);
        let mut records = Vec::new();
        loop {
            let next = self.logs.get_first_raw_message_by_subject(&subject, after.0 + 1);
            let Some(record) = in_time(PATIENCE, async { found(next.await) }).await? else {
                return Ok(records);
            };
            after = record.0;
            records.push(record);
        }
    }

    async fn last(&self, class: ClassId) -> Result<Option<(Cursor, Bytes)>> {
        let subject = log_subject(class);
        in_time(PATIENCE, async {
            found(self.logs.get_last_raw_message_by_subject(&subject).await)
        })
        .await
    }

    async fn trim(&self, class: ClassId, first: Cursor) -> Result<()> {
        let purge = self.logs.purge().filter(log_subject(class)).sequence(first.0);
        in_time(PATIENCE, async { purge.await.map(drop).map_err(fault) }).await
    }

    async fn put(&self, class: ClassId, key: Key, bytes: Bytes) -> Result<()> {
        // NATS would take as much of it as fitted, and keep that.
        if self.is_limited {
            let info =
                in_time(PATIENCE, async { self.files_stream.get_info().await.map_err(fault) });
            let info = info.await?;
            if info.state.bytes + bytes.len() as u64 + SPARE_BYTES > info.config.max_bytes as u64 {
                return Err(StoreError::Full);
            }
        }
        let (name, mut reader) = (file_name(class, key), &bytes[..]);
        let putting = self.files.put(name.as_str(), &mut reader);
        in_time(LONG_PATIENCE, async { putting.await.map(drop).map_err(fault) }).await
    }

    async fn get(&self, class: ClassId, key: Key) -> Result<Option<Bytes>> {
        let getting = async {
            let mut object = match self.files.get(file_name(class, key)).await {
                Err(error) if error.kind() == GetErrorKind::NotFound => return Ok(None),
                object => object.map_err(fault)?,
            };
            let mut bytes = Vec::with_capacity(object.info().size);
            if object.info().size > 0 {
                object.read_to_end(&mut bytes).await.map_err(fault)?;
            }
            Ok(Some(bytes.into()))
        };
        in_time(LONG_PATIENCE, getting).await
    }

    async fn remove(&self, class: ClassId, key: Key) -> Result<()> {
        let removing = async {
            match self.files.info(file_name(class, key)).await {
                Err(error) if error.kind() == InfoErrorKind::NotFound => Ok(()),
                info => self.purge_file(&info.map_err(fault)?).await,
            }
        };
        in_time(LONG_PATIENCE, removing).await
    }

    async fn list(&self, listing: Listing) -> Result<bool> {
        let creating = async {
            match self.listings.create(listing.code.to_string(), to_json(&listing).into()).await {
                Err(error) if error.kind() == kv::CreateErrorKind::AlreadyExists => Ok(false),
                created => created.map(|_| true).map_err(fault),
            }
        };
        in_time(PATIENCE, creating).await
    }

    /// From the leader, since a copy may not have heard of a class that has just begun.
    async fn find(&self, code: Code) -> Result<Option<Listing>> {
        let subject = key_subject(&code.to_string());
        let asking = self.listings_stream.get_last_raw_message_by_subject(&subject);
        let stored = in_time(PATIENCE, async { found(asking.await) }).await?;
        stored.map(|(_, json)| serde_json::from_slice(&json).map_err(fault)).transpose()
    }

    async fn listings(&self) -> Result<Vec<Listing>> {
        let reading =
            async { self.listings.keys().await.map_err(fault)?.map_err(fault).try_collect().await };
        let keys: Vec<String> = in_time(LONG_PATIENCE, reading).await?;
        let mut listings = Vec::new();
        for code in keys.iter().filter_map(|key| key.parse().ok()) {
            listings.extend(self.find(code).await?);
        }
        Ok(listings)
    }

    async fn erase(&self, class: ClassId, code: Code) -> Result<()> {
        let purge = self.logs.purge().filter(log_subject(class));
        in_time(PATIENCE, async { purge.await.map_err(fault) }).await?;

        let start = format!("{class}/");
        for info in self.all_files().await?.iter().filter(|info| info.name.starts_with(&start)) {
            in_time(PATIENCE, self.purge_file(info)).await?;
        }
        let purge = self.listings_stream.purge().filter(key_subject(&code.to_string()));
        in_time(PATIENCE, async { purge.await.map(drop).map_err(fault) }).await
    }

    /// A write that was cut short leaves pieces that are of no file, and so of no class.
    async fn scrub(&self) -> Result<()> {
        let start = format!("$O.{FILES}.C.");
        let reading = async {
            let subjects = self.files_stream.info_with_subjects(format!("{start}>")).await;
            subjects.map_err(fault)?.map_err(fault).try_collect().await
        };
        let mut pieces: BTreeMap<String, usize> = in_time(LONG_PATIENCE, reading).await?;
        for info in self.all_files().await? {
            pieces.remove(&format!("{start}{}", info.nuid));
        }
        for subject in pieces.into_keys() {
            let Ok(last) = self.files_stream.get_last_raw_message_by_subject(&subject).await else {
                continue;
            };
            let seconds = (crate::now() / 1000).cast_signed() - last.time.unix_timestamp();
            if seconds > ABANDONED_SECONDS {
                self.files_stream.purge().filter(subject).await.map_err(fault)?;
            }
        }
        Ok(())
    }

    async fn check(&self) -> Result<()> {
        self.last(ClassId(0)).await.map(drop)
    }

    async fn listen(&self, class: ClassId) -> Result<Option<BoxStream<'static, Bytes>>> {
        let subscribing = async { self.client.subscribe(news_subject(class)).await.map_err(fault) };
        let news = in_time(PATIENCE, subscribing).await?;
        Ok(Some(news.map(|message| message.payload).boxed()))
    }

    async fn announce(&self, class: ClassId, news: Bytes) {
        // With no connection, waiting for room in the queue would hold the class up.
        if self.client.connection_state() == async_nats::connection::State::Connected {
            _ = tokio::time::timeout(PATIENCE, self.client.publish(news_subject(class), news))
                .await;
        }
    }
}
