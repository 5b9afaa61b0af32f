//! A series of figures as a chart.

use crate::window::ui::Chart;
use crate::window::view::pictures::polyline;

/// More points than this are averaged in groups, since no chart is wide enough to show them.
const MAX_POINTS: usize = 120;

/// The chart's line and its scale, which ends at multiples of `step`.
pub fn plot(values: &[f64], step: f64, label: impl Fn(f64) -> String) -> Chart {
    let mean = |group: &[f64]| group.iter().sum::<f64>() / group.len() as f64;
    let mut points: Vec<_> =
        values.chunks(values.len().div_ceil(MAX_POINTS).max(1)).map(mean).collect();
    if let [only] = points[..] {
        points.push(only);
    }
    let bottom = (points.iter().copied().fold(f64::INFINITY, f64::min) / step).ceil() * step - step;
    let top = (points.iter().copied().fold(bottom, f64::max) / step).ceil() * step;
    let heights = points.iter().map(|value| ((value - bottom) / (top - bottom)) as f32);
    Chart {
        path: polyline(heights.enumerate(), points.len().saturating_sub(1)).into(),
        top: label(top).into(),
        bottom: label(bottom).into(),
        ..Chart::default()
    }
}
