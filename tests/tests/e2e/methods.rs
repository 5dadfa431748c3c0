//! `cuber methods`, `cuber compare`, and `cuber solve --method`.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use cube::{Cube, Size, parse_moves};
use cuber_tests::{Run, cuber};

const SCRAMBLE: &str = "R U2 F' L D";

fn random_cube() -> String {
    Cube::random(Size::THREE, 1).to_string()
}

#[test]
fn every_listed_method_solves_a_short_scramble() {
    let list = cuber().arg("methods").succeeds();
    assert_eq!(list.lines().count(), 11);
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        let args = ["solve", "--scramble", SCRAMBLE, "--method", name, "--memory", "80"];
        let moves = format!("{SCRAMBLE} {}", cuber().args(args).succeeds());
        let moves = parse_moves(&moves, Size::THREE).unwrap();
        assert!(Cube::solved(Size::THREE).after(&moves).is_solved(), "{name}");
    }
}

#[test]
fn a_stuck_method_fails_and_says_how_far_it_came() {
    let args = ["solve", &random_cube(), "--method", "greedy", "--depth", "4"];
    let refusal = cuber().args(args).refuses();
    assert!(refusal.contains("greedy is stuck after"), "{refusal}");
    assert!(refusal.contains("of 20 pieces are right"), "{refusal}");
}

#[test]
fn genetic_reports_its_fitness_by_generation() {
    let answer = cuber().args(["solve", &random_cube(), "--method", "genetic", "--json"]).json();
    let generations = answer["milestones"].as_array().unwrap();
    assert_eq!(generations[0]["generation"], 1);
    assert!(generations[0]["misplaced"].as_u64() > Some(20));
    assert_eq!(generations.last().unwrap()["misplaced"], 0);
}

#[test]
fn optimal_shows_its_depth_and_stops_cleanly_at_ctrl_c() {
    let mut command = cuber();
    command.args(["solve", &random_cube(), "--method", "optimal", "--memory", "80"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap());
    assert!(notes.by_ref().lines().any(|line| line.unwrap() == "searching depth 14"));
    Command::new("kill").args(["-INT", &child.id().to_string()]).succeeds();

    let rest = std::io::read_to_string(notes).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(rest.contains("stopped after") && rest.contains("depth 1"), "{rest}");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(130), 0));
}

#[test]
fn a_damaged_table_is_refused_with_its_name_and_the_remedy() {
    let tables = tempfile::tempdir().unwrap();
    fs::create_dir(tables.path().join("methods")).unwrap();
    fs::write(tables.path().join("methods/two-phase-1.bin"), "cut").unwrap();
    let args = ["solve", "--scramble", SCRAMBLE];
    let refusal = cuber().env("CUBER_TABLES", tables.path()).args(args).refuses();
    assert!(refusal.contains("two-phase-1.bin is cut short"), "{refusal}");
    assert!(refusal.contains("delete it"), "{refusal}");
}

#[test]
fn compare_gives_each_method_the_same_cubes_in_every_format() {
    let compare = |more: &[&str]| {
        let mut command = cuber();
        command.args(["compare", "genetic,brute-force", "--count", "3", "--budget", "1000000"]);
        command.args(["--seed", "4"]).args(more);
        command
    };
    let records = compare(&["--format", "json"]).json();
    for (at, seed) in (4..7).enumerate() {
        let cube = Cube::random(Size::THREE, seed).to_string();
        assert!((0..2).all(|method| records[method]["trials"][at]["facelets"] == *cube));
    }
    assert_eq!((&records[0]["solved"], &records[1]["solved"]), (&3.into(), &0.into()));
    let lengths = (0..3).map(|at| records[0]["trials"][at]["moves"].as_f64().unwrap());
    let mean = lengths.sum::<f64>() / 3.0;
    assert!((records[0]["mean_moves"].as_f64().unwrap() - mean).abs() < 1e-9);

    let csv = compare(&["--format", "csv"]).succeeds();
    let rows: Vec<&str> = csv.lines().collect();
    assert!(rows[0].starts_with("method,cubes,solved,success_percent,mean_moves"), "{csv}");
    assert!(rows[2].starts_with("brute-force,3,0,0.0,,,,"), "{csv}");

    let folder = tempfile::tempdir().unwrap();
    let table = compare(&["--plot", "plot.svg"]).current_dir(&folder).succeeds();
    assert!(table.contains(&format!(" {mean:.1} ")) && table.contains("0/3"), "{table}");
    let plot = fs::read_to_string(folder.path().join("plot.svg")).unwrap();
    // A dot for each time, and for each length but those of the stuck method.
    assert_eq!(plot.matches("<circle").count(), 9);
    assert!(plot.contains("genetic 3/3"));
}

#[test]
fn the_bricks_search_is_a_method_like_the_others() {
    let cube = Cube::random(Size::new(4).unwrap(), 0);
    let solver = solver::Solver::new(cuber_tests::paths::tables(), solver::Effort::Brick);
    let solution = solver.solve(&cube).unwrap();
    let args = ["solve", &cube.to_string(), "--method", "robot"];
    assert_eq!(cuber().args(args).succeeds().trim(), cube::format_moves(&solution.moves()));
    let refusal = cuber().args(args).args(["--budget", "1000"]).refuses();
    assert!(refusal.contains("robot is stuck: its budget of 1000 nodes ran out"), "{refusal}");

    let records =
        cuber().args(["compare", "--size", "4", "--count", "1", "--format", "json"]).json();
    assert_eq!(records[0]["method"], "robot");
    assert_eq!(records[0]["trials"][0]["nodes"], solution.nodes);
}

#[test]
fn a_larger_budget_buys_shorter_solutions_of_big_cubes_and_none_stops_them() {
    let moves = |layers, count, budget: &[&str]| {
        let cubes =
            Vec::from_iter((0..count).map(|seed| Cube::random(Size::new(layers).unwrap(), seed)));
        let lines: String = cubes.iter().map(|cube| format!("{cube}\n")).collect();
        let answers = cuber().args(["solve", "-"]).args(budget).input(lines).succeeds();
        assert_eq!(answers.lines().count(), cubes.len());
        for (cube, line) in cubes.iter().zip(answers.lines()) {
            assert!(cube.after(&parse_moves(line, cube.size()).unwrap()).is_solved());
        }
        answers.split_whitespace().count()
    };
    let [least, usual, more] =
        [&["--budget", "1"][..], &[], &["--budget", "15000000"]].map(|it| moves(4, 4, it));
    assert!(least > usual && usual > more && usual <= 4 * 45, "{least} {usual} {more}");
    assert!(moves(6, 1, &["--budget", "1"]) > moves(6, 1, &["--budget", "20000000"]));

    let cube = Cube::random(Size::new(4).unwrap(), 0).to_string();
    let refusal =
        cuber().args(["solve", &cube, "--method", "phases", "--budget", "1000"]).refuses();
    assert!(refusal.contains("its budget of 1000 nodes ran out"), "{refusal}");
}

#[test]
fn compare_scrambles_to_a_length_and_refuses_what_it_cannot_do() {
    let args = ["compare", "--size", "2", "--length", "3", "--format", "json"];
    let records = cuber().args(args).json();
    assert_eq!(
        (&records[0]["method"], &records[0]["most_moves"]),
        (&"brute-force".into(), &3.into())
    );

    let refusal = |args: &[&str]| cuber().arg("compare").args(args).refuses();
    assert!(refusal(&["korf"]).contains("choose from two-phase"));
    assert!(refusal(&["genetic", "--size", "2"]).contains("genetic cannot solve a 2x2x2"));
    assert!(refusal(&["genetic", "--elite", "500"]).contains("choose from 1 to 499"));
}
