/** An image's pixels. `bitmap` is set once `decoding` has resolved. */
export interface Decoded {
  bitmap?: ImageBitmap;
  decoding: Promise<ImageBitmap>;
}

const held = new Map<string, Decoded & { holders: number }>();

/** Decodes an image off the page's thread, and frees its pixels when its last holder lets go. */
export function holdBitmap(href: string): { decoded: Decoded; release: () => void } {
  const decoded = held.get(href) ?? startDecoding(href);
  decoded.holders += 1;
  function release(): void {
    decoded.holders -= 1;
    if (decoded.holders > 0) return;
    if (held.get(href) === decoded) held.delete(href);
    decoded.decoding.then((bitmap) => bitmap.close(), ignore);
  }
  return { decoded, release };
}

function startDecoding(href: string): Decoded & { holders: number } {
  const decoding = fetch(href).then(async (response) => createImageBitmap(await response.blob()));
  const decoded: Decoded & { holders: number } = { decoding, holders: 0 };
  held.set(href, decoded);
  decoding.then(
    (bitmap) => (decoded.bitmap = bitmap),
    // The next holder tries again.
    () => held.get(href) === decoded && held.delete(href),
  );
  return decoded;
}

const ignore = (): void => {};
