//! An illegal change to each kind of piece, in every orbit of many sizes.

use cube::{Cube, Illegal, Orbit, OrbitKind, orbits};

use crate::size;

/// A random cube with each of its orbits.
fn cases() -> impl Iterator<Item = (Cube, Orbit)> {
    [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 16, 17].into_iter().flat_map(|n| {
        let cube = Cube::random(size(n), n as u64);
        orbits(size(n)).into_iter().map(move |orbit| (cube.clone(), orbit))
    })
}

fn check_after_swapping(cube: &Cube, these: &[usize], those: &[usize]) -> Result<(), Illegal> {
    let mut stickers = cube.stickers().to_vec();
    these.iter().zip(those).for_each(|(&a, &b)| stickers.swap(a, b));
    Cube::from_stickers(stickers).unwrap().check()
}

#[test]
fn a_piece_turned_in_its_slot_is_illegal() {
    for (cube, orbit) in cases() {
        let slot = &orbit.slots[3];
        let verdict = check_after_swapping(&cube, slot, &slot[1..]);
        match orbit.kind {
            OrbitKind::Corners => assert_eq!(verdict, Err(Illegal::TwistedCorner)),
            OrbitKind::Edges => assert_eq!(verdict, Err(Illegal::FlippedEdge)),
            OrbitKind::Wings { .. } => {
                assert!(verdict.unwrap_err().to_string().contains("appears twice"));
            }
            OrbitKind::Centres { .. } | OrbitKind::Middles => {}
        }
    }
}

#[test]
fn a_swap_is_illegal_only_where_middles_fix_the_parity() {
    for (cube, orbit) in cases() {
        let expected = match orbit.kind {
            OrbitKind::Corners | OrbitKind::Edges if cube.size().is_odd() => Err(Illegal::Swap),
            OrbitKind::Middles => Err(Illegal::Middles),
            _ => Ok(()),
        };
        let verdict = check_after_swapping(&cube, &orbit.slots[0], &orbit.slots[5]);
        assert_eq!(verdict, expected, "{:?} of a {}", orbit.kind, cube.size());
    }
}

#[test]
fn a_mirrored_corner_does_not_exist() {
    for (cube, orbit) in cases().filter(|(_, orbit)| orbit.kind == OrbitKind::Corners) {
        let slot = &orbit.slots[2];
        let verdict = check_after_swapping(&cube, &slot[..1], &slot[1..]);
        assert!(matches!(verdict, Err(Illegal::Pieces { stickers, .. }) if stickers == *slot));
    }
}

#[test]
fn no_sticker_can_leave_its_orbit() {
    for (cube, orbit) in cases() {
        let own = orbit.slots[0][0];
        for other in orbits(cube.size()).iter().filter(|other| **other != orbit).rev().take(2) {
            let mut firsts = other.slots.iter().map(|slot| slot[0]);
            let unlike = firsts.find(|&at| cube.stickers()[at] != cube.stickers()[own]).unwrap();
            let verdict = check_after_swapping(&cube, &[own], &[unlike]);
            assert!(verdict.is_err(), "{:?} and {:?}", orbit.kind, other.kind);
        }
    }
}

#[test]
fn a_repainted_sticker_spoils_the_count() {
    for (cube, orbit) in cases() {
        let mut stickers = cube.stickers().to_vec();
        let label = stickers[orbit.slots[1][0]].opposite();
        stickers[orbit.slots[1][0]] = label;
        let expected = cube.size().per_face();
        assert_eq!(
            Cube::from_stickers(stickers).unwrap().check(),
            Err(Illegal::ColourCount { label, found: expected + 1, expected })
        );
    }
}
