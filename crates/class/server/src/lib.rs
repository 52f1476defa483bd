//! Serves a site, and with a [`Store`] its live classes too.
//!
//! A class is an ordered log in the store, and all that a server holds of it follows from that log.
//! So any number of servers can share a store, and any of them can be killed. The server never
//! applies an edit or runs a program: it checks, numbers, stores and passes on.

mod allowance;
mod class;
mod guard;
mod ledger;
mod listen;
mod room;
mod routes;
mod school;
mod site;
pub mod store;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

pub use listen::{Server, Tls, stop_signal};
use runaway_class_protocol::Date;
pub use school::{School, Settings};
pub use site::Site;
pub use store::Store;

/// What a server offers.
pub struct Offer {
    pub site: Site,
    pub school: Option<Arc<School>>,
}

pub fn now() -> Date {
    let since = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH);
    since.unwrap_or(Duration::ZERO).as_millis() as Date
}

/// From the system's generator of secrets.
pub fn random() -> u64 {
    getrandom::u64().expect("the system gives random numbers")
}
