// The offers that a page has registered, and which of their panels are open.
import { computed, signal } from "@preact/signals";
import type { Drawing } from "../engine/types.js";
import type { Offer, SlotName } from "./offer.js";
import { isLive } from "./playback.js";
import { fail, runOnShow, session } from "./session.js";

const registered = signal<Offer[]>([]);
/** Each covers those before it in its slot, so closing one brings back what it covered. */
const stack = signal<Offer[]>([]);
/** Those that opened by themselves go with the scenario that they came for. */
const invited = new Set<Offer>();
const dismissed = new Set<Offer>();

export const register = (...features: Offer[][]): void => void (registered.value = features.flat());

/** Those that apply now, in the order of registration. */
export const offers = computed(() => {
  const scenario = runOnShow.value?.draft.scenario;
  return registered.value.filter(
    ({ applies, whilePlaying }) => (whilePlaying || !isLive.value) && (!applies || (scenario && applies(scenario))),
  );
});

/** The shapes that they lay over a pane. */
export const drawnOver = (pane: number): Drawing =>
  Object.fromEntries(offers.value.flatMap(({ draws }) => Object.entries(draws?.(pane) ?? {})));

const named = (name: string): Offer | undefined => offers.value.find((offer) => offer.name === name);

const topOf = (slot?: SlotName): Offer | undefined =>
  stack.value.findLast((offer) => offer.panel?.slot === slot && offers.value.includes(offer));

export function panelsIn(slot: SlotName): Offer[] {
  const top = topOf(slot);
  if (top?.panel?.fills) return [top];
  const stands = ({ panel }: Offer): boolean => panel?.slot === slot && !panel.toggles && (panel.when?.() ?? true);
  return offers.value.filter((offer) => offer === top || stands(offer));
}

export function isOpen(name: string): boolean {
  const offer = named(name);
  return offer !== undefined && topOf(offer.panel?.slot) === offer;
}

export function open(name: string): void {
  const offer = named(name);
  if (!offer) return;
  const stays = (other: Offer): boolean =>
    other !== offer && !(other.panel?.isPassing && other.panel.slot === offer.panel?.slot);
  dismissed.delete(offer);
  invited.delete(offer);
  stack.value = [...stack.value.filter(stays), offer];
}

export function close(name: string): void {
  const offer = stack.value.find((other) => other.name === name);
  if (!offer) return;
  const scenario = runOnShow.value?.draft.scenario;
  if (scenario && offer.panel?.invites?.(scenario)) dismissed.add(offer);
  stack.value = stack.value.filter((other) => other !== offer);
}

export const closePassing = (): void => void (stack.value = stack.value.filter(({ panel }) => !panel?.isPassing));

/** Does nothing where no such offer applies. An effect may have to be fetched, and so may fail to arrive. */
export async function perform(offer: Offer | string | undefined, by: 1 | -1 = 1): Promise<void> {
  if (typeof offer === "string") return perform(named(offer), by);
  if (!offer?.effect) return offer && (isOpen(offer.name) ? close : open)(offer.name);
  try {
    await offer.effect(by);
  } catch (error) {
    fail(`${offer.name} did not work`, (error as Error).message);
  }
}

function welcome(): void {
  const scenario = (session.value.run?.draft ?? session.value.draft)?.scenario;
  if (!scenario) return;
  const kept = stack.value.filter((offer) => !invited.has(offer) && (offer.applies?.(scenario) ?? true));
  const guests = registered.value.filter(
    (offer) => offer.panel?.invites?.(scenario) && !dismissed.has(offer) && !kept.includes(offer),
  );
  invited.clear();
  guests.forEach((guest) => invited.add(guest));
  // One that shares its slot does not cover what the user opened.
  const [large, small] = [true, undefined].map((fills) => guests.filter(({ panel }) => panel?.fills === fills));
  stack.value = [...(small ?? []), ...kept, ...(large ?? [])];
}

computed(() => (session.value.run?.draft ?? session.value.draft)?.origin).subscribe(welcome);
isLive.subscribe(closePassing);
