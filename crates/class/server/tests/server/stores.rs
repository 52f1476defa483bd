//! One suite, for both stores.

use axum::body::Bytes;
use futures_util::StreamExt as _;
use futures_util::future::join_all;
use runaway_class_protocol::{ClassId, Code};
use runaway_class_server::store::{Cursor, Key, Listing, Nats, Sqlite, Store, StoreError};
use tempfile::TempDir;

use crate::nats::Cluster;

const MOST_BYTES: u64 = 8_000_000;

async fn texts(store: &dyn Store, class: ClassId, after: Cursor) -> Vec<Bytes> {
    store.read(class, after).await.unwrap().into_iter().map(|(_, record)| record).collect()
}

async fn a_log_takes_a_record_only_at_its_end(store: &dyn Store) {
    let (class, other, start) = (ClassId(u64::MAX), ClassId(2), Cursor::default());
    let first = store.append(class, start, "a".into()).await.unwrap().unwrap();
    store.append(other, start, "other".into()).await.unwrap().unwrap();
    assert_eq!(store.append(class, start, "late".into()).await, Ok(None));

    let racing = join_all((0..20).map(|_| store.append(class, first, "b".into()))).await;
    let winners: Vec<_> = racing.into_iter().filter_map(Result::unwrap).collect();
    let [second] = winners[..] else { panic!("{winners:?}") };
    let third = store.append(class, second, "c".into()).await.unwrap().unwrap();
    assert_eq!(texts(store, class, start).await, ["a", "b", "c"]);
    assert_eq!(texts(store, class, second).await, ["c"]);

    store.trim(class, second).await.unwrap();
    assert_eq!(texts(store, class, start).await, ["b", "c"]);
    assert_eq!(store.last(class).await, Ok(Some((third, "c".into()))));
    assert_eq!(texts(store, other, start).await, ["other"]);
}

async fn a_file_is_of_one_class(store: &dyn Store) {
    let (class, other) = (ClassId(3), ClassId(4));
    let large: Bytes = (0..1_500_000).map(|index: u32| (index % 251) as u8).collect();
    for (key, bytes) in [(Key(u64::MAX), large), (Key(1), Bytes::new())] {
        store.put(class, key, bytes.clone()).await.unwrap();
        assert!(store.get(class, key).await == Ok(Some(bytes)));
        assert_eq!(store.get(other, key).await, Ok(None));
        for _ in 0..2 {
            store.remove(class, key).await.unwrap();
            assert_eq!(store.get(class, key).await, Ok(None));
        }
    }
}

async fn a_full_store_refuses_and_can_still_erase(store: &dyn Store) {
    let [listing, spared] =
        [5, 6].map(|id| Listing { code: Code::from_random(id), class: ClassId(id), date: 7 });
    for own in [listing, spared] {
        assert_eq!(store.list(own).await, Ok(true));
        assert_eq!(store.list(Listing { class: ClassId(9), ..own }).await, Ok(false));
        store.put(own.class, Key(0), "kept".into()).await.unwrap();
    }
    let (class, chunk) = (listing.class, Bytes::from(vec![1; 100_000]));
    let (mut last, mut answered, mut key) = (Cursor::default(), 0, 1);
    loop {
        let appended = store.append(class, last, chunk.clone()).await;
        let put = store.put(class, Key(key), chunk.clone()).await;
        key += 1;
        match (appended, put) {
            (Ok(cursor), _) => (last, answered) = (cursor.unwrap(), answered + 1),
            (Err(StoreError::Full), Err(StoreError::Full)) => break,
            (Err(StoreError::Full), Ok(())) => {}
            other => panic!("{other:?}"),
        }
        assert!(key < 200, "it never filled");
    }
    assert_eq!(texts(store, class, Cursor::default()).await.len(), answered);

    store.erase(class, listing.code).await.unwrap();
    store.scrub().await.unwrap();
    assert_eq!(store.last(class).await, Ok(None));
    assert_eq!(store.append(class, last, "late".into()).await, Ok(None));
    assert_eq!(store.get(class, Key(1)).await, Ok(None));
    assert_eq!(store.find(listing.code).await, Ok(None));
    assert_eq!(store.listings().await, Ok(vec![spared]));
    assert_eq!(store.get(spared.class, Key(0)).await, Ok(Some("kept".into())));
    store.put(spared.class, Key(1), vec![1; 1_000_000].into()).await.unwrap();
}

async fn suite(store: &dyn Store) {
    store.check().await.unwrap();
    a_log_takes_a_record_only_at_its_end(store).await;
    a_file_is_of_one_class(store).await;
    a_full_store_refuses_and_can_still_erase(store).await;
}

#[tokio::test]
async fn sqlite() {
    let folder = TempDir::new().unwrap();
    let store = Sqlite::open(folder.path(), Some(MOST_BYTES)).unwrap();
    suite(&store).await;
    assert_eq!(Sqlite::open(folder.path(), None).err(), Some(StoreError::InUse));

    drop(store);
    let file = rusqlite::Connection::open(folder.path().join(Sqlite::FILE)).unwrap();
    file.pragma_update(None, "user_version", 2).unwrap();
    assert_eq!(Sqlite::open(folder.path(), None).err(), Some(StoreError::Newer(2)));
}

#[tokio::test]
async fn nats() {
    let cluster = Cluster::start(1);
    let store = Nats::open(&cluster.address(0), Some(MOST_BYTES)).await.unwrap();
    suite(&store).await;

    let mut news = store.listen(ClassId(1)).await.unwrap().unwrap();
    store.check().await.unwrap();
    let second = Nats::open(&cluster.address(0), Some(MOST_BYTES)).await.unwrap();
    second.announce(ClassId(2), "not for it".into()).await;
    second.announce(ClassId(1), "hello".into()).await;
    assert_eq!(news.next().await, Some("hello".into()));

    let context =
        async_nats::jetstream::new(async_nats::connect(cluster.address(0)).await.unwrap());
    let listings = context.get_key_value("runaway-listings").await.unwrap();
    listings.put("format", "2".into()).await.unwrap();
    assert_eq!(Nats::open(&cluster.address(0), None).await.err(), Some(StoreError::Newer(2)));
}

/// Each record says which it meant to follow.
#[tokio::test]
async fn two_servers_on_a_cluster_never_both_add_to_the_same_end() {
    let cluster = Cluster::start(3);
    let open = async |node| loop {
        // Until the cluster has a leader.
        match Nats::open(&cluster.address(node), None).await {
            Ok(store) => break store,
            Err(_) => tokio::time::sleep(std::time::Duration::from_millis(200)).await,
        }
    };
    let stores = [open(0).await, open(1).await];
    let race = async |store: &Nats| {
        let (mut last, mut won) = (Cursor::default(), 0);
        for _ in 0..300 {
            match store.append(ClassId(1), last, format!("{last:?}").into()).await.unwrap() {
                Some(cursor) => (last, won) = (cursor, won + 1),
                None => last = store.last(ClassId(1)).await.unwrap().unwrap().0,
            }
        }
        won
    };
    let won: usize = join_all(stores.iter().map(race)).await.into_iter().sum();
    let records = stores[0].read(ClassId(1), Cursor::default()).await.unwrap();
    for pair in records.windows(2) {
        assert_eq!(pair[1].1, format!("{:?}", pair[0].0));
    }
    assert_eq!(records.len(), won);
}
