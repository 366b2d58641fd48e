import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { display } from "../shell/display.js";
import { engine } from "../shell/engine.js";
import { session } from "../shell/session.js";
import { Card } from "../ui/Card.js";
import { Icon } from "../ui/Icon.js";

/** Leads to the scenario as it now is, with whatever the article has set, and to the finding that is chosen. */
export function FullPageLink({ site }: { site: string }): JSX.Element {
  const { run, draft } = session.value;
  const { scenario } = run?.draft ?? {};
  const [made, setMade] = useState<string>();
  const [isBlocked, setBlocked] = useState(false);
  const { finding, focus } = display.value;
  useEffect(() => {
    const isAsWritten = finding === (scenario?.view?.finding ?? undefined);
    // With no camera of its own, it flies to the finding.
    const view = { ...scenario?.view, finding, focus, camera: undefined, tick: undefined };
    const linked = scenario && !isAsWritten ? { ...scenario, view } : scenario;
    if (linked) void engine.call((worker) => worker.linkTo(linked, site)).then(setMade);
  }, [scenario, site, finding, focus]);
  // A scenario that does not run here may be mended there.
  const link = made ?? (draft ? site + location.hash : site);
  // A sandbox may forbid new tabs, and a plain link would then do nothing at all.
  const openFromSandbox = (event: MouseEvent): void => {
    event.preventDefault();
    setBlocked(open(link) === null);
  };
  return (
    <>
      <a
        class="button"
        href={link}
        target="_blank"
        rel="noopener"
        aria-label="Open in Wayleap"
        title="Open in Wayleap"
        onClick={origin === "null" ? openFromSandbox : undefined}
      >
        <span class="minor">Wayleap</span>
        <Icon name="outside" />
      </a>
      {isBlocked && (
        <Card role="status" kind="blocked" title="Copy this into a new tab" onClose={() => setBlocked(false)}>
          <input
            type="text"
            readOnly
            aria-label="Link"
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
        </Card>
      )}
    </>
  );
}
