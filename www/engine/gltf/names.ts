// What Godot and Unreal make of a node's name.

const SUFFIXES = ["noimp", "colonly", "convcolonly", "rigid", "col", "convcol", "navmesh", "occonly"] as const;

export interface Naming {
  /** Godot's suffix, or Unreal's collision prefix. */
  kind?: (typeof SUFFIXES)[number] | "unreal";
  /** For a mesh that is only a collider: what the mesh that is drawn in its place may be named, likeliest first. */
  drawnAs: string[];
}

/** Godot looks past the number that Blender gives to a copy, and takes a suffix after a `$` anywhere in the name. */
const PATTERNS = SUFFIXES.map((kind) => [kind, new RegExp(`\\$${kind}|[-_]${kind}(?=[\\d\\s._]*$)`, "i")] as const);

export function namingOf(name = ""): Naming {
  const [kind, pattern] = PATTERNS.find(([, pattern]) => pattern.test(name)) ?? [];
  const drawn = /^U(?:CX|BX|SP|CP)_(.*)/is.exec(name)?.[1];
  if (drawn !== undefined && kind !== "noimp") {
    return { kind: "unreal", drawnAs: [drawn, drawn.replace(/_\d+(?=(\.\d+)?$)/, "")] };
  }
  return { kind, drawnAs: pattern && kind?.endsWith("colonly") ? [name.replace(pattern, "")] : [] };
}
