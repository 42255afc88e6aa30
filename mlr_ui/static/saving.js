// Hands the user a file that the browser has made.

/**
 * @param {Blob} content
 * @param {string} download
 */
export function save(content, download) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
