// Shows what the address asks for. Its state follows the #, which works from disk too.

const AT_ONCE = 20;
const PAUSE = 120;  // ms without a key, before a search
const SEEN = "seen";
const [search, split, about, count, all, shown, data, pager] =
  ["search", "split", "about", "count", "all", "shown", "tables", "pager"].map(id => document.getElementById(id));
const pagers = [...document.querySelectorAll("nav")];
const tables = data.textContent.trim().split("\n").map(line => JSON.parse(line));
const TITLE = document.title;
data.remove();
let state, waiting, isTyping = false;

const number = value => value.toLocaleString("en");
const bar = () => document.querySelector("header").getBoundingClientRect().bottom;
const panes = () => [...shown.querySelectorAll(".pane")];

function asked(hash) {
  const given = new URLSearchParams(hash.slice(1));
  return {
    q: given.get("q") ?? "",
    split: [...split.options].find(option => option.value === given.get("split"))?.value ?? "",
    page: Math.max(1, parseInt(given.get("page")) || 1),
    table: given.get("table") ?? "",
  };
}

const address = wanted => `#${new URLSearchParams(Object.entries(wanted).filter(([, value]) => value && value !== 1))}`;

function show() {
  clearTimeout(waiting);
  state = asked(location.hash);
  const patterns = patternsOf(state.q);
  const found = tables.filter(table =>
    state.table ? table.id === state.table : (!state.split || table.split === state.split) && matches(table, patterns));
  const pages = Math.max(1, Math.ceil(found.length / AT_ONCE));
  state.page = Math.min(state.page, pages);
  const first = (state.page - 1) * AT_ONCE, these = found.slice(first, first + AT_ONCE);

  if (search.value !== state.q) search.value = state.q;
  split.value = state.split;
  about.open = address(state) === "#";
  all.hidden = !state.table && found.length > 0;
  count.textContent = countWords(found.length, first, these.length);
  document.title = [state.table || state.q, state.split, state.page > 1 && `page ${state.page}`, TITLE].filter(Boolean).join(" · ");
  for (const nav of pagers) showPager(nav, pages);
  shown.replaceChildren(...these.map(table => article(table, patterns)));
  fit(panes());
  keepHeaders(panes(), bar());
  for (const mark of panes().map(pane => pane.querySelector("mark"))) if (mark) revealInPane(mark);
}

function countWords(found, first, length) {
  if (state.table) return found ? `One table of ${number(tables.length)}` : `There is no table ${state.table} in this dataset.`;
  const where = state.split && ` in ${state.split}`;
  if (!found) return `No table${where} matches.`;
  const range = found > length ? `${number(first + 1)}–${number(first + length)} of ` : "";
  return `${range}${number(found)} ${state.q.trim() && "matching "}table${found > 1 ? "s" : ""}${where}`;
}

function showPager(nav, pages) {
  nav.hidden = pages === 1;
  Object.assign(nav.querySelector("input"), {max: pages, value: state.page});
  nav.querySelector("span").textContent = `of ${number(pages)}`;
  for (const link of nav.querySelectorAll("a")) {
    const page = state.page + (link.rel === "next" ? 1 : -1);
    if (page >= 1 && page <= pages) link.href = address({...state, page});
    else link.removeAttribute("href");
  }
}

function go(wanted, replace = false) {
  if (address(wanted) !== address(state)) history[replace ? "replaceState" : "pushState"](null, "", address(wanted));
  show();
  startAtTop();
}

// An address that was seen before is left where the browser restores it.
function arrive() {
  isTyping = false;
  show();
  if (history.state !== SEEN) startAtTop();
}

function startAtTop() {
  history.replaceState(SEEN, "");
  scrollTo(0, 0);
  keepHeaders(panes(), bar());
  reveal(shown.querySelector("mark"));
}

function reveal(mark) {
  if (!mark) return;
  revealInPane(mark);
  const at = mark.getBoundingClientRect();
  const header = mark.closest("tbody")?.parentNode.tHead?.getBoundingClientRect().bottom ?? 0;
  if (at.top < Math.max(bar(), header) || at.bottom > innerHeight) scrollBy(0, at.top - innerHeight * 0.6);
}

function stepToMatch(step) {
  const marks = [...shown.querySelectorAll("mark.start")], at = marks.findIndex(mark => mark.matches(".current"));
  const next = marks.at(at < 0 ? Math.min(step, 0) : (at + step) % marks.length);
  marks[at]?.classList.remove("current");
  next?.classList.add("current");
  reveal(next);
}

// All the keys of one search are one step of Back.
function searchNow() {
  clearTimeout(waiting);
  if (search.value === state.q) return;
  go({q: search.value, split: state.split}, isTyping && search.value !== "");
  isTyping = search.value !== "" && document.activeElement === search;
}

search.oninput = () => {
  clearTimeout(waiting);
  waiting = setTimeout(searchNow, PAUSE);
};
search.onblur = () => isTyping = false;
search.onkeydown = event => {
  if (event.key !== "Enter" || event.isComposing) return;
  searchNow();
  isTyping = false;
  stepToMatch(event.shiftKey ? -1 : 1);
};
split.onchange = () => go({q: search.value, split: split.value});

for (const nav of pagers) {
  nav.append(pager.content.cloneNode(true));
  const input = nav.querySelector("input");
  input.onfocus = () => input.select();
  input.onchange = () => {
    go({...state, page: Math.min(Math.max(parseInt(input.value) || state.page, 1), input.max)});
    if (nav !== pagers[0]) count.focus({preventScroll: true});
  };
}

document.onclick = event => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(asked(link.hash));
  // The keyboard goes on from the top of what is now shown.
  if (!(pagers[0].contains(link) && link.href)) count.focus({preventScroll: true});
};
document.onkeydown = event => {
  if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  search.focus({preventScroll: true});
  search.select();
};
onpopstate = arrive;
onresize = () => fit(panes());
onscroll = () => keepHeaders(panes(), bar());

const typedWhileLoading = search.value;
arrive();
if (typedWhileLoading) go({q: typedWhileLoading, split: state.split});

// Folds the tables' text between other work, so that the first search is as quick as the rest.
(function prepare(from) {
  tables.slice(from, from + 100).forEach(wordsOf);
  if (from < tables.length) setTimeout(prepare, 0, from + 100);
})(0);
