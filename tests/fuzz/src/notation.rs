//! Whatever is read as moves can be written, and read back as the same turns.
#![no_main]

use cube::{Cube, Size, parse_moves};

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let (layers, text) = input;
    let Ok(size) = Size::new(layers.into()) else { return };
    let Ok(moves) = parse_moves(text, size) else { return };
    let solved = Cube::solved(size);
    for &step in moves.iter().take(4) {
        let again = parse_moves(&step.name(size), size).unwrap();
        assert_eq!(solved.after(&again), solved.after(&[step]));
    }
});
