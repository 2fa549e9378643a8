//! Links the unwinder into the binary on GNU/Linux. Loading it as `libgcc_s` takes a tenth of the
//! time in which `gridflood solve` starts.

fn main() {
    let target_has = |key: &str, value: &str| std::env::var(key).is_ok_and(|found| found == value);
    if target_has("CARGO_CFG_TARGET_OS", "linux") && target_has("CARGO_CFG_TARGET_ENV", "gnu") {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
