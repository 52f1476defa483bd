//! Drives the editor by actions, with no panels and no browser.
#![cfg(test)]

mod driver;
mod exporting;
mod importing;
mod many;
mod modes;
mod release;
mod undoing;
