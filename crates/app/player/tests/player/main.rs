//! The player with no page round it.
#![cfg(test)]

mod audience;
mod playing;
mod standalone;
mod troubles;
