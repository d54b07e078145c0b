// Who is looking at which channel, and keeping that up to date. The address holds both, so a reload keeps them.
import { clearComposer, startComposer } from "./composer.js";
import { byId, make } from "./dom.js";
import { openForm } from "./forms.js";
import { updateTimes } from "./markdown.js";
import { drawMessage } from "./messages.js";

const POLL_MS = 500;
const HINT = "Press “Go to…” to fly, or type /help. Nothing is kept.";
const CLOSED = "The table has closed. Run astrogator again.";

let who, channel, view;
let drawn = new Map();
let queue = Promise.resolve();
let waiting = 0;
let lost = false;

async function ask(path, body) {
  const options = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => Promise.reject(new Error(CLOSED)));
  const answer = await response.json().catch(() => ({ error: "That went wrong: the terminal says why." }));
  if (answer?.error) throw new Error(answer.error);
  return answer;
}

// Actions are sent one after another, in the order that they were made.
async function act(path, body) {
  const sent = queue.then(() => ask(path, body));
  queue = sent.catch(() => {});
  waiting += 1;
  byId("notices").replaceChildren();
  drawStatus();
  try {
    const { form } = await sent;
    if (form) openForm(form, view, (answers) => act("/fill", answers));
  } finally {
    waiting -= 1;
    await refresh();
  }
}

function complain(error, text) {
  const line = text && [make("code", {}, text), "\n"];
  const aside = make("small", {}, "\nOnly you can see this.");
  byId("notices").append(make("p", { className: "notice text" }, line, error.message, aside));
}

// Refreshes never overlap, so an older view cannot replace a newer one.
let refreshing = Promise.resolve();
const refresh = () => (refreshing = refreshing.then(fetchView));

async function fetchView() {
  const reader = who;
  try {
    const fresh = await ask(`/view?${new URLSearchParams({ who, version: view?.version ?? "" })}`);
    lost = false;
    if (fresh && reader === who) {
      view = { ...fresh, reader };
      draw();
    }
  } catch (error) {
    lost = true;
    if (error.message !== CLOSED) console.error(error);
  }
  drawStatus();
  updateTimes();
}

function drawStatus() {
  const text = lost ? CLOSED : waiting ? "Working…" : HINT;
  if (byId("status").textContent !== text) byId("status").textContent = text;
}

function draw() {
  drawMessages();
  drawTabs();
  document.body.dataset.showing = `${who}/${channel}`;
}

// A message that has not changed is left alone, so that an open menu stays open.
function drawMessages() {
  const earlier = drawn;
  drawn = new Map();
  let answered = false;
  for (const message of view.messages[channel]) {
    const [old, source] = [earlier.get(message.id), JSON.stringify(message)];
    const press = (control) => act("/press", { who, message: message.id, ...control }).catch(complain);
    const element = old?.source === source ? old.element : drawMessage(message, view, press);
    if (!old) byId("messages").append(element);
    else if (old.element !== element) old.element.replaceWith(element);
    answered ||= !old && (message.asker === who || waiting > 0);
    drawn.set(message.id, { source, element });
  }
  for (const [id, { element }] of earlier) if (!drawn.has(id)) element.remove();
  if (answered || !earlier.size) byId("scroller").scrollTop = 0;
}

function drawTabs() {
  const key = (name) => `read ${view.sitting} ${name}`;
  sessionStorage[key(channel)] = view.posted[channel].at(-1) ?? 0;
  const unread = (name) => view.posted[name].filter((id) => BigInt(id) > BigInt(sessionStorage[key(name)] ?? 0)).length;
  const tab = (label, current, count, address) =>
    make(
      "button",
      { ariaCurrent: current, onclick: () => (location.hash = address) },
      label,
      count > 0 && make("span", { className: "badge", title: "New messages" }, String(count)),
    );
  const mine = view.people[who];
  byId("channels").replaceChildren(...mine.map((name) => tab(`#${name}`, name === channel, unread(name), `${who}/${name}`)));
  byId("people").replaceChildren(
    ...Object.entries(view.people).map(([name, theirs]) => {
      const news = theirs.find((each) => !mine.includes(each) && unread(each));
      return tab(name, name === who, news && unread(news), `${name}/${news ?? "table"}`);
    }),
  );
}

function sitDown() {
  const [, person, place] = location.hash.match(/^#(gm|ann|bob)\/(table|gm-only)$/) ?? [];
  who = person ?? "gm";
  channel = who === "gm" && place ? place : "table";
  drawn = new Map();
  byId("messages").replaceChildren();
  byId("notices").replaceChildren();
  clearComposer();
  if (view?.reader === who) draw();
  return refresh();
}

async function send(text, files) {
  const typist = who;
  try {
    await act("/type", { who, channel, text, files });
    return false;
  } catch (error) {
    complain(error, text);
    return typist === who;
  }
}

startComposer({ send, suggest: (text) => ask("/suggest", { who, channel, text }) });
addEventListener("hashchange", sitDown);
await sitDown();
for (;;) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  await refresh();
}
