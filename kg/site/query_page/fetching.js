// Downloads of the site's files. One that fails is tried again when it is next needed.
import { Problem } from "./problem.js";

const kept = new Map();

async function download(url, read) {
  let cause;
  try {
    const response = await fetch(url);
    if (response.ok) return await read(response);
    cause = `the host answered ${response.status}`;
  } catch {
    cause = "the connection failed, or the file is damaged";
  }
  throw new Problem(`${new URL(url).pathname} could not be loaded: ${cause}. Try again, or reload the page.`);
}

export const fetchText = (url) => download(url, (response) => response.text());

export function fetchJson(url) {
  if (!kept.has(url)) {
    kept.set(url, download(url, (response) => response.json()));
    kept.get(url).catch(() => kept.delete(url));
  }
  return kept.get(url);
}

/** The bytes that a .gz file holds. Some hosts label it so that the browser has unpacked it already. */
export function fetchGzipped(url) {
  return download(url, async (response) => {
    let bytes = new Uint8Array(await response.arrayBuffer());
    if (!response.headers.has("Content-Encoding") || (bytes[0] === 0x1f && bytes[1] === 0x8b)) {
      const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
      bytes = new Uint8Array(await new Response(unpacked).arrayBuffer());
    }
    return bytes;
  });
}
