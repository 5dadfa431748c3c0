//! `cuber solve`, `scramble`, `show` and `apply`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use cube::{Cube, FaceOrder, Pattern, Size, parse_moves};
use cuber_tests::{Run, cuber, paths};
use serde_json::Value;

fn size(layers: usize) -> Size {
    Size::new(layers).unwrap()
}

fn after(cube: &Cube, moves: &str) -> Cube {
    cube.after(&parse_moves(moves, cube.size()).unwrap())
}

fn solve(args: &[&str]) -> String {
    cuber().arg("solve").args(args).succeeds()
}

/// What is named for the row whose pieces "do not exist or appear twice".
const FALSE_PIECES: &str = "error: the corner UBL at U1-L1-B3 does not exist; \
    the corner UFD at U3-B1-R3 does not exist; the corner RFL at U9-R1-F3 does not exist; \
    the corner RLB at U7-F1-L3 does not exist; the corner ULF at D3-F9-R7 does not exist; \
    the corner BUD at D7-B9-L7 does not exist; and 2 more; check those stickers";

#[test]
fn every_shared_row_does_what_it_says() {
    let Some(path) = paths::shared("inputs/facelets.tsv") else { return };
    let table = fs::read_to_string(path).unwrap();
    for (input, expected) in table.lines().skip(1).map(|row| row.split_once('\t').unwrap()) {
        if let Some(cause) = expected.strip_prefix("refused") {
            let refusal = cuber().args(["solve", input]).refuses();
            let cause = cause.strip_prefix(": ").unwrap_or(FALSE_PIECES);
            assert!(refusal.contains(cause), "{expected}: {refusal}");
            continue;
        }
        let moves = solve(&[input]);
        assert!(after(&input.parse().unwrap(), &moves).is_solved(), "{expected}");
        let stated = expected.split(' ').find_map(|word| word.parse().ok());
        let most = if expected == "empty solution" { Some(0) } else { stated };
        assert!(
            most.is_none_or(|most| moves.split_whitespace().count() <= most),
            "{expected}: {moves}"
        );
    }
}

#[test]
fn every_way_of_writing_a_cube_gets_the_same_answer() {
    for n in [2, 3] {
        let cube = after(&Cube::solved(size(n)), "R U2 F' R2 U F2 R' U'");
        let (text, n) = (cube.to_string(), n.to_string());
        let colours: String =
            cube.stickers().iter().map(|label| b"yrbwog"[label.index()] as char).collect();
        let answer = solve(&[&text]);
        assert!(after(&cube, &answer).is_solved());
        assert_eq!(solve(&[&text[..9].to_lowercase(), &format!("\r\n{}", &text[9..])]), answer);
        assert_eq!(solve(&[&colours]), answer);
        assert_eq!(solve(&[&cube.facelets(FaceOrder::Ulfrbd), "--order", "ulfrbd"]), answer);
        assert_eq!(solve(&["--scramble", "R U2 F’ R2 U F2 (U R)′", "--size", &n]), answer);
    }
}

#[test]
fn a_list_is_answered_line_for_line_and_bad_lines_do_not_stop_it() {
    let cubes: Vec<Cube> =
        (0..60).map(|seed| Cube::random(size(2 + seed % 2), seed as u64)).collect();
    let good: String = cubes.iter().map(|cube| format!("{cube}\r\n\r\n")).collect();
    let list = [
        b"\xef\xbb\xbfUUU\r\xff\n",
        "R".repeat(70_000).as_bytes(),
        b"\n",
        good.trim_end().as_bytes(),
    ]
    .concat();
    let output = cuber().args(["solve", "-", "--max-moves", "21"]).input(list).output().unwrap();

    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("refused 3 of 63"));
    let lines: Vec<&str> = str::from_utf8(&output.stdout).unwrap().lines().collect();
    assert_eq!(lines.len(), 63);
    assert!(lines[0].starts_with("error: 3 stickers"));
    assert!(lines[1].starts_with("error: a line is not UTF-8"));
    assert!(lines[2].starts_with("error: a line is longer than 65536 bytes"));
    assert!(cubes.iter().zip(&lines[3..]).all(|(cube, moves)| after(cube, moves).is_solved()));

    let alone =
        cuber().args(["solve", "-", "--max-moves", "21", "--threads", "1"]).input(good).succeeds();
    assert_eq!(alone, lines[3..].join("\n"));
}

#[test]
fn each_line_is_answered_before_the_next_is_written() {
    let mut child =
        cuber().args(["solve", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (scramble, answer) in [("R", "R'"), ("", ""), ("U2", "U2")] {
        writeln!(child.stdin.as_ref().unwrap(), "{}", after(&Cube::solved(Size::THREE), scramble))
            .unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn json_gives_phases_that_add_up_to_the_moves() {
    let cube = Cube::random(Size::THREE, 1);
    let json = cuber().args(["solve", "--json", &cube.to_string()]).json();
    let moves = json["moves"].as_str().unwrap();
    assert!(after(&cube, moves).is_solved());
    assert_eq!(json["length"], moves.split(' ').count());
    let phases =
        json["phases"].as_array().unwrap().iter().map(|phase| phase["moves"].as_str().unwrap());
    assert!(phases.flat_map(str::split_whitespace).eq(moves.split(' ')));
    assert!(json["nodes"].as_u64().unwrap() > 0 && json["lookups"].is_u64());

    let output = cuber().args(["solve", "-", "--json"]).input("UUU").output().unwrap();
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(json["error"].as_str().unwrap().starts_with("3 stickers"));
}

#[test]
fn a_target_is_reached_exactly() {
    for n in 2..=4 {
        let (cube, target) = (Cube::random(size(n), 1), Cube::random(size(n), 2));
        let moves = solve(&[&cube.to_string(), "--to", &target.to_string()]);
        assert_eq!(after(&cube, &moves), target);

        let stripes = "stripes".parse::<Pattern>().unwrap().cube(size(n)).unwrap();
        assert_eq!(after(&cube, &solve(&[&cube.to_string(), "--to", "stripes"])), stripes);
    }
}

#[test]
fn refusals_give_the_cause_and_the_remedy() {
    let two = Cube::random(Size::TWO, 1).to_string();
    let reordered = Cube::random(Size::THREE, 1).facelets(FaceOrder::Ulfrbd);
    let cases: [(&[&str], &str); 10] = [
        (&[], "required arguments"),
        (&["R U R'"], "these are moves, not facelets"),
        (&[&reordered], "--order ULFRBD"),
        (&[&two, "--size", "3"], "a 2x2x2, not a 3x3x3"),
        (&[&two, "--max-moves", "1"], "raise --max-moves"),
        (&["--scramble", "R", "--size", "34"], "from 2 to 33"),
        (&["--scramble", "(R U)99999999"], "more than 100000 moves"),
        (&["--scramble", "R", "--to", "tartan"], "choose one of chequerboard"),
        (&["--scramble", "R", "--to", &two], "give two of one size"),
        (&["--scramble", "R", "--method", "luck"], "choose from two-phase"),
    ];
    for (args, words) in cases {
        let refusal = cuber().arg("solve").args(args).refuses();
        assert!(refusal.contains(words), "{args:?}: {refusal}");
    }
}

#[test]
fn a_scramble_leads_to_the_cube_of_its_seed() {
    for n in [2, 3, 4, 5, 8] {
        let scramble = |flags: &[&str]| {
            cuber()
                .args(["scramble", "--size", &n.to_string(), "--seed", "5", "--count", "2"])
                .args(flags)
                .succeeds()
        };
        let made = |moves| after(&Cube::solved(size(n)), moves).to_string();
        let moves = scramble(&[]);
        let cubes: Vec<String> = moves.lines().map(made).collect();
        assert_eq!(cubes.join("\n"), scramble(&["--facelets"]));
        assert_eq!(cubes[1] == Cube::random(size(n), 6).to_string(), n <= 4);
    }
    assert_ne!(cuber().arg("scramble").succeeds(), cuber().arg("scramble").succeeds());
}

#[test]
fn an_impossible_cube_is_drawn_and_then_refused() {
    let output = cuber()
        .args(["show", "-"])
        .input("\u{feff}UUUR\nFRRR\nFUFF\nDDDD\nLLLL\nBBBB\n")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("L L  F U  F R  B B"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("one corner is twisted"));
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn steps_can_be_followed_in_the_cubes_own_colours() {
    // Blue is opposite white, as on a Japanese cube, and black stands in for white.
    let paint = |cube: &Cube| -> String {
        cube.stickers().iter().map(|label| b"KRGBOY"[label.index()] as char).collect()
    };
    let mut cube = after(&Cube::random(Size::THREE, 3), "x");
    let args = ["solve", "-", "--method", "beginner", "--steps"];
    let sheet = cuber().args(args).input(paint(&cube)).succeeds();
    let centre = |face: usize| paint(&cube).as_bytes()[9 * face + 4];
    assert_eq!([centre(0), centre(2)], *b"GB");
    assert!(sheet.starts_with("Hold the cube with the green centre on top and the blue centre"));
    assert!(sheet.contains("The yellow-red edge. Cross:"), "{sheet}");

    let phases: Vec<&str> = sheet.split("\nPhase ").skip(1).collect();
    assert!(phases.len() > 12);
    for phase in phases {
        let (moves, net) = phase.split_once("Your cube should now look like this:").unwrap();
        for turn in moves.lines().skip(1).filter_map(|line| line.split_whitespace().nth(1)) {
            cube = after(&cube, turn);
        }
        let (shown, stickers): (String, _) = (net.split_whitespace().collect(), paint(&cube));
        let band =
            (0..3).flat_map(|row| [4, 2, 1, 5].map(|face| &stickers[9 * face + 3 * row..][..3]));
        assert_eq!(shown, [&stickers[..9], &band.collect::<String>(), &stickers[27..36]].concat());
    }
    assert!(cube.is_solved());
}

#[test]
fn every_line_of_a_list_in_utf_16_is_refused_for_its_encoding() {
    let list = format!("\u{feff}{0}\r\n{0}\r\n", Cube::random(Size::TWO, 1));
    let bytes = Vec::from_iter(list.encode_utf16().flat_map(u16::to_le_bytes));
    let printed = cuber().args(["solve", "-"]).input(bytes).output().unwrap().stdout;
    let printed = String::from_utf8(printed).unwrap();
    assert!(
        !printed.is_empty() && printed.lines().all(|line| line.contains("not UTF-8")),
        "{printed}"
    );
}
