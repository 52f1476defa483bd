use glass_case::Bounds;
use runaway_words::{thousands, tr};
use serde_json::{Value, json};

use crate::ModelError;

/// What loaded, what was ignored, and what to fix.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The dotted name of each part of the Character Model Tree, from the body.
    pub parts: Vec<String>,
    pub triangles: usize,
    /// For a model with a source: of its default scene, in its own units. Otherwise of the model
    /// at rest, in metres.
    pub bounds: Option<Bounds>,
    pub warnings: Vec<ModelError>,
    pub ignored: Vec<ModelError>,
    pub errors: Vec<ModelError>,
}

impl From<ModelError> for Report {
    fn from(error: ModelError) -> Self {
        Self { errors: vec![error], ..Self::default() }
    }
}

impl Report {
    /// "14 parts, with 9,000 triangles".
    pub fn summary(&self) -> String {
        tr!("model-summary", parts = self.parts.len(), triangles = thousands(self.triangles))
    }

    pub fn json(&self) -> Value {
        let one = |error: &ModelError| {
            json!({
                "message": error.to_string(),
                "file": error.file,
                "line": error.line,
                "part": error.part,
            })
        };
        let all = |errors: &[ModelError]| errors.iter().map(one).collect::<Vec<_>>();
        // Through text, so that 0.1 is not written with the noise of an `f32`.
        let point = |point: Option<glam::Vec3>| {
            point
                .unwrap_or_default()
                .to_array()
                .map(|number| (number + 0.0).to_string().parse::<f64>().ok())
        };
        json!({
            "parts": self.parts,
            "triangles": self.triangles,
            "bounds": {
                "min": point(self.bounds.map(|bounds| bounds.min)),
                "max": point(self.bounds.map(|bounds| bounds.max)),
            },
            "warnings": all(&self.warnings),
            "ignored": all(&self.ignored),
            "errors": all(&self.errors),
        })
    }
}
