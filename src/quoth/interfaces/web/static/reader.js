// Opens a quote's source beside the answer, scrolled to the sentence.
const SPACE_ABOVE = 0.3; // of the source's height

function openSource(quote) {
  const reader = document.getElementById("reader");
  const same = `[data-quote="${CSS.escape(quote.dataset.quote)}"]`;
  const why = reader.querySelector(`.why${same}`);
  const source = why.closest(".source");
  for (const each of reader.querySelectorAll(".source, .why")) {
    each.hidden = each !== source && each !== why;
  }
  for (const each of document.querySelectorAll("[data-quote]")) {
    each.classList.toggle("current", each.matches(same));
  }
  reader.hidden = false;
  const text = source.querySelector(".text");
  const mark = text.querySelector(`mark${same}`);
  if (mark) {
    const distance = mark.getBoundingClientRect().top - text.getBoundingClientRect().top;
    text.scrollTop += distance - text.clientHeight * SPACE_ABOVE;
  }
  return text;
}

function closeSource() {
  const reader = document.getElementById("reader");
  if (!reader || reader.hidden) return;
  reader.hidden = true;
  document.querySelector(".quote.current")?.focus();
  for (const each of document.querySelectorAll(".current")) each.classList.remove("current");
}

document.addEventListener("click", (event) => {
  const quote = event.target.closest(".quote");
  const mark = event.target.closest("a.mark");
  if (quote && getSelection().isCollapsed) openSource(quote);
  if (event.target.id === "close") closeSource();
  if (mark) {
    // Following the link would replace the fragment, which may hold the reader's own text.
    event.preventDefault();
    const cited = document.getElementById(mark.hash.slice(1));
    for (const each of cited.parentNode.children) each.classList.toggle("current", each === cited);
    cited.scrollIntoView({ block: "nearest" });
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeSource();
  if (event.target.matches(".quote") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    openSource(event.target).focus({ preventScroll: true });
  }
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    document.querySelector("[name=q]").select();
  }
});
