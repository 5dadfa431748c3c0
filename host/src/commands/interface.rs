//! Tests of the command line as a whole.

use std::path::Path;
use std::{env, fs};

use clap::error::ErrorKind;
use clap::{Arg, Command, CommandFactory};

use crate::Cli;

const HOST: &str = env!("CARGO_MANIFEST_DIR");

/// Every command, each with the words that call it.
fn commands() -> Vec<(String, Command)> {
    let mut commands = vec![("cuber".to_owned(), Cli::command())];
    let mut next = 0;
    while let Some((path, parent)) = commands.get(next).cloned() {
        let named = |child: &Command| (format!("{path} {}", child.get_name()), child.clone());
        commands.extend(parent.get_subcommands().map(named));
        next += 1;
    }
    commands
}

fn describe(argument: &Arg) -> String {
    let short = argument.get_short().map(|short| format!("-{short}"));
    let long = argument.get_long().map(|long| format!("--{long}"));
    let takes_value = argument.get_action().takes_values();
    let value = argument.get_value_names().filter(|_| takes_value).map(|names| names.join(" "));
    let choices = argument.get_possible_values();
    let choices: Vec<_> = choices.iter().map(|choice| choice.get_name()).collect();
    let choices = (takes_value && !choices.is_empty()).then(|| format!("({})", choices.join("|")));
    [short, long, value, choices].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

#[test]
fn commands_and_flags_are_as_released() {
    let mut lines = Vec::new();
    for (path, command) in commands() {
        lines.extend(command.get_arguments().map(|flag| format!("{path} {}\n", describe(flag))));
        lines.push(format!("{path}\n"));
    }
    lines.sort();

    let pinned = Path::new(HOST).join("src/commands/interface.txt");
    if env::var_os("PIN").is_some() {
        fs::write(&pinned, lines.concat()).unwrap();
    }
    let released = fs::read_to_string(pinned).unwrap();
    let lost: Vec<_> =
        released.lines().filter(|old| !lines.contains(&format!("{old}\n"))).collect();
    assert!(lost.is_empty(), "scripts rely on these, so they must stay: {lost:#?}");
    assert!(released == lines.concat(), "pin what is new with `PIN=1 ./run test`");
}

/// The calls of `cuber` in a line of shell, without pipes and redirections.
fn calls(line: &str) -> Vec<Vec<String>> {
    let words = shlex::split(line).unwrap_or_default();
    (words.split(|word| ["$", "|", "&&", ">", "<"].contains(&word.as_str())))
        .filter(|call| call.first().is_some_and(|program| program == "cuber"))
        .map(<[String]>::to_vec)
        .collect()
}

fn assert_accepted(call: &[String], place: &str) {
    if let Err(error) = Cli::command().try_get_matches_from(call) {
        let only_prints =
            matches!(error.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion);
        assert!(only_prints, "{place}: {}\n{error}", call.join(" "));
    }
}

#[test]
fn every_command_has_examples_that_are_accepted() {
    for (path, command) in commands() {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        // Two spaces part an example from the words that explain it.
        let examples = help.lines().filter_map(|line| line.trim().split("  ").next());
        let calls: Vec<_> = examples.flat_map(calls).collect();
        assert!(!calls.is_empty() || path.split(' ').count() > 2, "{path} has no example");
        calls.iter().for_each(|call| assert_accepted(call, &path));
    }
}

#[test]
fn every_command_in_the_manual_is_accepted() {
    let pages = ["README.md", "docs/**/*.md"]
        .into_iter()
        .flat_map(|pattern| glob::glob(&format!("{HOST}/../{pattern}")).unwrap());
    let mut count = 0;
    for page in pages.map(Result::unwrap) {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        for call in blocks.flat_map(str::lines).flat_map(calls) {
            assert_accepted(&call, &page.display().to_string());
            count += 1;
        }
    }
    assert!(count > 0);
}
