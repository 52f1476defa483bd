//! Drives the editor by actions, with no panels and no browser.
#![cfg(test)]

mod closing;
mod driver;
mod exporting;
mod many;
mod modes;
mod release;
mod undoing;
