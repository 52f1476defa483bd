//! Draws what is around the figures: the sky and the ground behind them, and the rain and the snow
//! in front.

use std::rc::Rc;

use glam::Vec2;
use runaway_frame::{Frame, Mark, Palette};
use three_d::{
    Blend, Context, CoreError, DepthTest, Interpolation, Program, RenderStates, Texture2D,
    VertexBuffer, Viewport, Wrapping, WriteMask,
};

use crate::programs::{LIGHT, set, set_matrix};

/// In the air at once, when it is heaviest.
const MOST_DROPS: f32 = 2600.0;

pub struct Backdrop {
    /// For a plain meadow, which is quicker to draw, and for anything else once that has been
    /// needed.
    plain: Program,
    rich: Option<Result<Program, CoreError>>,
    drops: Option<Result<Program, CoreError>>,
    /// The sky's and the ground's.
    pub pictures: [Option<Rc<Texture2D>>; 2],
    blank: Texture2D,
}

fn program(context: &Context, defines: &str) -> Result<Program, CoreError> {
    let fragment = [defines, LIGHT, shader!("backdrop.frag")].concat();
    Program::from_source(context, shader!("backdrop.vert"), &fragment)
}

impl Backdrop {
    pub fn new(context: &Context) -> Result<Self, CoreError> {
        let nearest = Interpolation::Nearest;
        let edge = Wrapping::ClampToEdge;
        let blank =
            Texture2D::new_empty::<[u8; 4]>(context, 1, 1, nearest, nearest, None, edge, edge);
        Ok(Self {
            plain: program(context, "")?,
            rich: None,
            drops: None,
            pictures: [None, None],
            blank,
        })
    }

    /// It writes every pixel's colour and depth, so nothing needs clearing. `cover` is a triangle
    /// over the whole view.
    pub fn paint(
        &mut self,
        context: &Context,
        frame: &Frame,
        palette: &Palette,
        (cover, viewport): (&VertexBuffer<[f32; 2]>, Viewport),
        light: &dyn Fn(&Program),
    ) {
        let around = &frame.surroundings;
        let is_plain = [&around.sky, &around.ground]
            .iter()
            .all(|blend| [&blend.from, &blend.to] == [&runaway_frame::Backdrop::Meadow; 2])
            && around.flash == 0.0;
        let rich = (!is_plain)
            .then(|| {
                self.rich.get_or_insert_with(|| program(context, "#define RICH\n")).as_ref().ok()
            })
            .flatten();
        let program = rich.unwrap_or(&self.plain);
        light(program);
        let mark = |mark: Option<Mark>| {
            let numbers = mark.map(|mark| {
                [mark.center.x, mark.center.y, mark.radius, mark.yaw_degrees.to_radians()]
            });
            numbers.unwrap_or_default()
        };
        let camera = &frame.camera;
        let ahead = frame.camera.ray(Vec2::ZERO);
        let vectors = [
            ("ahead", ahead),
            ("rightward", camera.ray(Vec2::X) - ahead),
            ("upward", camera.ray(Vec2::Y) - ahead),
            ("soil", palette.ground[0]),
            ("other_soil", palette.ground[1]),
            ("sky_marks", palette.sky_marks),
            ("ground_kind", palette.ground_kind),
        ];
        for (name, value) in vectors {
            set(program, name, value.as_ref());
        }
        set(program, "ground_marks", palette.ground_marks.as_ref());
        set(program, "grid", &[frame.has_grid.into()]);
        set(program, "cursor", &mark(frame.cursor));
        set(program, "ring", &mark(frame.ring));
        if rich.is_some() {
            // A bolt strikes somewhere in front of the camera, or few would ever be seen.
            set(program, "bolt", &[around.flash, around.flash_shape, ahead.x.atan2(ahead.z)]);
            let names = [("sky_picture", "sky_fit"), ("ground_picture", "ground_fit")];
            for (((picture, fit), texture), blend) in
                names.into_iter().zip(&self.pictures).zip([&around.sky, &around.ground])
            {
                let shown = texture.as_ref().zip(blend.picture());
                // Left unbound, it would share the shadow map's unit, which WebGL refuses.
                match shown {
                    Some((texture, _)) => program.use_texture(picture, texture),
                    None => program.use_texture(picture, &self.blank),
                }
                let numbers = shown.map(|(texture, (_, share))| {
                    [share, texture.width() as f32 / texture.height() as f32]
                });
                set(program, fit, &numbers.unwrap_or([0.0, 1.0]));
            }
        }
        program.use_vertex_attribute("corner", cover);
        program.draw_arrays(
            RenderStates { depth_test: DepthTest::Always, ..RenderStates::default() },
            viewport,
            3,
        );
    }

    /// Returns the number of draw calls.
    pub fn paint_weather(
        &mut self,
        context: &Context,
        frame: &Frame,
        palette: &Palette,
        (cover, viewport): (&VertexBuffer<[f32; 2]>, Viewport),
    ) -> usize {
        let around = &frame.surroundings;
        let camera = &frame.camera;
        let falls = [(around.rain, 0.0_f32), (around.snow, 1.0)]
            .into_iter()
            .filter(|&(amount, _)| amount * MOST_DROPS >= 1.0);
        let make = || Program::from_source(context, shader!("drops.vert"), shader!("drops.frag"));
        let states = RenderStates {
            write_mask: WriteMask { alpha: false, ..WriteMask::COLOR },
            blend: Blend::TRANSPARENCY,
            ..RenderStates::default()
        };
        for (amount, is_snow) in falls.clone() {
            let Ok(program) = self.drops.get_or_insert_with(make) else { return 0 };
            set_matrix(program, "view_from_world", camera.screen_from_world());
            set(program, "eye", camera.eye().as_ref());
            set(program, "ahead", camera.ray(Vec2::ZERO).as_ref());
            set(program, "fall", &[around.seconds, is_snow, around.storm]);
            set(program, "tone", (palette.shade * 0.75 + 0.2).min(glam::Vec3::ONE).as_ref());
            program.use_vertex_attribute("corner", cover);
            program.draw_arrays_instanced(states, viewport, 3, (amount * MOST_DROPS) as u32);
        }
        falls.count()
    }
}
