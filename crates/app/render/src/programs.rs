//! A shader in each form that a frame has needed.
//!
//! Software graphics work through both sides of every `if`, so what a picture does not need is
//! left out when the shader is compiled.

use three_d::{Context, CoreError, Program};

use crate::target::Sampler;

/// Something that a shader can be compiled with or without.
#[derive(Clone, Copy)]
pub enum Feature {
    Skin,
    /// Each of its triangles is wholly on one bone.
    Welded,
    /// It has named colours, or moves with a face.
    Dressed,
    /// It moves with a face.
    Face,
    Textured,
    /// It has maps of its metal and roughness, its normals or its emission.
    Mapped,
    /// Some of its pixels may be left out.
    Cuts,
    /// Only its depth from the sun is wanted.
    Shadow,
    Water,
    /// All of its light but shadows and lamps is worked out at its vertices.
    ByVertex,
    /// No more than [`FEW_LAMPS`], which need no loop. In software that is a tenth of a frame.
    FewLamps,
    Lamps,
    /// There is a second, wider shadow map.
    FarShadows,
    Underwater,
    Sky,
    /// It has stars, beams, a picture or lightning.
    RichSky,
    Ground,
    /// It has ripples, craters, boards, stones or a picture.
    RichGround,
    /// The ground has a grid, a ring or a cursor on it.
    Marks,
}

/// The shaders' name for each [`Feature`].
const DEFINES: &str = "SKIN WELDED DRESSED FACE TEXTURED MAPPED CUTS SHADOW WATER \
                       BY_VERTEX FEW_LAMPS LAMPS FAR_SHADOWS UNDERWATER SKY_PART RICH_SKY \
                       GROUND_PART RICH_GROUND MARKS";

/// As in `light.glsl`.
pub const FEW_LAMPS: usize = 2;

/// A set of features.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variant(u32);

impl Variant {
    #[must_use]
    pub fn with(self, feature: Feature, is_needed: bool) -> Self {
        Self(self.0 | u32::from(is_needed) << feature as u32)
    }

    /// Without `feature`, unless it `is_allowed`.
    #[must_use]
    pub fn only_if(self, feature: Feature, is_allowed: bool) -> Self {
        Self(self.0 & !(u32::from(!is_allowed) << feature as u32))
    }
}

pub struct Programs {
    /// What both of its shaders begin with.
    shared: [&'static str; 2],
    vertex: &'static str,
    fragment: &'static str,
    made: Vec<(Variant, Result<Program, CoreError>)>,
}

impl Programs {
    pub fn new(vertex: &'static str, fragment: &'static str) -> Self {
        Self { shared: [""; 2], vertex, fragment, made: Vec::new() }
    }

    /// Both shaders begin with `light.glsl`, and then with `shared`.
    #[must_use]
    pub fn lit(self, shared: &'static str) -> Self {
        Self { shared: [shader!("light.glsl"), shared], ..self }
    }

    /// A fragment shader that is drawn over the whole of a picture, as three vertices.
    pub fn covering(fragment: &'static str) -> Self {
        Self::new(shader!("copy.vert"), fragment)
    }

    pub fn compile(&self, context: &Context, variant: Variant) -> Result<Program, CoreError> {
        let names = DEFINES.split(' ').enumerate().filter(|(bit, _)| variant.0 >> bit & 1 == 1);
        let defines: String = names.flat_map(|(_, name)| ["#define ", name, "\n"]).collect();
        let [light, shared] = self.shared;
        let whole = |own| [&defines, light, shared, own].concat();
        Program::from_source(context, &whole(self.vertex), &whole(self.fragment))
            .inspect(Sampler::connect_all)
    }

    /// `None` if it cannot be compiled. `connect` gives a new one its uniform blocks.
    pub fn get(
        &mut self,
        context: &Context,
        variant: Variant,
        connect: &dyn Fn(&Program),
    ) -> Option<&Program> {
        let index = self.made.iter().position(|(known, _)| *known == variant);
        let index = index.unwrap_or_else(|| {
            self.made.push((variant, self.compile(context, variant).inspect(connect)));
            self.made.len() - 1
        });
        self.made[index].1.as_ref().ok()
    }

    pub fn plain(&mut self, context: &Context) -> Option<&Program> {
        self.get(context, Variant::default(), &|_| ())
    }
}

/// Gives a program a `vec4`, or an array of them, if its compiler has kept that uniform.
pub fn set(program: &Program, name: &str, vectors: &[[f32; 4]]) {
    if program.requires_uniform(name) {
        let vectors: Vec<three_d::Vec4> = vectors.iter().map(|&it| it.into()).collect();
        program.use_uniform_array(name, &vectors);
    }
}

pub fn set_matrix(program: &Program, name: &str, matrix: glam::Mat4) {
    program.use_uniform_if_required(name, three_d::Mat4::from(matrix.to_cols_array_2d()));
}
