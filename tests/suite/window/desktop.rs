//! The real program in a real window, on an X server of its own, worked with `xdotool`.
//!
//! The window's title says what the player is doing, so every wait is for a title.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::common::{Run, Sandbox};

const PATIENCE: Duration = Duration::from_secs(60);

/// A process that does not outlive its test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Waits until `look` gives `Ok`. Its last `Err` says what was there instead.
#[track_caller]
pub fn eventually<T>(mut look: impl FnMut() -> Result<T, String>) -> T {
    let began = Instant::now();
    loop {
        match look() {
            Ok(found) => return found,
            Err(instead) => assert!(began.elapsed() < PATIENCE, "gave up: {instead}"),
        }
        std::thread::sleep(Duration::from_millis(15));
    }
}

pub struct Desktop {
    server: Process,
    display: String,
}

impl Desktop {
    pub fn new() -> Self {
        // With `-r` a key that is held does not repeat, however slow the machine.
        let arguments =
            "-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset -r -extension GLX";
        let mut server = Command::new("Xvfb");
        server.args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("these tests need Xvfb and xdotool"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { server, display: format!(":{}", number.trim()) }
    }

    fn xdotool(&self, arguments: &str) -> String {
        let mut xdotool = Command::new("xdotool");
        let output = xdotool.env("DISPLAY", &self.display).args(arguments.split(' ')).output();
        String::from_utf8(output.expect("these tests need xdotool").stdout).unwrap().trim().into()
    }

    /// Starts the program in a window of 320 by 240, and waits until that has the keyboard.
    pub fn open(&self, sandbox: &Sandbox, arguments: &str) -> Window<'_> {
        self.open_with(sandbox, "", arguments)
    }

    /// The same, after some shell commands.
    pub fn open_with(&self, sandbox: &Sandbox, shell: &str, arguments: &str) -> Window<'_> {
        let script = format!("{shell}\nexec \"$0\" {arguments} --size 320x240");
        let mut command = sandbox.process("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_tictape")]);
        command
            .env("DISPLAY", &self.display)
            .env("SDL_VIDEODRIVER", "x11")
            .env("SDL_AUDIODRIVER", "none");
        let mut process =
            Process(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        let id = eventually(|| {
            assert!(process.0.try_wait().unwrap().is_none(), "{:?}", collect(&mut process));
            let id = self.xdotool("search --onlyvisible --name tictape$");
            let has_focus = !id.is_empty() && self.xdotool("getwindowfocus -f") == id;
            has_focus.then_some(id).ok_or("no window".into())
        });
        Window { desktop: self, process, id }
    }
}

/// Asked to end, the server takes its socket away.
impl Drop for Desktop {
    fn drop(&mut self) {
        signal(&self.server, "TERM");
        self.server.0.wait().ok();
    }
}

fn signal(process: &Process, name: &str) {
    let script = format!("kill -s {name} {}", process.0.id());
    Command::new("sh").args(["-c", &script]).status().unwrap();
}

fn collect(process: &mut Process) -> Run {
    let status = eventually(|| process.0.try_wait().unwrap().ok_or("it did not end".into()));
    let (mut out, mut err) = (String::new(), String::new());
    process.0.stdout.take().unwrap().read_to_string(&mut out).unwrap();
    process.0.stderr.take().unwrap().read_to_string(&mut err).unwrap();
    Run { status: status.code().unwrap_or(-1), out, err }
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    process: Process,
    id: String,
}

impl Window<'_> {
    /// Runs `xdotool`, in whose arguments `WINDOW` stands for this window.
    pub fn send(&self, arguments: &str) -> &Self {
        self.desktop.xdotool(&arguments.replace("WINDOW", &self.id));
        self
    }

    pub fn keys(&self, names: &str) -> &Self {
        self.send(&format!("key {names}"))
    }

    pub fn title(&self) -> String {
        self.desktop.xdotool(&format!("getwindowname {}", self.id))
    }

    #[track_caller]
    pub fn shows(&self, text: &str) -> &Self {
        eventually(|| {
            let title = self.title();
            title.contains(text).then_some(()).ok_or(format!("{text:?} is not in {title:?}"))
        });
        self
    }

    /// Waits until the number that follows `text` in the title is one that `fits`, and returns it.
    #[track_caller]
    pub fn number_after(&self, text: &str, fits: impl Fn(usize) -> bool) -> usize {
        eventually(|| {
            let title = self.title();
            let number =
                title.split_once(text).and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
            number.filter(|number| fits(*number)).ok_or(title)
        })
    }

    #[track_caller]
    pub fn pauses_at(&self, tic: usize) -> &Self {
        self.shows(&format!("paused at tic {tic} "))
    }

    pub fn process_id(&self) -> u32 {
        self.process.0.id()
    }

    pub fn signal(self, name: &str) -> Self {
        signal(&self.process, name);
        self
    }

    /// Waits for the program to end.
    pub fn ended(mut self) -> Run {
        collect(&mut self.process)
    }
}
