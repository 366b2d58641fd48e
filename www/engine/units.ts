// Counts, shares, sizes and times as the tables of the page and the command line write them.
export const whole = (value: number): string => value.toLocaleString("en");

/** In the largest of the units, each a thousand of the last, of which there is at least one. */
function scaled(value: number, digits: number, [unit, ...larger]: string[]): string {
  const rounded = Number(value.toPrecision(digits));
  return rounded >= 1000 && larger.length > 0 ? scaled(value / 1000, digits, larger) : `${rounded} ${unit}`;
}

export const memory = (bytes: number): string => scaled(bytes, 3, ["B", "kB", "MB", "GB"]);
export const duration = (milliseconds: number): string => scaled(1000 * milliseconds, 2, ["µs", "ms", "s"]);

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export const several = (many: number, thing: string): string => `${whole(many)} ${thing}${many === 1 ? "" : "s"}`;

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
