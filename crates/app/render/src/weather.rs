//! Draws the rain and the snow, in front of everything else.

use glam::{Vec2, Vec3, Vec4};
use runaway_frame::{Frame, Palette};
use three_d::{Blend, Context, RenderStates, Viewport, WriteMask};

use crate::programs::{Programs, set, set_matrix};

/// In the air at once, when it is heaviest.
const MOST_DROPS: f32 = 2600.0;

pub struct Weather(Programs);

impl Weather {
    pub fn new() -> Self {
        Self(Programs::new(shader!("drops.vert"), shader!("drops.frag")))
    }

    /// Returns the number of draw calls.
    pub fn paint(
        &mut self,
        context: &Context,
        (frame, palette): (&Frame, &Palette),
        viewport: Viewport,
    ) -> usize {
        let (camera, around) = (&frame.camera, &frame.surroundings);
        let falls = [(around.rain, 0.0_f32), (around.snow, 1.0)]
            .into_iter()
            .filter(|&(amount, _)| amount * MOST_DROPS >= 1.0);
        let states = RenderStates {
            write_mask: WriteMask { alpha: false, ..WriteMask::COLOR },
            blend: Blend::TRANSPARENCY,
            ..RenderStates::default()
        };
        for (amount, is_snow) in falls.clone() {
            let Some(program) = self.0.plain(context) else { return 0 };
            set_matrix(program, "screen_from_world", camera.screen_from_world());
            let vectors = [
                ("eye", camera.eye().extend(0.0)),
                ("ahead", camera.ray(Vec2::ZERO).extend(0.0)),
                ("fall", Vec4::new(around.seconds, is_snow, around.storm, 0.0)),
                ("tone", (palette.shade * 0.75 + 0.2).min(Vec3::ONE).extend(0.0)),
            ];
            for (name, vector) in vectors {
                set(program, name, &[vector.into()]);
            }
            program.draw_arrays(states, viewport, 3 * (amount * MOST_DROPS) as u32);
        }
        falls.count()
    }
}
