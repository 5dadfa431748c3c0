//! A `cuber` with a class on loopback, and the browsers of its teacher and pupils.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::Agent;
use wait4::Wait4;

use crate::cuber;

/// Bounds the wait for an answer or event that never comes.
const TIMEOUT: Duration = Duration::from_secs(600);

/// The server, which ends when this is dropped.
pub struct Lesson {
    server: Option<Child>,
    /// On the page's own port.
    pub teacher: Browser,
    /// On the class's port, with no cookie.
    pub stranger: Browser,
    /// The first code.
    pub code: String,
    /// Where it keeps its settings and history.
    pub home: TempDir,
}

impl Lesson {
    /// With a simulated robot.
    pub fn demo() -> Result<Lesson> {
        Lesson::start(cuber().args(["demo", "--seed", "1"]))
    }

    /// Starts `cuber demo` or `cuber companion`.
    pub fn start(command: &mut Command) -> Result<Lesson> {
        let home = tempfile::tempdir()?;
        command.args(["--no-open", "--port", "0", "--class", "127.0.0.1:0"]);
        command.env("XDG_CONFIG_HOME", home.path()).env("XDG_DATA_HOME", home.path());
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut lines = BufReader::new(server.stdout.take().context("no output")?).lines();
        let mut line = || anyhow::Ok(lines.next().context("cuber printed no address")??);
        let (page, link) = (line()?, line()?);
        let page = page.rsplit_once('/').context("that is no address")?.0;
        let (class, code) = link.split_once("/#join?code=").context("that is no link to join")?;
        let (teacher, stranger) = (Browser::at(page, ""), Browser::at(class, ""));
        Ok(Lesson { server: Some(server), teacher, stranger, code: code.to_owned(), home })
    }

    /// One more device in the class.
    pub fn join(&self) -> Result<Browser> {
        let answer = self.stranger.post("/api/class/join", &json!({ "code": self.code }))?;
        let cookie = answer.cookie.as_ref().with_context(|| answer.text.clone())?;
        Ok(Browser::at(&self.stranger.url, cookie))
    }

    /// Ends the server, and gives its greatest resident memory in MiB and its CPU seconds.
    pub fn end(mut self) -> Result<(f64, f64)> {
        let mut server = self.server.take().context("it has ended")?;
        server.kill()?;
        let used = server.wait4()?.rusage;
        Ok((used.maxrss as f64 / f64::from(1 << 20), (used.utime + used.stime).as_secs_f64()))
    }
}

impl Drop for Lesson {
    fn drop(&mut self) {
        if let Some(server) = &mut self.server {
            let _ = server.kill();
            let _ = server.wait();
        }
    }
}

/// One device's way to the server.
#[derive(Clone)]
pub struct Browser {
    /// With no slash at its end.
    pub url: String,
    /// What it sends with every request.
    pub headers: Vec<(&'static str, String)>,
    agent: Agent,
}

/// A reply or a refusal.
#[derive(Debug)]
pub struct Answer {
    /// The HTTP status.
    pub status: u16,
    /// The body.
    pub text: String,
    cookie: Option<String>,
}

impl Browser {
    fn at(url: &str, cookie: &str) -> Browser {
        let config = Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = config.timeout_global(Some(TIMEOUT)).build().into();
        Browser { url: url.to_owned(), headers: vec![("cookie", cookie.to_owned())], agent }
    }

    fn open(
        &self,
        method: &str,
        path: &str,
        body: &[u8],
    ) -> Result<ureq::http::Response<ureq::Body>> {
        let request = ureq::http::Request::builder().method(method).uri(self.url.clone() + path);
        let request = self.headers.iter().fold(request, |it, (name, text)| it.header(*name, text));
        Ok(self.agent.run(request.header("content-type", "application/json").body(body)?)?)
    }

    /// Makes any request.
    pub fn ask(&self, method: &str, path: &str, body: &[u8]) -> Result<Answer> {
        let mut reply = self.open(method, path, body)?;
        let cookie = reply.headers().get("set-cookie").and_then(|line| line.to_str().ok());
        let cookie = cookie.and_then(|line| line.split(';').next()).map(str::to_owned);
        let (status, text) = (reply.status().as_u16(), reply.body_mut().read_to_string()?);
        Ok(Answer { status, text, cookie })
    }

    /// Posts JSON.
    pub fn post(&self, path: &str, body: &Value) -> Result<Answer> {
        self.ask("POST", path, body.to_string().as_bytes())
    }

    /// Posts JSON that must not be refused, and gives the reply.
    pub fn order(&self, path: &str, body: Value) -> Result<Value> {
        let Answer { status, text, .. } = self.post(path, &body)?;
        ensure!(status == 200, "{path}: {status} {text}");
        Ok(serde_json::from_str(&text)?)
    }

    /// The name and text of each event, from the present state on, until the stream ends.
    pub fn events(&self) -> Result<impl Iterator<Item = (String, String)> + Send + use<>> {
        let stream = self.open("GET", "/api/events", &[])?;
        ensure!(stream.status() == 200, "the events are refused with {}", stream.status());
        let lines = BufReader::new(stream.into_body().into_reader()).lines();
        let mut topic = String::new();
        Ok(lines.map_while(Result::ok).filter_map(move |line| {
            if let Some(name) = line.strip_prefix("event: ") {
                topic = name.to_owned();
            }
            Some((topic.clone(), line.strip_prefix("data: ")?.to_owned()))
        }))
    }

    /// The first value of a topic, from the present one on, that passes the test.
    pub fn wait_for(&self, topic: &str, test: impl Fn(&Value) -> bool) -> Result<Value> {
        let texts = self.events()?.filter(|(name, _)| name == topic);
        let mut values = texts.filter_map(|(_, text)| serde_json::from_str(&text).ok());
        values.find(test).with_context(|| format!("the events ended before `{topic}` was right"))
    }

    /// The present value of a topic.
    pub fn state(&self, topic: &str) -> Result<Value> {
        self.wait_for(topic, |_| true)
    }
}
