// What every page does. The scripts are classic ones, sharing one scope, because modules do not load from file://.
"use strict";

/** @type {Record<string, string>} */
const RELATIONS = { ArrowLeft: "prev", ArrowRight: "next" };

// The arrow keys follow the links to the previous and the next phase, unless something else has a use for them.
document.addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const scrolling = target.scrollWidth > target.clientWidth && target.matches(".scroll");
  const taken = event.defaultPrevented || target.closest("input, select, textarea, #card, #orders");
  if (event.key in RELATIONS && !modified && !scrolling && !taken) {
    /** @type {HTMLElement | null} */ (document.querySelector(`a[rel="${RELATIONS[event.key]}"]`))?.click();
  }
});

/** @param {Date} moment */
function fromNow(moment) {
  const hours = (moment.getTime() - Date.now()) / 3_600_000;
  const words = new Intl.RelativeTimeFormat("en");
  if (Math.abs(hours) < 2) return words.format(Math.trunc(hours * 60), "minute");
  return Math.abs(hours) < 48 ? words.format(Math.trunc(hours), "hour") : words.format(Math.trunc(hours / 24), "day");
}

// Times in the reader's own zone.
for (const time of document.querySelectorAll("time")) {
  const moment = new Date(time.dateTime);
  const due = "due" in time.dataset;
  const day = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short", year: due ? undefined : "numeric" });
  time.title = time.textContent ?? "";
  time.textContent = moment.toLocaleString("en-GB", { ...day, hour: "2-digit", minute: "2-digit", timeZoneName: "short" });
  if (due) time.append(` (${fromNow(moment)})`);
}

// A password of their own for whoever joins, so that the mail can be sent as it is.
for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a.join"))) {
  const letters = Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => "bcdfghjkmnpqrstvwxz23456789"[byte % 27]);
  link.href = link.href.replace("choose-a-password", letters.join(""));
}
