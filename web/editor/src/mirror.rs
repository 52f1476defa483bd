//! Mirrors egui's accessibility tree into the page, as transparent elements with roles and names.
//!
//! Screen readers read them, and tests find things by them. They take no pointer events and no
//! focus, since eframe drops keys unless its canvas has the focus; the canvas names the focused one
//! with `aria-activedescendant`.

use std::collections::BTreeMap;

use eframe::egui::accesskit::{Action, ActionRequest, Node, NodeId, TreeId, TreeUpdate};
use wasm_bindgen::JsCast as _;
use web_sys::{Document, Element, HtmlElement};

use crate::aria::{Attributes, aria_role, attributes, extent, shown_children, tidy};

const ID_PREFIX: &str = "node";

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

impl Mirror {
    pub fn new() -> Option<Self> {
        let document = web_sys::window()?.document()?;
        let root = document.get_element_by_id("mirror")?;
        let canvas = document.get_element_by_id("editor")?;
        Some(Self {
            document,
            root,
            canvas,
            top: Vec::new(),
            shown: BTreeMap::new(),
            requests: Vec::new(),
        })
    }

    pub fn activate(&mut self, element_id: &str) {
        let Some(id) = element_id.strip_prefix(ID_PREFIX).and_then(|number| number.parse().ok())
        else {
            return;
        };
        let request = |action| ActionRequest {
            action,
            target_tree: TreeId::ROOT,
            target_node: NodeId(id),
            data: None,
        };
        self.requests.extend([Action::Focus, Action::Click].map(request));
    }

    pub fn take_requests(&mut self) -> impl Iterator<Item = ActionRequest> {
        self.requests.drain(..)
    }

    /// egui sends the whole tree every frame. Only what has changed is written to the page.
    pub fn update(&mut self, update: TreeUpdate, scale: f64) {
        let mut nodes: BTreeMap<_, _> = update.nodes.into_iter().collect();
        let Some(tree) = update.tree else { return };
        tidy(&mut nodes, tree.root);
        let Some(root) = nodes.get(&tree.root) else { return };
        let mut stale = std::mem::take(&mut self.shown);
        let element = self.root.clone();
        let before = std::mem::take(&mut self.top);
        self.top = self.children(&nodes, root, &element, &before, &mut stale, scale);
        for gone in stale.values() {
            gone.element.remove();
        }

        let focus = self.shown.get(&update.focus).map(|focused| focused.element.id());
        if focus != self.canvas.get_attribute("aria-activedescendant") {
            set(&self.canvas, "aria-activedescendant", focus.as_deref());
        }
        // While text is being typed, the browser's focus is on an input that eframe keeps beside
        // the canvas.
        let name = self
            .shown
            .get(&update.focus)
            .and_then(|focused| focused.attributes.get("aria-label").cloned());
        let name = name.or_else(|| self.canvas.get_attribute("aria-label"));
        if let Ok(Some(input)) = self.document.query_selector("#editor ~ input[type=text]")
            && input.get_attribute("aria-label") != name
        {
            set(&input, "aria-label", name.as_deref());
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
            let wanted = attributes(
                child,
                aria_role(child).unwrap_or_default(),
                extent(nodes, child),
                scale,
            );
            for name in shown
                .attributes
                .keys()
                .chain(wanted.keys())
                .filter(|name| shown.attributes.get(*name) != wanted.get(*name))
            {
                set(&shown.element, name, wanted.get(name).map(String::as_str));
            }
            shown.attributes = wanted;
            shown.children =
                self.children(nodes, child, &shown.element, &shown.children, stale, scale);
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
        ("style", css) => {
            if let Some(own) = element.dyn_ref::<HtmlElement>() {
                own.style().set_css_text(css.unwrap_or_default());
            }
        }
        (_, Some(value)) => _ = element.set_attribute(name, value),
        (_, None) => _ = element.remove_attribute(name),
    }
}
