//! Takes Gosper's glider gun a trillion generations ahead with HashLife, and writes it as a macrocell file.
//!
//! `cargo run --release --example leap -- gun.mc`

use lifefield::{Algorithm, Error, Simulation};

fn main() -> Result<(), Error> {
    let mut life = Simulation::builder().algorithm(Algorithm::HashLife).open("gosper-gun")?;
    life.advance_by(&"1e12".parse()?)?;
    println!("Generation {} has {} cells.", life.exact_generation(), life.exact_population());
    if let Some(path) = std::env::args_os().nth(1) {
        for warning in life.write(path)? {
            eprintln!("warning: {warning}");
        }
    }
    Ok(())
}
