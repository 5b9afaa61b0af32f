//! Numbers and lines of text that read the same in every language.

/// The parts that are not empty, as one line.
pub fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// Truncates text from a file, which may be of any length.
pub fn shortened(text: &str) -> String {
    text.chars().take(200).collect()
}

/// Truncates text to fit a button.
pub fn label(text: &str) -> String {
    const MAX: usize = 14;
    match text.chars().nth(MAX) {
        Some(_) => text.chars().take(MAX - 1).chain(['…']).collect(),
        None => text.into(),
    }
}

pub fn time(seconds: u64) -> String {
    let (minutes, seconds) = (seconds / 60, seconds % 60);
    if minutes < 60 {
        format!("{minutes}:{seconds:02}")
    } else {
        format!("{}:{:02}:{seconds:02}", minutes / 60, minutes % 60)
    }
}

/// A number in at most four characters, such as `950`, `1.2k` or `35M`.
pub fn count(number: f64) -> String {
    let (number, unit) = match number {
        ..999.5 => return format!("{number:.0}"),
        999.5..999_500.0 => (number / 1e3, 'k'),
        _ => (number / 1e6, 'M'),
    };
    format!("{number:.*}{unit}", usize::from(number < 9.95))
}

/// A whole number with its sign.
pub fn signed(number: f64) -> String {
    format!("{:+}", number.round() as i64).replace('-', "−")
}
