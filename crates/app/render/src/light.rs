//! What `light.glsl` is told. It is uploaded once for a picture, and every program shares it.

use glam::Vec4;
use runaway_frame::{Frame, MOST_LAMPS, Palette};
use three_d::{Context, Program, UniformBuffer};

use crate::programs::{FEW_LAMPS, Feature, Variant};
use crate::shadows::Shadows;

/// How many `vec4`s the block has before its lamps: two matrices, and the rest.
const BEFORE_LAMPS: usize = 8 + 7;
const VECTORS: usize = BEFORE_LAMPS + 2 * MOST_LAMPS;

pub struct Light {
    block: UniformBuffer,
    /// What the light needs of every shader, or allows it.
    pub variant: Variant,
}

impl Light {
    pub fn new(context: &Context) -> Self {
        let block = UniformBuffer::new(context, &[4 * VECTORS as u32]);
        Self { block, variant: Variant::default() }
    }

    pub fn update(&mut self, frame: &Frame, palette: &Palette, shadows: &Shadows) {
        let (camera, around) = (&frame.camera, &frame.surroundings);
        let lamps = &around.lamps[..around.lamps.len().min(MOST_LAMPS)];
        let [near, far] = shadows.views(frame).map(|view| view.to_cols_array_2d());
        let rest = [
            camera.eye().extend(camera.distance),
            around.to_sun.extend(around.seconds),
            palette.zenith.extend(palette.ground_kind.z),
            palette.haze.extend(1.0 / shadows.side() as f32),
            palette.sun.extend(lamps.len() as f32),
            palette.shade.extend(0.0),
            Vec4::new(around.fog, palette.sky_marks.y, palette.depths, 0.0),
        ];
        let mut vectors = [[0.0; 4]; VECTORS];
        vectors[..4].copy_from_slice(&near);
        vectors[4..8].copy_from_slice(&far);
        vectors[8..BEFORE_LAMPS].copy_from_slice(&rest.map(Into::into));
        for (pair, lamp) in vectors[BEFORE_LAMPS..].as_chunks_mut().0.iter_mut().zip(lamps) {
            *pair = [lamp.at.extend(0.0).into(), lamp.light.extend(0.0).into()];
        }
        self.block.update(0, vectors.as_flattened());
        let is_polished = shadows.has_far_map();
        // Fog thickens too fast to be blended across a large triangle.
        let is_clear = around.fog + palette.depths == 0.0;
        // The better qualities are for a GPU, which would rather skip lamps than compile again.
        let needs_loop = is_polished || lamps.len() > FEW_LAMPS;
        self.variant = Variant::default()
            .with(Feature::ByVertex, is_clear && !is_polished)
            .with(Feature::FewLamps, !lamps.is_empty() && !needs_loop)
            .with(Feature::Lamps, needs_loop)
            .with(Feature::FarShadows, is_polished)
            .with(Feature::Underwater, palette.depths > 0.0);
    }

    /// Once is enough.
    pub fn connect(&self, program: &Program) {
        program.use_uniform_block("Light", &self.block);
    }
}
