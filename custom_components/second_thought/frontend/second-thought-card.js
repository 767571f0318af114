// Shows what awaits confirmation and what came of recent requests.
// Names come from the home, so they are only ever set as text.

const TAG = "second-thought-card";
const STATE = "entity.event.proposal.state_attributes.event_type.state.";
const REASON = "entity.event.proposal.state_attributes.reason.state.";
const STATUS = "entity.sensor.status.state.";
// With several agents, the card shows the first of these that any of them has.
const STATUSES = ["committing", "awaiting_confirmation", "thinking", "listening", "paused", "idle"];
const DEFAULT_RECENT = 5;
const RETRY_MS = 5000;

const OUTCOMES = {
  done: ["mdi:check-circle", "success"],
  partial: ["mdi:alert-circle", "warning"],
  unknown: ["mdi:help-circle", "warning"],
  failed: ["mdi:alert-circle", "error"],
  refused: ["mdi:cancel", "error"],
  expired: ["mdi:timer-sand-complete"],
  revoked: ["mdi:undo-variant"],
};
const PUT_BACK = ["mdi:undo-variant", "success"];
const OTHER_OUTCOME = ["mdi:close-circle-outline"];

const STYLE = `
  ha-card { box-sizing: border-box; height: 100%; padding: 16px; }
  [hidden] { display: none !important; }
  header { display: flex; align-items: baseline; justify-content: space-between; gap: 12px; }
  h2 { margin: 0; font-size: var(--ha-font-size-xl, 20px); font-weight: 400; }
  h3 { margin: 16px 0 0; font-size: inherit; font-weight: 500; }
  h3, .quiet { color: var(--secondary-text-color); }
  p { margin: 12px 0 0; }
  ul { margin: 0; padding: 0; list-style: none; }
  li { display: flex; align-items: center; gap: 12px; }
  .words { flex: 1; min-width: 0; overflow-wrap: anywhere; }
  .open li {
    position: relative; overflow: hidden; margin-top: 12px; padding: 12px 12px 16px;
    border-radius: 12px; background: color-mix(in srgb, var(--primary-color) 12%, transparent);
  }
  .open .plan { font-size: var(--ha-font-size-l, 16px); font-weight: 500; }
  .open .quiet { font-variant-numeric: tabular-nums; }
  .bar {
    position: absolute; inset: auto 0 0; height: 4px;
    background: var(--primary-color); transform-origin: left;
  }
  .recent li { padding-top: 10px; }
  .recent .quiet { font-size: var(--ha-font-size-s, 12px); }
  ha-icon { flex: none; color: var(--secondary-text-color); }
  .success { color: var(--success-color); }
  .warning { color: var(--warning-color); }
  .error { color: var(--error-color); }
  button {
    flex: none; min-height: 44px; padding: 0 16px; border: 0; border-radius: 22px; cursor: pointer;
    font: inherit; font-weight: 500; color: var(--text-primary-color); background: var(--error-color);
  }
  button:focus-visible { outline: 2px solid var(--primary-text-color); outline-offset: 2px; }
`;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function setText(node, text) {
  // A screen reader would announce the same text again.
  if (node.textContent !== text) node.textContent = text;
}

function stateKey({ state, quick, can_cancel }) {
  if (state === "sent") return can_cancel ? STATUS + "committing" : "common.card_sent";
  // Nobody has confirmed a quick change.
  return quick && state === "permitted" ? STATUS + "committing" : STATE + state;
}

function quickKey({ quick, puts_back }) {
  if (puts_back) return "common.card_put_back";
  return quick ? "common.card_quick" : undefined;
}

class SecondThoughtCard extends HTMLElement {
  #config = {};
  #hass;
  #texts;
  #agents;
  #receivedAt = 0;
  #subscription;
  #subscribedAs;
  #retry;
  #ticker;
  #rows = new Map();

  #title = element("h2");
  #status = element("span", { className: "quiet status" });
  #open = element("ul", { className: "open", ariaLive: "polite" });
  #note = element("p", { className: "quiet" });
  #heading = element("h3");
  #recent = element("ul", { className: "recent" });

  static getStubConfig() {
    return {};
  }

  static getConfigForm() {
    const labels = {
      title: "ui.panel.lovelace.editor.card.generic.title",
      recent: "component.second_thought.common.card_recent",
      config_entry_id: "component.second_thought.common.card_agent",
    };
    return {
      schema: [
        { name: "title", selector: { text: {} } },
        {
          name: "recent",
          default: DEFAULT_RECENT,
          selector: { number: { min: 0, max: 10, mode: "box" } },
        },
        { name: "config_entry_id", selector: { config_entry: { integration: "second_thought" } } },
      ],
      computeLabel: ({ name }, localize) => localize(labels[name]),
    };
  }

  constructor() {
    super();
    const header = element("header", {}, this.#title, this.#status);
    this.attachShadow({ mode: "open" }).append(
      element("style", {}, STYLE),
      element("ha-card", {}, header, this.#open, this.#note, this.#heading, this.#recent),
    );
  }

  setConfig(config) {
    const { recent = DEFAULT_RECENT } = config;
    if (!Number.isInteger(recent) || recent < 0) {
      throw new Error("recent must be a whole number, 0 or more");
    }
    this.#config = { ...config, recent };
    this.#subscribe();
    this.#render();
  }

  set hass(hass) {
    this.#hass = hass;
    this.#subscribe();
  }

  getCardSize() {
    return 2 + this.#config.recent;
  }

  getGridOptions() {
    return { columns: 12, min_columns: 9 };
  }

  connectedCallback() {
    this.#subscribe();
  }

  disconnectedCallback() {
    this.#unsubscribe();
  }

  #subscribe() {
    if (!this.isConnected || !this.#hass) return;
    const message = { type: "second_thought/subscribe", language: this.#hass.language };
    if (this.#config.config_entry_id) message.config_entry_id = this.#config.config_entry_id;
    const wanted = JSON.stringify([message, this.#hass.connected]);
    if (wanted === this.#subscribedAs) return;
    this.#unsubscribe();
    this.#subscribedAs = wanted;
    if (!this.#hass.connected) {
      // What was waiting may be long over, and Cancel could not reach it.
      this.#receive({ agents: [] });
      return;
    }
    // The editor's labels are looked up in the frontend's own texts.
    this.#hass.loadBackendTranslation("common", "second_thought");
    // After a restart the command comes back later than the connection, so we retry ourselves.
    const subscription = this.#hass.connection
      .subscribeMessage((event) => this.#receive(event), message, { resubscribe: false })
      .catch(() => {
        if (this.#subscription !== subscription) return;
        this.#retry = setTimeout(() => {
          this.#subscribedAs = undefined;
          this.#subscribe();
        }, RETRY_MS);
      });
    this.#subscription = subscription;
  }

  #unsubscribe() {
    if (this.#hass?.connected) this.#subscription?.then((stop) => stop?.()).catch(() => {});
    this.#subscription = this.#subscribedAs = undefined;
    clearTimeout(this.#retry);
    clearTimeout(this.#ticker);
  }

  #receive({ texts, agents }) {
    if (texts) this.#texts = texts;
    if (agents) {
      this.#agents = agents;
      this.#receivedAt = performance.now();
    }
    this.#render();
  }

  #render() {
    this.#title.textContent = this.#config.title ?? "Second Thought";
    if (!this.#texts || !this.#agents) return;
    const texts = this.#texts;
    const open = this.#agents.flatMap((agent) => agent.open).sort((a, b) => b.age - a.age);
    const recent = this.#agents
      .flatMap((agent) => agent.recent)
      .sort((a, b) => a.age - b.age)
      .slice(0, this.#config.recent);
    const status = STATUSES.find((each) => this.#agents.some((agent) => agent.status === each));
    this.#status.textContent = status ? texts[STATUS + status] : "";
    this.#note.hidden = open.length > 0;
    this.#note.textContent =
      texts[this.#agents.length ? "common.card_nothing" : "common.card_not_running"];
    this.#heading.hidden = recent.length === 0;
    this.#heading.textContent = texts["common.card_recent"];
    this.#recent.replaceChildren(...recent.map((proposal) => this.#outcome(proposal)));
    this.#renderOpen(open);
  }

  // Rows are kept and updated, so that Cancel never goes from under a finger or loses the focus.
  #renderOpen(open) {
    for (const [id, row] of this.#rows) {
      if (open.some((proposal) => proposal.id === id)) continue;
      row.item.remove();
      this.#rows.delete(id);
    }
    const elapsed = (performance.now() - this.#receivedAt) / 1000;
    for (const proposal of open) {
      const row = this.#rows.get(proposal.id) ?? this.#addRow(proposal.id);
      const isCounting = proposal.expires_in !== null;
      const left = Math.max(proposal.expires_in - elapsed, 0);
      const seconds = this.#texts["common.card_seconds"].replace("{seconds}", Math.ceil(left));
      setText(row.plan, proposal.text);
      setText(row.state, this.#details(quickKey(proposal), stateKey(proposal)));
      setText(row.seconds, isCounting ? ` · ${seconds}` : "");
      setText(row.button, this.#texts["common.card_cancel"]);
      row.button.hidden = !proposal.can_cancel;
      row.bar.hidden = !isCounting;
      row.bar.style.transform = `scaleX(${Math.min(left / proposal.lease, 1)})`;
    }
    clearTimeout(this.#ticker);
    if (open.some((proposal) => proposal.expires_in !== null)) {
      this.#ticker = setTimeout(() => this.#renderOpen(open), 100);
    }
  }

  #addRow(id) {
    const row = {
      plan: element("div", { className: "plan" }),
      state: element("span"),
      seconds: element("span", { role: "timer", ariaLive: "off" }),
      button: element("button", { onclick: () => this.#cancel(id) }),
      bar: element("div", { className: "bar" }),
    };
    const details = element("div", { className: "quiet" }, row.state, row.seconds);
    const words = element("div", { className: "words" }, row.plan, details);
    row.item = element("li", {}, words, row.button, row.bar);
    this.#open.append(row.item);
    this.#rows.set(id, row);
    return row;
  }

  #details(...keys) {
    return keys.map((key) => this.#texts[key]).filter(Boolean).join(" · ");
  }

  #outcome(proposal) {
    const { text, state, reason, age, puts_back } = proposal;
    const [icon, tone = ""] =
      puts_back && state === "done" ? PUT_BACK : (OUTCOMES[state] ?? OTHER_OUTCOME);
    const details = this.#details(quickKey(proposal), STATE + state, REASON + reason);
    const words = element(
      "div",
      { className: "words" },
      element("div", {}, text),
      element("div", { className: "quiet" }, `${this.#time(age)} · ${details}`),
    );
    return element("li", {}, element("ha-icon", { icon, className: tone }), words);
  }

  #time(age) {
    const { locale, config } = this.#hass;
    const when = new Date(Date.now() - (performance.now() - this.#receivedAt) - age * 1000);
    const isOld = Date.now() - when > 12 * 3600 * 1000;
    return when.toLocaleString(locale.time_format === "system" ? undefined : locale.language, {
      ...(isOld && { month: "short", day: "numeric" }),
      hour: "numeric",
      minute: "2-digit",
      hourCycle: { 12: "h12", 24: "h23" }[locale.time_format],
      timeZone: locale.time_zone === "server" ? config.time_zone : undefined,
    });
  }

  async #cancel(id) {
    try {
      await this.#hass.callWS({ type: "second_thought/cancel", proposal_id: id });
    } catch (error) {
      const key = error.translation_key ? "exceptions.too_late.message" : "common.card_not_running";
      const detail = { message: this.#texts[key] };
      this.dispatchEvent(new CustomEvent("hass-notification", { detail, bubbles: true, composed: true }));
    }
  }
}

// The frontend swaps the element registry as it starts, and would lose a card defined before.
await customElements.whenDefined("home-assistant");
if (!customElements.get(TAG)) {
  customElements.define(TAG, SecondThoughtCard);
  (window.customCards ??= []).push({
    type: TAG,
    name: "Second Thought",
    preview: true,
  });
}
