// An author's choices for an embed, with a live preview and the markup to paste.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Pending } from "../../shell/answers/Pending.js";
import { DEFAULT_OPTIONS } from "../../shell/embedding/options.js";
import { isLocal, siteHere } from "../../shell/embedding/packed.js";
import { pendingChange } from "../../shell/pending.js";
import { closePassing } from "../../shell/registry.js";
import { Button } from "../../ui/Button.js";
import { Choices } from "./Choices.js";
import { packedPage } from "../../writers/standalone.js";
import { elementSnippet, iframeSnippet, packed, siteAt, type Chosen } from "./markup.js";
import { copy, shown, type Shown } from "./shown.js";

interface Embedding {
  shown: Shown;
  chosen: Chosen;
}

const FORMS = {
  Iframe: { write: iframeSnippet, note: "Works wherever you may paste an iframe." },
  Element: { write: elementSnippet, note: "Your own sliders and buttons can drive it." },
};

/** It carries the scenario's files, so that it runs before they have been put anywhere. */
function Preview({ shown, chosen: { controls, hide, theme, autoplay, height } }: Embedding): JSX.Element {
  const [carried, setCarried] = useState<Awaited<ReturnType<typeof packed>> | Error>();
  useEffect(() => void packed(shown).then(setCarried, setCarried), [shown]);
  const page = useMemo(() => {
    if (!carried || carried instanceof Error) return undefined;
    const whole = { ...carried, options: { controls, hide, theme, autoplay }, site: siteHere() };
    return packedPage(whole, '<link rel="stylesheet" href="embed.css">', '<script src="embed.js"></script>');
  }, [carried, controls, hide, theme, autoplay]);
  if (carried instanceof Error) return <p role="alert">{carried.message}</p>;
  // A new frame for each page, since loading another into the same one would add to the browser's history.
  return <iframe key={page} title="Preview" srcdoc={page} style={{ height: `${height}px` }} />;
}

function HostedAt({ isRefused, onInput }: { isRefused: boolean; onInput: (typed: string) => void }): JSX.Element {
  return (
    <div class="caution">
      <p>
        This Wayleap runs on your computer, where readers cannot reach it. Upload its folder <code>dist/site</code> and
        give that address. Or use <b>Save as a web page</b> under Share, and upload that one file.
      </p>
      <label class="wide">
        Hosted at
        <input
          type="url"
          placeholder="https://example.org/wayleap/"
          aria-invalid={isRefused}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      </label>
      {isRefused && <p role="alert">That is not a web address. Give one such as https://example.org/wayleap/.</p>}
    </div>
  );
}

/** There is no snippet while the site's address is refused. */
function Markup({ shown: { link, scenario }, chosen, site }: Embedding & { site?: string }): JSX.Element {
  const [form, setForm] = useState<keyof typeof FORMS>("Iframe");
  const [copied, setCopied] = useState<string>();
  const box = useRef<HTMLTextAreaElement>(null);
  const text = site ? FORMS[form].write(site + new URL(link).hash, scenario.title || "Wayleap demo", chosen) : "";
  const script = `document.querySelector("wayleap-demo").set(${scenario.level ? '"body.runSpeed", 8' : '"seed", 7'});`;
  const copyText = (): void => void copy(text).then((isCopied) => (isCopied ? setCopied(text) : box.current?.select()));
  return (
    <section class="markup">
      <div>
        {(["Iframe", "Element"] as const).map((name) => (
          <Button key={name} label={name} pressed={name === form} onClick={() => setForm(name)} />
        ))}
        <p class="note">
          {FORMS[form].note}{" "}
          <a href="article.html" target="_blank" rel="noopener">
            See an example
          </a>
        </p>
        <Button label={copied === text ? "Copied" : "Copy"} primary disabled={!site} onClick={copyText} />
      </div>
      <textarea ref={box} readOnly aria-label="Snippet" rows={6} value={text} />
      {form === "Element" && (
        <p class="note">
          Then drive it from a script, with <code>set</code>, <code>play</code>, <code>pause</code> or <code>seek</code>
          :<code class="line">{script}</code>
        </p>
      )}
    </section>
  );
}

function Form({ shown }: { shown: Shown }): JSX.Element {
  const chosen = useSignal<Chosen>({ ...DEFAULT_OPTIONS, autoplay: true, height: 380 });
  const [typed, setTyped] = useState("");
  const site = typed.trim() ? siteAt(typed) : siteHere();
  return (
    <>
      <Preview shown={shown} chosen={chosen.value} />
      <Choices chosen={chosen} />
      {shown.local.length > 0 && (
        <p class="caution">
          The snippet names <b>{shown.local.join(", ")}</b> but does not hold it, so each reader would be asked for the
          file. Put it on a server that allows CORS and give its full address as the scenario's <code>url</code>. Or use{" "}
          <b>Save as a web page</b>, upload that, and put it in an iframe.
        </p>
      )}
      {isLocal(shown.link) && <HostedAt isRefused={!site} onInput={setTyped} />}
      <Markup shown={shown} chosen={chosen.value} site={site} />
    </>
  );
}

export function EmbedDialog(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    // The page's own keys would act on the stage behind it.
    <dialog
      ref={dialog}
      class="embed-dialog"
      aria-label="Embed"
      onClose={closePassing}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <header>
        <h2>Embed this scenario</h2>
        <Button icon="close" label="Close" shortcut="Esc" onClick={() => dialog.current?.close()} />
      </header>
      <Pending state={pendingChange.value} />
      {!pendingChange.value && shown.value && <Form shown={shown.value} />}
    </dialog>
  );
}
