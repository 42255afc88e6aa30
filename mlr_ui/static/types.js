// The shapes of what the server sends. Their meaning is described where they are made:
// mlr_core/views/shapes.py, mlr_core/views/nodes.py and mlr_ui/connection.py.

/** @typedef {{type: string, [field: string]: unknown}} Edit */
/** @typedef {[number, number]} Pair */

/**
 * @typedef {{xy: string, fill?: string, stroke?: string, width?: number, grab?: Edit, tip?: string}} Placed
 * @typedef {Placed & {is: "Path", ends?: number[], dash?: number, wall?: [number, string]}} Path
 * @typedef {Placed & {is: "Marks", symbol: string, size: number, indices?: string, tied?: boolean}} Marks
 * @typedef {{is: "Label", text: string, x: number, y: number, fill: string, size: number,
 *   align?: CanvasTextAlign, bold?: boolean, halo?: string, upright?: boolean}} Label
 * @typedef {Path | Marks | Label} Shape
 */

/**
 * @typedef {{style?: string, colour?: string, label?: string, tip?: string, role?: string, testid?: string}} Common
 * @typedef {Common & {is: "Box", children: (Node | null)[]}} Box
 * @typedef {Common & {is: "Text", text: string}} Text
 * @typedef {Common & {is: "Symbol", path: string}} Icon
 * @typedef {Common & {is: "Bar", share: number}} Bar
 * @typedef {Common & {is: "Thumbnail", values: string}} Thumbnail
 * @typedef {Common & {is: "Button", children: Node[], edit?: Edit, tool?: string | number,
 *   command?: string, argument?: number, pressed?: boolean, disabled?: boolean}} Button
 * @typedef {Common & {is: "Field", text: string, edit: Edit, exact?: string, cell?: Pair}} Field
 * @typedef {Common & {is: "Slider", position: number, limits: Pair, edit: Edit, spoken: string}} Slider
 * @typedef {Common & {is: "Picture", name: string, board?: boolean, description?: string}} Picture
 * @typedef {Common & {is: "Choice", options: string[], position: number, edit?: Edit,
 *   command?: string}} Choice
 * @typedef {Common & {is: "Formula", name: string, colours: Record<string, string>}} Formula
 * @typedef {Common & {is: "Solved", name: string}} Solved
 * @typedef {Common & {is: "Announcement", text: string}} Announcement
 * @typedef {Common & {is: "Chart", name: string, duty: number, spatial?: boolean,
 *   description?: string}} Chart
 * @typedef {Common & {is: "Ticker", edit: Edit, pause?: number}} Ticker
 * @typedef {Box | Text | Icon | Bar | Thumbnail | Button | Field | Slider | Choice | Picture | Chart
 *   | Ticker | Formula | Solved | Announcement} Node
 */

/**
 * An element, and how to bring it up to date with a node.
 * @template T
 * @typedef {{element: HTMLElement, update: (node: T) => void}} Widget
 */

/**
 * @typedef {{pieces: (string | null)[], step: boolean, reframed: boolean, summary: object}} Saved
 * @typedef {{parts: Record<string, Node | null>, saved?: Saved, refusal?: string,
 *   unreadable?: boolean}} Reply
 * @typedef {{layers: (Shape[] | null)[], paper: string, plot: [number, number, number, number] | null}} Drawing
 * @typedef {{data: object[], layout: object, config: object}} Figure
 * @typedef {{drawings: Record<string, Drawing>, figures?: Record<string, Figure | null>,
 *   draft?: boolean}} Pictures
 */

export {};
