//! The panels on a fake platform, driven as a student would: things are found by their roles and
//! names, and then the page is pressed where they are.

mod eyes;
mod hands;
mod query;

use std::cell::RefCell;
use std::rc::Rc;

use egui::epaint::{ClippedShape, Primitive, Vertex};
use egui::{
    Event, GlyphRasterizer, Modifiers, OutputCommand, Pos2, RawInput, Rect, Shape, TextureId, Ui,
    UiBuilder, Vec2, vec2,
};
use egui_kittest::Harness;
use glam::{DVec3, dvec3};
use runaway_editor::{Editor, Launch};
use runaway_frame::Frame;
use runaway_platform::fake::{Fake, root};
use runaway_platform::{File, Platform};
use runaway_ui::{App, Graphics, Overlay};
use serde_json::Value;

pub use self::query::*;

const FRAME_SECONDS: f32 = 0.05;
/// Something that takes more frames than this is taken never to happen.
const MOST_FRAMES: usize = 1500;

/// It draws nothing, and its pictures are white.
struct NoGraphics;

impl Graphics for NoGraphics {
    fn stage(&self, _: Rect, _: &Rc<RefCell<Frame>>) -> Shape {
        Shape::Noop
    }

    fn picture(
        &self,
        _: Option<&Frame>,
        _: Option<&mut Overlay>,
        [width, height]: [u32; 2],
    ) -> Option<Vec<u8>> {
        Some(vec![255; 4 * (width * height) as usize])
    }

    fn other_letters(&self) -> Option<GlyphRasterizer> {
        None
    }
}

#[derive(Clone, Copy)]
pub struct Device {
    pub size: Vec2,
    pub is_touch: bool,
}

impl Device {
    pub const LAPTOP: Self = Self { size: vec2(1366.0, 768.0), is_touch: false };
    /// As much of one as its browser leaves for the page.
    pub const CHROMEBOOK: Self = Self { size: vec2(1366.0, 657.0), is_touch: false };
    pub const TABLET: Self = Self { size: vec2(1024.0, 768.0), is_touch: true };
    pub const UPRIGHT_TABLET: Self = Self { size: vec2(768.0, 1024.0), is_touch: true };
    pub const PHONE: Self = Self { size: vec2(390.0, 780.0), is_touch: true };
}

pub struct Student {
    /// The app is put in once its fonts are.
    harness: Harness<'static, Option<App>>,
    pub tab: Rc<Fake>,
    device: Device,
    /// Where the mouse or the finger last was.
    pointer: Pos2,
    held: Modifiers,
}

/// A first visit, on a laptop.
pub fn newcomer() -> Student {
    Student::launch(Rc::default(), Device::LAPTOP, Launch::default())
}

/// A new browser on a laptop, with a copy of this program open.
pub fn student(program: &str) -> Student {
    Student::open(Rc::default(), Device::LAPTOP, program)
}

/// A new browser, at the address that opens this file of the site.
pub fn visitor(device: Device, path: &str) -> Student {
    Student::launch(Rc::default(), device, opening(path))
}

pub fn opening(path: &str) -> Launch {
    Launch { open: Some(path.to_owned()), ..Launch::default() }
}

/// A file of the clone, by its path from the top.
pub fn read(path: &str) -> Vec<u8> {
    std::fs::read(root().join(path)).unwrap()
}

/// The harness keeps a margin round what it shows, and the page has none.
fn show_on_whole_page(ui: &mut Ui, app: &mut Option<App>) {
    let page = ui.ctx().content_rect();
    let mut ui = ui.new_child(UiBuilder::new().max_rect(page));
    ui.set_clip_rect(page);
    if let Some(app) = app {
        app.ui(&mut ui);
    }
}

impl Student {
    /// As a visit to the page does. The project is ready when it returns.
    pub fn launch(tab: Rc<Fake>, device: Device, launch: Launch) -> Self {
        let builder = Harness::builder().with_size(device.size).with_step_dt(FRAME_SECONDS);
        // The page draws the letters that our fonts lack with the browser's.
        let builder = builder.with_theme(egui::Theme::Light).allow_missing_glyphs();
        let mut harness = builder.build_ui_state(show_on_whole_page, None);
        let launch = Launch { seed: launch.seed.or(Some(1)), ..launch };
        let mut app = App::new(Platform::new(tab.clone()), Rc::new(NoGraphics), launch);
        app.attach(&harness.ctx, device.is_touch);
        *harness.state_mut() = Some(app);
        let mut student = Self { harness, tab, device, pointer: Pos2::ZERO, held: Modifiers::NONE };
        student.wait_for("the project", |student| student.editor().is_ready());
        student.frames(3);
        student
    }

    pub fn open(tab: Rc<Fake>, device: Device, program: &str) -> Self {
        const PATH: &str = "program.rwy";
        tab.site.borrow_mut().insert(PATH.to_owned(), program.into());
        Self::launch(tab, device, opening(PATH))
    }

    /// Waits for the work to be saved, and then loads the page again.
    #[track_caller]
    pub fn reload(&mut self) -> &mut Self {
        self.sees("Saved");
        *self = Self::launch(Rc::new(self.tab.new_tab()), self.device, Launch::default());
        self
    }

    fn app(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    /// Runs one frame, with these events.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.tab.run_tasks();
        self.tab.pass_milliseconds(f64::from(FRAME_SECONDS) * 1000.0);
        let mut input = std::mem::take(self.harness.input_mut());
        input.events.extend(events);
        self.app().filter_input(&mut input);
        *self.harness.input_mut() = input;
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.tab.clipboard.replace(Some(text.clone()));
            }
        }
        self
    }

    /// Runs one frame as for a student with no screen reader, and gives what is painted. With
    /// `is_woken`, something outside the panels has asked for that frame.
    pub fn unmirrored_frame(&mut self, events: Vec<Event>, is_woken: bool) -> Vec<ClippedShape> {
        self.tab.run_tasks();
        self.tab.pass_milliseconds(f64::from(FRAME_SECONDS) * 1000.0);
        let context = self.harness.ctx.clone();
        context.disable_accesskit();
        if is_woken {
            context.request_repaint();
        }
        let page = Rect::from_min_size(Pos2::ZERO, self.device.size);
        let mut input = RawInput { events, screen_rect: Some(page), ..RawInput::default() };
        input.time = Some(context.time() + f64::from(FRAME_SECONDS));
        self.app().filter_input(&mut input);
        let app = self.harness.state_mut();
        let mut output = context.run_ui(input, |ui| show_on_whole_page(ui, app));
        output.textures_delta.clear();
        output.shapes
    }

    /// Each corner of each triangle, with the rectangle that it is cut to.
    pub fn triangles(&self, shapes: Vec<ClippedShape>) -> Vec<(Rect, TextureId, Vertex)> {
        let mut corners = Vec::new();
        for clipped in self.harness.ctx.tessellate(shapes, 1.0) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            let own = mesh.indices.iter().map(|&index| mesh.vertices[index as usize]);
            corners.extend(own.map(|vertex| (clipped.clip_rect, mesh.texture_id, vertex)));
        }
        corners
    }

    pub fn frames(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.send([]);
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, what: &str, is_true: impl Fn(&Self) -> bool) -> &mut Self {
        let came_true = is_true(self) || (0..MOST_FRAMES).any(|_| is_true(self.frames(1)));
        assert!(came_true, "{what} never came. The page has: {:?}", self.names(&words("?*")));
        self
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state().as_ref().unwrap().editor()
    }

    pub fn text(&self) -> String {
        self.editor().text()
    }

    /// Checks that the program is [like](is_like) the pattern.
    #[track_caller]
    pub fn assert_text(&mut self, pattern: &str) -> &mut Self {
        let text = self.text();
        assert!(is_like(&text, pattern), "the program is\n{text}\nand not like\n{pattern}");
        self
    }

    /// The scene on screen, as `runaway run --json` would give it.
    pub fn sample(&self) -> Value {
        self.editor().sample()
    }

    pub fn time(&self) -> f64 {
        self.sample()["time"].as_f64().unwrap()
    }

    /// Null if it has no value.
    pub fn variable(&self, name: &str) -> Value {
        self.sample()["variables"][name].clone()
    }

    pub fn has_part(&self, part: &str) -> bool {
        self.sample()["parts"].get(part).is_some()
    }

    /// Yaw, pitch and roll.
    #[track_caller]
    pub fn angles(&self, part: &str) -> [f64; 3] {
        serde_json::from_value(self.sample()["parts"][part]["angles"].take()).unwrap()
    }

    #[track_caller]
    pub fn position(&self, part: &str) -> DVec3 {
        let position = self.sample()["parts"][part]["position"].take();
        let [x, y, z] = serde_json::from_value(position).unwrap();
        dvec3(x, y, z)
    }

    /// The last file that the page downloaded.
    #[track_caller]
    pub fn download(&mut self) -> File {
        self.wait_for("a download", |student| !student.tab.downloads.borrow().is_empty());
        self.tab.downloads.take().pop().unwrap()
    }
}
