// Follows the terminal. Nothing here changes the project.
const [title, notice, marks, fit, toggle] = ["title", "notice", "marks", "fit", "toggle"].map(id => document.getElementById(id));
const [main, figure, image] = ["main", "figure", "img"].map(tag => document.querySelector(tag));
const ZOOMS = [0.5, 0.7, 1, 1.5, 2, 3, 4, 6];
// Across the whole page. They are few, so that the browser's cache serves again.
const PIXELS = [1000, 1400, 2000, 2800, 4000, 5600];
const WIDEST_PAGE = 1300, WIDEST_CLOSE_UP = 2400;
let scene = {version: 0, marks: [], ahead: []}, zoom = 1;

function say(text) {
  notice.textContent = text;
  notice.hidden = !text;
}

const widthOf = print => zoom * Math.min(main.clientWidth, print.share < 1 ? print.share * WIDEST_CLOSE_UP : WIDEST_PAGE);

function addressOf(print) {
  const wanted = widthOf(print) * devicePixelRatio / print.share;
  return `print/${print.number}/${PIXELS.find(pixels => pixels >= wanted) ?? PIXELS.at(-1)}`;
}

function markOf({kind, box: [left, top, right, bottom], label, is_selected}) {
  const mark = Object.assign(document.createElement("div"), {className: `mark ${kind}${is_selected ? " selected" : ""}`});
  const sides = {left, top, width: right - left, height: bottom - top};
  for (const [side, share] of Object.entries(sides)) mark.style[side] = `${100 * share}%`;
  if (label) mark.append(Object.assign(document.createElement("span"), {textContent: label}));
  return mark;
}

// The title and the marks change with the picture, so that they never stand on another page's print.
async function draw(place = "nearest") {
  const own = scene, address = own.print && addressOf(own.print);
  let fault = address ? "" : "There is no print to show: markup and imported records have none.";
  if (address && image.getAttribute("src") !== address) {
    place = "center";
    await Object.assign(new Image(), {src: address}).decode().catch(async () => {
      fault = await fetch(address).then(reply => reply.ok ? "" : reply.text(), () => "") || "The picture could not be loaded.";
    });
  }
  if (own !== scene || address !== (own.print && addressOf(own.print))) return;
  document.title = title.textContent = image.alt = own.title;
  figure.hidden = Boolean(fault);
  say(fault);
  if (fault) return;
  image.setAttribute("src", address);
  figure.style.width = `${widthOf(own.print)}px`;
  marks.replaceChildren(...own.marks.map(markOf));
  const selected = marks.querySelector(".selected");
  const isTall = selected && selected.offsetHeight > main.clientHeight;
  selected?.scrollIntoView({block: isTall && place === "center" ? "start" : place, inline: place});
  for (const print of own.ahead) new Image().src = addressOf(print);
}

function zoomBy(steps) {
  zoom = steps ? ZOOMS[ZOOMS.indexOf(zoom) + steps] ?? zoom : 1;
  fit.textContent = `${100 * zoom}%`;
  draw("center");
}

function toggleMarks() {
  const isShown = toggle.ariaPressed !== "true";
  toggle.ariaPressed = isShown;
  marks.style.opacity = Number(isShown);
}

async function follow() {
  for (;;) {
    try {
      const next = await (await fetch(`scene/${scene.version}`)).json();
      document.body.classList.remove("ended");
      if (next.version !== scene.version) {
        scene = next;
        draw();
      }
    } catch {
      scene = {...scene, version: 0};
      document.body.classList.add("ended");
      say("tbcap has ended, or cannot be reached. A new run has a new address.");
      await new Promise(resolve => setTimeout(resolve, 1000));
    }
  }
}

const KEYS = {"+": () => zoomBy(1), "=": () => zoomBy(1), "-": () => zoomBy(-1), "0": () => zoomBy(0), m: toggleMarks};
for (const [id, key] of Object.entries({in: "+", out: "-", fit: "0", toggle: "m"})) document.getElementById(id).onclick = KEYS[key];
onkeydown = event => {
  if (!(event.ctrlKey || event.metaKey || event.altKey)) KEYS[event.key]?.();
};
onresize = () => scene.version && draw();
follow();
