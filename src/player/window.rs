//! SDL's window.

use sdl2::pixels::PixelFormatEnum;
use sdl2::surface::Surface;
use sdl2::sys::SDL_WindowFlags;
use sdl2::video::FullscreenType;
use sdl2::{EventPump, Sdl, VideoSubsystem, hint};
use zerocopy::{FromBytes, IntoBytes};

use super::PlayError;
use super::config::{Config, HEIGHTS, WIDTHS};
use super::event::{Event, translate};

/// What the player wants of the window.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wishes {
    pub title: String,
    pub full_screen: bool,
    /// Whether the mouse steers, and cannot leave.
    pub captures_mouse: bool,
    pub shows_pointer: bool,
}

/// How the window stands.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    /// In pixels. It is 0 by 0 before the first picture.
    pub size: (i32, i32),
    /// 0 if it is unknown.
    pub refresh_rate: f64,
    pub is_minimised: bool,
}

/// What the main loop needs of a window, so that tests can run it without one.
pub trait Screen {
    /// What has happened since the last call. It does not wait.
    fn events(&mut self) -> Vec<Event>;
    fn conditions(&self) -> Conditions;
    fn grant(&mut self, wishes: Wishes);
    /// Shows the picture that `paint` makes in rows of `0x00RRGGBB`, given its width and height.
    fn show(&mut self, paint: impl FnOnce(&mut [u32], (i32, i32))) -> Result<(), PlayError>;
}

pub struct Window {
    window: sdl2::video::Window,
    pump: EventPump,
    video: VideoSubsystem,
    granted: Wishes,
    conditions: Conditions,
    /// For a display whose pixels are not laid out as ours are.
    spare: Vec<u32>,
}

impl Window {
    /// Opens a window, which stays hidden until its first picture.
    pub fn open(sdl: &Sdl, config: &Config, vsync: bool) -> Result<Self, PlayError> {
        let video = sdl.video().map_err(PlayError::NoDisplay)?;
        let driver = video.current_video_driver();
        // With no display SDL falls back on a window that nobody can see.
        let was_asked_for =
            hint::get("SDL_VIDEODRIVER").is_some_and(|name| name.eq_ignore_ascii_case(driver));
        if ["offscreen", "dummy", "evdev"].contains(&driver) && !was_asked_for {
            return Err(PlayError::NoDisplay("no X11 or Wayland session was found".into()));
        }
        // Only a graphics card can wait for the display. Otherwise X11's shared memory is cheaper.
        if vsync {
            hint::set("SDL_RENDER_VSYNC", "1");
        } else if driver == "x11" {
            hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
        }
        hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
        // By default SDL asks the desktop to stop compositing, even for a small window.
        hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
        let (width, height) = fitted(&video, config);
        let mut builder = video.window("tictape", width, height);
        let built = builder.position_centered().resizable().hidden().build();
        let mut window = built.map_err(|cause| PlayError::Window(cause.to_string()))?;
        // It fails only for a size that does not fit an int.
        window.set_minimum_size(*WIDTHS.start(), *HEIGHTS.start()).ok();
        let pump = sdl.event_pump().map_err(PlayError::Window)?;
        let granted = Wishes { shows_pointer: true, ..Wishes::default() };
        let conditions = Conditions { size: (0, 0), refresh_rate: 0.0, is_minimised: false };
        Ok(Self { window, pump, video, granted, conditions, spare: Vec::new() })
    }

    fn has_flag(&self, flag: SDL_WindowFlags) -> bool {
        self.window.window_flags() & flag as u32 != 0
    }

    fn look_again(&mut self) {
        let mode =
            self.window.display_index().and_then(|index| self.video.current_display_mode(index));
        self.conditions.refresh_rate = mode.map_or(0.0, |mode| mode.refresh_rate.into());
        self.conditions.is_minimised = self.has_flag(SDL_WindowFlags::SDL_WINDOW_MINIMIZED);
    }
}

/// The configured size, or as much of it as the display has room for.
fn fitted(video: &VideoSubsystem, config: &Config) -> (u32, u32) {
    let room = video.display_usable_bounds(0).map_or((u32::MAX, u32::MAX), |bounds| bounds.size());
    (config.width.min(room.0).max(*WIDTHS.start()), config.height.min(room.1).max(*HEIGHTS.start()))
}

impl Screen for Window {
    fn events(&mut self) -> Vec<Event> {
        let mut events = Vec::new();

        self.pump.poll_iter().for_each(|event| translate(event, &mut events));
        if events.iter().any(|event| matches!(event, Event::Exposed | Event::FocusLost)) {
            self.look_again();
        }
        events
    }

    fn conditions(&self) -> Conditions {
        self.conditions
    }

    /// A wish that the system refuses is no reason to stop a game.
    fn grant(&mut self, wishes: Wishes) {
        let mouse = self.video.sdl().mouse();
        if wishes.full_screen != self.granted.full_screen {
            let kind =
                if wishes.full_screen { FullscreenType::Desktop } else { FullscreenType::Off };
            self.window.set_fullscreen(kind).ok();
        }
        if wishes.captures_mouse != self.granted.captures_mouse {
            mouse.set_relative_mouse_mode(wishes.captures_mouse);
        }
        if wishes.shows_pointer != self.granted.shows_pointer {
            mouse.show_cursor(wishes.shows_pointer);
        }
        if wishes.title != self.granted.title {
            self.window.set_title(&wishes.title.replace(char::is_control, "\u{fffd}")).ok();
        }
        self.granted = wishes;
    }

    fn show(&mut self, paint: impl FnOnce(&mut [u32], (i32, i32))) -> Result<(), PlayError> {
        if self.conditions.size == (0, 0) {
            self.window.show();
        }
        // SDL replaces the surface when the window's size changes, so it is never kept.
        let mut surface = self.window.surface(&self.pump).map_err(PlayError::Window)?;
        let (width, height) = surface.size();
        self.conditions.size = (width as i32, height as i32);
        let is_like_ours =
            surface.pixel_format_enum() == PixelFormatEnum::RGB888 && surface.pitch() == width * 4;
        let direct = surface.without_lock_mut().filter(|_| is_like_ours);
        if let Some(pixels) = direct.and_then(|bytes| <[u32]>::mut_from_bytes(bytes).ok()) {
            paint(pixels, self.conditions.size);
        } else {
            self.spare.resize(width as usize * height as usize, 0);
            paint(&mut self.spare, self.conditions.size);
            Surface::from_data(
                self.spare.as_mut_bytes(),
                width,
                height,
                width * 4,
                PixelFormatEnum::RGB888,
            )
            .and_then(|ours| ours.blit(None, &mut surface, None))
            .map_err(PlayError::Window)?;
        }
        surface.update_window().map_err(PlayError::Window)
    }
}
