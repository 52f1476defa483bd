//! Whole classes: headless editors, and `runaway serve --class` as a process that can be killed.
#![cfg(test)]

mod frozen;
#[path = "../../../class/server/tests/server/nats.rs"]
mod nats;
mod network;
mod nothing_lost;
mod person;
mod server;
mod teaching;
