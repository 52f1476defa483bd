//! Shares a whole glTF scene out among the parts that take its nodes.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::shape::Shape;
use crate::description::Description;
use crate::glb::{Node, Scene};
use crate::{Mesh, ModelError, ModelFault, Part, Segment, Skin};

/// A description that has a node. The body has every node that no part has or lies above.
struct Taker {
    id: usize,
    /// A place in the scene's nodes. `None` for the body.
    node: Option<usize>,
    home: Vec3,
    /// It wears a mesh of its own instead.
    is_replaced: bool,
    mesh: Mesh,
    cut: Mesh,
}

pub struct Source {
    scene: Rc<Scene>,
    takers: Vec<Taker>,
    /// A place in `takers`, for each description's id.
    by_id: HashMap<usize, usize>,
    skin: Mesh,
    /// For each of the skin's bones: a place in `takers`, and where that takes a vertex in the
    /// model.
    bones: Vec<(usize, Affine3A)>,
}

impl Source {
    pub fn new(
        scene: Rc<Scene>,
        model_from_scene: Affine3A,
        body: &Description,
    ) -> Result<Self, ModelError> {
        let taker = |own: &Description, node, home| Taker {
            id: own.id,
            node,
            home,
            is_replaced: own.mesh.is_some(),
            mesh: Mesh::default(),
            cut: Mesh::default(),
        };
        let mut takers = vec![taker(body, None, Vec3::ZERO)];
        let mut taken = BTreeMap::new();
        for (part, node) in body
            .walk()
            .skip(1)
            .filter_map(|part| Some((part, part.node.as_ref()?)))
            .take(crate::MOST_PARTS)
        {
            let node = scene.find(node).map_err(|fault| part.fault(fault))?;
            if taken.insert(node, takers.len()).is_some() {
                return Err(
                    part.fault(ModelFault::NodeUsedTwice { node: scene.nodes[node].name.clone() })
                );
            }
            let home = model_from_scene.transform_point3(scene.nodes[node].origin);
            takers.push(taker(part, Some(node), home));
        }
        let mut owners: Vec<usize> = Vec::with_capacity(scene.nodes.len());
        for (place, node) in scene.nodes.iter().enumerate() {
            owners.push(
                taken
                    .get(&place)
                    .copied()
                    .or(node.parent.map(|parent| owners[parent]))
                    .unwrap_or(0),
            );
            let Taker { home, mesh, .. } = &mut takers[owners[place]];
            mesh.append(
                &node.mesh,
                Affine3A::from_translation(-*home)
                    * model_from_scene
                    * Affine3A::from_translation(node.origin),
            );
        }
        let bones: Vec<_> = scene
            .bones
            .iter()
            .map(|&(node, place)| (owners[node], model_from_scene * place))
            .collect();
        let carrier = |triangle| carrier(&scene.skin, &bones, triangle);
        for (taker, mut cut) in takers
            .iter_mut()
            .zip(scene.skin.deal(taken.len() + 1, |triangle| Some(carrier(triangle))))
        {
            cut.bones.clear();
            taker.cut = cut.moved(Affine3A::from_translation(-taker.home) * model_from_scene);
        }
        let skin = scene
            .bound_skin
            .deal(1, |triangle| (!takers[carrier(triangle)].is_replaced).then_some(0))
            .remove(0);
        let by_id = takers.iter().enumerate().map(|(place, taker)| (taker.id, place)).collect();
        Ok(Self { scene, takers, by_id, skin, bones })
    }

    /// Where the node of the description `id` stands in the model.
    pub fn home(&self, id: usize) -> Option<Vec3> {
        Some(self.takers[*self.by_id.get(&id)?].home)
    }

    pub fn node(&self, id: usize) -> Option<&Node> {
        Some(&self.scene.nodes[self.takers[*self.by_id.get(&id)?].node?])
    }

    pub fn take_shape(&mut self, id: usize) -> Option<Shape> {
        let Taker { mesh, cut, .. } = &mut self.takers[*self.by_id.get(&id)?];
        Some(Shape {
            frame: None,
            segment: Segment::new(std::mem::take(mesh), std::mem::take(cut)),
            sockets: Vec::new(),
        })
    }

    /// `places` take the fitted source to each part.
    pub fn into_skin(self, parts: &[Part], places: &[Option<Affine3A>]) -> Option<Skin> {
        let mut taken = vec![0; self.takers.len()];
        for (index, part) in parts.iter().enumerate() {
            if let [id] = part.provenance.ids[..]
                && let Some(&taker) = self.by_id.get(&id)
            {
                taken[taker] = index;
            }
        }
        let bones = self
            .bones
            .iter()
            .map(|&(taker, place)| (taken[taker], places[taken[taker]].unwrap_or_default() * place))
            .collect();
        (!self.skin.positions.is_empty()).then(|| Skin { mesh: Arc::new(self.skin), bones })
    }
}

/// The taker with the largest share of a triangle.
fn carrier(skin: &Mesh, bones: &[(usize, Affine3A)], triangle: [u32; 3]) -> usize {
    let shares = triangle.map(|corner| {
        skin.bones[corner as usize].map(|(bone, share)| (bones[bone as usize].0, share))
    });
    let total = |taker: usize| {
        shares
            .as_flattened()
            .iter()
            .filter(|(other, _)| *other == taker)
            .map(|(_, share)| share)
            .sum::<f32>()
    };
    shares
        .as_flattened()
        .iter()
        .map(|&(taker, _)| (taker, total(taker)))
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(0, |(taker, _)| taker)
}
