// Fetches a card's uploaded pictures over the sealed line. An ordinary address could be overheard.

import { pagesLine, pause } from "./lines.js";

/** @type {Map<string, Promise<string>>} */
const sources = new Map();

/**
 * @param {string} key
 * @returns {Promise<string>}
 */
async function fetchPicture(key) {
  try {
    const { picture = "" } = await pagesLine().request({ picture: key });
    return `data:image/webp;base64,${picture}`;
  } catch {
    await pause();
    return fetchPicture(key);
  }
}

function showPictures() {
  for (const image of document.images) {
    const key = image.dataset.picture;
    if (!key || image.src) continue;
    const source = sources.get(key) ?? fetchPicture(key);
    sources.set(key, source);
    source.then((data) => (image.src = data));
  }
}

document.addEventListener("screen", showPictures);
showPictures();
