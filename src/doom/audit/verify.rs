//! Replaying a demo, and judging it.

use super::changes::{self, Change, Reach};
use super::ledger::{Ledger, Visit, inputs};
use super::segments::{Break, Segments, UNTRUE_LEVELS};
use super::{AuditError, Cause, Desync, Edit, Moment, Outcome, Report, Seal, Verdict};
use crate::doom::demo::Demo;
use crate::doom::game::Game;
use crate::doom::setup::Data;
use crate::replay::{Failure, Finding, Trail, self_test, trail_of};

/// A WAD is read whole, for the sake of a note, only while that is cheap beside the replay.
const WHOLE_BYTES: u64 = 256 << 10;
const WHOLE_BYTES_PER_TIC: u64 = 64;

const PROGRESS_TICS: usize = 4096;
/// A prime, so that rollbacks fall on every phase of the game's own cycles.
const STRESS_SPAN_TICS: usize = 173;

/// What [`verify`] asks of a demo. By default, that every tic is as sealed.
#[derive(Clone, Copy, Default)]
pub struct Checks<'a> {
    /// Pass while the same levels end at the same times with the same counts.
    pub outcome_only: bool,
    /// The final hash must be this. With it a demo needs no seal.
    pub hash: Option<u64>,
    /// Also roll back to snapshots, through serialisation too, and replay from them.
    pub stress: bool,
    /// Is told now and then, from any thread, how many more tics have been checked.
    pub progress: Option<&'a (dyn Fn(usize) + Sync)>,
}

impl Checks<'_> {
    #[inline]
    pub(super) fn played(&self, tic: usize) {
        if tic.is_multiple_of(PROGRESS_TICS) {
            self.progress.inspect(|progress| progress(PROGRESS_TICS));
        }
    }
}

/// Replays a demo, and checks it. The levels of a sealed one are shared among rayon's threads.
///
/// An error means that there is no telling: the seal or the data is damaged, or the game faults.
pub fn verify(demo: &Demo, data: &Data, checks: &Checks) -> Result<Report, AuditError> {
    let mut report = match Seal::of(demo)? {
        Some(seal) => check_sealed(&Segments { demo, data, seal: &seal, checks })?,
        None => play_unsealed(demo, data, checks)?,
    };
    match checks.hash {
        _ if matches!(report.verdict, Verdict::Desync(_)) => return Ok(report),
        Some(wanted) if report.hash != Some(wanted) => report.verdict = Verdict::WrongHash(wanted),
        Some(_) => report.verdict = Verdict::Ok,
        None => {}
    }
    if checks.stress {
        let start = Game::new(data.content.clone(), demo.options())?;
        match self_test(&start, demo.inputs(), STRESS_SPAN_TICS) {
            Ok(_) => report.notes.push("every rollback replayed the same".into()),
            Err(Finding::Fault(failure)) => return Err(failure.into()),
            Err(finding) => report.verdict = Verdict::Unrepeatable(finding),
        }
    }
    Ok(report)
}

fn report(verdict: Verdict, demo: &Demo, hash: Option<u64>, ledger: Ledger) -> Report {
    let maps = ledger.maps.iter().map(|visit| visit.id).collect();
    Report { verdict, tics: demo.tics(), hash, maps, levels: ledger.levels, notes: Vec::new() }
}

fn play_unsealed(demo: &Demo, data: &Data, checks: &Checks) -> Result<Report, AuditError> {
    let mut game = Game::new(data.content.clone(), demo.options())?;
    let mut ledger = Ledger::starting_at(&game);
    let trail = trail_of(&mut game, demo.inputs(), |tic, game| {
        ledger.observe(game);
        checks.played(tic);
    })?;
    let verdict =
        if super::is_interrupted(demo) { Verdict::Interrupted } else { Verdict::Unsealed };
    let mut report = report(verdict, demo, Some(trail.final_hash()), ledger);
    if !demo.has_end_marker() {
        report.notes.push("it has no end marker, so this copy may be cut short".into());
    }
    if data.iwad_is_a_guess {
        let iwad = data.content.wads().iwad_name();
        report.notes.push(format!("nothing names its IWAD, so {iwad} was taken"));
    }
    Ok(report)
}

fn check_sealed(run: &Segments) -> Result<Report, AuditError> {
    let Segments { demo, data, seal, .. } = *run;
    let ledger = match run.check().map_err(|error| with_cause(run, error))? {
        (ledger, Some(broken)) => return explain(run, ledger, &broken),
        (ledger, None) if ledger.levels != seal.levels => return Err(UNTRUE_LEVELS.into()),
        (ledger, None) => ledger,
    };
    let whole_bytes = WHOLE_BYTES + WHOLE_BYTES_PER_TIC * demo.tics() as u64;
    let changes = changes::find(seal, data, &ledger.maps, whole_bytes)?;
    let mut report = report(Verdict::Ok, demo, Some(seal.final_hash), ledger);
    report
        .notes
        .extend(Edit::since(seal, demo).map(|edit| format!("{edit}, but play is the same")));
    report.notes.extend(listed("the data changed, but play did not", changes));
    Ok(report)
}

/// Adds what has changed to the error of a run that can no longer be played.
fn with_cause(&Segments { demo, data, seal, .. }: &Segments, error: AuditError) -> AuditError {
    let sought = |map| Visit::sought(map, data.content.wads());
    let maps: Vec<_> = seal.maps.iter().filter_map(sought).collect();
    let changes = changes::find(seal, data, &maps, 0).unwrap_or_default().into_iter();
    let data = changes.filter(|change| change.reach != Reach::Nothing).map(|change| change.text);
    let cause = Cause { edit: Edit::since(seal, demo), data: data.collect() };
    if cause == Cause::default() { error } else { AuditError::Changed(error.into(), cause) }
}

fn explain(run: &Segments, mut ledger: Ledger, broken: &Break) -> Result<Report, AuditError> {
    let Segments { demo, data, seal, checks } = *run;
    let (at, ending) = play_on(run, broken, &mut ledger)?;
    let changes = changes::find(seal, data, &ledger.maps, u64::MAX)?;
    let edit = Edit::since(seal, demo);
    let (suspects, others) = match broken.failure {
        Failure::Desync { .. } => blame(changes, at, edit),
        _ => (Vec::new(), changes),
    };
    let cause = Cause { edit, data: suspects.into_iter().map(|change| change.text).collect() };
    let outcome = Outcome::of(&seal.levels, &ledger.levels);
    let (verdict, excuse) = if checks.outcome_only && outcome.is_unchanged() && ending.is_ok() {
        (Verdict::Ok, Some(format!("the outcome is the same, but play differs from {at}: {cause}")))
    } else {
        (Verdict::Desync(Desync { at, cause, outcome }), None)
    };
    let mut report = report(verdict, demo, ending.as_ref().ok().copied(), ledger);
    report.notes.extend(excuse);
    report.notes.extend(listed("also changed", others));
    report.notes.extend(ending.err().map(|fault| fault.to_string()));
    Ok(report)
}

/// Plays from the bad segment to the end. Gives the first bad tic, and the final hash or the fault.
fn play_on(
    run: &Segments,
    broken: &Break,
    ledger: &mut Ledger,
) -> Result<(Moment, Result<u64, Failure>), AuditError> {
    let mut game = run.start(broken.segment)?;
    let (from, bad_tic) = (game.tic(), broken.failure.tic());
    let mut hashes = run.seal.trail.hashes()[..from].to_vec();
    let mut at = Moment::of(&game);
    ledger.append(Ledger::starting_at(&game));
    let rest = trail_of(&mut game, inputs(run.demo, from..usize::MAX), |_, game| {
        ledger.observe(game);
        if game.tic() <= bad_tic {
            at = Moment::of(game);
        }
    });
    // Where the inputs end early, the bad tic is the one after the last.
    at.level_tics = at.level_tics.map(|own| own + (bad_tic - at.tic) as u32);
    at.tic = bad_tic;
    let ending = rest.map(|rest| {
        hashes.extend(rest.hashes());
        Trail::from(hashes).final_hash()
    });
    Ok((at, ending.map_err(|failure| counted_from(from, failure))))
}

fn counted_from(start: usize, failure: Failure) -> Failure {
    match failure {
        Failure::Fault { tic, cause } => Failure::Fault { tic: start + tic, cause },
        other => other,
    }
}

/// Parts the changes that can explain a bad tic from the rest.
fn blame(changes: Vec<Change>, at: Moment, edit: Option<Edit>) -> (Vec<Change>, Vec<Change>) {
    let is_read = |change: &Change| [Reach::Rules, Reach::Map(at.map)].contains(&change.reach);
    let any_is_read = changes.iter().any(is_read);
    // Which lumps exist seldom matters, so it is blamed only when nothing else can be.
    let is_last_resort = edit.is_none() && !any_is_read;
    let is_suspect = |change: &Change| match change.reach {
        Reach::Directory => is_last_resort,
        Reach::Files => is_last_resort || any_is_read,
        _ => is_read(change),
    };
    changes.into_iter().partition(is_suspect)
}

fn listed(heading: &str, changes: Vec<Change>) -> Option<String> {
    let texts: Vec<_> = changes.into_iter().map(|change| change.text).collect();
    (!texts.is_empty()).then(|| format!("{heading}: {}", texts.join("; ")))
}
