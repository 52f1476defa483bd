//! The shader for figures, in each form that a frame has needed.

use three_d::{Context, CoreError, Program};

pub const LIGHT: &str = include_str!("shaders/light.glsl");

/// What a surface needs of the shader. The plainest, which most use, is also the quickest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variant {
    pub is_skin: bool,
    /// It has named colours, or moves with a face.
    pub is_dressed: bool,
    pub is_textured: bool,
    /// Some of its pixels may be left out.
    pub cuts: bool,
    /// Only its depth from the sun is wanted.
    pub is_shadow: bool,
}

#[derive(Default)]
pub struct Programs(Vec<(Variant, Result<Program, CoreError>)>);

impl Programs {
    pub fn get(&mut self, context: &Context, variant: Variant) -> Result<&Program, &CoreError> {
        let index = self.0.iter().position(|(known, _)| *known == variant).unwrap_or_else(|| {
            let flags = [
                ("SKIN", variant.is_skin),
                ("DRESSED", variant.is_dressed),
                ("TEXTURED", variant.is_textured),
                ("CUTS", variant.cuts),
                ("SHADOW", variant.is_shadow),
            ];
            let defines: String = flags
                .iter()
                .filter(|(_, is_on)| *is_on)
                .map(|(name, _)| format!("#define {name}\n"))
                .collect();
            let vertex = [&defines, include_str!("shaders/figure.vert")];
            let fragment = [&defines, LIGHT, include_str!("shaders/figure.frag")];
            self.0.push((
                variant,
                Program::from_source(context, &vertex.concat(), &fragment.concat()),
            ));
            self.0.len() - 1
        });
        self.0[index].1.as_ref()
    }
}

pub fn vector(vector: glam::Vec3) -> three_d::Vec3 {
    vector.to_array().into()
}
