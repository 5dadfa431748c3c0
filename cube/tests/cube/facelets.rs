use cube::{Cube, FaceOrder, FaceletError, Size, Symmetry};
use proptest::prelude::*;

use crate::{seeded, size, sizes};

/// The cube's stickers, with these letters for U, R, F, D, L and B.
fn lettered(cube: &Cube, letters: &[char]) -> String {
    cube.stickers().iter().map(|label| letters[label.index()]).collect()
}

fn refusal(text: &str) -> String {
    text.parse::<Cube>().unwrap_err().to_string()
}

#[test]
fn case_and_spaces_do_not_matter() {
    let cube = Cube::random(size(4), 1);
    let rows: Vec<String> = (cube.to_string().as_bytes().chunks(4))
        .map(|row| String::from_utf8_lossy(row).to_lowercase())
        .collect();
    assert_eq!(format!("\u{feff} {}\r\n\r\n", rows.join(" \r\n\t")).parse(), Ok(cube));
}

#[test]
fn red_and_blue_are_told_from_right_and_back() {
    let cube = Cube::random(Size::THREE, 2);
    assert_eq!(lettered(&cube, &['w', 'r', 'g', 'y', 'o', 'b']).parse().as_ref(), Ok(&cube));
    assert_eq!(lettered(&cube, &['K', 'R', 'G', 'Y', 'O', 'B']).parse().as_ref(), Ok(&cube));
    // A Japanese cube has blue opposite white.
    assert_eq!(lettered(&cube, &['W', 'R', 'G', 'B', 'O', 'Y']).parse(), Ok(cube));
}

#[test]
fn the_other_order_is_read_by_flag_and_else_pointed_out() {
    for n in 2..=5 {
        let cube = Cube::random(size(n), 3);
        let text = cube.facelets(FaceOrder::Ulfrbd);
        assert_eq!(text.parse::<Cube>(), Err(FaceletError::Order(FaceOrder::Ulfrbd)));
        assert_eq!(
            Cube::from_facelets(&cube.to_string(), FaceOrder::Ulfrbd),
            Err(FaceletError::Order(FaceOrder::Urfdlb))
        );
        assert_eq!(Cube::from_facelets(&text, FaceOrder::Ulfrbd), Ok(cube));
    }
    assert_eq!(Cube::solved(Size::TWO).facelets(FaceOrder::Ulfrbd), "UUUULLLLFFFFRRRRBBBBDDDD");
}

#[test]
fn refusals_name_the_cause() {
    assert!(refusal("").starts_with("0 stickers, where a 2x2x2 has 24"));
    assert!(refusal(&"U".repeat(97)).starts_with("97 stickers, where a 4x4x4 has 96"));
    assert!(refusal("UU Uq").starts_with("sticker 4 is 'q'"));
    assert!(refusal("UUUURRRRFFFFDDDDLLLLBBBW").starts_with("the letters URFDLBW do not go"));
    assert_eq!("U".repeat(6 * 34 * 34).parse::<Cube>(), Err(FaceletError::TooLarge));

    let miscounted = refusal("WWWWRRRRGGGGYYYYOOOOBBBW");
    assert!(miscounted.starts_with("5 stickers are U"), "{miscounted}");
    assert!(miscounted.ends_with("(U is your W, F is your G, D is your Y, L is your O)"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_scheme_held_any_way_up_gives_the_same_cube(
        size in sizes(),
        seed: u64,
        letters in prop::sample::select(&["URFDLB", "wrgyob", "KRGYOB", "WRGKOB"])
            .prop_flat_map(|letters| Just(letters.chars().collect::<Vec<_>>()).prop_shuffle()),
        rotation in prop::sample::select(Symmetry::rotations().collect::<Vec<_>>()),
    ) {
        let cube = Cube::random(size, seed);
        let read: Cube = lettered(&cube, &letters).parse()?;
        prop_assert_eq!(read.upright(), cube.upright());
        let held: Cube = lettered(&cube.rotated(rotation), &letters).parse()?;
        prop_assert_eq!(held, read.rotated(rotation));
    }

    #[test]
    fn any_text_is_refused_or_a_legal_cube(text in r"[URFDLB]{24}|[WYROGBK ]{54}|\PC{0,60}") {
        if let Ok(cube) = text.parse::<Cube>() {
            prop_assert_eq!(cube.check(), Ok(()));
        }
    }
}
