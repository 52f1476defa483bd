//! All that a character wears as one mesh, so that it takes one draw call and not one a part.

use std::sync::Arc;

use runaway_model::{Mesh, Model, Outfit};

use crate::Batch;

/// The different outfits of one model that are welded at a time. A crowd with more has the rest
/// drawn piece by piece, which takes no more calls however many there are.
const MOST_OUTFITS: usize = 8;
/// A larger model is not worth having in memory twice.
const MOST_VERTICES: usize = 60_000;

#[derive(Debug)]
pub struct Weld {
    /// Places among the wardrobe's pieces.
    pieces: Vec<usize>,
    /// For each bone: its part, and the piece that it carries if that is no segment.
    pub bones: Vec<(usize, Option<usize>)>,
    pub batch: Batch,
    is_worn: bool,
}

/// Those of one model.
#[derive(Debug, Default)]
pub struct Welds(Vec<Weld>);

impl Welds {
    /// Makes room for others, if some have not been worn since the last time.
    pub fn clear(&mut self) {
        if self.0.len() == MOST_OUTFITS {
            self.0.retain(|weld| weld.is_worn);
        }
        for weld in &mut self.0 {
            weld.is_worn = false;
            weld.batch.clear();
        }
    }

    /// `None` if it is better drawn piece by piece.
    pub fn wear(&mut self, model: &Model, outfit: &Outfit) -> Option<&mut Weld> {
        let index = match self.0.iter().position(|weld| weld.pieces == outfit.pieces) {
            Some(index) => index,
            None if self.0.len() < MOST_OUTFITS => {
                self.0.push(Weld::new(model, outfit)?);
                self.0.len() - 1
            }
            None => return None,
        };
        self.0[index].is_worn = true;
        Some(&mut self.0[index])
    }

    pub fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.0.iter().map(|weld| &weld.batch)
    }
}

impl Weld {
    fn new(model: &Model, outfit: &Outfit) -> Option<Self> {
        let parts = model.parts.iter().enumerate();
        let segments =
            parts.filter_map(|(part, own)| Some(((part, None), &*own.segment.as_ref()?.mesh)));
        let pieces = outfit.pieces.iter().map(|&worn| {
            let piece = &model.wardrobe.pieces[worn];
            ((piece.part, Some(worn)), &*piece.mesh)
        });
        let all = segments.chain(pieces).filter(|(_, mesh)| !mesh.positions.is_empty());
        let vertices: usize = all.clone().map(|(_, mesh)| mesh.positions.len()).sum();
        (all.clone().count() > 1 && vertices <= MOST_VERTICES).then(|| {
            let mesh = Arc::new(Mesh::welded(all.clone().map(|(_, mesh)| mesh)));
            Self {
                pieces: outfit.pieces.clone(),
                bones: all.map(|(bone, _)| bone).collect(),
                batch: Batch { radius: model.reach(), is_welded: true, ..Batch::new(&mesh) },
                is_worn: false,
            }
        })
    }
}
