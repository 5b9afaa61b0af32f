fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(window)");
    #[cfg(any(feature = "desktop", feature = "kms"))]
    {
        println!("cargo::rustc-cfg=window");
        println!("cargo::rerun-if-changed=ui/lang");
        let config = slint_build::CompilerConfiguration::new()
            .with_style("fluent".into())
            .with_bundled_translations("ui/lang")
            .with_default_translation_context(slint_build::DefaultTranslationContext::None)
            // The tests find elements through it; a release has no use for it.
            .with_debug_info(cfg!(feature = "desktop") && std::env::var("PROFILE")? == "debug");
        slint_build::compile_with_config("ui/window.slint", config)?;
    }
    Ok(())
}
