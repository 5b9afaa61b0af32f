use flate2::Crc;

/// Eight digits that are stored to know something again, and so must never change for it.
pub fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut sum = Crc::new();
    for part in parts {
        sum.update(part.as_ref());
        sum.update(&[0]);
    }
    format!("{:08x}", sum.sum())
}
