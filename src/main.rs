//! The `galloper` program.

use std::io;
use std::process::ExitCode;

fn main() -> ExitCode {
    match galloper::run() {
        Ok(()) => ExitCode::SUCCESS,
        // Whatever was reading has all that it wanted.
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("galloper: {error:#}");
            ExitCode::FAILURE
        }
    }
}
