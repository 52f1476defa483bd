//! Where each panel goes, worked out as data from the size of the page.

use egui::{Rect, Vec2, vec2};

use crate::theme::GAP;

/// Where the student has dragged the dividers, each as a share of its whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shares(pub [f32; 6]);

const LEFT: usize = 0;
const MIDDLE: usize = 1;
const TREE: usize = 2;
const STAGE: usize = 3;
/// The middle column while it shows blocks and text together.
const WIDE_MIDDLE: usize = 4;

/// The stage's share of what it and the timeline have between them.
const TIMELINE: usize = 5;

impl Default for Shares {
    fn default() -> Self {
        Self([0.187, 0.47, 0.42, 0.735, 0.64, 1.0])
    }
}

/// A gap between panels that can be dragged.
#[derive(Clone, Copy, Debug)]
pub struct Divider {
    pub rect: Rect,
    pub share: usize,
    /// The direction that it moves in, and the length of its whole.
    pub along: Vec2,
    /// The share that it shows now, which its limits may have changed.
    pub shown: f32,
}

/// The whole page below its bar and banners.
pub enum PageLayout {
    Editor(Box<Arrangement>),
    Rig {
        list: Rect,
        form: Rect,
        stage: Rect,
    },
    /// For a shared project.
    Player {
        stage: Rect,
        controls: Rect,
    },
    /// With no bar.
    FullScreen {
        stage: Rect,
        controls: Rect,
    },
}

impl PageLayout {
    /// The stage's width over its height, whether or not it has its turn.
    pub fn stage_aspect(&self) -> f32 {
        let stage = match self {
            Self::Editor(places) => places.stage,
            Self::Rig { stage, .. }
            | Self::Player { stage, .. }
            | Self::FullScreen { stage, .. } => *stage,
        };
        (stage.width() / stage.height().max(1.0)).max(0.1)
    }

    pub fn is_full_screen(&self) -> bool {
        matches!(self, Self::FullScreen { .. })
    }
}

/// On a small page, panels take turns in one place, under a row of tabs.
#[derive(Clone, Debug)]
pub struct Arrangement {
    pub tree: Rect,
    pub palette: Rect,
    pub animator: Rect,
    pub stage: Rect,
    pub controls: Rect,
    /// Inside `controls`, unless panels take turns. Then it is under the monitor, and under the
    /// stage if there is room.
    pub timeline: Rect,
    pub monitor: Rect,
    /// The tabs for the tree and the palette, and those for the animator, the stage and the
    /// monitor.
    pub tabs: Option<[Rect; 2]>,
    pub dividers: Vec<Divider>,
}

/// Cuts `rect` in two across `axis` (0 for x), with a gap between. The first piece is `first` long.
fn cut(rect: Rect, axis: usize, first: f32) -> (Rect, Rect) {
    let mut before = rect;
    let mut after = rect;
    before.max[axis] = (rect.min[axis] + first.max(0.0)).round();
    after.min[axis] = (before.max[axis] + GAP).min(rect.max[axis]);
    (before, after)
}

/// `row` is the height of a button.
pub fn arrange(page: Rect, shares: Shares, row: f32, wide_middle: bool) -> Arrangement {
    let page = page.shrink(GAP);
    let mut dividers = Vec::new();
    let mut divide = |rect: Rect, axis: usize, share: usize, least: [f32; 2]| {
        let whole = rect.size()[axis];
        let first = (shares.0[share] * whole).min(whole - GAP - least[1]).max(least[0]);
        let (before, after) = cut(rect, axis, first);
        let mut gap = rect;
        let mut along = Vec2::ZERO;
        gap.min[axis] = before.max[axis];
        gap.max[axis] = after.min[axis];
        along[axis] = whole;
        dividers.push(Divider { rect: gap, share, along, shown: first / whole });
        (before, after)
    };
    let controls_height = row + 2.0 * GAP;
    let with_controls = |rect: Rect| cut(rect, 1, rect.height() - GAP - controls_height);

    let (tree, palette, animator, scene, monitor);
    if page.width() >= 980.0 && page.height() >= 440.0 {
        let (left, rest) = divide(page, 0, LEFT, [226.0, 720.0]);
        let right;
        (tree, palette) = divide(left, 1, TREE, [150.0, 150.0]);
        (animator, right) = divide(
            rest,
            0,
            if wide_middle { WIDE_MIDDLE } else { MIDDLE },
            [(rest.width() - 336.0).min(440.0), 320.0],
        );
        (scene, monitor) = divide(right, 1, STAGE, [280.0, 110.0]);
    } else if page.width() >= 620.0 && page.height() >= 800.0 {
        let (top, bottom) = cut(page, 1, page.height() * 0.42);
        let left;
        (scene, monitor) = divide(top, 0, STAGE, [320.0, 200.0]);
        (left, animator) = divide(bottom, 0, LEFT, [226.0, 360.0]);
        (tree, palette) = divide(left, 1, TREE, [150.0, 150.0]);
    } else {
        let (sources, work) =
            if page.width() >= 560.0 || page.width() >= 480.0 && page.aspect_ratio() > 1.0 {
                divide(page, 0, LEFT, [(page.width() * 0.4).min(220.0), 272.0])
            } else {
                let (work, sources) = cut(page, 1, page.height() * 0.62);
                (sources, work)
            };
        let (source_tabs, source) = cut(sources, 1, row);
        let (work_tabs, work) = cut(work, 1, row);
        // Play and Stop share the row of tabs where there is room, since such a page is also short.
        let (work_tabs, controls, work) = if work.width() >= 210.0 + 2.0 * row {
            let (tabs, controls) = cut(work_tabs, 0, work.width() - 2.0 * row - 3.0 * GAP);
            (tabs, controls, work)
        } else {
            let (work, controls) = with_controls(work);
            (work_tabs, controls, work)
        };
        let tabs = Some([source_tabs, work_tabs]);
        let (above, timeline) =
            cut(work, 1, (work.height() - GAP - controls_height - 40.0).max(work.height() * 0.4));
        return Arrangement {
            tree: source,
            palette: source,
            animator: work,
            stage: if above.height() >= 220.0 { above } else { work },
            controls,
            timeline,
            monitor: above,
            tabs,
            dividers,
        };
    }
    let strip = if scene.height() >= 420.0 { 66.0 } else { 42.0 };
    let (stage, controls) = divide(scene, 1, TIMELINE, [100.0, controls_height + strip]);
    Arrangement {
        tree,
        palette,
        animator,
        stage,
        controls,
        timeline: controls,
        monitor,
        tabs: None,
        dividers,
    }
}

/// The rig editor's list of parts, its form, and the stage.
pub fn arrange_rig(page: Rect) -> [Rect; 3] {
    let page = page.shrink(GAP);
    if page.aspect_ratio() > 1.0 {
        let (list, rest) = cut(page, 0, (page.width() * 0.27).min(250.0));
        let (form, stage) = cut(rest, 0, (rest.width() * 0.6).min(420.0));
        return [list, form, stage];
    }
    let (stage, below) = cut(page, 1, page.height() * 0.36);
    let (list, form) = if page.width() >= 560.0 {
        cut(below, 0, 226.0)
    } else {
        cut(below, 1, below.height() * 0.3)
    };
    [list, form, stage]
}

/// The stage and its controls alone, for a shared project.
pub fn arrange_player(page: Rect, row: f32) -> (Rect, Rect) {
    let page = page.shrink2(vec2(GAP, GAP));
    cut(page, 1, page.height() - row - 3.0 * GAP - if page.height() >= 300.0 { 42.0 } else { 0.0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn panels_stay_on_the_page_and_apart_however_the_dividers_are_dragged() {
        let sizes = [
            (1366, 720),
            (1024, 720),
            (768, 976),
            (1920, 1032),
            (683, 336),
            (512, 336),
            (384, 464),
            (390, 790),
        ];
        for ((width, height), share, row) in sizes
            .into_iter()
            .flat_map(|size| [(size, 0.0, 30.0), (size, 0.5, 44.0), (size, 1.0, 44.0)])
        {
            let page = Rect::from_min_size(egui::Pos2::ZERO, vec2(width as f32, height as f32));
            let found = arrange(page, Shares([share; 6]), row, false);
            let mut panels = vec![found.tree, found.animator, found.controls];
            panels.extend(
                found.tabs.map_or(vec![found.palette, found.stage, found.monitor], Vec::from),
            );
            for (index, panel) in panels.iter().enumerate() {
                assert!(page.contains_rect(*panel) && panel.is_positive(), "{page:?}: {panel:?}");
                assert!(
                    panels[..index].iter().all(|other| !other.intersects(*panel)),
                    "{page:?}: {panel:?}"
                );
            }
        }
    }
}
