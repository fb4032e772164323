// Draws one table with its caption, picture and drafts. What is set as innerHTML was escaped in browsing.py.

const CROP_SCALE = 0.6;  // brings the print to about the size of the cells' text
const UNBROKEN = 22, PROSE = 48;  // letters in a cell

const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

function article(table, patterns) {
  const whole = document.createElement("article");
  add(whole, "h2", {className: "searched", innerHTML: table.title || table.name});
  addSource(add(whole, "p", {className: "source quiet"}), table);
  const caption = add(whole, "p", {className: "caption"});
  add(caption, "span", {className: "searched", innerHTML: table.caption});
  if (!table.captioned) add(caption, "span", {className: "missing", textContent: " This table has no caption."});
  const pair = add(whole, "div", {className: table.crop ? "pair both" : "pair"});
  addCells(add(pair, "figure"), table);
  if (table.crop) addPrint(add(pair, "figure"), table.crop);
  for (const note of table.notes) add(whole, "p", {className: "quiet searched", innerHTML: note});
  for (const draft of table.drafts) addDraft(add(whole, "div", {className: "draft"}), draft);
  if (patterns.length) whole.querySelectorAll(".searched, td, th").forEach(each => markMatches(each, patterns));
  return whole;
}

function addSource(line, table) {
  const href = `#${new URLSearchParams({table: table.id})}`;
  add(line, "a", {className: "searched", href, title: "A link to this table", innerHTML: table.name});
  add(line, "span", {textContent: table.split});
  if (table.authors) add(line, "span", {className: "searched", innerHTML: table.authors});
  add(line, "span", {textContent: table.licence || "no licence stated"});
  if (table.url) add(line, "a", {href: table.url, textContent: "the paper"});
}

function addCells(figure, table) {
  if (table.crop) add(figure, "figcaption", {className: "quiet", textContent: "Cells"});
  const pane = add(figure, "div", {className: "pane cells", role: "group", ariaLabel: "Cells", innerHTML: table.cells});
  for (const cell of pane.querySelectorAll("td, th")) {
    const text = cell.textContent, isHeading = cell.tagName === "TH" && text.length > UNBROKEN / 2;
    if (text.length > PROSE) cell.className = "prose";
    else if ((isHeading || text.length > UNBROKEN) && /\p{L}{3}/u.test(text)) cell.className = "words";
  }
}

function addPrint(figure, [path, width, height]) {
  const heading = add(figure, "figcaption", {className: "quiet", textContent: "As printed"});
  const button = add(heading, "button", {textContent: "Enlarge"});
  const pane = add(figure, "div", {className: "pane print", role: "group", ariaLabel: "As printed"});
  const src = path.split("/").map(encodeURIComponent).join("/");
  const size = {width: Math.ceil(width * CROP_SCALE), height: Math.ceil(height * CROP_SCALE)};
  const picture = add(pane, "img", {loading: "lazy", alt: "The table as it is printed", ...size, src});

  function toggle(x, y) {
    const before = picture.getBoundingClientRect(), isLarge = pane.classList.toggle("large");
    picture.style.width = isLarge ? `${Math.max(2 * before.width, size.width)}px` : "";
    button.textContent = isLarge ? "Shrink" : "Enlarge";
    // The spot that was clicked stays under the pointer.
    const after = picture.getBoundingClientRect(), scale = after.width / before.width;
    pane.scrollBy(after.left + (x - before.left) * scale - x, after.top + (y - before.top) * scale - y);
    fit([pane]);
  }
  const toggleAtCorner = () => toggle(pane.getBoundingClientRect().left, pane.getBoundingClientRect().top);
  picture.onclick = event => toggle(event.clientX, event.clientY);
  button.onclick = toggleAtCorner;
  figure.onkeydown = event => {
    if (event.key !== "Escape" || !pane.classList.contains("large")) return;
    button.focus();
    toggleAtCorner();
  };
}

function addDraft(box, draft) {
  const made = add(box, "p", {className: "made quiet"});
  add(made, "strong", {textContent: "Machine-generated draft, not the paper’s caption"});
  for (const fact of draft.facts) add(made, "span", {textContent: fact});
  add(box, "p", {className: "searched", innerHTML: draft.text});
}

// Only a pane that scrolls is a stop for Tab. All are measured before any is changed, which saves layouts.
function fit(panes) {
  for (const pane of panes) pane.classList.remove("fits");
  const measured = panes.map(pane => ({
    pane,
    scrolls: pane.scrollWidth > pane.clientWidth || pane.scrollHeight > pane.clientHeight,
    isTopHeavy: pane.querySelector("thead")?.offsetHeight > innerHeight * 0.4,
  }));
  for (const {pane, scrolls, isTopHeavy} of measured) {
    pane.classList.toggle("fits", !scrolls);
    pane.classList.toggle("top-heavy", isTopHeavy);
    if (scrolls) pane.tabIndex = 0;
    else pane.removeAttribute("tabindex");
  }
}

// A header sticks to its own pane, whose top may have passed under the page's bar.
function keepHeaders(panes, bar) {
  const covered = panes.map(pane => Math.max(0, bar - pane.getBoundingClientRect().top));
  panes.forEach((pane, at) => pane.querySelector("thead")?.style.setProperty("--covered", `${covered[at]}px`));
}

// Scrolls the mark's own pane, and not the page.
function revealInPane(mark) {
  const pane = mark.closest(".pane");
  if (!pane) return;
  const box = pane.getBoundingClientRect(), at = mark.getBoundingClientRect();
  const top = box.top + (mark.closest("thead") ? 0 : pane.querySelector("thead")?.offsetHeight ?? 0);
  if (at.left < box.left || at.right > box.left + pane.clientWidth) {
    pane.scrollLeft += at.left - box.left - Math.max(0, box.width - at.width) / 2;
  }
  if (at.top < top || at.bottom > box.top + pane.clientHeight) pane.scrollTop += at.top - (top + box.bottom) / 2;
}
