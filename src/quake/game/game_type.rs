//! Keeps the entities of one game type, since those of two may never exist together.

use super::classes::Class;
use crate::quake::entity::Entity;

#[derive(Clone, Copy)]
pub enum GameType {
    /// Quake III's and OpenArena's, by the name that a `gametype` key has for it.
    Free(&'static str),
    Teams(&'static str),
    /// The first Quake's, with the bit of `spawnflags` that keeps an entity out of it.
    First(&'static str, i64),
}

use GameType::{First, Free, Teams};

const FFA: GameType = Free("ffa");
const CTF: GameType = Teams("ctf");
const DEATHMATCH: GameType = First("deathmatch", 2048);
const NORMAL: GameType = First("normal", 512);
const OF_FIRST_QUAKE: &[GameType] = &[DEATHMATCH, First("easy", 256), NORMAL, First("hard", 1024)];
const OF_ARENAS: &[GameType] = &[
    FFA,
    Free("tournament"),
    Free("single"),
    Teams("team"),
    CTF,
    Teams("oneflag"),
    Teams("obelisk"),
    Teams("harvester"),
    Teams("elimination"),
    Free("lms"),
    Teams("dd"),
    Teams("dom"),
    Free("pos"),
];

fn is_team_start(start: &Entity) -> bool {
    start.class().to_ascii_lowercase().starts_with("team_")
}

impl GameType {
    /// The one that is named, or else the one that the map is made for.
    pub fn choose(entities: &[Entity], name: Option<&str>, is_first_quake: bool) -> Result<Self, String> {
        let all = if is_first_quake { OF_FIRST_QUAKE } else { OF_ARENAS };
        match name {
            Some(name) => all.iter().copied().find(|own| own.name() == name).ok_or_else(|| {
                let names: Vec<_> = all.iter().map(|own| own.name()).collect();
                format!("has no game type \"{name:.40}\", so set level.mesh.gameType to one of: {}", names.join(", "))
            }),
            None if is_first_quake => Ok(Self::of_first_quake(entities)),
            None => Ok(Self::of_arena(entities)),
        }
    }

    /// Capture the flag if it has both flags for that, or else the first that it has a start for.
    fn of_arena(entities: &[Entity]) -> Self {
        let has_flag = |flag: &&str| entities.iter().any(|own| own.class().eq_ignore_ascii_case(flag) && CTF.has(own));
        let ctf = ["team_CTF_redflag", "team_CTF_blueflag"].iter().all(has_flag).then_some(&CTF);
        *ctf.into_iter().chain(OF_ARENAS).find(|own| own.starts(entities).next().is_some()).unwrap_or(&FFA)
    }

    fn of_first_quake(entities: &[Entity]) -> Self {
        let has_any = |class: &str| entities.iter().any(|entity| entity.class().starts_with(class));
        if has_any("info_player_deathmatch") && !has_any("monster_") { DEATHMATCH } else { NORMAL }
    }

    pub fn name(self) -> &'static str {
        let (Free(name) | Teams(name) | First(name, _)) = self;
        name
    }

    /// Gives a note, if any entity is left out.
    pub fn keep_own(self, entities: &mut Vec<Entity>) -> Option<String> {
        let is_own_start = |start: &Entity| is_team_start(start) == matches!(self, Teams(name) if name != "team");
        // The other starts do no harm where the walls and the machinery are the same for them.
        let is_rebuilt = entities.iter().any(|own| !own.shapes.is_empty() && FFA.has(own) != CTF.has(own));
        let drops_starts = is_rebuilt && self.starts(entities).any(is_own_start);
        let is_absent = |entity: &mut Entity| {
            !self.has(entity) || drops_starts && Class::of(entity) == Class::Start && !is_own_start(entity)
        };
        let absent = match entities.extract_if(.., is_absent).count() {
            0 => return None,
            1 => "1 entity".into(),
            count => format!("{count} entities"),
        };
        let name = self.name();
        Some(format!(
            "It is read for the game type \"{name}\", without {absent} of others. Set level.mesh.gameType for another."
        ))
    }

    fn starts(self, entities: &[Entity]) -> impl Iterator<Item = &Entity> {
        entities.iter().filter(move |entity| Class::of(entity) == Class::Start && self.has(entity))
    }

    fn has(self, entity: &Entity) -> bool {
        let (name, ban) = match self {
            // A compiler makes these part of the world, whatever their keys.
            _ if matches!(Class::of(entity), Class::World | Class::Model) => return true,
            First(_, flag) => return !entity.has_flag(flag),
            Free(name) => (name, "notfree"),
            Teams(name) => (name, "notteam"),
        };
        let mut bans = [ban, "notq3a"].into_iter().chain((name == "single").then_some("notsingle"));
        // The game looks for the name anywhere in the value.
        bans.all(|key| entity.nonzero(key).is_none())
            && entity.text("gametype").is_none_or(|names| names.contains(name))
            && entity.text("!gametype").is_none_or(|names| !names.contains(name))
    }
}
