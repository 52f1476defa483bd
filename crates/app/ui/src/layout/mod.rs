//! Where each panel goes, worked out as data from the size of the page.

mod code;
mod dividing;
mod play;
mod scene;

use egui::{Rect, vec2};
pub use runaway_editor::viewport::Room;
pub use runaway_scene::framing::ASPECT;

pub use self::dividing::{Divider, Shares};
use self::dividing::{Dividing, cut, cut_end};
use crate::direction;
use crate::theme::GAP;

/// On a phone, what slides up over the program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sheet {
    Parts,
    #[default]
    Palette,
}

/// All that the layout depends on, besides the size of the page.
#[derive(Clone, Copy, Debug)]
pub struct Wants<'a> {
    pub room: Room,
    pub shares: &'a Shares,
    /// The height of a button.
    pub row: f32,
    /// The program is showing as blocks and as text.
    pub shows_both: bool,
    pub is_timeline_tall: bool,
    pub has_run: bool,
    /// The one that was last up.
    pub sheet: Sheet,
    /// How far up it is, from 0 to 1.
    pub sheet_rise: f32,
    /// It has all of the program's place, as the phone's own keyboard is in the way.
    pub is_sheet_full: bool,
    /// The Scene room is showing the maker.
    pub is_making: bool,
}

impl Wants<'_> {
    /// Of a card that holds one row of buttons.
    fn bar_height(&self) -> f32 {
        self.row + 2.0 * GAP
    }
}

/// The whole page below its bar and banners.
pub enum PageLayout {
    Editor(Box<Arrangement>),
    Rig {
        list: Rect,
        form: Rect,
        stage: Rect,
    },
    /// With no bar.
    FullScreen {
        stage: Rect,
        controls: Rect,
    },
    /// The tutor's wall, with no stage.
    Class(Rect),
}

impl PageLayout {
    /// The stage's width over its height.
    pub fn stage_aspect(&self) -> f32 {
        match self {
            Self::Editor(_) | Self::FullScreen { .. } | Self::Class(_) => ASPECT,
            Self::Rig { stage, .. } => (stage.width() / stage.height().max(1.0)).max(0.1),
        }
    }

    pub fn is_full_screen(&self) -> bool {
        matches!(self, Self::FullScreen { .. })
    }
}

/// One room. The stage is in all of them, and a panel that is `None` is not on show.
#[derive(Clone, Debug)]
pub struct Arrangement {
    pub stage: Rect,
    /// Play, stepping and the timeline.
    pub controls: Option<Rect>,
    pub tree: Option<Rect>,
    pub monitor: Option<Rect>,
    pub palette: Option<Rect>,
    pub program: Option<Rect>,
    /// On a phone: Play, Stop, and the buttons that bring up the sheets.
    pub sheet_bar: Option<Rect>,
    /// A sheet that is on its way up is cut off below this.
    pub sheet_floor: Option<f32>,
    /// In the Scene room: the bar under the stage, and the tabs for the gallery and the sky.
    pub scene_bar: Option<Rect>,
    pub side: Option<Rect>,
    /// Round a small stage: room for the places' tabs above it, and the building tools below.
    pub tool_frame: Option<Rect>,
    /// What is in the scene, if it has a place of its own and not a tab.
    pub cast: Option<Rect>,
    pub dividers: Vec<Divider>,
}

impl Arrangement {
    /// Every room is worked out from the left, and turned round for a reader who begins on the right.
    fn for_reader(mut self, page: Rect) -> Self {
        let Self { stage, controls, tree, monitor, palette, program, .. } = &mut self;
        let panels =
            [controls, tree, monitor, palette, program].into_iter().flatten().chain([stage]);
        panels.for_each(|rect| *rect = direction::place(*rect, page));
        let Self { sheet_bar, scene_bar, side, tool_frame, cast, dividers, .. } = &mut self;
        for rect in [sheet_bar, scene_bar, side, tool_frame, cast].into_iter().flatten() {
            *rect = direction::place(*rect, page);
        }
        for divider in dividers {
            divider.rect = direction::place(divider.rect, page);
            divider.along.x *= direction::pick(1.0, -1.0);
        }
        self
    }

    fn round(stage: Rect) -> Self {
        Self {
            stage,
            controls: None,
            tree: None,
            monitor: None,
            palette: None,
            program: None,
            sheet_bar: None,
            sheet_floor: None,
            scene_bar: None,
            side: None,
            tool_frame: None,
            cast: None,
            dividers: Vec::new(),
        }
    }
}

pub fn arrange(page: Rect, wants: Wants<'_>) -> Arrangement {
    let page = page.shrink(GAP);
    let mut dividing = Dividing::new(wants.shares);
    let places = match wants.room {
        Room::Scene => scene::arrange(page, wants),
        Room::Code => code::arrange(page, wants, &mut dividing),
        Room::Play => play::arrange(page, wants, &mut dividing),
    };
    Arrangement { dividers: dividing.finish(), ..places }.for_reader(page)
}

/// The largest stage that fits in `room`, in the middle of it.
pub fn picture_in(room: Rect) -> Rect {
    let width = room.width().min(room.height() * ASPECT).max(1.0);
    let size = vec2(width, width / ASPECT).round();
    Rect::from_min_size((room.center() - size / 2.0).round(), size)
}

/// Whether the timeline fits between the buttons and the clock, in controls of this width.
pub fn has_inline_timeline(width: f32, row: f32) -> bool {
    width >= 5.0 * row + 400.0
}

/// The model maker's list of parts, its form, and the stage.
pub fn arrange_rig(page: Rect) -> [Rect; 3] {
    let page = page.shrink(GAP);
    if page.aspect_ratio() > 1.0 {
        let (list, rest) = cut(page, 0, (page.width() * 0.27).min(250.0));
        let (form, stage) = cut(rest, 0, (rest.width() * 0.6).min(420.0));
        return [list, form, stage].map(|rect| direction::place(rect, page));
    }
    let (stage, below) = cut(page, 1, page.height() * 0.32);
    let (list, form) = if page.width() >= 560.0 {
        cut(below, 0, 226.0)
    } else {
        cut(below, 1, below.height() * 0.38)
    };
    [list, form, stage].map(|rect| direction::place(rect, page))
}

/// The stage and its controls alone.
pub fn arrange_full_screen(page: Rect, row: f32) -> (Rect, Rect) {
    let page = page.shrink(GAP);
    let has_strip = !has_inline_timeline(page.width(), row) && page.height() >= 300.0;
    let strip = if has_strip { code::STRIP_HEIGHT } else { 0.0 };
    let (above, controls) = cut_end(page, 1, row + 2.0 * GAP + strip);
    (picture_in(above), controls)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn panels(places: &Arrangement) -> Vec<Rect> {
        let Arrangement { controls, tree, monitor, palette, program, .. } = *places;
        let Arrangement { stage, sheet_bar, scene_bar, side, cast, .. } = *places;
        let others = [controls, tree, monitor, palette, program, sheet_bar, scene_bar, side, cast];
        others.into_iter().flatten().chain([stage]).collect()
    }

    fn check(page: Rect, wants: Wants<'_>) {
        let places = arrange(page, wants);
        let what = format!("{page:?} {wants:?} {places:?}");
        assert!((places.stage.width() / ASPECT - places.stage.height()).abs() <= 1.0, "{what}");
        let panels = panels(&places);
        for (index, panel) in panels.iter().enumerate() {
            assert!(page.contains_rect(*panel), "{what}");
            assert!(panel.size().min_elem() >= wants.row, "{what}");
            assert!(panels[..index].iter().all(|other| !other.intersects(*panel)), "{what}");
        }
    }

    #[test]
    fn the_stage_keeps_its_shape_and_panels_stay_apart_however_the_dividers_are_dragged() {
        let widths = (320..2000).step_by(53);
        let sizes =
            widths.flat_map(|width| (290..1200).step_by(47).map(move |height| (width, height)));
        let shares = [None, Some(0.0), Some(0.5), Some(1.0)].map(|share| share.map(Shares::all));
        for (width, height) in sizes {
            let page = Rect::from_min_size(egui::Pos2::ZERO, vec2(width as f32, height as f32));
            for (index, shares) in shares.iter().enumerate() {
                for room in [Room::Scene, Room::Code, Room::Play] {
                    for row in [30.0, 44.0] {
                        let wants = Wants {
                            room,
                            shares: &shares.clone().unwrap_or_default(),
                            row,
                            shows_both: index == 2,
                            is_timeline_tall: index % 2 == 1,
                            has_run: index > 1,
                            sheet: Sheet::Palette,
                            sheet_rise: 1.0,
                            is_sheet_full: false,
                            is_making: index == 3,
                        };
                        check(page, wants);
                    }
                }
            }
        }
    }
}
