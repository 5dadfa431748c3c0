//! A run told in the terminal, from its events.

use std::collections::VecDeque;

use console::{Term, style};
use cube::Cube;
use robot::event::{Event, Job, Outcome, Record, State};

use crate::terminal::{WESTERN, clock, net, plain};

/// Prints a line for each thing that happens. In a terminal, the cube turns beneath those lines.
pub(crate) struct Narrator {
    terminal: Term,
    job: Job,
    started_ms: Option<u64>,
    /// The caption and moves of each phase that the robot has yet to reach.
    phases: VecDeque<(String, String)>,
    /// The caption that was told last. A phase may come in pieces.
    caption: String,
    left_in_phase: usize,
    moves: usize,
    cube: Option<Cube>,
    status: String,
    /// How many lines at the bottom are to be redrawn.
    live_lines: usize,
}

impl Narrator {
    pub(crate) fn new() -> Self {
        Self {
            terminal: Term::stdout(),
            job: Job::Solve,
            started_ms: None,
            phases: VecDeque::new(),
            caption: String::new(),
            left_in_phase: 0,
            moves: 0,
            cube: None,
            status: String::new(),
            live_lines: 0,
        }
    }

    pub(crate) fn tell(&mut self, record: &Record) {
        let story = self.story(record);
        let is_live = self.terminal.is_term() && !matches!(record.event, Event::Finished(_));
        let changes_the_view = matches!(
            record.event,
            Event::Face { .. } | Event::Turning { .. } | Event::Turned { .. }
        );
        if story.is_none() && !(is_live && changes_the_view) {
            return;
        }
        if self.terminal.clear_last_lines(std::mem::take(&mut self.live_lines)).is_err() {
            log::debug!("the terminal cannot be redrawn");
        }
        if let Some(story) = story {
            let time =
                clock((record.ms.saturating_sub(self.started_ms.unwrap_or(0)) / 1000) as f64);
            outln!("{}  {story}", style(format!("{time:>5}")).dim());
        }
        if is_live {
            self.draw_live_view();
        }
    }

    /// The net is left out of a window that it would scroll, since that could not be redrawn.
    fn draw_live_view(&mut self) {
        let (rows, columns) = self.terminal.size();
        let fits = |cube: &&Cube| 3 * cube.size().get() + 7 <= rows.into();
        let net = self.cube.as_ref().filter(fits).map_or(String::new(), indented_net);
        for line in format!("{net}\n       {}", self.status).lines() {
            outln!("{}", console::truncate_str(line, columns.into(), ""));
            self.live_lines += 1;
        }
    }

    /// Takes note of the event, and returns what is to be said of it for good.
    fn story(&mut self, Record { ms, event }: &Record) -> Option<String> {
        match event {
            Event::Started { robot, job } => {
                *self = Self { job: job.clone(), started_ms: Some(*ms), ..Self::new() };
                Some(format!("{}: {}", style(robot).bold(), plain(&job.to_string())))
            }
            Event::State { state: State::Turning } => None,
            // A simulation homes before the press.
            Event::State { .. } if self.started_ms.is_none() => None,
            Event::State { state } => {
                self.status.clear();
                Some(capitalised(state.caption()))
            }
            Event::Face { face } => {
                self.status += &format!("{face} ");
                None
            }
            Event::Scanned(scan) => {
                let cube = self.cube.insert(scan.facelets.parse().ok()?);
                (self.phases, self.left_in_phase) = (VecDeque::new(), 0);
                self.caption.clear();
                Some(format!("It is a {}\n{}", cube.size(), indented_net(cube)))
            }
            Event::Phase { caption, moves, .. } if !moves.is_empty() => {
                match self.phases.back_mut() {
                    Some((last, so_far)) if *last == plain(caption) => {
                        *so_far += &format!(" {}", plain(moves))
                    }
                    _ => self.phases.push_back((plain(caption), plain(moves))),
                }
                None
            }
            Event::Waited { waited_ms, after_moves: 1.. } => {
                Some(format!("Waited {:.1} s for the search", *waited_ms as f64 / 1000.0))
            }
            Event::Turning { notation, number, known, complete, seconds_left, .. } => {
                let more = if *complete { "" } else { "+" };
                let (notation, left) = (plain(notation), clock((*seconds_left).into()));
                let notation = style(format!("{notation:<5}")).bold();
                self.status =
                    format!("{notation} move {number} of {known}{more}, {left}{more} left");
                self.next_phase()
            }
            Event::Turned { facelets, .. } => {
                (self.cube, self.moves) = (facelets.parse().ok(), self.moves + 1);
                None
            }
            Event::Recovering { cause, action } => {
                Some(style(capitalised(&format!("{cause}: {action}"))).yellow().to_string())
            }
            Event::Finished(outcome) => Some(self.ending(outcome)),
            _ => None,
        }
    }

    /// A phase is told when the robot reaches its first move, not when the search finds it.
    fn next_phase(&mut self) -> Option<String> {
        self.left_in_phase = self.left_in_phase.saturating_sub(1);
        if self.left_in_phase > 0 {
            return None;
        }
        let (caption, moves) = self.phases.pop_front()?;
        self.left_in_phase = moves.split_whitespace().count();
        let heading =
            if caption == self.caption { String::new() } else { format!("{caption}\n       ") };
        self.caption = caption;
        Some(format!("{heading}{}", style(moves).cyan()))
    }

    fn ending(&self, outcome: &Outcome) -> String {
        let net =
            self.cube.as_ref().map_or(String::new(), |cube| format!("\n{}", indented_net(cube)));
        let moves = format!("{} move{}", self.moves, if self.moves == 1 { "" } else { "s" });
        match outcome {
            Outcome::Done => {
                let verdict = capitalised(&format!("{} in {moves}", self.job.achievement()));
                format!("{}{net}", style(verdict).green().bold())
            }
            Outcome::Unconfirmed => format!("Made {moves}, but {}{net}", Outcome::UNCONFIRMED),
            Outcome::Stopped => style("Stopped").yellow().bold().to_string(),
            Outcome::Failed(trouble) => style(capitalised(&trouble.to_string())).red().to_string(),
        }
    }
}

fn indented_net(cube: &Cube) -> String {
    net(cube, WESTERN)
        .lines()
        .map(|line| format!("\n{}", format!("       {line}").trim_end()))
        .collect::<String>()
        + "\n"
}

fn capitalised(text: &str) -> String {
    let mut text = plain(text);
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
