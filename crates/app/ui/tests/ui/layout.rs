//! The page fits every screen.

use egui::{Pos2, Rect, vec2};

use crate::student::*;

const CONTROLS: [&str; 12] = [
    "File",
    "Examples",
    "Undo",
    "Share",
    "Play",
    "Stop",
    "iterative",
    "repeat",
    "More",
    "Text",
    "Both",
    "move forward 1 m",
];

#[test]
fn at_every_size_the_controls_are_on_the_page_and_work() {
    // The last two are the first two, zoomed to 200%.
    let sizes = [[1366, 768], [1024, 768], [768, 1024], [1920, 1080], [683, 384], [512, 384]];
    for [width, height] in sizes {
        let size = vec2(width as f32, height as f32);
        let device = Device { size, is_touch: false };
        let mut student = visitor(device, "assets/examples/spider-surprise.rwy");
        let page = Rect::from_min_size(Pos2::ZERO, size);
        for name in CONTROLS {
            assert!(page.contains_rect(student.rect(button(name))), "{name} at {size}");
        }
        student.press("Play").wait_for("the run", |student| student.time() > 0.0);
        assert!(student.rect(image("Stage")).height() > 200.0, "at {size}");
    }
}
