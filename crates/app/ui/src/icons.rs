//! Phosphor's bold icons. `cargo xtask fonts` cuts the icon font down to the ones named here.

pub const BACKSPACE: &str = "\u{e0ae}";
pub const CALCULATOR: &str = "\u{e538}";
pub const CAMERA: &str = "\u{e4da}";
pub const CARET_DOWN: &str = "\u{e136}";
pub const CARET_RIGHT: &str = "\u{e13a}";
pub const CARET_UP: &str = "\u{e13c}";
pub const CHECK: &str = "\u{e182}";
pub const CLOSE: &str = "\u{e4f6}";
pub const CODE: &str = "\u{e1bc}";
pub const COPY: &str = "\u{e1ca}";
pub const CUBE: &str = "\u{e1da}";
pub const DOWN: &str = "\u{e03e}";
pub const DOWNLOAD: &str = "\u{e20c}";
pub const ENTER: &str = "\u{e782}";
pub const EXPAND: &str = "\u{e0a2}";
pub const EYE: &str = "\u{e220}";
pub const FILTER: &str = "\u{e266}";
pub const FIND: &str = "\u{e1d6}";
pub const FLY: &str = "\u{e72c}";
pub const FORK: &str = "\u{e27e}";
pub const FUNCTION: &str = "\u{ebe4}";
pub const GLOBE: &str = "\u{e28c}";
pub const HINT: &str = "\u{e2dc}";
pub const HISTORY: &str = "\u{e1a0}";
pub const LEFT: &str = "\u{e058}";
pub const LESSON: &str = "\u{e62c}";
pub const LIGHTNING: &str = "\u{e2de}";
pub const LOOP: &str = "\u{e3f6}";
pub const MENU: &str = "\u{e2f0}";
pub const MINUS: &str = "\u{e32a}";
pub const MIRROR: &str = "\u{ed6a}";
pub const MORE: &str = "\u{e1fe}";
pub const MOUNTAINS: &str = "\u{e7ae}";
pub const OUTLINE: &str = "\u{e2f2}";
pub const PAUSE: &str = "\u{e39e}";
pub const PENCIL: &str = "\u{e3b4}";
pub const PERSON: &str = "\u{e3a8}";
pub const PLAY: &str = "\u{e3d0}";
pub const PLUS: &str = "\u{e3d4}";
pub const POSE: &str = "\u{ecfe}";
pub const PUZZLE: &str = "\u{e596}";
pub const QUESTION: &str = "\u{e3e8}";
pub const REDO: &str = "\u{e08c}";
pub const RIGHT: &str = "\u{e06c}";
pub const RUN: &str = "\u{e730}";
pub const SEARCH: &str = "\u{e30c}";
pub const SETTINGS: &str = "\u{e272}";
pub const SHARE: &str = "\u{e408}";
pub const SHRINK: &str = "\u{e09a}";
pub const SLIDERS: &str = "\u{e434}";
pub const SMILEY: &str = "\u{e436}";
pub const SPEAKER: &str = "\u{e44a}";
pub const STEP: &str = "\u{e5a6}";
pub const STEP_BACK: &str = "\u{e5a4}";
pub const STOP: &str = "\u{e46c}";
pub const SUN: &str = "\u{e472}";
pub const TRASH: &str = "\u{e4a6}";
pub const TURN_LEFT: &str = "\u{e038}";
pub const TURN_RIGHT: &str = "\u{e036}";
pub const UNDO: &str = "\u{e08a}";
pub const UP: &str = "\u{e08e}";
pub const UPLOAD: &str = "\u{e4c0}";
pub const WALK: &str = "\u{ea88}";
pub const WARNING: &str = "\u{e4e0}";
pub const WEATHER: &str = "\u{e540}";
pub const WRENCH: &str = "\u{e5d4}";
pub const ZOOM_IN: &str = "\u{e310}";
pub const ZOOM_OUT: &str = "\u{e30e}";

/// Beside a choice in a menu.
pub fn tick(is_on: bool) -> &'static str {
    if is_on { CHECK } else { "" }
}
