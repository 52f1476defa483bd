//! The textures that are drawn into or hold tables of numbers, and their framebuffers.
//!
//! three-d makes a framebuffer anew for each pass, and copies a texture's data to turn it over, so
//! this uses the context directly.
#![expect(unsafe_code)]

use runaway_frame::Column;
use three_d::context::{self as gl, HasContext as _};
use three_d::{Context, Program, ScissorBox, Viewport};

/// Each has a texture unit to itself, so a program is told only once where to find it.
#[derive(Clone, Copy)]
pub enum Sampler {
    NearShadows,
    FarShadows,
    Records,
    Motions,
    Drawn,
    Depths,
    Soft,
}

impl Sampler {
    const NAMES: [&str; 7] =
        ["near_shadows", "far_shadows", "records", "motions", "drawn", "depths", "soft"];
    /// three-d deals out the units from 0, and no program has this many other textures.
    const FIRST_UNIT: u32 = 8;

    pub fn connect_all(program: &Program) {
        for (name, unit) in Self::NAMES.into_iter().zip(Self::FIRST_UNIT..) {
            program.use_uniform_if_required(name, unit as i32);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Colour,
    /// With mipmaps.
    Blurred,
    Depth,
    /// It compares and blends depths itself.
    Shadow,
    Numbers,
}

impl Format {
    fn attachment_and_storage(self) -> (u32, u32) {
        match self {
            Self::Colour | Self::Blurred => (gl::COLOR_ATTACHMENT0, gl::RGBA8),
            Self::Depth | Self::Shadow => (gl::DEPTH_ATTACHMENT, gl::DEPTH_COMPONENT32F),
            Self::Numbers => (gl::COLOR_ATTACHMENT0, gl::RGBA32F),
        }
    }
}

/// Its `id` is `None` if the graphics are lost.
pub struct Layer {
    context: Context,
    id: Option<gl::Texture>,
    format: Format,
    pub size: [u32; 2],
}

impl Layer {
    pub fn new(context: &Context, size: [u32; 2], format: Format) -> Self {
        let [width, height] = size;
        let (levels, shrinking, growing) = match format {
            Format::Colour | Format::Shadow => (1, gl::LINEAR, gl::LINEAR),
            Format::Blurred => {
                (width.max(height).ilog2() + 1, gl::LINEAR_MIPMAP_LINEAR, gl::LINEAR)
            }
            Format::Depth | Format::Numbers => (1, gl::NEAREST, gl::NEAREST),
        };
        let comparing =
            if format == Format::Shadow { gl::COMPARE_REF_TO_TEXTURE } else { gl::NONE };
        let settings = [
            (gl::TEXTURE_MIN_FILTER, shrinking),
            (gl::TEXTURE_MAG_FILTER, growing),
            (gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE),
            (gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE),
            (gl::TEXTURE_COMPARE_MODE, comparing),
        ];
        let (_, storage) = format.attachment_and_storage();
        // SAFETY: the texture is made here by this context.
        let id = unsafe {
            let id = context.create_texture().ok();
            context.bind_texture(gl::TEXTURE_2D, id);
            context.tex_storage_2d(
                gl::TEXTURE_2D,
                levels as i32,
                storage,
                width as i32,
                height as i32,
            );
            for (setting, value) in settings {
                context.tex_parameter_i32(gl::TEXTURE_2D, setting, value as i32);
            }
            id
        };
        Self { context: context.clone(), id, format, size }
    }

    /// Every program's `sampler` is this one from now on.
    pub fn show_as(&self, sampler: Sampler) {
        // SAFETY: the texture is this context's, and lives as long as `self`.
        unsafe {
            self.context.active_texture(gl::TEXTURE0 + Sampler::FIRST_UNIT + sampler as u32);
            self.context.bind_texture(gl::TEXTURE_2D, self.id);
            // Whoever next makes a texture binds it to the unit that is active.
            self.context.active_texture(gl::TEXTURE0);
        }
    }

    /// `columns` are whole rows, from the first.
    pub fn fill(&self, columns: &[Column]) {
        let width = self.size[0] as i32;
        // SAFETY: the texture is this context's, and WebGL checks the data against its size.
        unsafe {
            self.context.bind_texture(gl::TEXTURE_2D, self.id);
            self.context.tex_sub_image_2d(
                gl::TEXTURE_2D,
                0,
                0,
                0,
                width,
                columns.len() as i32 / width,
                gl::RGBA,
                gl::FLOAT,
                gl::PixelUnpackData::Slice(Some(bytemuck::cast_slice(columns))),
            );
        }
    }

    /// Makes its mipmaps again.
    pub fn blur(&self) {
        // SAFETY: the texture is this context's, and lives as long as `self`.
        unsafe {
            self.context.bind_texture(gl::TEXTURE_2D, self.id);
            self.context.generate_mipmap(gl::TEXTURE_2D);
        }
    }
}

impl Drop for Layer {
    fn drop(&mut self) {
        if let Some(id) = self.id {
            // SAFETY: it was made by this context, and nothing else holds it.
            unsafe { self.context.delete_texture(id) };
        }
    }
}

/// A framebuffer.
pub struct Target {
    context: Context,
    id: Option<gl::Framebuffer>,
    renderbuffers: Vec<gl::Renderbuffer>,
    size: [u32; 2],
}

impl Target {
    /// It draws into `layers`. It also has a buffer of each of `unread`, which no shader can look
    /// at, with so many `samples` for each pixel.
    pub fn new(
        context: &Context,
        size: [u32; 2],
        layers: &[&Layer],
        (unread, samples): (&[Format], u32),
    ) -> Self {
        let [width, height] = size.map(|side| side as i32);
        let mut renderbuffers = Vec::new();
        let (whole, buffer) = (gl::FRAMEBUFFER, gl::RENDERBUFFER);
        // SAFETY: every object is this context's.
        let id = unsafe {
            let id = context.create_framebuffer().ok();
            context.bind_framebuffer(whole, id);
            for layer in layers {
                let (attachment, _) = layer.format.attachment_and_storage();
                context.framebuffer_texture_2d(whole, attachment, gl::TEXTURE_2D, layer.id, 0);
            }
            for format in unread {
                let (attachment, storage) = format.attachment_and_storage();
                let made = context.create_renderbuffer().ok();
                context.bind_renderbuffer(buffer, made);
                context.renderbuffer_storage_multisample(
                    buffer,
                    samples as i32,
                    storage,
                    width,
                    height,
                );
                context.framebuffer_renderbuffer(whole, attachment, buffer, made);
                renderbuffers.extend(made);
            }
            id
        };
        Self { context: context.clone(), id, renderbuffers, size }
    }

    pub fn of(layer: &Layer) -> Self {
        Self::new(&layer.context, layer.size, &[layer], (&[], 0))
    }

    /// What is drawn from now on goes here. Gives the whole of it.
    pub fn enter(&self) -> Viewport {
        let [width, height] = self.size;
        enter(&self.context, self.id, ScissorBox::new_at_origo(width, height));
        Viewport::new_at_origo(width, height)
    }

    /// Averages its samples into the colour and the depth of `other`.
    pub fn resolve(&self, other: &Self) {
        let [width, height] = self.size.map(|side| side as i32);
        let both = gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT;
        other.enter();
        // SAFETY: both framebuffers are this context's.
        unsafe {
            self.context.bind_framebuffer(gl::READ_FRAMEBUFFER, self.id);
            self.context.blit_framebuffer(
                0,
                0,
                width,
                height,
                0,
                0,
                width,
                height,
                both,
                gl::NEAREST,
            );
        }
    }

    /// RGBA, from the top row down, and all 0 if the graphics are lost. What is drawn afterwards
    /// goes to the canvas.
    pub fn read(&self) -> Vec<u8> {
        let [width, height] = self.size;
        let row = 4 * width as usize;
        let mut rgba = vec![0; row * height as usize];
        let into = gl::PixelPackData::Slice(Some(&mut rgba));
        self.enter();
        // SAFETY: WebGL checks that the pixels fit.
        unsafe {
            let (width, height) = (width as i32, height as i32);
            self.context.read_pixels(0, 0, width, height, gl::RGBA, gl::UNSIGNED_BYTE, into);
        }
        enter(&self.context, None, ScissorBox::new_at_origo(0, 0));
        rgba.rchunks(row.max(1)).collect::<Vec<_>>().concat()
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        // SAFETY: these were made by this context, and nothing else holds them.
        unsafe {
            for &renderbuffer in &self.renderbuffers {
                self.context.delete_renderbuffer(renderbuffer);
            }
            if let Some(id) = self.id {
                self.context.delete_framebuffer(id);
            }
        }
    }
}

/// With no `framebuffer`, what is drawn from now on goes to the canvas.
pub fn enter(context: &Context, framebuffer: Option<gl::Framebuffer>, scissor: ScissorBox) {
    context.set_scissor(scissor);
    // SAFETY: a framebuffer is only ever this context's.
    unsafe { context.bind_framebuffer(gl::FRAMEBUFFER, framebuffer) };
}

/// Puts every pixel of the target that has been entered as far away as can be.
pub fn clear_depth(context: &Context) {
    // SAFETY: this passes only constants.
    unsafe {
        context.depth_mask(true);
        context.clear(gl::DEPTH_BUFFER_BIT);
    }
}

/// What `draw` draws is as far away as can be, whatever its own depth.
pub fn at_the_back(context: &Context, draw: impl FnOnce()) {
    // SAFETY: this passes only constants.
    unsafe { context.depth_range_f32(1.0, 1.0) };
    draw();
    // SAFETY: as above.
    unsafe { context.depth_range_f32(0.0, 1.0) };
}
