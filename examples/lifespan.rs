//! Runs a pattern until it settles, and lists what it leaves behind.
//!
//! `cargo run --release --example lifespan -- acorn`

use lifefield::{Error, Simulation};

/// A pattern that never settles, such as a gun, is given up after this many generations.
const MOST_GENERATIONS: u64 = 1_000_000;

fn main() -> Result<(), Error> {
    let pattern = std::env::args_os().nth(1).unwrap_or("r-pentomino".into());
    let mut life = Simulation::builder().open(pattern)?;
    let Some(settled) = life.settle(Some(MOST_GENERATIONS))? else {
        println!("It has not settled by generation {}.", life.generation());
        return Ok(());
    };
    println!("It settles in generation {}, with {} cells:", settled.generation, life.population());
    for object in life.census()?.objects {
        println!("{:6} {}", object.count, object.name.unwrap_or(&object.apgcode));
    }
    Ok(())
}
