/** Milliseconds of this process's CPU time, which other programs disturb less than they do the clock. */
export function time(job) {
  const start = process.cpuUsage();
  job();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The median milliseconds of each named job. They take turns, after so many rounds to warm up. */
export function medians(jobs, rounds, warmUps = 1) {
  const times = Array.from({ length: rounds + warmUps }, () => mapValues(jobs, time)).slice(warmUps);
  return mapValues(jobs, (_, name) => median(times.map((round) => round[name])));
}

/** Adds a row with the geometric mean of each column that is a ratio, as its name shows by a slash. */
export function withMeans(rows) {
  const all = Object.values(rows);
  const mean = (column) => Math.exp(sum(all.map((row) => Math.log(row[column]))) / all.length);
  const ratios = Object.keys(all[0]).filter((column) => column.includes(" / "));
  return { ...rows, "geometric mean": Object.fromEntries(ratios.map((column) => [column, mean(column)])) };
}
