// Switches and targets are referred to by name, so the editor gives no two the same.

type Named = readonly { name: string }[];

/** A name that is taken gets a number, in place of any that it has. */
export function freeName(others: Named, wanted: string): string {
  const [taken, stem] = [new Set(others.map(({ name }) => name)), wanted.replace(/ \d+$/, "")];
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${stem} ${number}`;
  return name;
}

export const freshName = (others: Named): string =>
  [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((name) => freeName(others, name) === name) ?? freeName(others, "A");
