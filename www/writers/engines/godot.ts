// A Godot 4 scene in its text format. Godot has our axes and units.
import type { LinkExport, Vector } from "../../engine/types.js";
import { cornersOf } from "../polygons.js";
import type { Subject, WholeBody } from "../subject.js";
import { costOf, flagOf, marked, type Area, type Connection } from "./areas.js";

/** Whole numbers elsewhere are written as floats, so that a field has one type in every link. */
const COUNTS = /^(index|placed|anchor|prop|hook|airJumps|tick|flights|throws|setOff|.*(Tick|Polygon|Prop))$/;
const VECTORS = /^(from|to|at|launch|takeOff|landing)$/;
const VECTOR_LISTS = /^(path|fromEdge|toEdge)$/;

/**
 * Godot joins polygons whose corners are in the same cells, which are 25 cm wide unless the map is told otherwise.
 * Those of a thin polygon would fall together.
 */
const SCRIPT = `extends Node3D


func _enter_tree() -> void:
	NavigationServer3D.map_set_merge_rasterizer_cell_scale(get_world_3d().navigation_map, 0.001)
`;

const text = (value: string): string => JSON.stringify(value);
const float = (value: number): string => (Number.isInteger(value) ? value.toFixed(1) : String(value));
const vector = (values: number[]): string => `Vector${values.length}(${values.join(", ")})`;
const vectors = (points: Vector[]): string => `PackedVector3Array(${points.flat().join(", ")})`;

function variant(value: unknown, field: string): string {
  if (typeof value === "number") return COUNTS.test(field) ? String(value) : float(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  if (!Array.isArray(value)) {
    const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
    return `{${entries.map(([name, inner]) => `${text(name)}: ${variant(inner, name)}`).join(", ")}}`;
  }
  if (VECTORS.test(field) || field === "steer") return vector(value as number[]);
  if (VECTOR_LISTS.test(field)) return vectors(value as Vector[]);
  return `[${value.map((entry) => variant(entry, field)).join(", ")}]`;
}

const section = (heading: string, properties: Record<string, string | number | boolean>): string =>
  [`[${heading}]`, ...Object.entries(properties).map(([name, value]) => `${name} = ${value}`), ""].join("\n");

/** The first is every agent's by default. The others are our flags. */
const layersOf = (flags: number): number => 1 | (flags << 1);

function navigationMesh(id: number, polygons: number[][], vertices: Vector[]): string {
  const used = [...new Set(polygons.flat())];
  const places = new Map(used.map((vertex, place) => [vertex, place]));
  const clockwise = polygons.map((corners) => corners.map((corner) => places.get(corner)).reverse());
  return section(`sub_resource type="NavigationMesh" id="floor_${id}"`, {
    vertices: vectors(cornersOf(used, vertices)),
    polygons: `[${clockwise.map((corners) => `PackedInt32Array(${corners.join(", ")})`).join(", ")}]`,
  });
}

/** A node's name may have no dot. */
const region = (id: number, { name, flags, cost }: Area): string =>
  section(`node name="${name.replace(".", "_")}" type="NavigationRegion3D" parent="."`, {
    navigation_mesh: `SubResource("floor_${id}")`,
    // They would join floors that are near each other, through a thin wall too.
    use_edge_connections: false,
    navigation_layers: layersOf(flags),
    travel_cost: float(cost),
  });

const metadataOf = (link: LinkExport): Record<string, string> =>
  Object.fromEntries(
    Object.entries(link).flatMap(([name, value]) =>
      value == null ? [] : [[`metadata/${name}`, variant(value, name)]],
    ),
  );

const navigationLink = ({ link, start, end }: Connection, body: WholeBody): string =>
  section(`node name="link-${link.index}-${link.kind}" type="NavigationLink3D" parent="links"`, {
    enabled: !link.gate,
    bidirectional: false,
    navigation_layers: layersOf(flagOf(link)),
    start_position: vector(start),
    end_position: vector(end),
    travel_cost: float(costOf([link], body)),
    ...metadataOf(link),
  });

export function godotScene(subject: Subject): string {
  const [{ mesh, body }, { areas, polygons, connections }] = [subject, marked(subject)];
  const floors = areas
    .map((area, id) => ({ area, id, faces: mesh.polygons.filter((_, index) => polygons[index]?.area === id) }))
    .filter(({ faces }) => faces.length > 0);
  return [
    section("gd_scene format=3", {}),
    section('sub_resource type="GDScript" id="script"', { "script/source": text(SCRIPT) }),
    ...floors.map(({ id, faces }) => navigationMesh(id, faces, mesh.vertices)),
    section('node name="Wayleap" type="Node3D"', {
      script: 'SubResource("script")',
      "metadata/body": variant(body, "body"),
    }),
    ...floors.map(({ id, area }) => region(id, area)),
    section('node name="links" type="Node3D" parent="."', {}),
    ...connections.map((connection) => navigationLink(connection, body)),
  ].join("\n");
}
