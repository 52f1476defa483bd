#![cfg(test)]

use glam::{DVec2, dvec2};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use runaway_curve::{Curve, CurveError, Kind, Path, Style};
use serde_json::{Value, from_value};

#[test]
fn every_kind_agrees_with_scipy() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("reference.json")).unwrap();
    for kind in Kind::ALL {
        let own: Vec<_> = cases.iter().filter(|case| case["kind"] == format!("{kind:?}")).collect();
        assert!(own.len() >= 8, "{kind:?}");
        for case in own {
            let points: Vec<[f64; 2]> = from_value(case["points"].clone()).unwrap();
            let points: Vec<_> = points.into_iter().map(DVec2::from).collect();
            let mask: Vec<f64> = from_value(case["mask"].clone()).unwrap_or_default();
            let curve =
                Curve::new(&points, Style { kind, wraps: case["wraps"] == true, mask: &mask })
                    .unwrap();
            // Subdivision stops short of its limit.
            let [first, last] = curve.span();
            let allowed = if kind == Kind::Subdivision { 0.15 } else { 1e-7 };
            for (step, wanted) in
                from_value::<Vec<f64>>(case["values"].clone()).unwrap().into_iter().enumerate()
            {
                let found = curve.at(first + (last - first) * step as f64 / 13.0);
                assert!(
                    (found - wanted).abs() < allowed,
                    "{found}, not {wanted}, at step {step} of {case}"
                );
            }
        }
    }
}

#[test]
fn the_four_point_mask_keeps_its_points_and_reproduces_a_cubic() {
    let points: Vec<_> = (0..9).map(f64::from).map(|time| dvec2(time, time.powi(3))).collect();
    let style = Style { mask: &[-1.0, 0.0, 9.0, 16.0, 9.0, 0.0, -1.0], ..Kind::Subdivision.into() };
    let curve = Curve::new(&points, style).unwrap();
    for time in [0.0, 3.0, 3.5, 4.25, 4.875, 8.0_f64] {
        assert!((curve.at(time) - time.powi(3)).abs() < 1e-9, "{time}");
    }
}

#[test]
fn points_out_of_order_and_masks_that_add_up_to_nothing_are_refused() {
    let a = dvec2(0.0, 0.0);
    let b = dvec2(1.0, 1.0);
    assert_eq!(Curve::new(&[a], Kind::Linear.into()), Err(CurveError::TooFewPoints));
    assert_eq!(Curve::new(&[a, b, b], Kind::Natural.into()), Err(CurveError::OutOfOrder(2)));
    for mask in [&[][..], &[1.0], &[1.0, 1.0, -1.0], &[1.0; 13]] {
        assert_eq!(
            Curve::new(&[a, b], Style { mask, ..Kind::Subdivision.into() }),
            Err(CurveError::BadMask)
        );
    }
}

#[test]
fn a_path_is_covered_at_a_steady_speed_facing_along_it() {
    let ring: Vec<_> =
        (0..12).map(|hour| DVec2::from_angle(f64::from(hour * 30).to_radians()) * 2.0).collect();
    let zigzag =
        [dvec2(0.0, 0.0), dvec2(0.0, 0.0), dvec2(1.0, 1.0), dvec2(0.0, 6.0), dvec2(-3.0, 5.0)];
    for (points, wraps) in [(&ring[..], true), (&zigzag[..], false)] {
        let path = Path::new(points, wraps).unwrap();
        let at = |step: u32| {
            dvec2(path.x.at(f64::from(step) / 2000.0), path.z.at(f64::from(step) / 2000.0))
        };
        for step in 0..2000 {
            let way = at(step + 1) - at(step);
            let heading = path.heading.at((f64::from(step) + 0.5) / 2000.0).to_radians();
            assert!((way.length() * 2000.0 / path.metres - 1.0).abs() < 0.005, "speed at {step}");
            assert!(
                way.normalize().dot(dvec2(heading.sin(), heading.cos())) > 0.9995,
                "heading at {step}"
            );
        }
        assert!(points.iter().all(|point| (0..=2000).any(|step| at(step).distance(*point) < 0.01)));
    }
    assert!((Path::new(&ring, true).unwrap().metres - 4.0 * std::f64::consts::PI).abs() < 0.01);
    assert!(Path::new(&zigzag[..2], true).is_none());
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_time_has_one_finite_value_and_a_wrapping_curve_ends_as_it_starts(
        steps in prop::collection::vec((1e-4..5.0, -1e3..1e3), 2..12),
        kind in prop::sample::select(&Kind::ALL[..]),
        mask in prop::collection::vec(-2.0..9.0, 2..8),
        share in 0.0..1.0,
    ) {
        let points: Vec<_> = steps
            .iter()
            .scan(0.0, |time, &(gap, value)| {
                *time += gap;
                Some(dvec2(*time, value))
            })
            .collect();
        let wrapping = Curve::new(&points, Style { wraps: true, ..kind.into() }).unwrap();
        let [first, last] = wrapping.span();
        prop_assert!((wrapping.at(first) - wrapping.at(last)).abs() < 1e-6);
        if let Ok(curve) = Curve::new(&points, Style { mask: &mask, ..kind.into() }) {
            prop_assert!(curve.at(first + (last - first) * share).is_finite());
        }
    }
}
