//! The Rust side of `parse.py`. For each line of input it parses the file once, and prints the seconds.

use std::hint::black_box;
use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("run this through parse.py")?;
    let text = std::fs::read_to_string(path)?;
    for _ in std::io::stdin().lines() {
        let start = Instant::now();
        drop(black_box(ptx_instr::parse(&text)?));
        println!("{}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
