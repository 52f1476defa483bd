//! Finds things in the accessibility tree.

use egui::accesskit::{Role, Toggled};
use egui::{Pos2, Rect, pos2};
use egui_kittest::Node;
use egui_kittest::kittest::NodeT as _;

use super::{Query, Student, Target, is_like, region, words};

/// As a screen reader would read it.
fn name_of(node: &Node<'_>) -> String {
    let node = node.accesskit_node();
    node.label().or_else(|| node.value()).unwrap_or_default()
}

/// A container with no place of its own covers what it holds.
fn extent(node: &Node<'_>) -> Rect {
    let own = node.accesskit_node().raw_bounds().map(|bounds| {
        let corner = |x, y| pos2(x as f32, y as f32);
        Rect::from_min_max(corner(bounds.x0, bounds.y0), corner(bounds.x1, bounds.y1))
    });
    let inside = || node.children().map(|child| extent(&child)).fold(Rect::NOTHING, Rect::union);
    own.filter(Rect::is_positive).unwrap_or_else(inside)
}

impl Student {
    /// All of the accessibility tree.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.harness.root().children_recursive()
    }

    pub fn all(&self, query: &Query) -> Vec<Node<'_>> {
        let root = match query.region {
            Some(name) => self.all(&region(name)).pop(),
            None => Some(self.harness.root()),
        };
        let is_wanted = |node: &Node<'_>| {
            let role = node.accesskit_node().role();
            // A label's runs of text only repeat it.
            let has_role =
                query.roles.contains(&role) || query.roles.is_empty() && role != Role::TextRun;
            has_role
                && !node.accesskit_node().is_hidden()
                && is_like(&name_of(node), &query.pattern)
        };
        root.iter().flat_map(|root| root.children_recursive()).filter(is_wanted).collect()
    }

    pub fn names(&self, query: &Query) -> Vec<String> {
        self.all(query).iter().map(name_of).collect()
    }

    /// The names of those that can be seen whole, inside their region.
    #[track_caller]
    pub fn in_sight(&self, query: &Query) -> Vec<String> {
        let room = extent(&self.all(&region(query.region.unwrap()))[0]).expand(1.0);
        let all = self.all(query);
        all.iter().filter(|node| room.contains_rect(extent(node))).map(name_of).collect()
    }

    pub fn has(&self, query: Query) -> bool {
        !self.all(&query).is_empty()
    }

    /// The name of what has the keyboard.
    pub fn focused(&self) -> Option<String> {
        self.nodes().find(Node::is_focused).as_ref().map(name_of)
    }

    #[track_caller]
    pub fn is_selected(&self, query: Query) -> bool {
        let node = self.all(&query)[0].accesskit_node();
        node.is_selected() == Some(true) || node.toggled() == Some(Toggled::True)
    }

    /// What is typed in a field.
    #[track_caller]
    pub fn value(&self, query: Query) -> String {
        self.all(&query)[0].value().unwrap()
    }

    /// Waits for something to be on the page.
    #[track_caller]
    pub fn finds(&mut self, query: Query) -> &mut Self {
        self.wait_for(&format!("{query:?}"), |student| !student.all(&query).is_empty())
    }

    /// Waits for something to have left the page.
    #[track_caller]
    pub fn loses(&mut self, query: Query) -> &mut Self {
        self.wait_for(&format!("the end of {query:?}"), |student| student.all(&query).is_empty())
    }

    /// Waits for words like these to be said anywhere on the page.
    #[track_caller]
    pub fn sees(&mut self, pattern: &str) -> &mut Self {
        self.finds(words(pattern))
    }

    /// Where the first match is, once it is there and has stopped moving.
    #[track_caller]
    pub fn rect(&mut self, query: Query) -> Rect {
        let mut before = None;
        for _ in 0..super::MOST_FRAMES {
            let rect = extent(&self.finds(query.clone()).all(&query)[0]);
            if before.replace(rect) == Some(rect) {
                return rect;
            }
            self.frames(1);
        }
        panic!("{query:?} never holds still");
    }

    #[track_caller]
    pub fn point(&mut self, target: impl Into<Target>) -> Pos2 {
        match target.into() {
            Target::Point(point) => point,
            Target::On { query, shares, offset } => {
                if let Some(list) = query.region.filter(|_| query.scrolls) {
                    self.scroll_to(&query, &region(list));
                }
                self.rect(query).lerp_inside(shares) + offset
            }
        }
    }

    /// Where a slot of a block is.
    #[track_caller]
    pub fn slot(&mut self, block: Query, slot: Query) -> Pos2 {
        let line = self.rect(block).y_range();
        let slots = self.all(&slot.within("Program"));
        let mut middles = slots.iter().map(|node| extent(node).center());
        middles.find(|middle| line.contains(middle.y)).unwrap()
    }
}
