//! The shader for figures, in each form that a frame has needed.

use three_d::{Context, CoreError, Program};

pub const LIGHT: &str = shader!("light.glsl");

/// What a surface needs of the shader. The plainest, which most use, is also the quickest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variant {
    pub is_skin: bool,
    /// Each of its triangles is wholly on one bone.
    pub is_welded: bool,
    /// It has named colours, or moves with a face.
    pub is_dressed: bool,
    pub is_textured: bool,
    /// It has maps of its metal and roughness, its normals or its emission.
    pub is_mapped: bool,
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
                ("WELDED", variant.is_welded),
                ("MAPPED", variant.is_mapped),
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
            let vertex = [&defines, shader!("figure.vert")];
            let fragment = [&defines, LIGHT, shader!("figure.frag")];
            self.0.push((
                variant,
                Program::from_source(context, &vertex.concat(), &fragment.concat()),
            ));
            self.0.len() - 1
        });
        self.0[index].1.as_ref()
    }
}

/// Gives a program a `float` or a vector, if its compiler has kept that uniform.
pub fn set(program: &Program, name: &str, numbers: &[f32]) {
    match *numbers {
        [x] => program.use_uniform_if_required(name, x),
        [x, y] => program.use_uniform_if_required(name, three_d::vec2(x, y)),
        [x, y, z] => program.use_uniform_if_required(name, three_d::vec3(x, y, z)),
        [x, y, z, w, ..] => program.use_uniform_if_required(name, three_d::vec4(x, y, z, w)),
        [] => {}
    }
}

pub fn set_matrix(program: &Program, name: &str, matrix: glam::Mat4) {
    program.use_uniform_if_required(name, three_d::Mat4::from(matrix.to_cols_array_2d()));
}

/// A fragment shader that is drawn over the whole of a picture.
pub fn covering(context: &Context, fragment: &str) -> Result<Program, CoreError> {
    Program::from_source(context, shader!("copy.vert"), fragment)
}
