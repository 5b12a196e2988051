//! How the data at hand differs from what a demo was sealed with.

use std::sync::Arc;

use super::ledger::Visit;
use super::seal::Part;
use super::{Seal, SealedFile};
use crate::doom::rules::MapId;
use crate::doom::setup::{Data, Role};
use crate::doom::wad::{Wad, WadError, Wads};

/// One difference, in words.
pub(super) struct Change {
    pub text: String,
    pub reach: Reach,
}

/// What a change can affect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Any tic.
    Rules,
    /// The tics on one map.
    Map(MapId),
    /// Which lumps there are. Play looks at that only to tell the game, its maps and its flats.
    Directory,
    /// Which WADs are loaded. That is as a rule why a map or a patch is another.
    Files,
    /// Nothing that play reads.
    Nothing,
}

/// The changes in the rules, in these maps, and in the files.
///
/// WADs past `whole_bytes` are told apart by length and directory alone, which can miss a change in
/// a lump that play never reads, and cannot report one that is not there.
pub(super) fn find(
    seal: &Seal,
    data: &Data,
    maps: &[Visit],
    whole_bytes: u64,
) -> Result<Vec<Change>, WadError> {
    let wads = data.content.wads();
    let mut changes = in_rules(seal, data);
    let mut explained = Vec::new();
    for visit in maps {
        for (file, lumps) in in_map(seal, wads, visit) {
            let text = format!("{} {} in {file}", visit.id, lumps.join(", "));
            changes.push(Change { text, reach: Reach::Map(visit.id) });
            explained.push(file);
        }
    }
    let mut in_files = in_files(seal, wads.files(), whole_bytes)?;
    in_files.retain(|change| !explained.contains(&change.text.as_str()));
    in_files.extend(changes);
    Ok(in_files)
}

fn in_rules(seal: &Seal, data: &Data) -> Vec<Change> {
    let complevel = data.content.rules().executable.complevel();
    let settings = [
        (complevel != seal.complevel)
            .then(|| format!("complevel {complevel}, sealed with {}", seal.complevel)),
        (data.launch.solo_net != seal.solo_net).then(|| "-solo-net".to_owned()),
        (data.launch.spechit != seal.spechit).then(|| "-spechit".to_owned()),
    ];
    let settings = settings.into_iter().flatten().map(|text| Change { text, reach: Reach::Rules });
    let patches: Vec<Part> = data.content.patches().iter().map(Part::of_patch).collect();
    let names = |parts: &[Part]| parts.iter().map(|part| part.name.clone()).collect::<Vec<_>>();
    let reach = |sealed: usize, loaded: usize| {
        (seal.patches[sealed].checksum != patches[loaded].checksum).then_some(Reach::Rules)
    };
    settings.chain(in_lists(&names(&seal.patches), &names(&patches), Reach::Rules, reach)).collect()
}

/// Each file in which lumps of this map differ, with their names.
fn in_map<'a>(seal: &Seal, wads: &'a Wads, visit: &Visit) -> Vec<(&'a str, Vec<String>)> {
    let Some(sealed) = seal.maps.iter().find(|map| map.id == visit.id) else { return Vec::new() };
    let loaded = visit.sealed(wads).lumps;
    let files = visit.lumps.iter().map(|&(lump, _)| wads.file_name(lump));
    let own_file = files.clone().next().unwrap_or_default();
    let changed = files.zip(&loaded).filter(|(_, part)| !sealed.lumps.contains(part));
    let gone = sealed.lumps.iter().filter(|old| loaded.iter().all(|new| new.name != old.name));
    let mut by_file: Vec<(&str, Vec<String>)> = Vec::new();
    for (file, part) in changed.chain(gone.map(|part| (own_file, part))) {
        match by_file.iter_mut().find(|(known, _)| *known == file) {
            Some((_, names)) => names.push(part.name.clone()),
            None => by_file.push((file, vec![part.name.clone()])),
        }
    }
    by_file
}

fn in_files(seal: &Seal, wads: &[Arc<Wad>], whole_bytes: u64) -> Result<Vec<Change>, WadError> {
    let sealed: Vec<&SealedFile> =
        seal.files.iter().filter(|file| file.role != Role::Patch).collect();
    let has_shape = |wad: &Wad, file: &SealedFile| {
        (wad.length(), wad.directory_checksum()) == (file.bytes, file.directory_checksum)
    };
    let mut checksums = Vec::new();
    for wad in wads {
        let read = wad.length() <= whole_bytes && sealed.iter().any(|file| has_shape(wad, file));
        checksums.push(read.then(|| wad.checksum()).transpose()?);
    }
    let reach = |old: usize, new: usize| {
        if !has_shape(&wads[new], sealed[old]) {
            return Some(Reach::Directory);
        }
        checksums[new].is_some_and(|sum| sum != sealed[old].checksum).then_some(Reach::Nothing)
    };
    let old: Vec<_> = sealed.iter().map(|file| file.name.clone()).collect();
    let new: Vec<_> = wads.iter().map(|wad| wad.name().to_owned()).collect();
    Ok(in_lists(&old, &new, Reach::Files, reach))
}

/// Pairs the sealed names with the loaded ones, by name or else by content, and lists the rest.
///
/// `differs` compares the contents at two places. `reach` is that of a change to the list itself.
fn in_lists(
    sealed: &[String],
    loaded: &[String],
    reach: Reach,
    differs: impl Fn(usize, usize) -> Option<Reach>,
) -> Vec<Change> {
    let mut unpaired: Vec<usize> = (0..sealed.len()).collect();
    let (mut changes, mut order) = (Vec::new(), Vec::new());
    for (new, name) in loaded.iter().enumerate() {
        let named = unpaired.iter().position(|&old| sealed[old].eq_ignore_ascii_case(name));
        let alike = || unpaired.iter().position(|&old| differs(old, new).is_none());
        let Some(old) = named.or_else(alike).map(|place| unpaired.remove(place)) else {
            changes.push(Change { text: format!("{name} is new"), reach });
            continue;
        };
        order.push(old);
        changes.extend(match named {
            Some(_) => differs(old, new).map(|reach| Change { text: name.clone(), reach }),
            None => {
                let text = format!("{} is now named {name}", sealed[old]);
                Some(Change { text, reach: Reach::Nothing })
            }
        });
    }
    let absent = |old: usize| Change { text: format!("{} is not loaded", sealed[old]), reach };
    changes.extend(unpaired.into_iter().map(absent));
    changes.extend((!order.is_sorted()).then(|| Change { text: "the load order".into(), reach }));
    changes
}
