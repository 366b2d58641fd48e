// Arithmetic on [x, y, z]. "Flat" means seen from above, with a y of 0.
export type Vector = [x: number, y: number, z: number];

export const plus = (a: Vector, b: Vector, share = 1): Vector => [
  a[0] + b[0] * share,
  a[1] + b[1] * share,
  a[2] + b[2] * share,
];
export const minus = (a: Vector, b: Vector): Vector => plus(a, b, -1);
export const times = (a: Vector, share: number): Vector => plus([0, 0, 0], a, share);
export const flat = (a: Vector): Vector => [a[0], 0, a[2]];
export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vector): number => Math.hypot(...a);
export const capped = (a: Vector, most: number): Vector => (length(a) > most ? times(a, most / length(a)) : a);
export const unit = (a: Vector): Vector => (length(a) > 0 ? times(a, 1 / length(a)) : a);
export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
