// Every file that is written for an engine. The page, the command line and the library all go by this table.
import { Refusal } from "../engine/refusal.js";
import type { LinkExport } from "../engine/types.js";
import { csvOf } from "./csv.js";
import { isOnNavMesh } from "./engines/areas.js";
import { detourFile } from "./engines/detour.js";
import { godotScene } from "./engines/godot.js";
import { importedFile } from "./engines/imported.js";
import { navcatFile } from "./engines/navcat.js";
import { UNITY, UNREAL } from "./engines/spaces.js";
import { arcsGlb, navMeshGlb } from "./glb.js";
import { jsonLines } from "./json.js";
import { linksDocument } from "./links.js";
import { arcsObj, cellsObj, navMeshObj } from "./obj.js";
import { isWanted, type Subject, type Wanted } from "./subject.js";
import { linkRows } from "./tables.js";

export interface Format {
  label: string;
  /** Of the file's name. */
  ending: string;
  /** Whether it is one engine's own, with the navmesh and the links together. */
  isEngine?: boolean;
  /** Those that it has. Only those with both ends on the navmesh can be `joined` to it. */
  links: "none" | "all" | "wanted" | "joined";
  /** Whether it has nothing else. */
  needsLinks?: boolean;
  /** Whether it is of the 3D navmesh. */
  hasCells?: boolean;
  /** The script that reads it, under engines/. */
  importer?: string;
  write: (subject: Subject) => string | Uint8Array<ArrayBuffer> | Promise<ArrayBuffer>;
}

const TABLE = {
  detour: { label: "Detour", ending: ".navmesh", isEngine: true, links: "joined", write: detourFile },
  navcat: { label: "navcat", ending: "-navcat.json", isEngine: true, links: "wanted", write: navcatFile },
  godot: { label: "Godot 4", ending: ".tscn", isEngine: true, links: "joined", write: godotScene },
  unity: {
    label: "Unity",
    ending: "-unity.json",
    isEngine: true,
    links: "wanted",
    importer: "unity/WayleapImporter.cs",
    write: (subject) => importedFile(subject, UNITY),
  },
  unreal: {
    label: "Unreal",
    ending: "-unreal.json",
    isEngine: true,
    links: "wanted",
    importer: "unreal/import_wayleap.py",
    write: (subject) => importedFile(subject, UNREAL),
  },
  "navmesh-obj": { label: "Navmesh OBJ", ending: "-navmesh.obj", links: "none", write: ({ mesh }) => navMeshObj(mesh) },
  "navmesh-glb": { label: "Navmesh GLB", ending: "-navmesh.glb", links: "none", write: ({ mesh }) => navMeshGlb(mesh) },
  "links-json": {
    label: "Links JSON",
    ending: "-links.json",
    links: "wanted",
    write: (subject) => jsonLines(linksDocument(subject)),
  },
  "links-csv": {
    label: "Links CSV",
    ending: "-links.csv",
    links: "all",
    needsLinks: true,
    write: ({ links }) => csvOf(linkRows(links)),
  },
  "arcs-obj": {
    label: "Arcs OBJ",
    ending: "-arcs.obj",
    links: "wanted",
    needsLinks: true,
    write: ({ links }) => arcsObj(links),
  },
  "arcs-glb": {
    label: "Arcs GLB",
    ending: "-arcs.glb",
    links: "wanted",
    needsLinks: true,
    write: ({ links }) => arcsGlb(links),
  },
  "cells-json": {
    label: "Cells JSON",
    ending: "-cells.json",
    links: "none",
    hasCells: true,
    write: ({ volume, body }) => jsonLines({ body, ...volume }),
  },
  "cells-obj": {
    label: "Cells OBJ",
    ending: "-cells.obj",
    links: "none",
    hasCells: true,
    write: ({ volume }) => cellsObj(volume?.cells ?? []),
  },
} satisfies Record<string, Format>;

export type ExportFormat = keyof typeof TABLE;

export const FORMATS: Record<ExportFormat, Format> = TABLE;

export interface ExportedFile {
  /** Text is in UTF-8. */
  bytes: Uint8Array<ArrayBuffer>;
  /** How many links were written or, by the first reason that applies, left out. */
  links: { written: number; unreachable: number; tight: number; onProps: number };
}

/** The subject has all its links. */
export async function fileOf(format: Format, subject: Subject, wanted: Wanted): Promise<ExportedFile> {
  const counts = { written: 0, unreachable: 0, tight: 0, onProps: 0 };
  function fateOf(link: LinkExport): keyof typeof counts {
    if (format.links !== "all" && !isWanted(link, wanted))
      return isWanted(link, { ...wanted, tight: true }) ? "tight" : "unreachable";
    return format.links === "joined" && !isOnNavMesh(link) ? "onProps" : "written";
  }
  for (const link of subject.links) counts[fateOf(link)]++;
  if (format.needsLinks && counts.written === 0) {
    const reason = subject.links.length > 0 ? "Every link here is tight or out of reach" : "There are no links here";
    throw new Refusal(`${reason}, so the file would be empty.`);
  }
  const contents = await format.write({
    ...subject,
    links: subject.links.filter((link) => fateOf(link) === "written"),
  });
  const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : new Uint8Array(contents);
  return { bytes, links: counts };
}
