// What a tap on the board does, and the card that says what can be tapped next. Every choice is a button there too.
"use strict";

class BoardPage {
  constructor() {
    /** @type {Board} */
    this.board = JSON.parse(byId("board-data").textContent ?? "");
    this.svg = byId("board");
    this.card = byId("card");
    /** @type {Decision | null} the one being made */
    this.decision = null;
    /** @type {Choice[]} the taps made for it so far */
    this.path = [];
    byId("map").classList.add("live");
    const names = new Names(byId("names"), this.board);
    const unseen = !remembered("sessionStorage", "view").read();
    this.view = new View(this.svg, this.board, (scale) => names.show(scale), (place) => this.tap(place));

    const { link, fresh } = readLink();
    const form = /** @type {{ORDER_FORM?: OrderForm}} */ (window).ORDER_FORM;
    const calls = {
      changed: () => this.rest(),
      seated: () => this.showSeat(this.sheet?.roles() ?? []),
      open: (/** @type {Decision} */ decision) => this.begin(decision),
    };
    this.sheet = form && new OrderSheet(form, link, calls);
    if (!form && document.getElementById("orders")) {
      byId("orders").replaceWith(make("p", { class: "action" }, "This page is out of date. Reload it to give orders."));
    }
    this.listen();
    this.rest();
    const roles = this.sheet?.roles() ?? remembered("localStorage", "seat").read()?.split(",") ?? [];
    if (fresh || unseen) this.showSeat(roles, true);
  }

  listen() {
    for (const each of document.querySelectorAll(".zoom, .find")) each.toggleAttribute("hidden", false);
    byId("zoom-in").addEventListener("click", () => this.view.zoom(1.5));
    byId("zoom-out").addEventListener("click", () => this.view.zoom(1 / 1.5));
    byId("zoom-all").addEventListener("click", () => this.view.showAll());
    const find = /** @type {HTMLSelectElement} */ (byId("find"));
    find.addEventListener("change", () => find.value && this.visit(find.value));
    addEventListener("keydown", (event) => event.key === "Escape" && this.rest());
    addEventListener("hashchange", () => location.hash.includes("seat=") && location.reload());
    for (const item of document.querySelectorAll(".items [data-key]")) {
      const place = item.getAttribute("data-key") ?? "";
      if (place in this.board.places) {
        item.append(button(make("span", {}, ...item.childNodes), () => this.pick(place, item)));
      }
    }
  }

  /** Open on the first power that has something to order. @param {string[]} roles */
  showSeat(roles, atOnce = false) {
    this.rest();
    const role = roles.find((each) => this.sheet?.form.decisions[each]) ?? roles[0];
    const units = (this.sheet?.form.decisions[role] ?? []).map((decision) => decision.place).filter(Boolean);
    const places = units.length ? units : (this.board.homes[role] ?? []);
    this.view.frame(this.points(places), { hidden: this.card.offsetHeight, closely: true, atOnce });
  }

  /** @param {string[]} places */
  points(places) {
    return places.map((place) => this.board.places[place].label);
  }

  /** @param {string | undefined} place */
  tap(place) {
    if (!place || !(place in this.board.places)) return this.rest();
    const option = this.offered().find((each) => each.place === place);
    const unit = this.sheet?.draft.decisions.find((decision) => decision.place === place);
    if (option) this.choose(option, false);
    else if (this.decision && this.path.length) this.ask(false, `${this.board.places[place].name} is not a choice here.`);
    else if (unit && unit !== this.decision) this.begin(unit, false);
    else this.describe(place);
  }

  /** The options that can be chosen now. A unit's first verb, such as moving, needs no tap of its own. */
  offered() {
    if (!this.decision) return [];
    if (this.path.length) return this.path[this.path.length - 1].options ?? [];
    return [...this.decision.options, ...(this.implied()?.options ?? [])];
  }

  implied() {
    const first = this.decision?.options[0];
    return this.decision?.place && !this.path.length && first?.options ? first : undefined;
  }

  /** @param {Decision} decision @param {boolean} focus whether a button led here, so that the card takes the focus */
  begin(decision, focus = true) {
    this.decision = decision;
    this.path = [];
    this.ask(focus);
  }

  /** @param {Choice} option */
  choose(option, focus = true) {
    const { decision, sheet } = this;
    if (!decision || !sheet) return;
    if (!option.order) {
      this.path.push(option);
      return this.ask(focus);
    }
    sheet.draft.give(decision, option.order);
    this.rest(`${option.order.words}.`);
    if (sheet.draft.of(decision).length < decision.wanted) this.begin(decision, focus);
    else if (focus) this.focusCard();
  }

  /** @param {boolean} focus */
  ask(focus, miss = "") {
    const decision = /** @type {Decision} */ (this.decision);
    const [options, implied] = [this.offered(), this.implied()];
    const step = this.path[this.path.length - 1] ?? decision;
    const question = implied ? `Tap where it goes, or choose.` : (step.question ?? "");
    const title = [decision.title, ...this.path.map((option) => option.label)].join(" › ");
    const toButton = (/** @type {Choice} */ option) =>
      button(option.label, () => this.choose(option), option === implied ? { "aria-pressed": "true" } : {});
    const verbs = options.filter((option) => !option.place).map(toButton);
    const back = () => (this.path.pop(), this.ask(true));
    const before = this.path.length ? [button("‹ Back", back)] : [];
    if (decision.place && !this.path.length) verbs.push(button("Info", () => this.visit(decision.place)));
    const places = options.flatMap((option) => option.place ?? []);
    const placeButtons = options.filter((option) => option.place).map(toButton);
    this.fill(title, [
      make("p", { class: miss ? "miss" : "" }, miss || question),
      ...(implied ? [row(verbs), row(placeButtons, "places")] : [row([...before, ...placeButtons, ...verbs])]),
    ]);
    const chosen = [decision.place, ...this.path.map((option) => option.place)].flatMap((place) => place || []);
    this.light(places, chosen.filter((place) => !places.includes(place)));
    // An order by convoy can go so far that showing every end would make all of them too small to tap.
    const near = chosen.length ? this.board.places[chosen[0]].neighbours : places;
    const wanted = places.length > 12 ? places.filter((place) => near.includes(place)) : places;
    this.view.frame(this.points([...wanted, ...chosen]), { hidden: this.card.offsetHeight });
    this.say(`${title}. ${miss || question}`);
    if (focus) this.focusCard();
  }

  /** Go to a place, and say what it is. @param {string} place */
  visit(place) {
    this.describe(place);
    this.view.frame(this.points([place]), { hidden: this.card.offsetHeight, closely: true });
    byId("map").scrollIntoView({ block: "nearest" });
  }

  /** @param {string} place */
  describe(place) {
    this.rest();
    const { name, facts, neighbours } = this.board.places[place];
    const items = [...document.querySelectorAll(`.items [data-key="${CSS.escape(place)}"]`)];
    const told = items.map((item) => make("p", {}, /** @type {HTMLElement} */ (item).innerText));
    const offers = (this.sheet?.draft.decisions ?? []).flatMap((decision) => {
      const option = decision.options.find((each) => each.place === place);
      if (decision.place === place) return [button(`Order ${decision.title}`, () => this.begin(decision))];
      const take = () => option && (this.begin(decision), this.choose(option));
      return option ? [button(option.order?.words ?? decision.title, take, { class: "main" })] : [];
    });
    const beside = neighbours.map((code) => this.board.places[code].name).join(", ");
    const borders = make("p", { class: "quiet" }, beside ? `Borders ${beside}.` : "");
    this.fill(`${name} (${place})`, [...told, make("p", {}, facts), row(offers), borders]);
    this.light([], [place]);
    this.markOrder(place, items);
    this.view.frame(this.points([place]), { hidden: this.card.offsetHeight });
    this.say(`${name}. ${facts} ${borders.textContent}`);
  }

  /** Show a line of the report on the map. @param {string} place @param {Element} item */
  pick(place, item) {
    this.rest();
    this.light([], [place]);
    const boxes = this.markOrder(place, [item]).map((mark) => mark.getBBox());
    const ends = boxes.flatMap(({ x, y, width, height }) => /** @type {Point[]} */ ([[x, y], [x + width, y + height]]));
    this.view.frame([...this.points([place]), ...ends], { closely: true });
  }

  /** @param {string} place @param {Element[]} items */
  markOrder(place, items) {
    /** @type {SVGGraphicsElement[]} */
    const marks = Array.from(this.svg.querySelectorAll(`[data-order~="${CSS.escape(place)}"]`));
    this.svg.classList.toggle("picking", marks.length > 0);
    for (const mark of marks) mark.classList.add("picked");
    for (const item of items) item.classList.add("current");
    return marks;
  }

  /** With nothing selected: how the orders stand, and what to do next. */
  rest(news = "") {
    this.decision = null;
    this.path = [];
    this.light([], []);
    this.svg.classList.remove("picking");
    for (const each of document.querySelectorAll(".picked, .current")) each.classList.remove("picked", "current");
    const sheet = this.sheet;
    sheet?.show();
    byId("drafts").replaceChildren(...(sheet?.draft.drawing() ?? []));
    this.card.hidden = !sheet?.draft.decisions.length;
    if (!sheet || this.card.hidden) return;
    const owed = sheet.draft.owed();
    const complete = sheet.draft.given.length ? "All set. Now send your orders." : "No order is required.";
    const state = owed.length ? `${owed.length} to go. ${owed[0].place ? "Tap a ringed unit." : ""}` : complete;
    const next = owed[0] ?? (sheet.draft.given.length ? undefined : sheet.draft.decisions[0]);
    const review = () => {
      byId("sheet").scrollIntoView({ block: "nearest" });
      sheet.send.focus();
    };
    const words = make("p", { id: "card-title", tabindex: -1 }, news && make("strong", {}, news, make("br")), state);
    const buttons = [
      ...(sheet.draft.history.length > 1 ? [button("Undo", () => (sheet.undo(), this.focusCard()))] : []),
      next ? button("Next", () => this.begin(next), { class: "main" }) : button("Review", review, { class: "main" }),
    ];
    this.card.replaceChildren(make("div", { class: "bar" }, words, ...buttons));
    this.say(`${news} ${state}`);
  }

  /** @param {string} title @param {Element[]} parts */
  fill(title, parts) {
    const close = button("×", () => (this.rest(), this.svg.focus()), { class: "close", "aria-label": "Close" });
    const heading = make("p", { id: "card-title", tabindex: -1 }, make("strong", {}, title));
    this.card.replaceChildren(heading, ...parts.filter((part) => part.hasChildNodes()), close);
    this.card.hidden = false;
  }

  focusCard() {
    byId("map").scrollIntoView({ block: "nearest" });
    byId("card-title").focus({ preventScroll: true });
  }

  /** Each shade goes just above its ground, since seas run on under the land. @param {string[]} open @param {string[]} chosen */
  light(open, chosen) {
    for (const each of this.svg.querySelectorAll(".lit")) each.remove();
    for (const place of [...open, ...chosen]) {
      for (const ground of this.svg.querySelectorAll(`.ground[data-place="${CSS.escape(place)}"]`)) {
        const shade = { class: chosen.includes(place) ? "lit chosen" : "lit", d: ground.getAttribute("d") ?? "" };
        ground.after(make("path", shade));
      }
    }
  }

  /** @param {string} words for a screen reader */
  say(words) {
    byId("status").textContent = words;
  }
}

/** @param {Element[]} buttons */
function row(buttons, kind = "") {
  return make("div", { class: `row ${kind}` }, ...buttons);
}

new BoardPage();
