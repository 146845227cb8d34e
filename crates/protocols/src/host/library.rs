//! A CheckerBoard plug-in, loaded into this process.
#![allow(unsafe_code, reason = "it calls foreign code")]

use std::error::Error;
use std::ffi::{CString, c_char, c_int};
use std::path::Path;

use kingmoot::Position;

use crate::checkerboard::{Board, MoveDetails, STATUS_BYTES, color_code, write_board};

/// Plug-ins print into their buffers unchecked, so they get more than the API promises.
const BUFFER_BYTES: usize = 16 * STATUS_BYTES;

type GetMove = unsafe extern "system" fn(
    *mut Board,
    c_int,
    f64,
    *mut c_char,
    *mut c_int,
    c_int,
    c_int,
    *mut MoveDetails,
) -> c_int;
type EngineCommand = unsafe extern "system" fn(*const c_char, *mut c_char) -> c_int;

pub struct Library {
    get_move: GetMove,
    engine_command: EngineCommand,
    /// Plug-ins keep pointers to this and to `play_now`, as CheckerBoard's are global.
    status: &'static mut [u8],
    play_now: &'static mut c_int,
}

impl Library {
    /// It is never unloaded, since it may have threads of its own.
    pub fn load(path: &Path) -> Result<Self, String> {
        let explain = |error: libloading::Error| {
            error.source().map_or_else(|| error.to_string(), ToString::to_string)
        };
        let lacks = |name| format!("it is no CheckerBoard plug-in, as it has no function {name}");
        // SAFETY: the user asked to run this code, and the API fixes both signatures. If the
        // library breaks that promise, it harms only this process, which exists to contain it.
        let (get_move, engine_command) = unsafe {
            let library = Box::leak(Box::new(libloading::Library::new(path).map_err(explain)?));
            (library.get::<GetMove>("getmove"), library.get::<EngineCommand>("enginecommand"))
        };
        let get_move = *get_move.map_err(|_| lacks("getmove"))?;
        let engine_command = *engine_command.map_err(|_| lacks("enginecommand"))?;
        let (status, play_now) = (vec![0; BUFFER_BYTES].leak(), Box::leak(Box::new(0)));
        Ok(Self { get_move, engine_command, status, play_now })
    }

    /// The reply, if the command was handled.
    pub fn command(&mut self, command: &str) -> Option<String> {
        // The first version of the API passed a writable buffer, so the command gets one too.
        let mut command = CString::new(command).ok()?.into_bytes();
        command.resize(command.len() + STATUS_BYTES, 0);
        let mut reply = vec![0_u8; BUFFER_BYTES];
        // SAFETY: the command ends in a zero, and the reply is larger than the API requires.
        let handled = unsafe {
            (self.engine_command)(command.as_mut_ptr().cast(), reply.as_mut_ptr().cast())
        };
        let reply = reply.split(|&byte| byte == 0).next().unwrap_or_default();
        (handled != 0).then(|| String::from_utf8_lossy(reply).into())
    }

    /// The board after its move. What it claims about the result is not heard.
    pub fn get_move(&mut self, position: &Position, seconds: f64, info: c_int) -> Board {
        let (mut board, mut details) = (write_board(position), MoveDetails::default());
        let (color, status) = (color_code(position.turn()), self.status.as_mut_ptr().cast());
        // Cake sets it when its time runs out.
        *self.play_now = 0;
        let Self { get_move, play_now, .. } = self;
        // SAFETY: each pointer is to writable memory of at least the size that the API requires.
        unsafe { get_move(&mut board, color, seconds, status, *play_now, info, 0, &mut details) };
        board
    }
}
