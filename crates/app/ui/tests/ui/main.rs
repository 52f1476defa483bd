//! Drives the panels with pointer, key and touch events, and no browser.
#![cfg(test)]

mod blocks;
mod browsers;
mod building;
mod exchange;
mod finding;
mod games;
mod kept;
mod keyboard;
mod keyboard_layouts;
mod language;
mod layout;
mod lesson_maker;
mod lessons;
mod making;
mod marking;
mod models;
mod monkey;
mod people;
mod posing;
mod projects;
mod scripts;
mod slips;
mod stage;
mod steering;
mod student;
mod time;
mod typing;
mod voices;
