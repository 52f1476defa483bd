//! Drives the panels with pointer, key and touch events, and no browser.
#![cfg(test)]

mod keyboard;
mod monkey;
mod student;
