//! Whatever is read as a cube is legal, and reads back as itself in either order.
#![no_main]

use cube::{Cube, FaceOrder, Size};

fn check(text: &str) {
    let Ok(cube) = text.parse::<Cube>() else { return };
    assert_eq!(cube.check(), Ok(()));
    for order in [FaceOrder::Urfdlb, FaceOrder::Ulfrbd] {
        assert_eq!(Cube::from_facelets(&cube.facelets(order), order).as_ref(), Ok(&cube));
    }
}

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<(u8, u8)>, &str)| {
    let (seed, swaps, text) = input;
    check(text);

    // Random text is hardly ever near a legal cube, so also swap the stickers of one.
    let size = Size::new(2 + usize::from(seed % 4)).unwrap();
    let mut letters: Vec<char> = Cube::random(size, seed.into()).to_string().chars().collect();
    for (a, b) in swaps {
        letters.swap(usize::from(a) % size.stickers(), usize::from(b) % size.stickers());
    }
    check(&String::from_iter(letters));
});
