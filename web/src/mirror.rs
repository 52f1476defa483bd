//! Mirrors egui's accessibility tree into the page, as transparent elements with roles and names.
//!
//! Screen readers read them, and tests find things by them. They take no pointer events and no focus, since eframe
//! drops keys unless its canvas has the focus; the canvas names the focused one with `aria-activedescendant`.

use std::collections::BTreeMap;

use eframe::egui::accesskit::{Action, ActionRequest, Node, NodeId, Rect, Role, Toggled, TreeId, TreeUpdate};
use wasm_bindgen::JsCast as _;
use web_sys::{Document, Element, HtmlElement};

const ID_PREFIX: &str = "node";

/// What an element says, by attribute. The empty name stands for its text.
type Attributes = BTreeMap<&'static str, String>;

struct Shown {
    element: Element,
    attributes: Attributes,
    children: Vec<NodeId>,
}

pub struct Mirror {
    document: Document,
    root: Element,
    canvas: Element,
    top: Vec<NodeId>,
    shown: BTreeMap<NodeId, Shown>,
    requests: Vec<ActionRequest>,
}

/// `None` for a node that only groups others, which is left out.
fn aria_role(node: &Node) -> Option<&'static str> {
    Some(match node.role() {
        Role::Button | Role::ComboBox => "button",
        Role::CheckBox => "checkbox",
        Role::MenuItem | Role::ListBoxOption => "menuitem",
        Role::MenuItemRadio => "menuitemradio",
        Role::Menu | Role::ListBox => "menu",
        Role::TextInput | Role::MultilineTextInput => "textbox",
        Role::SpinButton => "spinbutton",
        Role::Slider => "slider",
        Role::Tree => "tree",
        Role::TreeItem => "treeitem",
        Role::Region => "region",
        Role::Group => "group",
        Role::Toolbar => "toolbar",
        Role::Dialog => "dialog",
        Role::Alert => "alert",
        Role::Status => "status",
        Role::Note => "note",
        Role::Log => "log",
        Role::Canvas | Role::Image => "img",
        Role::Splitter => "separator",
        Role::Label | Role::ListItem => "paragraph",
        _ => return None,
    })
}

/// A container with no place of its own covers what it holds.
fn extent(nodes: &BTreeMap<NodeId, Node>, node: &Node) -> Option<Rect> {
    let inside =
        || node.children().iter().filter_map(|id| extent(nodes, nodes.get(id)?)).reduce(|all, one| all.union(one));
    node.bounds().filter(|rect| rect.width() > 0.0 && rect.height() > 0.0).or_else(inside)
}

fn attributes(node: &Node, role: &'static str, extent: Option<Rect>, scale: f64) -> Attributes {
    let is_text = matches!(role, "paragraph" | "alert" | "status" | "note" | "log");
    let text = if is_text { node.label().or(node.value()) } else { node.value().filter(|_| role == "textbox") };
    let place = extent.map(|rect| {
        let [left, top, width, height] = [rect.x0, rect.y0, rect.width(), rect.height()].map(|points| points * scale);
        format!("left:{left:.1}px;top:{top:.1}px;width:{width:.1}px;height:{height:.1}px")
    });
    let all = [
        // Plain text needs no role, and may then stand in a menu.
        ("role", (role != "paragraph").then(|| role.to_owned())),
        ("", text.map(str::to_owned)),
        ("style", place),
        ("aria-label", node.label().filter(|_| !matches!(role, "paragraph" | "log")).map(str::to_owned)),
        ("aria-description", node.description().map(str::to_owned)),
        ("aria-modal", (role == "dialog").then(|| true.to_string())),
        ("aria-disabled", node.is_disabled().then(|| true.to_string())),
        ("aria-selected", node.is_selected().map(|selected| selected.to_string())),
        ("aria-expanded", node.is_expanded().map(|expanded| expanded.to_string())),
        (
            if role == "button" { "aria-pressed" } else { "aria-checked" },
            node.toggled().map(|toggled| (toggled == Toggled::True).to_string()),
        ),
        ("aria-level", node.level().map(|level| level.to_string())),
        ("aria-posinset", node.position_in_set().map(|place| place.to_string())),
        ("aria-setsize", node.size_of_set().map(|count| count.to_string())),
        ("aria-valuenow", node.numeric_value().map(|number| number.to_string())),
    ];
    all.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// The nodes to show directly under `parent`, looking through those that are left out.
fn shown_children(nodes: &BTreeMap<NodeId, Node>, parent: &Node, found: &mut Vec<NodeId>) {
    for (id, child) in
        parent.children().iter().filter_map(|id| Some((*id, nodes.get(id)?))).filter(|(_, child)| !child.is_hidden())
    {
        if aria_role(child).is_some() { found.push(id) } else { shown_children(nodes, child, found) }
    }
}

/// A tree may hold only rows, so each row takes in the slots and remarks that follow it. A tree with no rows is only a
/// group, and so is a menu with more in it than items.
fn tidy_lists(nodes: &mut BTreeMap<NodeId, Node>) {
    let lists = nodes.iter().filter(|(_, node)| matches!(aria_role(node), Some("tree" | "menu")));
    for id in lists.map(|(id, _)| *id).collect::<Vec<_>>() {
        let mut children = Vec::new();
        shown_children(nodes, &nodes[&id], &mut children);
        let role = |child: &NodeId| aria_role(&nodes[child]).unwrap_or_default();
        let rows: Vec<_> = children.iter().copied().filter(|child| role(child) == "treeitem").collect();
        let is_menu = children.iter().all(|child| role(child).starts_with("menuitem") || role(child) == "paragraph");
        let Some(mut row) = rows.first().copied() else {
            if role(&id) == "tree" || !is_menu {
                nodes.entry(id).and_modify(|list| list.set_role(Role::Group));
            }
            continue;
        };
        for child in children {
            if rows.contains(&child) {
                row = child;
            } else {
                nodes.entry(row).and_modify(|row| row.push_child(child));
            }
        }
        nodes.entry(id).and_modify(|tree| tree.set_children(rows));
    }
}

impl Mirror {
    pub fn new() -> Option<Self> {
        let document = web_sys::window()?.document()?;
        let (root, canvas) = (document.get_element_by_id("mirror")?, document.get_element_by_id("editor")?);
        Some(Self { document, root, canvas, top: Vec::new(), shown: BTreeMap::new(), requests: Vec::new() })
    }

    pub fn activate(&mut self, element_id: &str) {
        let Some(id) = element_id.strip_prefix(ID_PREFIX).and_then(|number| number.parse().ok()) else { return };
        let request = |action| ActionRequest { action, target_tree: TreeId::ROOT, target_node: NodeId(id), data: None };
        self.requests.extend([Action::Focus, Action::Click].map(request));
    }

    pub fn take_requests(&mut self) -> impl Iterator<Item = ActionRequest> {
        self.requests.drain(..)
    }

    /// egui sends the whole tree every frame. Only what has changed is written to the page.
    pub fn update(&mut self, update: TreeUpdate, scale: f64) {
        let mut nodes: BTreeMap<_, _> = update.nodes.into_iter().collect();
        tidy_lists(&mut nodes);
        let Some(root) = update.tree.and_then(|tree| nodes.get(&tree.root)) else { return };
        let mut stale = std::mem::take(&mut self.shown);
        let (element, before) = (self.root.clone(), std::mem::take(&mut self.top));
        self.top = self.children(&nodes, root, &element, &before, &mut stale, scale);
        stale.values().for_each(|gone| gone.element.remove());

        let focus = self.shown.get(&update.focus).map(|focused| focused.element.id());
        if focus != self.canvas.get_attribute("aria-activedescendant") {
            set(&self.canvas, "aria-activedescendant", focus.as_deref());
        }
    }

    fn children(
        &mut self,
        nodes: &BTreeMap<NodeId, Node>,
        node: &Node,
        element: &Element,
        before: &[NodeId],
        stale: &mut BTreeMap<NodeId, Shown>,
        scale: f64,
    ) -> Vec<NodeId> {
        let mut children = Vec::new();
        shown_children(nodes, node, &mut children);
        let unmoved = children.iter().zip(before).take_while(|(now, before)| now == before).count();
        for (index, (id, child)) in children.iter().map(|id| (*id, &nodes[id])).enumerate() {
            let Some(mut shown) = stale.remove(&id).or_else(|| self.create(id)) else { continue };
            let wanted = attributes(child, aria_role(child).unwrap_or_default(), extent(nodes, child), scale);
            for name in shown
                .attributes
                .keys()
                .chain(wanted.keys())
                .filter(|name| shown.attributes.get(*name) != wanted.get(*name))
            {
                set(&shown.element, name, wanted.get(name).map(String::as_str));
            }
            shown.attributes = wanted;
            shown.children = self.children(nodes, child, &shown.element, &shown.children, stale, scale);
            if index >= unmoved {
                _ = element.append_child(&shown.element);
            }
            self.shown.insert(id, shown);
        }
        children
    }

    fn create(&self, id: NodeId) -> Option<Shown> {
        let element = self.document.create_element("div").ok()?;
        element.set_id(&format!("{ID_PREFIX}{}", id.0));
        Some(Shown { element, attributes: Attributes::new(), children: Vec::new() })
    }
}

/// Always as an attribute's value or as text, so that nothing a user writes can become markup.
fn set(element: &Element, name: &str, value: Option<&str>) {
    match (name, value) {
        ("", text) => element.set_text_content(text),
        // The page's policy forbids the attribute, though not the property.
        ("style", css) => element
            .dyn_ref::<HtmlElement>()
            .into_iter()
            .for_each(|own| own.style().set_css_text(css.unwrap_or_default())),
        (_, Some(value)) => _ = element.set_attribute(name, value),
        (_, None) => _ = element.remove_attribute(name),
    }
}
