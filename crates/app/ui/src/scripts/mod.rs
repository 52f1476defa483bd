//! Arabic and Hebrew, which egui shapes but does not put in order.
//!
//! Their fonts and the code that orders them are fetched when such a letter is first painted. From
//! then on, every piece of text is put in order on its way to the screen, so no panel needs to know.

mod bidi;
mod field;

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Context, FontData, FontDefinitions, FullOutput, Galley, Plugin, Shape, Ui};
use runaway_platform::{Failure, Inbox, Platform};
use runaway_words::{is_right_to_left, is_right_to_left_letter};

pub use self::field::Field;
use crate::theme;

/// In `assets/fonts/`.
const FACES: [&str; 3] = ["arabic", "arabic-bold", "hebrew"];

pub fn has_any(text: &str) -> bool {
    !text.is_ascii() && text.contains(is_right_to_left_letter)
}

/// Its code is not in the first download, so it is called only through this.
trait Order: Send + Sync {
    /// With each row in the order that it is read in.
    fn for_showing(&self, galley: &Galley) -> Galley;
    /// As that, with one glyph for each letter, where a caret before that letter goes. `pointer` is
    /// how far along the galley a press is.
    fn for_editing(&self, galley: &Galley, pointer: Option<f32>) -> Galley;
}

#[derive(Default)]
struct Painted {
    has_seen_any: bool,
    order: Option<&'static dyn Order>,
    /// Those of the last frame, by the address of each original, which is kept alive here.
    ordered: HashMap<usize, [Arc<Galley>; 2]>,
}

impl Painted {
    fn put_in_order(&mut self, shape: &mut Shape, earlier: &mut HashMap<usize, [Arc<Galley>; 2]>) {
        match shape {
            Shape::Vec(shapes) => shapes.iter_mut().for_each(|it| self.put_in_order(it, earlier)),
            Shape::Text(text) if has_any(text.galley.text()) => {
                self.has_seen_any = true;
                let Some(order) = self.order else { return };
                let key = Arc::as_ptr(&text.galley).addr();
                let new = || [text.galley.clone(), Arc::new(order.for_showing(&text.galley))];
                let kept = self.ordered.entry(key);
                text.galley =
                    kept.or_insert_with(|| earlier.remove(&key).unwrap_or_else(new))[1].clone();
            }
            _ => {}
        }
    }
}

impl Plugin for Painted {
    fn debug_name(&self) -> &'static str {
        "scripts"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let mut earlier = std::mem::take(&mut self.ordered);
        for clipped in &mut output.shapes {
            self.put_in_order(&mut clipped.shape, &mut earlier);
        }
    }
}

/// Gives a context its fonts, with these scripts' if they have come.
pub fn install(context: &Context, faces: &[Arc<FontData>]) {
    let mut fonts = theme::fonts();
    if let [arabic, arabic_bold, hebrew] = faces {
        add(&mut fonts, [arabic, arabic_bold, hebrew]);
    }
    context.set_fonts(fonts);
    let order = (!faces.is_empty()).then_some::<&dyn Order>(&bidi::Unicode);
    context.plugin_or_default::<Painted>().lock().order = std::hint::black_box(order);
}

fn add(fonts: &mut FontDefinitions, faces: [&Arc<FontData>; 3]) {
    fonts.font_data.extend(FACES.map(str::to_owned).into_iter().zip(faces.map(Arc::clone)));
    let [arabic, arabic_bold, hebrew] = FACES;
    for (family, names) in &mut fonts.families {
        let own = if *family == theme::bold(14.0).family { arabic_bold } else { arabic };
        names.extend([own, hebrew].map(str::to_owned));
    }
}

/// Fetches the fonts once they are needed.
pub struct Scripts {
    inbox: Inbox<Result<Vec<Arc<FontData>>, Failure>>,
    has_asked: bool,
    is_waiting: bool,
    pub faces: Vec<Arc<FontData>>,
}

impl Scripts {
    pub fn new(platform: &Platform) -> Self {
        let inbox = Inbox::new(platform.tasks.clone());
        Self { inbox, has_asked: false, is_waiting: false, faces: Vec::new() }
    }

    /// Whether the page's own words cannot be shown yet.
    pub fn is_awaited(&self) -> bool {
        self.is_waiting && is_right_to_left()
    }

    /// Returns whether the fonts have just come. They are in use from the next frame.
    pub fn tick(&mut self, context: &Context, platform: &Platform) -> Result<bool, Failure> {
        let has_seen_any = context.plugin_or_default::<Painted>().lock().has_seen_any;
        if !self.has_asked && (has_seen_any || is_right_to_left()) {
            (self.has_asked, self.is_waiting) = (true, true);
            let code = platform.network.late_code();
            let files =
                FACES.map(|face| platform.network.fetch(&format!("assets/fonts/{face}.ttf")));
            self.inbox.spawn(async {
                code.await?;
                let mut faces = Vec::new();
                for file in files {
                    faces.push(Arc::new(FontData::from_owned(file.await?)));
                }
                Ok(faces)
            });
        }
        let Some(fetched) = self.inbox.take().pop() else { return Ok(false) };
        self.is_waiting = false;
        self.faces = fetched?;
        install(context, &self.faces);
        Ok(true)
    }
}

/// A field's galley, with its caret and its clicks where its letters are seen. `left` is the
/// galley's on the page.
pub fn for_editing(ui: &Ui, galley: Arc<Galley>, left: f32) -> Arc<Galley> {
    let order = || ui.ctx().plugin_or_default::<Painted>().lock().order;
    let Some(order) = has_any(galley.text()).then(order).flatten() else { return galley };
    let pressed = ui.input(|input| {
        let is_pressed = input.pointer.any_down() || input.pointer.any_released();
        input.pointer.interact_pos().filter(|_| is_pressed)
    });
    Arc::new(order.for_editing(&galley, pressed.map(|point| point.x - left)))
}
