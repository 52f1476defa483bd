//! The server, on loopback, spoken to as a page would and as no page would.
#![cfg(test)]

mod access;
mod deleting;
mod limits;
mod nats;
mod stores;
mod support;
