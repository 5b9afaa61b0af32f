use tengen::store::settings::{File, Settings};

/// Whatever the file held, what is saved over it reads back whole.
pub fn check(bytes: &[u8]) {
    let (found, _) = File::parse(bytes).settings();
    for saved in [found.clone(), Settings::default()] {
        let text = File::parse(bytes).updated(&found, &saved);
        let file = File::parse(text.as_bytes());
        assert!(!file.is_damaged(), "{text:?}");
        assert_eq!(file.settings(), (saved, Vec::new()), "{text:?}");
    }
}
