"""Puts a NavLinkProxy in the open level for each link of a file from `wayleap export --for unreal`.

In the editor's console:  py "import_wayleap.py" "level-unreal.json" [/Game/BP_Link]

The Blueprint is a child of NavLinkProxy that answers Receive Smart Link Reached. An actor's second tag is the
link's `index`, and its third is its `kind`. The links of an earlier import are removed.
"""

import json
import sys

import unreal

TAG = "wayleap"


def read(path):
    with open(path, encoding="utf-8") as file:
        export = json.load(file)
    if export.get("axes") != {"up": "+z", "handedness": "left"}:
        raise ValueError(f"{path} is not in Unreal's axes. Export it with --for unreal.")
    return export


def add_link(actors, proxy_class, link):
    start, end = unreal.Vector(*link["from"]), unreal.Vector(*link["to"])
    proxy = actors.spawn_actor_from_class(proxy_class, start)
    proxy.set_actor_label(f"link-{link['index']}-{link['kind']}")
    proxy.set_folder_path("Wayleap")
    proxy.set_editor_property("tags", [TAG, str(link["index"]), link["kind"]])

    # Only a smart link tells the game that an agent has come to it. The simple one would be a second way, both ways.
    smart = proxy.get_editor_property("smart_link_comp")
    smart.set_editor_property("link_relative_start", unreal.Vector(0, 0, 0))
    smart.set_editor_property("link_relative_end", end - start)
    smart.set_editor_property("link_direction", unreal.NavLinkDirection.LEFT_TO_RIGHT)
    smart.set_editor_property("link_enabled", "gate" not in link)
    proxy.set_editor_property("point_links", [])
    proxy.set_editor_property("smart_link_is_relevant", True)


def main(path, blueprint=None):
    export = read(path)
    proxy_class = unreal.EditorAssetLibrary.load_blueprint_class(blueprint) if blueprint else unreal.NavLinkProxy
    if proxy_class is None:
        raise ValueError(f"There is no Blueprint at {blueprint}.")
    links = {link["index"]: link for link in export["links"]}
    connections = export["navmesh"]["connections"]
    actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
    with unreal.ScopedEditorTransaction("Import Wayleap links"):
        for actor in actors.get_all_level_actors():
            if isinstance(actor, unreal.NavLinkProxy) and actor.actor_has_tag(TAG):
                actors.destroy_actor(actor)
        for connection in connections:
            add_link(actors, proxy_class, links[connection["link"]])
    body = export["body"]
    unreal.log(
        f"Added {len(connections)} links. Build the navmesh with agent radius {body['radius']}, "
        f"height {body['height']}, step height {body['stepHeight']} and slope {body['maxSlope']}."
    )


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        raise ValueError(__doc__)
    main(*sys.argv[1:])
