/* exported defineEmbeds */
/* global unpacked */
// The part of embedding that runs in the host's page. Each element shows its content in a frame, and talks to it in
// messages, which also pass where the host is sandboxed. The other side is frame.js.

function defineEmbeds(name, packedFrame) {
  if (customElements.get(name)) return;
  const emptyFrame = unpacked(packedFrame);
  const connected = new Set();
  const THEME_CHECK_MS = 200;
  // In a shadow tree, `!important` beats all that the host's styles can say. The frame inherits the host's text colour,
  // which tells its theme; mixing it with itself gives it in one notation.
  const STYLE = `
    :host { all: initial !important; display: block !important; margin: 12px 0 !important;
      color: inherit !important; visibility: inherit !important; }
    iframe { display: block; width: 100%; height: 240px; border: 0; color: color-mix(in srgb, currentColor, currentColor); }`;

  // JupyterLab has several notebooks in one document.
  const pageOf = (embed) => embed.closest(".jp-Notebook") ?? document;

  function scrollerOf(part) {
    const scrolls = (each) => each.scrollHeight > each.clientHeight && /auto|scroll/.test(getComputedStyle(each).overflowY);
    while (part && part !== document.body && !scrolls(part)) part = part.parentElement;
    return part && part !== document.body ? part : window;
  }

  class Embed extends HTMLElement {
    #frame = document.createElement("iframe");
    #isStarted = false;

    async connectedCallback() {
      connected.add(this);
      Embed.#announceExercises();
      if (this.#isStarted) return;
      this.#isStarted = true;
      const [page, content] = await Promise.all([emptyFrame, unpacked(this.dataset.content)]);
      const style = Object.assign(document.createElement("style"), { textContent: STYLE });
      Object.assign(this.#frame, { title: this.dataset.title, srcdoc: page.replace("<main>", () => `<main>${content}`) });
      this.attachShadow({ mode: "open" }).append(style, this.#frame);
    }

    disconnectedCallback() {
      connected.delete(this);
      Embed.#announceExercises();
    }

    #send(message) {
      this.#frame.contentWindow?.postMessage(message, "*");
    }

    #sendTheme({ isFirst }) {
      const [red, green, blue] = (getComputedStyle(this.#frame).color.match(/[\d.]+(e-\d+)?/g) ?? []).map(Number);
      const scheme = 0.3 * red + 0.6 * green + 0.1 * blue > 0.55 ? "dark" : "light";
      if (!isFirst && scheme === this.#frame.style.colorScheme) return;
      // A frame is see-through only if it and its page agree on this.
      this.#frame.style.colorScheme = scheme;
      this.#send({ scheme });
    }

    static #announceExercises() {
      for (const embed of connected) {
        if (embed.dataset.role !== "progress") continue;
        const exercises = [...pageOf(embed).querySelectorAll(`${name}[data-role=exercise]`)];
        embed.#send({ exercises: exercises.map(({ dataset }) => dataset.content) });
      }
    }

    static followTheme() {
      for (const embed of connected) embed.#sendTheme({ isFirst: false });
    }

    static receive({ source, data }) {
      const embed = source && [...connected].find((each) => each.#frame.contentWindow === source);
      if (!embed) return;
      if (data.height) embed.#frame.style.height = `${data.height}px`;
      if (data.scroll) scrollerOf(embed).scrollBy({ top: data.scroll, behavior: "instant" });
      if (!data.isReady) return;
      embed.#sendTheme({ isFirst: true });
      Embed.#announceExercises();
    }
  }

  addEventListener("message", Embed.receive);
  // Hosts switch themes by a class, a new style sheet or the system's setting, and no event reports them all.
  setInterval(Embed.followTheme, THEME_CHECK_MS);
  customElements.define(name, Embed);
}
