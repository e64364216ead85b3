//! Tries a hundred small soups on the plane, and keeps the one that lives longest as a named save.
//!
//! `cargo run --release --example longest_soup -- FOLDER`, and then `lifefield --data-dir FOLDER --load longest`

use lifefield::{BackendChoice, Edges, Error, Saves, Simulation, Size};

fn soup(seed: u64) -> Result<Simulation, Error> {
    // So small a world runs faster on the CPU than on a GPU.
    let options = Simulation::builder().backend(BackendChoice::Cpu).edges(Edges::Plane);
    options.size(Size::new(16, 16)?).soup(0.5, seed).build()
}

fn main() -> Result<(), Error> {
    let mut best_seed = 0;
    let mut best_lifespan = 0;
    for seed in 0..100 {
        let mut life = soup(seed)?;
        if life.settle(Some(50_000))?.is_some() && life.generation() > best_lifespan {
            best_seed = seed;
            best_lifespan = life.generation();
        }
    }
    println!("The soup with seed {best_seed} lives for {best_lifespan} generations.");
    if let Some(folder) = std::env::args_os().nth(1) {
        soup(best_seed)?.save(&Saves::in_folder(folder), "longest")?;
    }
    Ok(())
}
