//! Presses, drags and types at random, as a toddler would. The editor must never panic, or hold what it cannot save.
#![cfg(test)]

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::future::ready;
use std::path::Path;
use std::rc::Rc;
use std::task::Waker;

use egui::{
    ColorImage, Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, TouchPhase, pos2, vec2,
};
use rand_core::RngCore as _;
use rand_pcg::Pcg32;
use runaway_codecs::Codecs;
use runaway_editor::{Batch, Clip, Editor, Files, Film, Later, Launch, Platform, Refused, Voice};
use runaway_project::file;
use runaway_render::Frame;
use serde_json::json;

#[derive(Default)]
struct Pretend {
    tasks: RefCell<Vec<Later<()>>>,
    storage: RefCell<BTreeMap<String, String>>,
    parcels: RefCell<BTreeMap<String, String>>,
    milliseconds: Cell<u64>,
}

fn now<T: 'static>(value: T) -> Later<T> {
    Box::pin(ready(value))
}

impl Platform for Pretend {
    fn spawn(&self, task: Later<()>) {
        self.tasks.borrow_mut().push(task);
    }

    fn fetch(&self, path: &str) -> Later<Result<Vec<u8>, String>> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..");
        let names = |folder: &str| {
            let entries = root.join(folder).read_dir().unwrap();
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect::<BTreeSet<_>>()
        };
        if path != "assets/index.json" {
            return now(std::fs::read(root.join(path)).map_err(|error| error.to_string()));
        }
        let lessons: Vec<_> =
            names("assets/lessons").iter().map(|file| json!({ "file": file, "title": file })).collect();
        let models = names("assets/models")
            .into_iter()
            .map(|name| json!({ "files": names(&format!("assets/models/{name}")), "name": name }));
        now(Ok(json!({ "models": models.collect::<Vec<_>>(), "examples": names("assets/examples"), "lessons": lessons, "languages": [["en", "English"], ["fr", "Français"]] })
            .to_string()
            .into_bytes()))
    }

    fn words(&self, language: &str) -> Later<Option<Vec<String>>> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../assets/words");
        now(["en", language]
            .map(|code| std::fs::read_to_string(folder.join(format!("{code}.ftl"))).ok())
            .into_iter()
            .collect())
    }

    fn forced_colors(&self) -> Option<[egui::Color32; 3]> {
        None
    }

    fn codecs(&self) -> Later<Result<Codecs, String>> {
        now(Err("none here".to_owned()))
    }

    fn picture(&self, _: &str) -> Later<Option<ColorImage>> {
        now(None)
    }

    fn decode_picture(&self, _: &[u8]) -> Later<Option<ColorImage>> {
        now(None)
    }

    fn load_sound(&self, _: u32, _: Clip<'_>) -> Later<bool> {
        now(true)
    }

    fn forget_sound(&self, _: u32) {}

    fn play_sounds(&self, voices: &[Voice]) {
        assert!(
            voices.iter().all(|voice| voice.seconds_in >= 0.0 && voice.gain.is_finite() && voice.pan.abs() <= 1.001),
            "{voices:?}"
        );
    }

    fn prefers_less_motion(&self) -> bool {
        false
    }

    fn set_full_screen(&self, _: bool) {}

    fn is_full_screen(&self) -> bool {
        false
    }

    fn lettering(&self, _: &str, _: f32, _: f32) -> Option<ColorImage> {
        Some(ColorImage::from_rgba_unmultiplied([2, 2], &[255; 16]))
    }

    fn stage(&self, _: Rect, _: &Rc<RefCell<Frame>>) -> Shape {
        Shape::Noop
    }

    fn thumbnail(&self, _: &Frame) -> Option<String> {
        Some("picture".to_owned())
    }

    fn photograph(&self, _: &Frame, [width, height]: [u32; 2]) -> Option<Vec<u8>> {
        Some(vec![255; 4 * (width * height) as usize])
    }

    fn film(&self, _: [u32; 2], _: u32) -> Later<Result<Box<dyn Film>, String>> {
        now(Err("none here".to_owned()))
    }

    fn other_letters(&self) -> Option<egui::GlyphRasterizer> {
        None
    }

    fn stopwatch(&self) -> f64 {
        self.date() as f64
    }

    fn date(&self) -> u64 {
        self.milliseconds.replace(self.milliseconds.get() + 15)
    }

    fn date_words(&self, date: u64) -> String {
        date.to_string()
    }

    fn random(&self) -> u64 {
        self.date()
    }

    fn read(&self, prefix: &str) -> Later<Result<Vec<(String, String)>, Refused>> {
        now(Ok(self.storage.borrow().clone().into_iter().filter(|(key, _)| key.starts_with(prefix)).collect()))
    }

    fn write(&self, batch: Batch) -> Later<Result<(), Refused>> {
        let mut storage = self.storage.borrow_mut();
        assert!(
            batch.guard.is_none_or(|(key, seen)| storage.get(&key) == seen.as_ref()),
            "a tab on its own never clashes"
        );
        storage.retain(|key, _| !batch.deletes.contains(key));
        storage.extend(batch.puts);
        now(Ok(()))
    }

    fn preference(&self, _: &str) -> Option<String> {
        None
    }

    fn set_preference(&self, _: &str, _: &str) {}

    fn keep_for_rescue(&self, _: &str, content: &str, parcels: Vec<(String, String)>) {
        self.parcels.borrow_mut().extend(parcels);
        let whole = self
            .parcels
            .borrow()
            .iter()
            .fold(content.to_owned(), |text, (id, parcel)| text.replace(&format!("@{id}"), parcel));
        assert_eq!(file::read(&whole).map(|document| file::write(&document)), Ok(whole));
    }

    fn guard_leaving(&self, _: bool) {}

    fn pick_files(&self) -> Later<Files> {
        now(vec![("frozen.runaway".to_owned(), include_bytes!("../../../../tests/formats/format-1.runaway").to_vec())])
    }

    fn download(&self, _: &str, _: &[u8]) {}

    fn clipboard(&self) -> Later<Option<String>> {
        now(None)
    }

    fn address(&self) -> String {
        "page".to_owned()
    }

    fn forget_launch(&self) {}
}

struct Monkey {
    editor: Editor,
    platform: Rc<Pretend>,
    context: Context,
    page: Rect,
    random: Pcg32,
    /// The middle of everything that the last frame named.
    targets: Vec<Pos2>,
    frames: u32,
}

impl Monkey {
    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.frames += 1;
        let mut input = RawInput {
            screen_rect: Some(self.page),
            time: Some(f64::from(self.frames) * 0.05),
            events,
            ..RawInput::default()
        };
        self.editor.filter_input(&mut input);
        let mut output = self.context.run_ui(input, |ui| self.editor.ui(ui));
        let nodes = output.platform_output.accesskit_update.take().into_iter().flat_map(|update| update.nodes);
        let named = nodes.filter(|(_, node)| node.label().is_some()).filter_map(|(_, node)| node.bounds());
        self.targets =
            named.map(|rect| pos2((rect.x0 + rect.x1) as f32 / 2.0, (rect.y0 + rect.y1) as f32 / 2.0)).collect();
        output.drop_without_applying_deltas();

        let mut tasks = self.platform.tasks.take();
        tasks.retain_mut(|task| task.as_mut().poll(&mut std::task::Context::from_waker(Waker::noop())).is_pending());
        self.platform.tasks.borrow_mut().append(&mut tasks);
    }

    fn point(&mut self) -> Pos2 {
        let anywhere = pos2(self.below(1400) as f32, self.below(1100) as f32);
        let index = self.below(self.targets.len() * 9 / 8 + 1);
        self.targets.get(index).copied().unwrap_or(anywhere)
    }

    fn act(&mut self) {
        use Key::*;
        let modifiers =
            [Modifiers::SHIFT, Modifiers::COMMAND, Modifiers::ALT].get(self.below(9)).copied().unwrap_or_default();
        let button = if self.below(12) == 0 { PointerButton::Secondary } else { PointerButton::Primary };
        let press =
            |pos, pressed| vec![Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }];
        let touch = |id, phase, pos| Event::Touch {
            device_id: egui::TouchDeviceId(0),
            id: egui::TouchId(id),
            phase,
            pos,
            force: None,
        };
        let (from, to) = (self.point(), self.point());
        let keys = [
            Tab, Tab, Enter, Enter, Escape, Space, Delete, Backspace, ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Home,
            End, A, D, M, N, O, T, B, J, L, P, R, Period, Comma, Num6, Z, Y, Num1, Num2, Num3, Num4, Num5,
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
        let (key, text) = (keys[self.below(keys.len())], typed[self.below(typed.len())].to_owned());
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
                .map(|pressed| vec![Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }])
                .into(),
            17 | 18 => vec![vec![Event::Text(text)]],
            _ => vec![vec![[Event::Copy, Event::Cut, Event::Paste(text)][self.below(3)].clone()]],
        };
        self.frame(vec![Event::ModifiersChanged(modifiers)]);
        frames.into_iter().for_each(|events| self.frame(events));
        self.frame(Vec::new());
    }
}

#[test]
fn five_thousand_random_actions_never_panic() {
    let mut programs = BTreeSet::new();
    for (seed, (size, is_touch)) in (0..).zip([
        (vec2(1366.0, 768.0), false),
        (vec2(1920.0, 1080.0), false),
        (vec2(768.0, 1024.0), true),
        (vec2(683.0, 384.0), false),
        (vec2(260.0, 200.0), true),
    ]) {
        let (platform, context) = (Rc::new(Pretend::default()), Context::default());
        let mut editor = Editor::new(
            platform.clone(),
            Launch { open: Some("assets/examples/dodge-the-spiders.rwy".to_owned()), ..Launch::default() },
        );
        editor.attach(&context, is_touch);
        context.enable_accesskit();
        let mut monkey = Monkey {
            editor,
            platform,
            context,
            page: Rect::from_min_size(Pos2::ZERO, size),
            random: Pcg32::new(seed, 4),
            targets: Vec::new(),
            frames: 0,
        };
        for _ in 0..1000 {
            monkey.act();
            programs.insert(monkey.editor.text());
        }
    }
    assert!(programs.len() > 150, "the monkey made only {} programs, so it is not reaching the editor", programs.len());
}
