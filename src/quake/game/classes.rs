//! The kinds of entity, by their class names.

use crate::quake::entity::Entity;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// The world, and the groups that a compiler merges into it.
    World,
    Wall,
    Illusion,
    Model,
    Light,
    Start,
    Item,
    Door,
    Plat,
    Button,
    Train,
    Corner,
    Bobbing,
    Rotating,
    /// A trigger that fires its targets.
    Touch,
    Push,
    Teleport,
    Hurt,
    Relay,
    Delay,
    Timer,
    TargetPush,
    TargetTeleporter,
    TargetKill,
    Give,
    /// A place that others point at, or a thing that has no bearing on movement.
    Passive,
    UnknownTrigger,
    Unknown,
}

const PASSIVE: &[&str] = &[
    "_decal",
    "_skybox",
    "info_camp",
    "info_intermission",
    "info_location",
    "info_notnull",
    "info_null",
    "info_player_intermission",
    "info_spectator_start",
    "info_teleport_destination",
    "item_botroam",
    "misc_portal_camera",
    "misc_portal_surface",
    "misc_teleporter_dest",
    "target_location",
    "target_position",
    "target_print",
    "target_remove_powerups",
    "target_score",
    "target_speaker",
];

impl Class {
    pub fn of(entity: &Entity) -> Self {
        let name = entity.class().to_ascii_lowercase();
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        match name.as_str() {
            "func_illusionary" | "func_detail_illusionary" => Self::Illusion,
            "worldspawn" | "func_group" => Self::World,
            "func_static" | "func_wall" => Self::Wall,
            "misc_model" => Self::Model,
            "func_door" => Self::Door,
            "func_plat" => Self::Plat,
            "func_button" => Self::Button,
            "func_train" => Self::Train,
            "path_corner" => Self::Corner,
            "func_bobbing" => Self::Bobbing,
            "func_rotating" => Self::Rotating,
            "func_timer" => Self::Timer,
            "trigger_multiple" | "trigger_once" => Self::Touch,
            "trigger_push" => Self::Push,
            "trigger_teleport" => Self::Teleport,
            "trigger_hurt" => Self::Hurt,
            "target_relay" | "trigger_relay" => Self::Relay,
            "target_delay" => Self::Delay,
            "target_push" => Self::TargetPush,
            "target_teleporter" => Self::TargetTeleporter,
            "target_kill" => Self::TargetKill,
            "target_give" => Self::Give,
            "team_ctf_redplayer" | "team_ctf_blueplayer" | "team_ctf_redspawn" | "team_ctf_bluespawn" => Self::Start,
            name if PASSIVE.contains(&name) || starts(&["ambient_"]) => Self::Passive,
            _ if starts(&["func_detail"]) => Self::World,
            name if name == "light" || starts(&["light_", "lightjunior"]) => Self::Light,
            _ if starts(&["info_player_"]) => Self::Start,
            _ if starts(&["item_", "weapon_", "ammo_", "holdable_"]) => Self::Item,
            _ if starts(&["trigger_"]) => Self::UnknownTrigger,
            _ => Self::Unknown,
        }
    }

    pub fn is_trigger(self) -> bool {
        matches!(self, Self::Touch | Self::Push | Self::Teleport | Self::Hurt | Self::UnknownTrigger)
    }
}
