// The order sheet: whose orders these are, their list in words, and the mail that carries them.
"use strict";

/** @typedef {{seat: string, key: string}} Link what the link in a player's mail said */

/** Take the seat and key from the address, and out of it, so that sharing the page shares neither. */
function readLink() {
  const saved = remembered("localStorage", "link");
  const fragment = new URLSearchParams(location.hash.slice(1));
  const seat = fragment.get("seat");
  /** @type {Link | null} */
  const kept = saved.read();
  if (!seat) return { link: kept, fresh: false };
  const key = fragment.get("key") ?? "";
  const link = kept?.seat === seat && !key ? kept : { seat, key };
  if (saved.write(link)) history.replaceState(null, "", location.pathname + location.search);
  remembered("localStorage", "seat").write(seat);
  return { link, fresh: true };
}

class OrderSheet {
  /**
   * @param {OrderForm} form
   * @param {Link | null} link
   * @param {{changed: () => void, seated: () => void, open: (decision: Decision) => void}} board
   */
  constructor(form, link, board) {
    this.form = form;
    this.link = link;
    this.board = board;
    this.game = byId("orders").dataset;
    /** @type {Map<string, string>} */
    this.names = new Map(JSON.parse(byId("power-names").textContent ?? ""));
    this.seats = /** @type {HTMLSelectElement} */ (byId("seat"));
    this.password = /** @type {HTMLInputElement} */ (byId("password"));
    this.send = /** @type {HTMLAnchorElement} */ (byId("send"));
    const chosen = remembered("localStorage", "seat");
    const seat = chosen.read() ?? link?.seat ?? "";
    const roles = seat.split(",").map((/** @type {string} */ role) => this.names.get(role));
    this.seats.value = seat;
    if (this.seats.value !== seat) { // one player can hold several seats
      if (roles.every(Boolean)) this.seats.add(new Option(roles.join(", "), seat, true, true));
      else this.seats.value = "";
    }
    this.draft = this.newDraft();

    this.seats.addEventListener("change", () => {
      chosen.write(this.seats.value);
      this.draft = this.newDraft();
      board.seated();
    });
    this.password.addEventListener("input", () => this.show());
    byId("sign-on").addEventListener("submit", (event) => (event.preventDefault(), this.send.click()));
    this.send.addEventListener("click", (event) => this.sending(event));
    byId("copy").addEventListener("click", () => this.copy(this.mail(), this.pasting()));
    byId("copy-forum").addEventListener("click", () => this.copy(this.post(), "It holds no key and no password."));
    byId("undo").addEventListener("click", () => this.undo());
    byId("orders").hidden = false;
  }

  roles() {
    return this.seats.value.split(",").filter(Boolean);
  }

  newDraft() {
    const decisions = this.roles().flatMap((role) => this.form.decisions[role] ?? []);
    return new Draft(this.seats.value, decisions, `${this.game.epoch} ${this.form.heading}`);
  }

  undo() {
    this.draft.undo();
    this.board.changed();
  }

  /** How many phases the link is ahead of this page. NaN without a key for this seat. */
  linkAhead() {
    const epoch = this.link?.seat === this.seats.value && /^order-\d+-(\d+)-[0-9a-f]+$/.exec(this.link.key)?.[1];
    return epoch ? Number(epoch) - Number(this.game.epoch) : NaN;
  }

  signOn() {
    if (this.linkAhead() === 0) return `Order key: ${this.link?.key}`;
    const power = this.roles()[0]?.toLowerCase().replaceAll(" ", "-");
    return this.password.value.trim() && `signon ${power}@${this.game.game} ${this.password.value.trim()}`;
  }

  mail() {
    const end = this.linkAhead() === 0 ? ";\r\n" : "\r\n"; // by which the judge can mend lost line breaks
    return [this.signOn(), this.form.heading, ...this.draft.lines()].filter(Boolean).join(end) + end;
  }

  post() {
    return [`${this.names.get(this.roles()[0])}:`, this.form.heading, ...this.draft.lines()].join("\n") + "\n";
  }

  pasting() {
    if (this.signOn()) return `Paste it into a mail to ${this.game.address || "the judge"}, from your usual address.`;
    return "Paste it into a reply to the judge's latest mail.";
  }

  /** @param {Event} event */
  sending(event) {
    const empty = !this.draft.given.length;
    if (empty || !this.signOn()) {
      event.preventDefault();
      byId("sent").textContent = empty ? "There are no orders to send yet." : "Give your password first, or use Copy.";
      if (!empty) this.password.focus();
    } else {
      byId("sent").textContent = "Send the mail that opens, and the judge will confirm it. If none opens, use Copy.";
    }
  }

  /** @param {string} text @param {string} advice */
  async copy(text, advice) {
    const box = /** @type {HTMLTextAreaElement} */ (byId("to-copy"));
    try {
      await navigator.clipboard.writeText(text);
      byId("sent").textContent = `Copied. ${advice}`;
    } catch { // a site without HTTPS has no clipboard
      box.hidden = false;
      box.value = text;
      box.select();
      byId("sent").textContent = `Copy the text below. ${advice}`;
    }
  }

  warning() {
    if (this.linkAhead() > 0) return "Your link is for a later phase than this page. Reload it in a moment.";
    if (!this.roles().length) return "";
    if (!this.draft.decisions.length) return `You have nothing to order in ${this.game.phase}.`;
    const old = `Your link was for an earlier phase. For ${this.game.phase}, use the one in the judge's latest mail, or your password.`;
    return this.linkAhead() < 0 ? old : "";
  }

  show() {
    const { draft } = this;
    byId("warning").textContent = this.warning();
    byId("warning").hidden = !this.warning();
    byId("sheet").hidden = !draft.decisions.length;
    byId("sign-on").hidden = this.linkAhead() === 0;
    byId("to-copy").hidden = true;
    byId("sent").textContent = "";
    byId("undo").toggleAttribute("disabled", draft.history.length < 2);
    for (const id of ["copy", "copy-forum"]) byId(id).toggleAttribute("disabled", !draft.given.length);
    const subject = encodeURIComponent(`Orders for ${this.game.game}, ${this.game.phase}`);
    this.send.href = `mailto:${this.game.address}?subject=${subject}&body=${encodeURIComponent(this.mail())}`;
    const lists = this.roles().flatMap((role) => {
      const rows = (this.form.decisions[role] ?? []).flatMap((decision) => this.rows(decision));
      const heading = rows.length && this.roles().length > 1 ? [make("h3", {}, this.names.get(role) ?? role)] : [];
      return [...heading, make("ul", {}, ...rows)];
    });
    byId("decisions").replaceChildren(...lists);
  }

  /** @param {Decision} decision */
  rows(decision) {
    const open = () => this.board.open(decision);
    const own = this.draft.of(decision);
    const rows = own.map((given) => {
      const drop = () => {
        this.draft.drop(given);
        this.board.changed();
        byId("undo").focus({ preventScroll: true });
      };
      const cross = button("×", drop, { class: "drop", "aria-label": `Take back: ${given.order.words}` });
      return make("li", { class: "given" }, button(given.order.words, open), cross);
    });
    if (own.length >= decision.most) return rows;
    const owed = own.length < decision.wanted;
    const silence = `${owed ? "No order yet." : "Optional."} ${decision.silence}`;
    const note = own.length ? `${own.length} given. ${owed ? "Give more." : "You may add another."}` : silence;
    const words = make("span", {}, decision.title, " ", make("span", { class: "note" }, note));
    return [...rows, make("li", { class: owed ? "open owed" : "open" }, button(words, open))];
  }
}
