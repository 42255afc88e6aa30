// Keeps a number in a range. Where the range is empty, its lower end wins.

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
