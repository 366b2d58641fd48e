// What `wayleap serve LEVEL` tells the page.

/** The query of a page that follows a level. */
export const WATCH_QUERY = "?watch";
/** A stream of server-sent events: a `Save` at once, and another after each change. */
export const SAVES_PATH = "/watched/saves";
const FILES_PATH = "/watched/files/";

/** Its parts are so encoded that none is taken for a folder. */
export const pathOfFile = (url: string): string => FILES_PATH + encodeURIComponent(url);

export interface Save {
  /** Of the level or the scenario. */
  name: string;
  /** The text of a scenario. A level has none. */
  scenario?: string;
  /** The files that are served, by the urls that the scenario knows them by. */
  urls: string[];
  /** Why they could not all be read. */
  error?: string;
}
