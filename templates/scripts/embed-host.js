/* exported defineEmbeds */
/* global unpacked */
// The part of embedding that runs in the host's page. Each element shows its content in a frame, and talks to it in
// messages, which also pass where the host is sandboxed. The other side is embed-frame.js.

function defineEmbeds(name, packedFrame) {
  if (customElements.get(name)) return;
  const emptyFrame = unpacked(packedFrame);
  const connected = new Set();
  // In a shadow tree, `!important` beats all that the host's styles can say. The frame inherits the host's text colour,
  // and its transition reports each change of that, however the host switches its theme.
  const STYLE = `
    :host { all: initial !important; display: block !important; margin: 12px 0 !important;
      color: inherit !important; visibility: inherit !important; }
    iframe { display: block; width: 100%; height: 240px; border: 0; transition: color 1ms;
      color: color-mix(in srgb, currentColor, currentColor); }`;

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
      this.#frame.addEventListener("transitionend", () => this.#sendTheme());
      // Nothing has a transition while it is hidden.
      new IntersectionObserver(() => this.#sendTheme()).observe(this);
    }

    disconnectedCallback() {
      connected.delete(this);
      Embed.#announceExercises();
    }

    #send(message) {
      this.#frame.contentWindow?.postMessage(message, "*");
    }

    #sendTheme() {
      const [red, green, blue] = (getComputedStyle(this.#frame).color.match(/[\d.]+(e-\d+)?/g) ?? []).map(Number);
      const scheme = 0.3 * red + 0.6 * green + 0.1 * blue > 0.55 ? "dark" : "light";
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

    static receive({ source, data }) {
      const embed = source && [...connected].find((each) => each.#frame.contentWindow === source);
      if (!embed) return;
      if (data.height) embed.#frame.style.height = `${data.height}px`;
      if (data.scroll) scrollerOf(embed).scrollBy({ top: data.scroll, behavior: "instant" });
      if (!data.isReady) return;
      embed.#sendTheme();
      Embed.#announceExercises();
    }
  }

  addEventListener("message", Embed.receive);
  customElements.define(name, Embed);
}
