//! Drives the editor by actions, with no panels and no browser.
#![cfg(test)]

mod closing;
mod driver;
mod exporting;
mod gestures;
mod help;
mod importing;
mod lessons;
mod many;
mod modes;
mod outline;
mod palette;
mod posing;
mod properties;
mod release;
mod telling;
mod undoing;
