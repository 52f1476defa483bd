#![cfg(test)]

mod conflicts;
mod editing;
mod files;
mod messages;
mod oracle;
mod random;
mod refactoring;
mod support;
mod together;
mod typing;
