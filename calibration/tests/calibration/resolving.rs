use calibration::{Colour, Readings, Turns};
use cube::{Cube, Size, parse_moves};

use crate::*;

#[test]
fn every_size_is_read_under_changing_light() {
    for (cube, seed) in cubes() {
        let read = read(photograph(&cube, WESTERN, ORDINARY, seed), UPRIGHT).unwrap();
        assert_eq!(read.cube, cube);
        assert!(read.confidence.iter().all(|&confidence| confidence > 0.97));
        assert_eq!(
            read.swatches.map(|swatch| swatch.colour.letter()),
            ['W', 'R', 'G', 'Y', 'O', 'B']
        );
    }
}

#[test]
fn any_colour_scheme_is_read() {
    let [white, red, green, yellow, orange, blue] = WESTERN;
    let japanese = [white, red, green, blue, orange, yellow];
    let mirrored = [white, orange, green, yellow, red, blue];
    let black = [[22, 22, 26], red, green, yellow, orange, blue];
    let pastel =
        [white, [215, 110, 160], [120, 200, 130], [210, 205, 120], [130, 80, 170], [100, 175, 215]];
    for paints in [japanese, mirrored, black, pastel] {
        for (cube, seed) in cubes() {
            let read = read(photograph(&cube, paints, ORDINARY, seed), UPRIGHT);
            assert_eq!(
                read.map(|read| read.cube).map_err(|refusal| refusal.cause),
                Ok(cube),
                "{paints:?}"
            );
        }
    }
    let cube = random_cube(3, 1);
    let read = read(photograph(&cube, black, ORDINARY, 1), UPRIGHT).unwrap();
    assert_eq!(read.swatches[0].colour, Colour::Black);
}

#[test]
fn turned_faces_are_found_or_given() {
    let (turns, back) = ([1, 0, 2, 3, 3, 1], [3, 0, 2, 1, 1, 3]);
    for (cube, seed) in cubes() {
        let upright = Readings::new(photograph(&cube, WESTERN, ORDINARY, seed)).unwrap();
        let colours = upright.turned(back).colours().to_vec();
        assert_eq!(read(colours.clone(), Turns::Search).unwrap().cube, cube);
        assert_eq!(read(colours.clone(), Turns::Fixed(turns)).unwrap().cube, cube);
        assert!(read(colours, UPRIGHT).is_err(), "fixed turns are not searched");
    }
}

#[test]
fn a_legal_cube_as_photographed_wins_over_its_turned_twins() {
    // Turning its faces also gives the cube one half turn of D from solved.
    let cube = Cube::solved(Size::THREE).after(&parse_moves("U2", Size::THREE).unwrap());
    assert_eq!(read(photograph(&cube, WESTERN, ORDINARY, 0), Turns::Search).unwrap().cube, cube);
}

#[test]
fn pieces_settle_a_sticker_that_is_like_no_colour() {
    for (cube, seed) in cubes() {
        let mut colours = photograph(&cube, WESTERN, ORDINARY, seed);
        colours[seed as usize] = [5, 4, 6];
        assert_eq!(read(colours, UPRIGHT).unwrap().cube, cube);
    }
}

#[test]
fn a_solved_cube_is_known_any_way_up_and_one_turn_is_noticed() {
    let mut paints = WESTERN;
    paints.rotate_left(2);
    for n in 2..=7 {
        let solved = Cube::solved(Size::new(n).unwrap());
        let turned = solved.after(&parse_moves("R", solved.size()).unwrap());
        let shows =
            |cube| read(photograph(cube, paints, ORDINARY, 3), UPRIGHT).unwrap().cube.is_solved();
        assert!(shows(&solved) && !shows(&turned), "size {n}");
    }
}
