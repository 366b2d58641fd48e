// JSON that is small, and can still be read and compared by line.

const isRecord = (value: unknown): value is object => typeof value === "object" && value !== null;

/** Each record of a list has one line, however deep it goes. So has whatever holds no such list. */
function written(value: unknown, indent: string): string {
  const inner = `${indent}  `;
  const block = (lines: string[]): string => `\n${lines.map((line) => inner + line).join(",\n")}\n${indent}`;
  if (!isRecord(value)) return JSON.stringify(value);
  if (Array.isArray(value))
    return value.some(isRecord) ? `[${block(value.map((entry) => JSON.stringify(entry)))}]` : JSON.stringify(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  const lines = fields.map(([name, field]) => `${JSON.stringify(name)}: ${written(field, inner)}`);
  return lines.some((line) => line.includes("\n")) ? `{${block(lines)}}` : JSON.stringify(value);
}

export const jsonLines = (value: object): string => `${written(value, "")}\n`;
