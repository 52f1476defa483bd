//! Pictures for judging models by: each from several sides, or a run as a film strip.

use std::fs::File;
use std::path::Path;

use anyhow::{Context as _, Result, anyhow, bail};
use glam::{Affine3A, Vec3Swizzles as _};
use glass_case::Bounds;
use runaway_model::{Library, Model};
use runaway_runtime::{Run, Settings, Time, compile};

use crate::canvas::{self, Triangle};

const CELL: usize = 250;
const ACROSS: usize = 8;
const PAPER: [u8; 3] = [214, 226, 236];
const GROUND: [u8; 3] = [168, 200, 140];

type Cell = Vec<[u8; 3]>;

/// `bounds` is what is to be in view. The ground is drawn up to `horizon`, if there is one.
fn cell(triangles: &[Triangle], bounds: Bounds, horizon: Option<f32>) -> Cell {
    let metres = bounds.size().xy().max_element() / 0.92;
    let pixels = canvas::paint(triangles, bounds.center().xy(), metres, CELL);
    let over_paper = |(at, [color @ .., alpha]): (usize, [u8; 4])| {
        let height = bounds.center().y + metres * (0.5 - (at / CELL) as f32 / CELL as f32);
        let paper = if horizon.is_some_and(|horizon| height < horizon) { GROUND } else { PAPER };
        let share = f32::from(alpha) / 255.0;
        [0, 1, 2]
            .map(|it| (f32::from(color[it]) * share + f32::from(paper[it]) * (1.0 - share)) as u8)
    };
    pixels.into_iter().enumerate().map(over_paper).collect()
}

fn save(cells: &[Cell], path: &Path) -> Result<()> {
    let [wide, high] = [cells.len().min(ACROSS), cells.len().div_ceil(ACROSS)].map(|it| it * CELL);
    let pixel = |at: usize| {
        let (x, y) = (at % wide, at / wide);
        let cell = cells.get(y / CELL * ACROSS + x / CELL);
        cell.map_or(PAPER, |cell| cell[y % CELL * CELL + x % CELL])
    };
    let mut encoder = png::Encoder::new(File::create(path)?, wide as u32, high as u32);
    encoder.set_color(png::ColorType::Rgb);
    let bytes: Vec<u8> = (0..wide * high).flat_map(pixel).collect();
    Ok(encoder.write_header()?.write_image_data(&bytes)?)
}

/// Each model from a front corner, the front, its left and a back corner.
pub fn sides(models: &[&Model], path: &Path) -> Result<()> {
    let mut cells = Vec::new();
    for model in models {
        for (yaw, elevation) in [(32.0, 16.0), (0.0, 0.0), (90.0, 0.0), (215.0, 28.0)] {
            let triangles = canvas::at_rest(model, canvas::view(yaw, elevation));
            let bounds = canvas::bounds(&triangles).context("a model has no triangles")?;
            cells.push(cell(&triangles, bounds, (elevation == 0.0).then_some(0.0)));
        }
    }
    save(&cells, path)
}

/// A program at `frames` even steps, from `seconds[0]` to `seconds[1]`, keeping up with the first
/// thing that it adds.
pub fn film(
    (source, library): (&str, &Library),
    seconds: [f64; 2],
    frames: u32,
    yaw_degrees: f32,
    path: &Path,
) -> Result<()> {
    let parsed = runaway_program::text::parse(source);
    if let Some(error) = parsed.errors.first() {
        bail!("{error}");
    }
    let code = compile(&parsed.program, library).map_err(|errors| anyhow!("{}", errors[0]))?;
    let mut run = Run::new(code, Settings::default());
    let mut shots = Vec::new();
    for frame in 0..frames {
        let share = f64::from(frame) / f64::from(frames.max(2) - 1);
        run.play_to(Time::from_seconds(seconds[0] + (seconds[1] - seconds[0]) * share));
        shots.push(shot(&run, canvas::view(yaw_degrees, 0.0)));
    }
    let bounds = shots.iter().filter_map(|shot| canvas::bounds(shot)).reduce(Bounds::union);
    let bounds = bounds.context("there is nothing to see")?;
    let cells: Vec<_> = shots.iter().map(|shot| cell(shot, bounds, Some(0.0))).collect();
    save(&cells, path)
}

fn shot(run: &Run, view: Affine3A) -> Vec<Triangle> {
    let (stage, time) = (run.stage(), run.now());
    let mut triangles = Vec::new();
    let mut followed = None;
    for (index, body) in stage.bodies().iter().enumerate() {
        let mut places = vec![Affine3A::IDENTITY; body.model.parts.len()];
        let origin = stage.pose(index, time, &mut Vec::new(), &mut places).as_vec3();
        let offset = origin - *followed.get_or_insert(origin.with_y(0.0));
        let view = view * Affine3A::from_translation(offset);
        let face = stage.expression(index, time).unwrap_or_default();
        let dress = (&**body.outfit(), &face);
        triangles.extend(canvas::triangles(&body.model, dress, &|part| view * places[part]));
    }
    triangles
}
