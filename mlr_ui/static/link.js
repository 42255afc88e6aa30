// The socket. One request is under way at a time; what happens meanwhile waits in a queue.

import * as history from "./history.js";
import { dismiss, notify, refuse } from "./notices.js";

/** @import {Edit, Pictures, Reply} from "./types.js" */
/**
 * An edit, the end of a gesture, or an undo. `after` runs once, when the frame that shows it is
 * painted or will never come, and hears whether something was refused.
 * @typedef {{edit?: Edit, fleeting?: boolean, automatic?: boolean, done?: boolean, travel?: number,
 *   slot?: history.Slot, source?: Element, after?: (refused: boolean) => void}} Task
 */

const RETRY_MS = 700;
const SLOW_MS = 2500;
const GIVE_UP_MS = 45000;
const QUIET_MS = 250;
const TICKS_A_SAVE = 120;
const MOST_EDITS = 200; // That the server takes in one request.

/** What the server draws for: see Screen in mlr_core/views/look.py. */
const screen = {
  parts: /** @type {string[]} */ ([]),
  sizes: {},
  em: 14,
  density: 1,
  dark: false,
  webgl: true,
  language: "en",
  place: null,
  touched: null,
};
let screenSent = "";
/** The slot that the page shows. A task that names none is meant for it. */
let shown = history.OWN;

/** @type {WebSocket | undefined} */
let socket;
let opened = false;
/** @type {Task[]} */
let waiting = [];
/** @type {Task[]} Sent, but in no stored scene yet. They are sent again if the socket breaks. */
let unsaved = [];
/** @type {{tasks: Task[], restoring: boolean, timers: number[], refused?: boolean} | undefined} */
let underWay;
let [quietTimer, draftTimer] = [0, 0];
/** Counts what the user has done, as against what the app does by itself. */
export let deeds = 0;
/** @type {(() => void) | undefined} */
let release;
/**
 * `wishes` names the charts to ask for along with a request, if any.
 * @type {{reply: (reply: Reply) => void, pictures: (pictures: Pictures) => void,
 *   wishes: (changing: boolean, done: boolean) => object | undefined, lost: () => void}}
 */
let show;

/** @param {typeof show} handlers */
export async function start(handlers) {
  show = handlers;
  await history.load();
  connect();
}

function connect() {
  const address = new URL("../socket", import.meta.url);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  socket.onopen = pump;
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    if (message.drawings) receivePictures(message);
    else receive(message);
  };
  socket.onclose = (event) => recover(event.code);
}

/** @param {number} [code] */
function recover(code) {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  // The server would turn the same request away again, so that one is dropped.
  const turnedAway = code === 1008 || code === 1009;
  if (turnedAway && underWay?.restoring) history.abandon();
  const again = turnedAway ? [] : unsaved;
  const { tasks = [], refused = turnedAway } = underWay ?? {};
  waiting = [...(turnedAway ? [{ done: true, slot: history.slot }] : again), ...waiting];
  settle();
  [unsaved, opened, screenSent] = [[], false, ""];
  show.lost();
  notify("lost", true);
  setTimeout(connect, RETRY_MS);
  conclude(
    tasks.filter((task) => !again.includes(task)),
    refused,
  );
}

/**
 * @param {Task[]} tasks
 * @param {boolean} refused
 */
function conclude(tasks, refused) {
  for (const task of tasks) {
    const { after } = task;
    delete task.after; // The task may yet be sent again.
    after?.(refused);
  }
}

function settle() {
  underWay?.timers.forEach(clearTimeout);
  underWay = undefined;
  notify("slow", false);
}

/**
 * Of positions in a row, only the newest counts.
 * @param {Task[]} tasks
 * @param {Task} task
 */
function append(tasks, task) {
  const last = tasks.at(-1);
  if (task.fleeting && last?.fleeting && last.edit?.type === task.edit?.type) tasks.pop();
  tasks.push(task);
}

/** @returns {{restore?: object, tasks: Task[]}} */
function next() {
  const slot = waiting[0]?.slot ?? shown;
  if (!opened || slot.name !== history.slot.name)
    return { restore: history.enter(slot), tasks: [] };
  const by = waiting[0]?.travel;
  const gesture = waiting.findIndex((task) => task.done) + 1 || Infinity;
  if (!by) return { tasks: waiting.splice(0, Math.min(gesture, MOST_EDITS)) };
  waiting.shift();
  return history.canTravel(by) ? { restore: history.travel(by), tasks: [] } : next();
}

function pump() {
  if (underWay || socket?.readyState !== WebSocket.OPEN) return;
  const { restore, tasks } = next();
  const done = Boolean(restore) || tasks.some((task) => task.done);
  const screenNow = JSON.stringify(screen);
  const changing = done || tasks.length > 0 || screenNow !== screenSent;
  const charts = show.wishes(changing, done);
  if (!changing && !charts) return;
  const edits = tasks.flatMap((task) => task.edit ?? []);
  socket.send(
    JSON.stringify({
      restore,
      edits,
      done,
      charts,
      screen: screenNow === screenSent ? null : screen,
    }),
  );
  [opened, screenSent] = [true, screenNow];
  for (const task of tasks) append(unsaved, task);
  const timers = [setTimeout(notify, SLOW_MS, "slow", true), setTimeout(recover, GIVE_UP_MS)];
  underWay = { tasks, restoring: Boolean(restore), timers };
}

/** @param {Reply} reply */
function receive(reply) {
  const { tasks = [] } = underWay ?? {};
  if (underWay) underWay.refused = Boolean(reply.refusal);
  notify("lost", false);
  // A prepared scene begins anew from its own start, not from the stand-in that has come.
  if (reply.unreadable && history.abandon() && history.slot.pieces) opened = false;
  else if (reply.saved) {
    history.keep(reply.saved);
    unsaved = [];
  }
  show.reply(reply);
  if (reply.refusal) refuse(reply.refusal, tasks.findLast((task) => task.source)?.source);
  else if (reply.saved?.step || tasks.some((task) => task.source)) dismiss();
  document.body.getBoundingClientRect(); // Lays the page out now, while the server is still drawing.
}

/** @param {Pictures} pictures */
function receivePictures(pictures) {
  const { tasks = [], refused = false } = underWay ?? {};
  settle();
  clearTimeout(draftTimer);
  // Reporting the screen again brings a whole frame.
  if (pictures.draft)
    draftTimer = setTimeout(() => underWay || ((screenSent = ""), pump()), QUIET_MS);
  pump(); // The server works on the next frame while this one is painted.
  show.pictures(pictures);
  conclude(tasks, refused);
}

/** @param {Task} task */
function queue(task) {
  const last = waiting.at(-1) ?? unsaved.at(-1);
  const slot = task.slot ?? shown;
  const leaving = last?.edit && !last.done && (task.travel || last.slot?.name !== slot.name);
  // A gesture starts from the scene as it is now, not as it was some ticks ago.
  const interrupting = !task.automatic && onlyTicks();
  if (quietTimer || leaving || interrupting) waiting.push({ done: true, slot: last?.slot });
  clearTimeout(quietTimer);
  quietTimer = 0;
  if (!task.automatic) deeds += 1;
  append(waiting, { ...task, slot });
  pump();
}

/**
 * Say how to end the gesture that a pointer has begun. It aims at the scene as it is now, and after
 * an undo, a key or a turn to another slot it would move whatever has taken that place.
 * @param {() => void} end
 */
export function hold(end) {
  release = end;
}

export function letGo() {
  const end = release;
  release = undefined;
  end?.();
}

// An element that leaves the page in mid-gesture never hears the pointer lift.
document.addEventListener("lostpointercapture", ({ target }) => target === document && letGo());

/**
 * A whole gesture, such as a click.
 * @param {Edit} edit
 * @param {Omit<Task, "edit">} [details]
 */
export function perform(edit, details) {
  letGo();
  queue({ edit, done: true, ...details });
}

/**
 * A part of a gesture that must arrive, such as a puff of spray.
 * @param {Edit} edit
 * @param {Omit<Task, "edit">} [details]
 */
export const add = (edit, details) => queue({ edit, ...details });

/**
 * A part of a gesture that the next one of its type makes needless, such as a drag's position.
 * @param {Edit} edit
 */
export const drag = (edit) => queue({ edit, fleeting: true });

/** @param {() => void} [after] */
export const finish = (after) => queue({ done: true, after });

/**
 * A part of a gesture that has no end of its own, such as a turn of the wheel.
 * @param {Edit} edit
 */
export function trickle(edit) {
  clearTimeout(quietTimer);
  quietTimer = 0;
  queue({ edit });
  quietTimer = setTimeout(finish, QUIET_MS);
}

/** How many ticks are in no stored scene yet, unless a gesture is under way as well. */
function onlyTicks() {
  const all = [...unsaved, ...waiting];
  const open = all.slice(all.findLastIndex((task) => task.done || task.travel) + 1);
  return open.every((task) => task.automatic) ? open.length : 0;
}

/**
 * An edit that the app makes by itself. It never ends a gesture that is under way.
 * @param {Edit} edit
 * @param {() => void} after
 */
export const tick = (edit, after) =>
  queue({ edit, automatic: true, done: onlyTicks() >= TICKS_A_SAVE, after });

export function stopTicking() {
  const slot = (waiting.at(-1) ?? unsaved.at(-1))?.slot;
  if (onlyTicks()) queue({ automatic: true, done: true, slot });
}

// A hidden tab gets no more ticks, and the browser may discard it.
document.addEventListener("visibilitychange", stopTicking);
// What was done without a connection is in no stored scene yet.
addEventListener("beforeunload", (event) => {
  if (!opened && waiting.some((task) => task.edit && !task.automatic)) event.preventDefault();
});

/** @param {number} by */
export function travel(by) {
  letGo();
  queue({ travel: by });
}

/** Whether the user has done something that is in no stored scene yet. */
export const editing = () =>
  Boolean(underWay?.restoring) ||
  [...unsaved, ...waiting].some(
    (task) => task.travel || task.done || (task.edit && !task.automatic),
  );

/** The slot that the page shows, once its scene has come. */
export const settledSlot = () =>
  opened && !underWay?.restoring && history.slot.name === shown.name ? history.slot : undefined;

/** @param {history.Slot} slot */
export function showSlot(slot) {
  if (slot.name === shown.name) return;
  letGo();
  if ((waiting.at(-1) ?? unsaved.at(-1))?.edit) finish();
  shown = slot;
}

/** @param {Partial<Record<keyof typeof screen, unknown>>} changes */
export function report(changes) {
  Object.assign(screen, changes);
  queueMicrotask(pump);
}
