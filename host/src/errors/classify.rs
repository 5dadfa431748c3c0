//! The code of each type of error.

use std::error::Error;
use std::io;

use calibration::{Cause, ReadingsError, Refusal, SettingsError};
use cube::{FaceletError, Illegal, NotationError, PatternError, SizeError};
use robot::event::Trouble;
use robot::link::{KeyError, LinkError};
use robot::profile::ProfileError;
use robot::recording::RecordingError;
use solver::SolveError;
use solver::methods::MethodError;
use tables_text::{Fault, TableError};

use super::Report;
use crate::system::failure::{Code, Failure};
use crate::vision::VisionError;

/// The error's code, if its type is known.
pub(super) fn code(error: &(dyn Error + 'static)) -> Option<Code> {
    fn of<E: Error + 'static>(error: &(dyn Error + 'static), code: fn(&E) -> Code) -> Option<Code> {
        error.downcast_ref().map(code)
    }
    of(error, |failure: &Failure| failure.code)
        .or(of(error, |report: &Report| report.code))
        .or(of(error, Code::of_io))
        .or(of(error, |_: &SizeError| Code::Size))
        .or(of(error, of_facelets))
        .or(of(error, |_: &Illegal| Code::ImpossibleCube))
        .or(of(error, |_: &NotationError| Code::Notation))
        .or(of(error, |_: &PatternError| Code::Pattern))
        .or(of(error, |_: &ReadingsError| Code::Readings))
        .or(of(error, of_settings))
        .or(of(error, of_refusal))
        .or(of(error, of_vision))
        .or(of(error, of_table))
        .or(of(error, of_solve))
        .or(of(error, of_method))
        .or(of(error, |_: &ProfileError| Code::Settings))
        .or(of(error, |_: &RecordingError| Code::Recording))
        .or(of(error, |_: &LinkError| Code::Link))
        .or(of(error, |_: &KeyError| Code::Link))
        .or(of(error, |_: &Trouble| Code::Robot))
}

fn of_facelets(error: &FaceletError) -> Code {
    match error {
        FaceletError::Order(_) => Code::FaceOrder,
        FaceletError::Illegal { .. } => Code::ImpossibleCube,
        FaceletError::TooLarge => Code::TooLarge,
        _ => Code::Facelets,
    }
}

fn of_settings(error: &SettingsError) -> Code {
    match error {
        SettingsError::Io { error, .. } => Code::of_io(error),
        _ => Code::Settings,
    }
}

fn of_refusal(refusal: &Refusal) -> Code {
    match refusal.cause {
        Cause::Impossible(_) => Code::ImpossibleCube,
        Cause::Turns | Cause::Turned => Code::AmbiguousTurns,
        Cause::Order => Code::AmbiguousOrder,
        Cause::Mirrored => Code::Mirrored,
        Cause::Clipped => Code::Clipped,
        Cause::Glare => Code::Glare,
        Cause::Dark => Code::Dark,
        Cause::Alike(_) => Code::ColoursAlike,
        _ => Code::ColoursMismatch,
    }
}

fn of_vision(error: &VisionError) -> Code {
    use VisionError::*;
    match error {
        Io(error) => Code::of_io(error),
        NotAPicture | NoDecoder | NoHeicInPackage | Dimensions { .. } => Code::Picture,
        FileTooLarge => Code::TooLarge,
        NoCube | CutByFrame(_) | NotOneFace => Code::NoCube,
        OtherSize { .. } => Code::Size,
        MissingFace(_) | TwoPhotos { .. } | PhotoCount(_) => Code::Photos,
        NoCamera
        | NoSuchCamera { .. }
        | SeveralCameras { .. }
        | CameraAbsent(_)
        | CameraBusy { .. }
        | CameraForbidden(_)
        | NoStream(_)
        | NoStreamsInPackage
        | NoVideoModule(_)
        | CameraLost => Code::Camera,
        NotAVideo | NoVideoCodecInPackage | VideoEnded(_) => Code::Video,
        OpenCv(_) => Code::Bug,
        InFile { error, .. } | OnFace { error, .. } => of_vision(error),
    }
}

fn of_table(error: &TableError) -> Code {
    match &error.fault {
        Fault::Unreadable(error) => of_table_io(error),
        _ => Code::Table,
    }
}

fn of_table_io(error: &io::Error) -> Code {
    if error.kind() == io::ErrorKind::OutOfMemory { Code::OutOfMemory } else { Code::Table }
}

fn of_solve(error: &SolveError) -> Code {
    match error {
        SolveError::Illegal(_) => Code::ImpossibleCube,
        SolveError::Table(error) => of_table(error),
        SolveError::Cancelled => Code::Stopped,
        SolveError::Stuck(_) => Code::NoSolution,
        SolveError::OutOfMemory { .. } => Code::OutOfMemory,
        _ => Code::Bug,
    }
}

fn of_method(error: &MethodError) -> Code {
    use MethodError::*;
    match error {
        Unknown { .. } | WrongSize { .. } | OutOfRange { .. } => Code::Method,
        Illegal(_) => Code::ImpossibleCube,
        Stuck { .. } => Code::NoSolution,
        Cancelled { .. } => Code::Stopped,
        DamagedTable { .. } => Code::Table,
        Io { cause, .. } => of_table_io(cause),
        TextTable(error) => of_solve(error),
        OutOfMemory { .. } => Code::OutOfMemory,
        _ => Code::Bug,
    }
}
