//! The player as the page's script sees it. `web/types/player.d.ts` declares the same methods.

use std::rc::Rc;
use std::sync::Arc;

use glam::vec2;
use runaway_player::description::describe;
use runaway_player::labels::number_label;
use runaway_player::{Action, Preferences, Services, ViewAction, Viewer, quality};
use runaway_project::file::{self, FileFault};
use runaway_project::link;
use runaway_render::Renderer;
use runaway_scene::Navigation;
use runaway_scene::layout::{Pos2, Rect};
use runaway_web_platform::{Browser, Host};
use runaway_words::tr;
use serde_json::json;
use three_d::context::Context;
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

use crate::captions::{self, Typesetter};
use crate::status::status;

/// Call before anything else.
#[wasm_bindgen]
pub fn install(host: &Host, language: &str, catalogues: Vec<String>) {
    host.install();
    runaway_words::install(language, catalogues);
}

/// A message that has no gaps.
#[wasm_bindgen]
pub fn word(key: &str) -> String {
    runaway_words::message(key, &[])
}

#[wasm_bindgen(js_name = speedLabel)]
pub fn speed_label(speed: f64) -> String {
    tr!("time-times", number = number_label(speed, None))
}

#[wasm_bindgen]
pub struct Page {
    host: Host,
    viewer: Viewer,
    /// `None` while the graphics are lost.
    renderer: Option<Renderer>,
    frames: u32,
    draw_calls: usize,
    draw_milliseconds: f64,
}

#[wasm_bindgen]
impl Page {
    /// `source` is what follows a share link's `#`, or with `is_file` a project file. `repaint`
    /// asks for a frame.
    #[wasm_bindgen(constructor)]
    pub fn new(
        host: Host,
        source: &str,
        is_file: bool,
        seed: &str,
        repaint: js_sys::Function,
    ) -> Self {
        let opened = if is_file {
            link::read(source)
        } else {
            link::open(source).unwrap_or(Err(FileFault::DamagedLink))
        };
        let browser = Rc::new(Browser::new(host.clone()));
        browser.attach(move || _ = repaint.call0(&JsValue::NULL));
        let preferences =
            Preferences { seed: seed.parse().ok(), quality: host.preference(quality::PREFERENCE) };
        let viewer = Viewer::new(Services::new(browser), opened, &preferences);
        Self { host, viewer, renderer: None, frames: 0, draw_calls: 0, draw_milliseconds: 0.0 }
    }

    /// Draws with this context from now on, or with none.
    #[wasm_bindgen(js_name = useGraphics)]
    pub fn use_graphics(&mut self, gl: Option<WebGl2RenderingContext>) -> Result<(), JsError> {
        #[expect(clippy::arc_with_non_send_sync, reason = "three-d asks for an Arc")]
        let start = |gl| Renderer::new(Arc::new(Context::from_webgl2_context(gl)));
        self.renderer = gl.map(start).transpose()?;
        Ok(())
    }

    pub fn receive(&mut self) {
        self.viewer.receive();
    }

    /// How many pixels the canvas should have along a side of so many on screen.
    pub fn pixels(&self, shown: u32) -> u32 {
        self.viewer.frame().quality.pixels(shown)
    }

    /// Plays on, and draws on a canvas of so many pixels. Returns whether it wants another frame.
    pub fn paint(&mut self, seconds: f64, width: u32, height: u32) -> bool {
        let quality = self.viewer.frame().quality;
        let wants_frame = self.viewer.tick(seconds, self.host.prefers_less_motion());
        if let Some(renderer) = self.renderer.as_mut().filter(|_| !self.viewer.is_loading()) {
            let start = self.host.stopwatch();
            self.draw_calls = renderer.fill(self.viewer.frame(), [width, height]).calls;
            self.draw_milliseconds = self.host.stopwatch() - start;
            self.frames += 1;
        }
        // Another quality needs a canvas of another size.
        wants_frame || quality != self.viewer.frame().quality
    }

    pub fn status(&self) -> String {
        status(&self.viewer).to_string()
    }

    /// `keep_clear` has the left, top, width and height of each rectangle.
    pub fn captions(
        &self,
        width: f32,
        height: f32,
        keep_clear: &[f32],
        setter: &Typesetter,
    ) -> String {
        let rect = |&[x, y, width, height]: &[f32; 4]| {
            Rect::from_min_size([x, y].into(), [width, height].into())
        };
        let keep_clear: Vec<_> = keep_clear.as_chunks().0.iter().map(rect).collect();
        captions::lay_out(&self.viewer, stage(width, height), &keep_clear, setter).to_string()
    }

    pub fn figures(&self, width: f32, height: f32) -> String {
        captions::figures(&self.viewer, stage(width, height)).to_string()
    }

    #[wasm_bindgen(js_name = playOrPause)]
    pub fn play_or_pause(&mut self) {
        self.viewer.apply(Action::PlayOrPause);
    }

    pub fn restart(&mut self) {
        self.viewer.apply(Action::Restart);
    }

    pub fn seek(&mut self, seconds: f64) {
        self.viewer.apply(Action::Seek(seconds));
    }

    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&mut self, speed: f64) {
        self.viewer.apply(Action::Speed(speed));
    }

    #[wasm_bindgen(js_name = setLoop)]
    pub fn set_loop(&mut self, loops: bool) {
        self.viewer.apply(Action::Loop(loops));
    }

    pub fn mute(&mut self, is_muted: bool) {
        self.viewer.apply(Action::Mute(is_muted));
    }

    /// Returns whether the key was taken, and so is no shortcut.
    pub fn press(&mut self, typed: &str, place: &str) -> bool {
        self.viewer.apply(Action::Press { typed, place });
        self.viewer.claims(typed, place)
    }

    pub fn stick(&mut self, x: f32, y: f32) {
        self.viewer.apply(Action::Stick(vec2(x, y)));
    }

    pub fn release(&mut self, place: Option<String>) {
        self.viewer.apply(Action::Release(place.as_deref()));
    }

    pub fn click(&mut self, x: f32, y: f32) {
        self.viewer.apply(Action::Click(vec2(x, y)));
    }

    pub fn point(&mut self, x: Option<f32>, y: Option<f32>) {
        self.viewer.apply(Action::Point(x.zip(y).map(Into::into)));
    }

    /// Returns whether the program has the press, so that it turns no view.
    pub fn hold(&mut self, is_down: bool) -> bool {
        self.viewer.apply(Action::Hold(is_down));
        self.viewer.is_pointer_held()
    }

    pub fn button(&mut self, index: usize) {
        self.viewer.apply(Action::Button(index));
    }

    pub fn choose(&mut self, index: usize) {
        self.viewer.apply(Action::Choose(index));
    }

    /// Gives why it is no answer, if it is none.
    pub fn answer(&mut self, typed: &str) -> Option<String> {
        self.viewer.answer(typed).err()
    }

    pub fn turn(&mut self, x: f32, y: f32) {
        self.look(ViewAction::Turn(vec2(x, y)));
    }

    pub fn pan(&mut self, x: f32, y: f32) {
        self.look(ViewAction::Pan(vec2(x, y)));
    }

    pub fn approach(&mut self, factor: f32) {
        self.look(ViewAction::Approach(factor));
    }

    pub fn navigate(&mut self, way: &str) {
        self.look(ViewAction::Navigate(match way {
            "walk" => Navigation::Walk,
            "fly" => Navigation::Fly,
            _ => Navigation::Examine,
        }));
    }

    #[wasm_bindgen(js_name = returnToStory)]
    pub fn return_to_story(&mut self) {
        self.look(ViewAction::ReturnToStory);
    }

    #[wasm_bindgen(js_name = showEverything)]
    pub fn show_everything(&mut self) {
        self.look(ViewAction::ShowEverything);
    }

    fn look(&mut self, action: ViewAction) {
        self.viewer.apply(Action::View(action));
    }

    pub fn describe(&self) -> Vec<String> {
        describe(self.viewer.scene())
    }

    /// The program as text.
    pub fn text(&self) -> String {
        let program = self.viewer.document().map(|document| &document.program);
        program.map(runaway_program::text::print).unwrap_or_default()
    }

    /// For the project's file.
    #[wasm_bindgen(js_name = fileName)]
    pub fn file_name(&self) -> String {
        let name = self.viewer.document().map_or("", |document| &document.name);
        file::file_name(name, file::ENDING)
    }

    pub fn sample(&self) -> String {
        self.viewer.sample().to_string()
    }

    pub fn stats(&self) -> String {
        let timeline = self.viewer.player().timeline();
        let stats = json!({
            "simulate_ms": self.viewer.simulate_milliseconds(),
            "draw_ms": self.draw_milliseconds,
            "draw_calls": self.draw_calls,
            "frames": self.frames,
            "history_bytes": timeline.map_or(0, |timeline| timeline.bytes()),
        });
        stats.to_string()
    }
}

fn stage(width: f32, height: f32) -> Rect {
    Rect::from_min_max(Pos2::ZERO, Pos2::new(width, height))
}
