//! Presses, drags and types at random, as a toddler would. The editor must never panic, or hold
//! what it cannot save.

use std::collections::BTreeSet;
use std::rc::Rc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, TouchPhase, Vec2, pos2, vec2};
use egui_kittest::kittest::NodeT as _;
use rand_core::RngCore as _;
use rand_pcg::Pcg32;
use runaway_editor::Launch;
use runaway_platform::fake::{Fake, root};
use runaway_project::file;

use crate::student::{Device, Student};

const ACTIONS: usize = 1400;

struct Monkey {
    student: Student,
    random: Pcg32,
}

impl Monkey {
    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    /// Mostly the middle of something that has a name.
    fn point(&mut self) -> Pos2 {
        let nodes = self.student.nodes().map(|node| node.accesskit_node());
        let named =
            nodes.filter(|node| node.data().label().is_some()).filter_map(|node| node.raw_bounds());
        let targets: Vec<_> = named
            .map(|rect| pos2((rect.x0 + rect.x1) as f32, (rect.y0 + rect.y1) as f32) / 2.0)
            .collect();
        let anywhere = pos2(self.below(1400) as f32, self.below(1100) as f32);
        let index = self.below(targets.len() * 9 / 8 + 1);
        targets.get(index).copied().unwrap_or(anywhere)
    }

    fn act(&mut self) {
        use Key::*;
        let modifiers = [Modifiers::SHIFT, Modifiers::COMMAND, Modifiers::ALT]
            .get(self.below(9))
            .copied()
            .unwrap_or_default();
        let button =
            if self.below(12) == 0 { PointerButton::Secondary } else { PointerButton::Primary };
        let press = |pos, pressed| {
            vec![Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }]
        };
        let touch = |id, phase, pos| Event::Touch {
            device_id: egui::TouchDeviceId(0),
            id: egui::TouchId(id),
            phase,
            pos,
            force: None,
        };
        let from = self.point();
        let to = self.point();
        let keys = [
            Tab, Tab, Enter, Enter, Escape, Space, Delete, Backspace, ArrowUp, ArrowDown,
            ArrowLeft, ArrowRight, Home, End, A, D, M, N, O, T, B, J, L, P, R, Period, Comma, Num6,
            Z, Y, Num1, Num2, Num3, Num4, Num5, Num7, Num8, Num8, Num9, F, G, H, W, Q, U, K,
        ];
        let typed = [
            "5",
            "-0,5",
            "1e999",
            "ada.",
            "(",
            "\"é",
            "x + [",
            "1e300",
            " ",
            "שלום",
            "if ?:\n  f()",
            "add b = spider()",
            "def f(n):\n  f(n)",
        ];
        let key = keys[self.below(keys.len())];
        let text = typed[self.below(typed.len())].to_owned();
        let frames = match self.below(20) {
            0..8 => vec![press(from, true), press(from, false)],
            8..12 => vec![
                press(from, true),
                vec![Event::PointerMoved(from.lerp(to, 0.5))],
                vec![Event::PointerMoved(to)],
                press(to, false),
            ],
            12 => vec![
                [press(from, true), vec![touch(1, TouchPhase::Start, from)]].concat(),
                vec![Event::PointerMoved(to)],
                vec![touch(1, TouchPhase::Cancel, to)],
            ],
            13..17 => [true, false]
                .map(|pressed| {
                    vec![Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }]
                })
                .into(),
            17 | 18 => vec![vec![Event::Text(text)]],
            _ => vec![vec![[Event::Copy, Event::Cut, Event::Paste(text)][self.below(3)].clone()]],
        };
        self.student.send([Event::ModifiersChanged(modifiers)]);
        for events in frames {
            self.student.send(events);
        }
        self.student.frames(1);
    }
}

/// `least_programs` is how many different ones it must make, to show that it reaches the editor.
fn run_wild(seed: u64, size: Vec2, is_touch: bool, least_programs: usize) {
    let tab = Rc::<Fake>::default();
    let launch = Launch {
        open: Some("assets/examples/dodge-the-spiders.rwy".to_owned()),
        ..Launch::default()
    };
    let student = Student::launch(tab.clone(), Device { size, is_touch }, launch);
    let mut monkey = Monkey { student, random: Pcg32::new(seed, 4) };
    let frozen = std::fs::read(root().join("tests/formats/format-1.runaway")).unwrap();
    let mut programs = BTreeSet::new();
    let mut saved = BTreeSet::new();
    for action in 0..ACTIONS {
        // A game that is left playing has all the keys.
        if action % 20 == 0 {
            let modifiers = Modifiers::COMMAND | Modifiers::SHIFT;
            monkey.student.hold(modifiers).key_down(Key::Enter).key_up(Key::Enter);
        }
        tab.to_pick.replace(vec![("frozen.runaway".to_owned(), frozen.clone())]);
        monkey.act();
        programs.insert(monkey.student.text());
        saved.insert(tab.rescue.borrow().clone());
    }
    for file in saved {
        assert_eq!(file::read(&file).map(|document| file::write(&document)), Ok(file));
    }
    let clash = runaway_words::tr!("keep-clash-name", name = "");
    let labels = tab.profile.entries.borrow();
    assert!(
        labels.values().all(|text| !text.contains(clash.trim())),
        "a tab on its own never clashes"
    );
    assert!(
        programs.len() >= least_programs,
        "it made only {} programs, so it is not reaching the editor",
        programs.len()
    );
}

#[test]
fn on_a_laptop() {
    run_wild(0, vec2(1366.0, 768.0), false, 30);
}

#[test]
fn on_a_desktop() {
    run_wild(1, vec2(1920.0, 1080.0), false, 40);
}

#[test]
fn on_a_tablet() {
    run_wild(2, vec2(768.0, 1024.0), true, 40);
}

#[test]
fn on_a_phone() {
    run_wild(5, vec2(390.0, 780.0), true, 20);
}

#[test]
fn on_a_page_zoomed_to_twice_its_size() {
    run_wild(3, vec2(683.0, 384.0), false, 30);
}

#[test]
fn on_a_page_far_too_small() {
    run_wild(4, vec2(260.0, 200.0), true, 10);
}
