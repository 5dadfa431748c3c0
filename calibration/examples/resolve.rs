//! Resolves a file of readings as the robot does, with no search for turns.
//! Built for the brick, it shows what the resolver costs there.

use std::error::Error;
use std::{env, fs};

use calibration::{Options, Readings, Turns, resolve};

fn main() -> Result<(), Box<dyn Error>> {
    let file = env::args_os().nth(1).ok_or("name a file of rubiks-cube-tracker's JSON")?;
    let readings = Readings::from_json(&fs::read_to_string(file)?)?;
    match resolve(&readings, &Options { turns: Turns::Fixed([0; 6]), profile: None }) {
        Ok(resolution) => println!("{}", resolution.cube),
        Err(refusal) => println!("refused: {refusal}"),
    }
    Ok(())
}
