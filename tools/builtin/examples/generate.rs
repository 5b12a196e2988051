//! Rewrites the built-in game: `cargo run -p builtin-game --example generate`.

fn main() -> std::io::Result<()> {
    let bytes = builtin_game::generate();
    std::fs::write(builtin_game::EMBEDDED_FILE, &bytes)?;
    println!("wrote {} bytes to {}", bytes.len(), builtin_game::EMBEDDED_FILE);
    Ok(())
}
