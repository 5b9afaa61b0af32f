use flate2::Crc;

/// A CRC-32 as eight hex digits. Fingerprints are stored, so the algorithm must never change.
pub fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut sum = Crc::new();
    for part in parts {
        sum.update(part.as_ref());
        sum.update(&[0]);
    }
    format!("{:08x}", sum.sum())
}
