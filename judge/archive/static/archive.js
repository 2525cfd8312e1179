// The arrow keys follow the links to the previous and the next phase.
const RELATIONS = { ArrowLeft: "prev", ArrowRight: "next" };

document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const scrolling = event.target.scrollWidth > event.target.clientWidth && event.target.matches(".scroll");
  if (event.key in RELATIONS && !modified && !scrolling) {
    document.querySelector(`a[rel="${RELATIONS[event.key]}"]`)?.click();
  }
});
