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
    #[cfg(feature = "desktop")]
    embed_icon()?;
    Ok(())
}

#[cfg(feature = "desktop")]
fn embed_icon() -> std::io::Result<()> {
    const ICON: &str = "assets/icon/tengen.ico";
    println!("cargo::rerun-if-changed={ICON}");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon(ICON).set("ProductName", "Tengen").set("FileDescription", "Tengen");
    // `cargo check` from another system has no resource compiler, and needs none.
    if let Err(error) = resource.compile() {
        println!("cargo::warning=the program will have no icon: {error}");
    }
    Ok(())
}
