// Pictures that the browser has to make: PNGs, and the 3D view from where the user has turned it.

import * as charts from "./charts.js";
import { save } from "./saving.js";

const SCALE = 3;
const SLIDE = { width: 1280, height: 720 };

let relief = { title: "", figure: "" };
let boardName = "";

/** @param {string} name Of the board's file, without its ending. */
export function nameBoard(name) {
  boardName = name;
}

/** @param {typeof relief} offered See mlr_ui/share/picture.py. */
export function offerRelief(offered) {
  relief = offered;
}

export async function saveBoard() {
  const image = new Image();
  image.src = document.querySelector(".st-key-share-preview img")?.getAttribute("src") ?? "";
  await image.decode();
  const [width, height] = [SCALE * image.naturalWidth, SCALE * image.naturalHeight];
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  save(await canvas.convertToBlob(), `${boardName}.png`);
}

/** @param {object} config */
function turnedFigure(config) {
  const [given, live] = [JSON.parse(relief.figure), charts.visible.get("relief")?.element];
  const figure = live ? charts.asSeen(given, live) : given;
  Object.assign(figure.config, config);
  return figure;
}

export async function saveRelief() {
  if (!charts.hasWebGL()) throw new Error("Plotly would save an empty picture.");
  const figure = turnedFigure({ plotGlPixelRatio: SCALE });
  const plotly = await charts.load();
  const address = await plotly.toImage(figure, { format: "png", ...SLIDE, scale: SCALE });
  save(await (await fetch(address)).blob(), "softmax-lab-3d.png");
}

export async function saveReliefPage() {
  const figure = turnedFigure({ responsive: true });
  const library = await fetch(charts.PLOTLY);
  if (!library.ok) throw new Error("Plotly's script is missing.");
  const page = document.implementation.createHTMLDocument(relief.title);
  page.head.insertAdjacentHTML(
    "afterbegin",
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width">',
  );
  page.body.innerHTML = '<div id="view" style="position: fixed; inset: 0"></div>';
  // With no "<" in it, no name can end the script.
  const literal = JSON.stringify(figure).replaceAll("<", "\\u003c");
  for (const text of [await library.text(), `Plotly.newPlot("view", ${literal});`])
    page.body.append(Object.assign(page.createElement("script"), { text }));
  const html = `<!doctype html>\n${page.documentElement.outerHTML}`;
  save(new Blob([html], { type: "text/html" }), "softmax-lab-3d.html");
}
