//! The panels on a fake platform, driven as a student would: things are found by their roles and
//! names, and then the page is pressed where they are.

use std::cell::RefCell;
use std::rc::Rc;

use egui::accesskit::Role;
use egui::{
    Event, GlyphRasterizer, Key, Modifiers, OutputCommand, PointerButton, Pos2, Rect, Shape, Ui, UiBuilder, Vec2, vec2,
};
use egui_kittest::kittest::NodeT as _;
use egui_kittest::{Harness, Node};
use runaway_editor::{Editor, Launch};
use runaway_frame::Frame;
use runaway_platform::Platform;
use runaway_platform::fake::Fake;
use runaway_ui::{App, Graphics, Overlay};

pub const FRAME_SECONDS: f32 = 0.05;
/// Something that takes more frames than this is taken never to happen.
const MOST_FRAMES: usize = 600;

/// It draws nothing, and its pictures are white.
struct NoGraphics;

impl Graphics for NoGraphics {
    fn stage(&self, _: Rect, _: &Rc<RefCell<Frame>>) -> Shape {
        Shape::Noop
    }

    fn picture(&self, _: Option<&Frame>, _: Option<&mut Overlay>, [width, height]: [u32; 2]) -> Option<Vec<u8>> {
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
}

pub struct Student {
    /// The app is put in once its fonts are.
    harness: Harness<'static, Option<App>>,
    pub tab: Rc<Fake>,
}

/// A new browser on a laptop, with a copy of this program open.
pub fn student(program: &str) -> Student {
    Student::open(Rc::default(), Device::LAPTOP, program)
}

/// As a screen reader would read it.
pub fn name_of(node: &Node<'_>) -> String {
    let node = node.accesskit_node();
    node.label().or_else(|| node.value()).unwrap_or_default()
}

/// A `*` at either end of the pattern stands for anything.
fn is_like(name: &str, pattern: &str) -> bool {
    let middle = pattern.trim_matches('*');
    match (pattern.starts_with('*'), pattern.ends_with('*')) {
        (true, true) => name.contains(middle),
        (true, false) => name.ends_with(middle),
        (false, true) => name.starts_with(middle),
        (false, false) => name == middle,
    }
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
        let mut app = App::new(Platform::new(tab.clone()), Rc::new(NoGraphics), Launch { seed: Some(1), ..launch });
        app.attach(&harness.ctx, device.is_touch);
        *harness.state_mut() = Some(app);
        let mut student = Self { harness, tab };
        student.wait_for("the project", |student| student.editor().is_ready());
        student.frames(3);
        student
    }

    pub fn open(tab: Rc<Fake>, device: Device, program: &str) -> Self {
        const PATH: &str = "program.rwy";
        tab.site.borrow_mut().insert(PATH.to_owned(), program.into());
        Self::launch(tab, device, Launch { open: Some(PATH.to_owned()), ..Launch::default() })
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state().as_ref().unwrap().editor()
    }

    pub fn text(&self) -> String {
        self.editor().text()
    }

    /// Runs one frame, with these events.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.tab.run_tasks();
        self.tab.pass_milliseconds(f64::from(FRAME_SECONDS) * 1000.0);
        let mut input = std::mem::take(self.harness.input_mut());
        input.events.extend(events);
        self.harness.state_mut().as_mut().unwrap().filter_input(&mut input);
        *self.harness.input_mut() = input;
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.tab.clipboard.replace(Some(text.clone()));
            }
        }
        self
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
        assert!(came_true, "{what} never came. The page has: {:#?}", self.nodes().map(|node| name_of(&node)).filter(|name| !name.is_empty()).collect::<Vec<_>>());
        self
    }

    /// All of the accessibility tree.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.harness.root().children_recursive()
    }

    /// The first with this role, and a name [like](is_like) this.
    pub fn query(&self, role: Role, name: &str) -> Option<Node<'_>> {
        self.nodes().find(|node| node.accesskit_node().role() == role && is_like(&name_of(node), name))
    }

    pub fn has(&self, role: Role, name: &str) -> bool {
        self.query(role, name).is_some()
    }

    /// Where something is, once it is there and has stopped moving.
    #[track_caller]
    pub fn find(&mut self, role: Role, name: &str) -> Rect {
        let mut before = None;
        loop {
            self.wait_for(&format!("{role:?} {name:?}"), |student| student.has(role, name));
            let rect = self.query(role, name).unwrap().rect();
            if before.replace(rect) == Some(rect) {
                return rect;
            }
            self.frames(1);
        }
    }

    /// Waits for something to be said anywhere on the page.
    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        self.wait_for(words, |student| student.nodes().any(|node| name_of(&node).contains(words)))
    }

    pub fn click(&mut self, pos: Pos2) -> &mut Self {
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        self.send([Event::PointerMoved(pos)]).send([button(true)]).send([button(false)]).frames(2)
    }

    /// A button.
    #[track_caller]
    pub fn press(&mut self, name: &str) -> &mut Self {
        let rect = self.find(Role::Button, name);
        self.click(rect.center())
    }

    /// Clicks a block of the program at its left edge, where there is no slot.
    #[track_caller]
    pub fn select(&mut self, name: &str) -> &mut Self {
        let rect = self.find(Role::TreeItem, name);
        self.click(rect.left_center() + vec2(5.0, 0.0))
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.chord(Modifiers::NONE, key)
    }

    /// As a browser does, it also types a letter, a digit or a mark that has no modifier.
    pub fn chord(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        let letter = key.symbol_or_name().to_lowercase();
        let typed = (modifiers.is_none() && letter.len() == 1).then_some(Event::Text(letter));
        self.send([Event::ModifiersChanged(modifiers), event(true)].into_iter().chain(typed));
        self.send([event(false), Event::ModifiersChanged(Modifiers::NONE)]).frames(3)
    }
}
