//! The editor as the page's script sees it.

use std::cell::RefCell;
use std::rc::Rc;

use eframe::egui::{self, Context, FullOutput, OutputCommand, RawInput, Ui};
use runaway_editor::{Launch, ProjectAction};
use runaway_platform::Platform;
use runaway_ui::{App, SANS_FONT};
use runaway_web_platform::{Browser, Host, files};
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, UrlSearchParams};

use crate::class::{self, Server};
use crate::graphics::{self, WebGl};
use crate::mirror::Mirror;

/// All that outlives a WebGL context.
struct Shared {
    app: App,
    host: Host,
    browser: Rc<Browser>,
    mirror: Option<Mirror>,
    frames: u64,
    /// The CPU time of the last whole frame, in milliseconds.
    frame_cost: f64,
}

#[wasm_bindgen]
pub struct Page {
    runner: eframe::WebRunner,
    shared: Rc<RefCell<Shared>>,
}

fn launch() -> Option<Launch> {
    let location = web_sys::window()?.location();
    let query = UrlSearchParams::new_with_str(&location.search().ok()?).ok()?;
    let fragment = location.hash().ok()?.trim_start_matches('#').to_owned();
    Some(Launch {
        open: query.get("open"),
        fragment,
        seed: query.get("seed").and_then(|seed| seed.parse().ok()),
    })
}

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host, language: &str, catalogues: Vec<String>) -> Self {
        runaway_words::install(language, catalogues);
        // eframe's own panic hook calls the host's after it.
        host.install();
        host.use_font(SANS_FONT);
        let browser = Rc::new(Browser::new(host.clone()));
        let app =
            App::new(Platform::new(browser.clone()), Rc::new(WebGl), launch().unwrap_or_default());
        let shared = Shared { app, host, browser, mirror: None, frames: 0, frame_cost: 0.0 };
        Self { runner: eframe::WebRunner::new(), shared: Rc::new(RefCell::new(shared)) }
    }

    /// Starts painting, at first or after the graphics have come back.
    pub async fn start(&self, canvas: HtmlCanvasElement, is_touch: bool) -> Result<(), JsValue> {
        let shared = self.shared.clone();
        let create = move |creation: &eframe::CreationContext<'_>| {
            {
                let shared = &mut *shared.borrow_mut();
                graphics::start(creation.gl.clone().ok_or("no WebGL 2")?, shared.host.clone())?;
                shared.app.attach(&creation.egui_ctx, is_touch);
                let context = creation.egui_ctx.clone();
                shared.browser.attach(move || context.request_repaint());
            }
            Ok(Box::new(Runner { shared, is_covered: true }) as Box<dyn eframe::App>)
        };
        let options = eframe::WebOptions {
            webgl_context_option: eframe::WebGlContextOption::WebGl2,
            dithering: false,
            ..Default::default()
        };
        self.runner.start(canvas, options, Box::new(create)).await
    }

    /// Stops painting, because the graphics are lost.
    pub fn suspend(&self) {
        self.flush();
        self.runner.destroy();
        graphics::stop();
    }

    pub fn flush(&self) {
        self.with(|shared| shared.app.apply(ProjectAction::Flush));
    }

    /// Something that the editor asks its platform about has changed.
    pub fn repaint(&self) {
        self.with(|shared| shared.browser.repaint());
    }

    #[wasm_bindgen(js_name = dropFiles)]
    pub fn drop_files(&self, found: &js_sys::Array, x: f32, y: f32) {
        self.with(|shared| shared.app.drop_files(files(found), egui::pos2(x, y)));
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&self, fragment: &str) {
        self.with(|shared| shared.app.apply(ProjectAction::OpenLink(fragment.to_owned())));
    }

    /// Shows the Class button, whose first press calls `fetch`.
    #[wasm_bindgen(js_name = offerClass)]
    pub fn offer_class(&self, fetch: js_sys::Function) {
        self.with(|shared| shared.app.offer_class(move || _ = fetch.call0(&JsValue::NULL)));
    }

    /// Call once the class's code has come.
    #[wasm_bindgen(js_name = startClass)]
    pub fn start_class(&self, server: Server, is_pressed: bool) {
        let start = |platform| class::starter()(platform, server, is_pressed);
        self.with(|shared| shared.app.start_class(start));
    }

    #[wasm_bindgen(js_name = acceptClassLink)]
    pub fn accept_class_link(&self, token: String) {
        self.with(|shared| {
            _ = shared.app.class().map(|class| class.accept_link(token));
            shared.browser.repaint();
        });
    }

    #[wasm_bindgen(js_name = tickUnseen)]
    pub fn tick_unseen(&self) {
        self.with(|shared| shared.app.tick_unseen());
    }

    pub fn say(&self, message: String) {
        self.with(|shared| shared.app.say(message));
    }

    #[wasm_bindgen(js_name = classReport)]
    pub fn class_report(&self) -> Option<String> {
        self.with(|shared| Some(shared.app.class()?.report(shared.app.editor())))
    }

    #[wasm_bindgen(js_name = showMirror)]
    pub fn show_mirror(&self) {
        self.with(|shared| {
            shared.mirror = shared.mirror.take().or_else(Mirror::new);
            shared.browser.repaint();
        });
    }

    /// A screen reader has pressed the mirror's element with this id.
    pub fn activate(&self, id: &str) {
        self.with(|shared| {
            if let Some(mirror) = &mut shared.mirror {
                mirror.activate(id);
            }
            shared.browser.repaint();
        });
    }

    pub fn text(&self) -> String {
        self.with(|shared| shared.app.editor().text())
    }

    pub fn sample(&self) -> String {
        self.with(|shared| shared.app.editor().sample().to_string())
    }

    pub fn stats(&self) -> String {
        self.with(|shared| {
            let editor = shared.app.editor();
            let simulate = editor.simulate_milliseconds();
            let draw = graphics::cost();
            let history_bytes =
                editor.session().player.timeline().map_or(0, |timeline| timeline.bytes());
            let stats = json!({
                "simulate_ms": simulate,
                "draw_ms": draw.milliseconds,
                "editor_ms": (shared.frame_cost - simulate - draw.milliseconds).max(0.0),
                "draw_calls": draw.drawn.calls,
                "triangles": draw.drawn.triangles,
                "frames": shared.frames,
                "history_bytes": history_bytes,
            });
            stats.to_string()
        })
    }

    /// After a crash the state is still borrowed by the frame that never ended, and is left alone.
    fn with<T: Default>(&self, use_state: impl FnOnce(&mut Shared) -> T) -> T {
        self.shared.try_borrow_mut().map(|mut shared| use_state(&mut shared)).unwrap_or_default()
    }
}

/// What eframe calls in each frame.
struct Runner {
    shared: Rc<RefCell<Shared>>,
    /// The loading page is still in front.
    is_covered: bool,
}

impl eframe::App for Runner {
    fn raw_input_hook(&mut self, context: &Context, input: &mut RawInput) {
        let shared = &mut *self.shared.borrow_mut();
        if let Some(mirror) = &mut shared.mirror {
            context.enable_accesskit();
            input.events.extend(mirror.take_requests().map(egui::Event::AccessKitActionRequest));
        }
        shared.app.filter_input(input);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let shared = &mut *self.shared.borrow_mut();
        shared.app.ui(ui);
        shared.frame_cost =
            frame.info().cpu_usage.map_or(0.0, |seconds| f64::from(seconds) * 1000.0);
        if self.is_covered && shared.app.editor().is_ready() {
            self.is_covered = false;
            shared.host.ready();
        }
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let shared = &mut *self.shared.borrow_mut();
        shared.frames += 1;
        // eframe's own way of copying does nothing on plain http, or in a frame.
        output.platform_output.commands.retain(|command| {
            let OutputCommand::CopyText(text) = command else { return true };
            _ = shared.host.copy(text);
            false
        });
        if let (Some(mirror), Some(update)) =
            (&mut shared.mirror, output.platform_output.accesskit_update.take())
        {
            mirror.update(update, context.zoom_factor().into());
        }
    }
}
