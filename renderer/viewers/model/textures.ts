import { imageDimensionsFromData } from 'image-dimensions';
import { Texture } from 'three';
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { SPATIAL_LIMITS } from '../spatial/limits.ts';
import { messageOf } from '../spatial/serve.ts';
import { type GltfDocument, isInline } from './document.ts';

const KTX2_WIDTH_OFFSET = 20;

/**
 * Loads a model's images in place of the loader, which decodes an image of any size and hides the
 * ones that fail.
 */
export class Textures {
  pixels = 0;
  readonly problems: string[] = [];
  readonly #loaded = new Map<number, Promise<Texture>>();
  readonly #bitmaps: ImageBitmap[] = [];
  readonly #document: GltfDocument;
  readonly #read: (uri: string) => Promise<ArrayBuffer>;

  constructor(document: GltfDocument, read: (uri: string) => Promise<ArrayBuffer>) {
    this.#document = document;
    this.#read = read;
  }

  get areTooLarge(): boolean {
    return this.pixels > SPATIAL_LIMITS.texturePixels;
  }

  attach(parser: GLTFParser): void {
    parser.loadImageSource = async (index, loader) => {
      const loading = this.#loaded.get(index) ?? this.#load(parser, index, loader);
      this.#loaded.set(index, loading);
      return (await loading).clone();
    };
  }

  close(): void {
    for (const bitmap of this.#bitmaps) bitmap.close();
  }

  async #load(parser: GLTFParser, index: number, loader: unknown): Promise<Texture> {
    const { uri, name, bufferView } = this.#document.images?.[index] ?? {};
    try {
      if (!uri && bufferView === undefined)
        throw new Error('It names no file, and the model does not hold it.');
      const bytes: ArrayBuffer = await (uri
        ? this.#read(uri)
        : parser.getDependency('bufferView', bufferView!).catch(damaged));
      return await (loader instanceof KTX2Loader ? this.#transcode(bytes, loader) : this.#decode(bytes));
    } catch (error) {
      const label = uri && !isInline(uri) ? uri : (name ?? `number ${index + 1}`);
      this.problems.push(`Drawn without the texture ${label}. ${messageOf(error)}`);
      throw error;
    }
  }

  #transcode(bytes: ArrayBuffer, loader: KTX2Loader): Promise<Texture> {
    if (bytes.byteLength < KTX2_WIDTH_OFFSET + 8) damaged();
    const [width = 0, height = 0] = new Uint32Array(bytes, KTX2_WIDTH_OFFSET, 2);
    this.#reserve(width * height);
    // The decoder takes the buffer, which another image may share.
    return new Promise<Texture>((resolve, reject) => loader.parse(bytes.slice(), resolve, reject)).catch(
      damaged,
    );
  }

  async #decode(bytes: ArrayBuffer): Promise<Texture> {
    const size = imageDimensionsFromData(new Uint8Array(bytes));
    if (!size) throw new Error('It is not a PNG, JPEG, WebP or AVIF image.');
    this.#reserve(size.width * size.height);
    const bitmap = await createImageBitmap(new Blob([bytes]), {
      premultiplyAlpha: 'none',
      colorSpaceConversion: 'none',
    }).catch(damaged);
    this.#bitmaps.push(bitmap);
    return new Texture(bitmap);
  }

  #reserve(pixels: number): void {
    this.pixels += pixels;
    if (this.areTooLarge) throw new Error('It is too large.');
  }
}

/** Stands in for a decoder's own message, which says nothing that a reviewer can use. */
function damaged(cause?: unknown): never {
  throw new Error('It is damaged or cut short.', { cause });
}
