//! What egui's accessibility tree means in ARIA: roles, attributes, and what may stand inside what.

use std::collections::BTreeMap;

use eframe::egui::accesskit::{Node, NodeId, Rect, Role, Toggled};

/// What an element says, by attribute. The empty name stands for its text.
pub type Attributes = BTreeMap<&'static str, String>;

/// `None` for a node that only groups others, which is left out.
pub fn aria_role(node: &Node) -> Option<&'static str> {
    Some(match node.role() {
        Role::Button | Role::ComboBox => "button",
        Role::CheckBox => "checkbox",
        Role::MenuItem | Role::ListBoxOption => "menuitem",
        Role::MenuItemRadio => "menuitemradio",
        Role::Menu | Role::ListBox => "menu",
        Role::TextInput | Role::MultilineTextInput | Role::PasswordInput => "textbox",
        Role::SpinButton => "spinbutton",
        Role::Slider => "slider",
        Role::Tree => "tree",
        Role::TreeItem => "treeitem",
        Role::Region => "region",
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
pub fn extent(nodes: &BTreeMap<NodeId, Node>, node: &Node) -> Option<Rect> {
    let inside = || {
        node.children()
            .iter()
            .filter_map(|id| extent(nodes, nodes.get(id)?))
            .reduce(|all, one| all.union(one))
    };
    node.bounds().filter(|rect| rect.width() > 0.0 && rect.height() > 0.0).or_else(inside)
}

pub fn attributes(node: &Node, role: &'static str, extent: Option<Rect>, scale: f64) -> Attributes {
    let is_text = matches!(role, "paragraph" | "alert" | "status" | "note" | "log");
    let text = if is_text {
        node.label().or(node.value())
    } else {
        node.value().filter(|_| role == "textbox")
    };
    let place = extent.map(|rect| {
        let [left, top, width, height] =
            [rect.x0, rect.y0, rect.width(), rect.height()].map(|points| points * scale);
        format!("left:{left:.1}px;top:{top:.1}px;width:{width:.1}px;height:{height:.1}px")
    });
    let all = [
        ("role", Some(role.to_owned())),
        ("", text.map(str::to_owned)),
        ("style", place),
        (
            "aria-label",
            node.label().filter(|_| !matches!(role, "paragraph" | "log")).map(str::to_owned),
        ),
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
pub fn shown_children(nodes: &BTreeMap<NodeId, Node>, parent: &Node, found: &mut Vec<NodeId>) {
    for (id, child) in parent
        .children()
        .iter()
        .filter_map(|id| Some((*id, nodes.get(id)?)))
        .filter(|(_, child)| !child.is_hidden())
    {
        if aria_role(child).is_some() {
            found.push(id);
        } else {
            shown_children(nodes, child, found);
        }
    }
}

/// Rearranges the tree into one that ARIA allows.
pub fn tidy(nodes: &mut BTreeMap<NodeId, Node>, root: NodeId) {
    let with_role = |nodes: &BTreeMap<NodeId, Node>, roles: &[&str]| -> Vec<_> {
        nodes
            .iter()
            .filter(|(_, node)| aria_role(node).is_some_and(|role| roles.contains(&role)))
            .map(|(id, _)| *id)
            .collect()
    };
    // egui puts a menu inside the button that opened it, where a screen reader would not look.
    for id in with_role(nodes, &["button"]) {
        let Some(button) = nodes.get_mut(&id) else { continue };
        let inside = button.children().to_vec();
        button.clear_children();
        if let Some(root) = nodes.get_mut(&root) {
            for child in inside {
                root.push_child(child);
            }
        }
    }
    for list in with_role(nodes, &["tree", "menu"]) {
        keep_to_items(nodes, list);
    }
}

/// A tree or a menu may hold only its items. A row takes in the controls that follow it, and all
/// else stands beside the list.
fn keep_to_items(nodes: &mut BTreeMap<NodeId, Node>, id: NodeId) {
    let mut list = nodes[&id].clone();
    let mut children = Vec::new();
    let mut items = Vec::new();
    let mut beside = Vec::new();
    shown_children(nodes, &list, &mut children);
    for child in children {
        match (aria_role(&nodes[&child]), items.last()) {
            (Some("treeitem" | "menuitem" | "menuitemradio"), _) => items.push(child),
            (Some("button"), Some(&row)) if list.role() == Role::Tree => {
                _ = nodes.entry(row).and_modify(|row| row.push_child(child));
            }
            _ => beside.push(child),
        }
    }
    let inner = NodeId(!id.0);
    let mut outer = Node::new(Role::GenericContainer);
    outer.set_children(
        (!items.is_empty()).then_some(inner).into_iter().chain(beside).collect::<Vec<_>>(),
    );
    list.set_children(items);
    nodes.extend([(id, outer), (inner, list)]);
}
