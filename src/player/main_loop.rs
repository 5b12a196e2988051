//! Counts on time, draws in spare time, and listens in between.

use super::app::App;
use super::overlay::{Canvas, Font, Overlay};
use super::window::Screen;
use super::{PlayError, Report, Verdict};
use crate::pacing::{Action, Clock, Pacer};

struct MainLoop<'a, C, S> {
    app: &'a mut App,
    pacer: Pacer<C>,
    screen: &'a mut S,
    font: Font,
    /// What is over the picture that is on the screen.
    shown: Overlay,
}

/// Runs until the user is done. Whatever ends it, a recording is finished.
pub fn run(mut app: App, pacer: Pacer<impl Clock>, screen: &mut impl Screen) -> Vec<Report> {
    let (font, shown) = Default::default();
    let outcome = MainLoop { app: &mut app, pacer, screen, font, shown }.run();
    let failure =
        outcome.err().map(|error| Report { verdict: Verdict::Failed, text: error.to_string() });
    app.close().into_iter().chain(failure).collect()
}

impl<C: Clock, S: Screen> MainLoop<'_, C, S> {
    fn run(&mut self) -> Result<(), PlayError> {
        self.app.work();
        self.draw(1.0)?;
        loop {
            self.app.size = self.screen.conditions().size;
            for event in self.screen.events() {
                self.app.handle(event);
            }
            self.app.keep_up();
            if self.app.is_done() {
                return Ok(());
            }
            self.screen.grant(self.app.wishes());
            if self.app.has_work() {
                self.work()?;
            } else {
                self.pace()?;
            }
        }
    }

    /// Seeks or takes over, and shows that at once: a drag along the timeline leaves no spare time.
    fn work(&mut self) -> Result<(), PlayError> {
        self.app.work();
        if !self.screen.conditions().is_minimised {
            self.draw(1.0)?;
        }
        self.pacer.skip_backlog();
        Ok(())
    }

    fn pace(&mut self) -> Result<(), PlayError> {
        let conditions = self.screen.conditions();
        self.pacer.change(|settings| {
            (settings.paused, settings.speed) = (self.app.is_paused(), self.app.speed().0);
            settings.refresh_rate = conditions.refresh_rate;
            settings.hidden = conditions.is_minimised;
        });
        let overlay_changed =
            || self.app.is_paused() && self.app.overlay(self.pacer.meter()) != self.shown;
        if overlay_changed() | self.app.take_news() {
            self.pacer.redraw();
        }
        match self.pacer.next_action() {
            Action::Count(counts) => self.app.count(counts),
            Action::Draw { fraction } => self.draw(fraction)?,
            Action::Idle => {}
        }
        Ok(())
    }

    fn draw(&mut self, fraction: f64) -> Result<(), PlayError> {
        self.shown = self.app.overlay(self.pacer.meter());
        self.screen.show(|pixels, (width, height)| {
            self.app.draw(pixels, (width, height), fraction);
            self.shown.draw(&mut Canvas { pixels, width, height, font: &mut self.font });
            self.pacer.before_flip();
        })
    }
}

#[cfg(test)]
mod tests;
