//! Writes the JSON types out as the page's `api.ts`, and fails if that file is out of date.
//!
//! The file is committed because the page is bundled before this crate is compiled.

use std::collections::BTreeMap;
use std::{env, fs};

use ::robot::event::State;
use ::robot::hardware::{Button, Light};
use ::robot::hardware::{MotorKind, Port, SensorKind};
use ::robot::profile::Adjustment;
use ::robot::profile::{Pace, RobotKind};
use calibration::Colour;
use cube::Face;
use serde::de::DeserializeOwned;
use ts_rs::{Config, TS, TypeVisitor};

use super::animation::Animation;
use super::{class, history, library, lookup, play, race, robot, scan, setup};
use crate::brick::history::Statistics;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/page/src/api.ts");
const HEADER: &str = "// Generated from the types in host/src/web by typescript.rs. Do not edit.\n";

#[test]
fn the_page_has_the_servers_types() {
    let mut api = Api { config: Config::new().with_large_int("number"), types: BTreeMap::new() };
    let routes = [
        api.route::<robot::Order, ()>("robot"),
        api.route::<play::AnimateRequest, play::Animated>("film"),
        api.route::<play::LoadRequest, play::Loaded>("load"),
        api.route::<play::ScrambleRequest, String>("scramble"),
        api.route::<play::SolveRequest, Animation>("solve"),
        api.route::<play::StepsRequest, play::Steps>("steps"),
        api.route::<race::StartRequest, ()>("race/start"),
        api.route::<race::CancelRequest, ()>("race/cancel"),
        api.route::<play::CubeRequest, lookup::Lookup>("lookup"),
        api.route::<scan::Order, ()>("scan"),
        api.route::<play::CubeRequest, ()>("scan/sample"),
        api.route::<scan::StagesRequest, Vec<scan::TrackerStage>>("scan/stages"),
        api.route::<history::HistoryRequest, Statistics>("history"),
        api.route::<setup::Order, ()>("setup"),
        api.route::<(), ()>("setup/attend"),
        api.route::<(), ()>("setup/aim"),
        api.route::<class::Order, ()>("class"),
        api.route::<class::JoinRequest, ()>("class/join"),
        api.route::<(), class::Seat>("class/seat"),
        api.route::<class::SendRequest, class::Sent>("class/send"),
    ];
    let topics = [
        api.topic::<library::LibraryState>("library"),
        api.topic::<robot::Run>("run"),
        api.topic::<robot::Perception>("sight"),
        api.topic::<robot::Motion>("mechanism"),
        api.topic::<robot::PanelState>("panel"),
        api.topic::<Option<race::RaceState>>("race"),
        api.topic::<scan::ScanState>("desk"),
        api.topic::<Option<scan::CameraFrame>>("camera"),
        api.topic::<Option<setup::SetupState>>("setup"),
        api.topic::<Option<setup::Scene>>("rehearsal"),
        api.topic::<Option<setup::Aim>>("aim"),
        api.topic::<class::ClassState>("class"),
        api.topic::<Vec<class::Entry>>("queue"),
    ];
    api.visit::<scan::ScanPhoto>();
    api.visit::<history::ReportRequest>();
    api.union("Key", variants::<Button>());
    api.union("Pace", variants::<Pace>());
    api.union("Face", Face::ALL.map(Face::letter));
    api.union("Colour", variants::<Colour>());
    api.union("Light", variants::<Light>());
    api.union("MotorKind", variants::<MotorKind>());
    api.union("Port", variants::<Port>());
    api.union("SensorKind", variants::<SensorKind>());
    // One of them carries a number.
    let names = variants::<Adjustment>().into_iter().filter(|name| name != "height");
    let names: String = names.map(|name| format!(" | {name:?}")).collect();
    let line = format!("export type Adjustment = {{ height: number }}{names};\n");
    api.types.insert("Adjustment".into(), line);
    api.union("RobotKind", variants::<RobotKind>());
    api.union("State", variants::<State>());

    let (routes, topics) = (routes.concat(), topics.concat());
    let types: String = api.types.into_values().collect();
    let text = format!(
        "{HEADER}\nexport type Routes = {{\n{routes}}};\n\nexport type Topics = {{\n{topics}}};\n\n{types}"
    );
    if env::var_os("PIN").is_some() {
        fs::write(FILE, &text).unwrap();
    }
    let is_current = fs::read_to_string(FILE).unwrap() == text;
    assert!(is_current, "api.ts is stale; run `PIN=1 cargo test --workspace --lib typescript`");
}

struct Api {
    config: Config,
    /// A line of TypeScript for each type's name.
    types: BTreeMap<String, String>,
}

impl Api {
    fn route<Request: TS + 'static, Reply: TS + 'static>(&mut self, path: &str) -> String {
        let (request, reply) = (self.name::<Request>(), self.name::<Reply>());
        format!("  {path:?}: {{ request: {request}, reply: {reply} }},\n")
    }

    fn topic<T: TS + 'static>(&mut self, name: &str) -> String {
        format!("  {name}: {},\n", self.name::<T>())
    }

    fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }

    /// Declares an enum of the brick's crates, which do without ts-rs.
    fn union(&mut self, name: &str, values: impl IntoIterator<Item: ToString>) {
        let values: Vec<_> = values.into_iter().map(|it| format!("{:?}", it.to_string())).collect();
        self.types.insert(name.into(), format!("export type {name} = {};\n", values.join(" | ")));
    }
}

impl TypeVisitor for Api {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            // Comments stay in Rust, so that rewording one does not outdate the file.
            let is_code = |line: &&str| !line.starts_with("/**") && !line.starts_with(" *");
            let line: String = T::decl(&self.config).lines().filter(is_code).collect();
            self.types.insert(T::ident(&self.config), format!("export {line}\n"));
        }
        T::visit_generics(self);
        T::visit_dependencies(self);
    }
}

/// Serde lists an enum's variants, each in backticks, after the unknown one that it refuses.
fn variants<T: DeserializeOwned>() -> Vec<String> {
    let refusal = serde_json::from_str::<T>(r#""?""#).err().unwrap().to_string();
    refusal.split('`').skip(3).step_by(2).map(String::from).collect()
}
