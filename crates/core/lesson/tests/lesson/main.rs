#![cfg(test)]

mod checks;
mod course;
mod released;
mod support;
