// Generated from the types in host/src/web by typescript.rs. Do not edit.

export type Routes = {
  "robot": { request: RobotOrder, reply: null },
  "film": { request: AnimateRequest, reply: Animated },
  "load": { request: LoadRequest, reply: Loaded },
  "scramble": { request: ScrambleRequest, reply: string },
  "solve": { request: SolveRequest, reply: Animation },
  "steps": { request: StepsRequest, reply: Steps },
  "race/start": { request: StartRequest, reply: null },
  "race/cancel": { request: CancelRequest, reply: null },
  "lookup": { request: CubeRequest, reply: Lookup },
  "scan": { request: ScanOrder, reply: null },
  "scan/sample": { request: CubeRequest, reply: null },
  "scan/stages": { request: StagesRequest, reply: Array<TrackerStage> },
  "history": { request: HistoryRequest, reply: Statistics },
  "setup": { request: SetupOrder, reply: null },
  "setup/attend": { request: null, reply: null },
  "setup/aim": { request: null, reply: null },
  "class": { request: ClassOrder, reply: null },
  "class/join": { request: JoinRequest, reply: null },
  "class/seat": { request: null, reply: Seat },
  "class/send": { request: SendRequest, reply: Sent },
};

export type Topics = {
  library: LibraryState,
  run: Run,
  sight: Perception,
  mechanism: Motion,
  panel: PanelState,
  race: RaceState | null,
  desk: ScanState,
  camera: CameraFrame | null,
  setup: SetupState | null,
  rehearsal: Scene | null,
  aim: Aim | null,
  class: ClassState,
  queue: Array<QueueEntry>,
};

export type Adjustment = { height: number } | "all_heights" | "scan_top" | "scan_clear" | "flip" | "squish" | "back_off" | "overshoot" | "holding" | "arm_clear" | "arm_over_corner" | "arm_over_edge" | "arm_over_centre";
export type Aim = { chosen: CameraView, size: number | null, advice: Array<AimAdvice>, others: Array<CameraView>, };
export type AimAdvice = { subject: string, remedy: string | null, };
export type AnimateRequest = { size: number, start?: string, setup?: string, moves?: string, scheme?: Scheme, phases?: Array<PhaseStart>, };
export type Animated = { film: Animation, scheme: Scheme, problem: string | null, suspects: Array<number>, };
export type Animation = { size: number, start: string, turns: Array<Turn>, chapters: Array<Phase>, };
export type Build = { name: string, percent: number, };
export type BuildChoice = "faithful" | "different" | "miswired";
export type CameraFrame = { prompt: string, picture: string | null, steadiness: number, repeats: Face | null, };
export type CameraView = { name: string, address: string | null, picture: string | null, problem: string | null, };
export type CancelRequest = { method?: string, };
export type Check = { part: string, ok: boolean, text: string, };
export type ClassOrder = { "order": "open" } | { "order": "close" } | { "order": "remove", id?: number, };
export type ClassState = { code: string | null, invitations: Array<Invitation>, devices: number, maxDevices: number, };
export type Cluster = { colour: Colour, centre: [number, number], radius: number, points: Array<[number, number]>, };
export type Colour = "white" | "yellow" | "red" | "orange" | "green" | "blue" | "black";
export type Colours = { clusters: Array<Cluster>, closest: Array<{ colours: [Colour, Colour], distance: number, ratio: number }>, };
export type CubeChoice = { facelets: string, scheme: Scheme, };
export type CubeRequest = { facelets: string, };
export type Direction = "earlier" | "found" | "later";
export type Draft = { robot: RobotKind, size: number, parts: Array<Part>, unconfirmed: Array<Port>, question: Question | null, values: Array<FitValue>, isSaved: boolean, hasPrevious: boolean, damage: string | null, };
export type Ending = "done" | "unconfirmed" | "stopped" | "failed" | "unfinished";
export type Face = "U" | "R" | "F" | "D" | "L" | "B";
export type FitValue = { adjustment: Adjustment, title: string, advice: string, symptoms: [string, string], step: number, isMeasurable: boolean, value: number, saved: number | null, };
export type FoundBrick = { address: string, runsCuber: boolean, };
export type Guess = { part: string, positive: boolean, ways: [string, string], };
export type HistoryRequest = { fetch?: boolean, };
export type Installation = "idle" | "running" | "done";
export type Invitation = { address: string, link: string, qr: string | null, };
export type JoinRequest = { code: string, };
export type Key = "up" | "down" | "left" | "right" | "centre";
export type Lane = { method: string, status: LaneStatus, note: string, nodes: number, seconds: number, moves: string, length: number | null, facelets: string, plot: Plot | null, };
export type LaneStatus = "preparing" | "running" | "solved" | "stuck" | "cancelled" | "failed";
export type Layers = { face: Face, first: number, last: number, quarters: number, };
export type LearntColours = { swatches: Array<[Colour, [number, number, number]]>, closest: [[Colour, Colour], number] | null, };
export type Letter = Face;
export type LibraryState = { sizes: Array<SizeState>, building: Build | null, failure: string | null, methods: Array<MethodState>, patterns: Array<string>, };
export type Light = "green" | "orange" | "red";
export type LinkState = { address: string, trouble: string | null, found: Array<FoundBrick>, installation: Installation, };
export type LoadRequest = { facelets: string, unchecked?: boolean, } | { pattern: string, size: number, };
export type Loaded = { scheme: Scheme, size: number, start: string, turns: Array<Turn>, chapters: Array<Phase>, };
export type Lookup = { file: string, rows: number, bytes: number, key: string, mirrored: boolean, probes: Array<Probe>, found: Animation | null, };
export type MethodState = { name: string, summary: string, sizes: Array<number>, ready: boolean, };
export type Motion = { robot: RobotKind, from: Pose, to: Pose, robotSeconds: number, size: number, facelets: string, scheme: Scheme, layers: Layers | null, };
export type MotorJams = { robot: RobotKind, motor: string, jams: number, };
export type MotorKind = "large" | "medium";
export type Pace = "careful" | "normal" | "quick";
export type PanelState = { pace: Pace | null, series: SeriesState | null, rescue: RefusedScan | null, historyChanges: number, };
export type Part = { name: string, port: Port, motor: MotorKind, isReversed: boolean, isConfirmed: boolean, };
export type PastRun = { number: number, date: string, watched: boolean, pace: Pace | null, firmware: string | null, fingerprint: string, robot: RobotKind | null, job: string, size: number | null, outcome: Ending, cause: string | null, remedy: string | null, rescued: boolean, moves: number, seconds: number, scanning_seconds: number, thinking_seconds: number, turning_seconds: number, recoveries: number, jams: Array<string>, };
export type Perception = { scan: number, photos: Partial<Record<Face, string | null>>, latest: Face | null, readings: Array<[number, number, number] | null>, scheme: Scheme, film: Animation, };
export type Phase = { caption: string, from: number, focus: Array<string>, };
export type PhaseStart = { caption: string, from: number, focus: string, };
export type Photo = { picture: string, problem: string | null, turns: number, mirrored: boolean, };
export type Plot = { x: string, y: string, logarithmic: boolean, points: Array<[number, number]>, };
export type Plugs = { motors: Array<[Port, MotorKind]>, sensors: Array<SensorKind>, };
export type Port = "outA" | "outB" | "outC" | "outD";
export type Pose = { lift: number, flip: number, spin: number, squeeze: number, reach: number, twist: number, };
export type Probe = { from: number, to: number, at: number, key: string, value: string, next: Direction, };
export type Progress = { step: RunStatus, busy: boolean, headline: string, remark: string | null, turned: number, begun: number, complete: boolean, secondsLeft: number | null, seconds: number, recoveries: number, setbacks: Array<Setback>, };
export type Question = { port: Port, guesses: Array<Guess>, };
export type QueueEntry = { id: number, name: string | null, size: number, facelets: string, scheme: Scheme, moves: string | null, pattern: string | null, };
export type RaceState = { size: number, facelets: string, scheme: Scheme, lanes: Array<Lane>, };
export type ReadingState = { size: number, readings: Array<[number, number, number]>, facelets: string, western: string, scheme: Scheme, doubtful: Array<number>, legal: boolean, problem: string | null, hold: string | null, remarks: Array<string>, choices: Array<CubeChoice>, };
export type RefusedScan = { readings: Array<[number, number, number]>, facelets: string, scheme: Scheme, doubtful: Array<number>, };
export type ReportRequest = { run?: number, };
export type RobotKind = "crane" | "mindcuber";
export type RobotOrder = { "order": "start" } | { "order": "stop" } | { "order": "scramble", robot: RobotKind, size: number, turns?: number, } | { "order": "jam" } | { "order": "pause", paused: boolean, } | { "order": "speed", speed: number, } | { "order": "misread" } | { "order": "press", key: Key, } | { "order": "pace", pace: Pace, } | { "order": "repeat", rounds: number, } | { "order": "rescue", facelets: string, } | { "order": "make", facelets: string, scheme?: Scheme, };
export type Run = { source: Source, speed: number, paused: boolean, lcd: Screen, step: RunStatus, busy: boolean, headline: string, remark: string | null, turned: number, begun: number, complete: boolean, secondsLeft: number | null, seconds: number, recoveries: number, setbacks: Array<Setback>, };
export type RunStatus = "absent" | "ready" | "done" | "stopped" | "failed" | State;
export type ScanOrder = { "order": "film" } | { "order": "off" } | { "order": "insist" } | { "order": "forget", face?: Letter, } | { "order": "correct", sticker: number, face: Letter, } | { "order": "confirm" } | { "order": "save", name: string, } | { "order": "place", batch: string, face?: Letter, } | { "order": "undo" } | { "order": "swap", faces: [Letter, Letter], } | { "order": "turn", face: Letter, } | { "order": "flip" } | { "order": "arrange" } | { "order": "choose", choice: number, } | { "order": "use", name?: string, };
export type ScanState = { photos: Partial<Record<Face, Photo>>, problem: string | null, reading: ReadingState | null, colours: Colours | null, savedAs: string | null, byHand: boolean, canUndo: boolean, profile: string | null, profiles: Array<string>, };
export type Scene = { robot: RobotKind, build: BuildChoice, size: number, speed: number, pose: Pose, facelets: string, layers: Layers, remark: string | null, };
export type Scheme = Record<Face, Colour>;
export type ScrambleRequest = { size: number, turns?: number, };
export type Screen = { picture: string | null, text: string, light: Light, };
export type Seat = "joined" | "outside" | "closed";
export type SendRequest = { name?: string, } & ({ "kind": "cube", facelets: string, scheme?: Scheme, } | { "kind": "scramble", size: number, moves: string, } | { "kind": "pattern", size: number, pattern: string, });
export type SensorKind = "touch" | "colour" | "infrared" | "ultrasonic";
export type Sent = { place: number, };
export type SeriesState = { rounds: number, solved: number, running: boolean, summary: string, interruption: string | null, };
export type Setback = { seconds: number, cause: string, action: string, };
export type SetupOrder = { "order": "stop" } | { "order": "find" } | { "order": "address", address: string, } | { "order": "install", sizes: Array<number>, } | { "order": "rehearse", robot: RobotKind, build: BuildChoice, size: number, } | { "order": "speed", speed: number, } | { "order": "camera", address: string, } | SetupStep;
export type SetupState = { link: LinkState | null, isConnected: boolean, trouble: string | null, checks: Array<Check>, plugs: Plugs | null, draft: Draft | null, isMoving: boolean, colours: LearntColours | null, run: Progress | null, };
export type SetupStep = { "order": "nudge", port: Port, } | { "order": "confirm", part: string, positive: boolean, } | { "order": "size", size: number, } | { "order": "adjust", adjustment: Adjustment, by: number, } | { "order": "measure", adjustment: Adjustment, } | { "order": "rest" } | { "order": "save" } | { "order": "discard" } | { "order": "previous" } | { "order": "shipped" } | { "order": "colours" } | { "order": "solve" };
export type SizeState = { size: number, ready: boolean, };
export type SolveRequest = { facelets: string, method: string, scheme?: Scheme, };
export type Source = "simulator" | "brick" | "recording";
export type StagesRequest = { face: Letter, };
export type StartRequest = { facelets: string, scheme?: Scheme, methods: Array<string>, };
export type State = "homing" | "scanning" | "thinking" | "turning" | "checking" | "tuning";
export type Statistics = { runs: Array<PastRun>, best: Array<PastRun>, jams: Array<MotorJams>, };
export type Steps = { hold: string, advice: string, instructions: Array<string>, };
export type StepsRequest = { facelets: string, moves: string, scheme?: Scheme, };
export type TrackerStage = { name: string, caption: string, picture: string, };
export type Turn = { notation: string, words: string, after: string, face: Face, first: number, last: number, quarters: number, };
