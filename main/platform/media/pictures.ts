import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import type { Metadata, Sharp } from 'sharp';
import { IMAGE_SIZES } from '#shared/contracts/media/media.ts';
import { messageOf, Refusal } from '#shared/errors.ts';
import { kindOf } from '#shared/media-formats.ts';
import type { DataFolder } from '../data-folder.ts';
import type { StoredFile } from './files.ts';

const MOST_PIXELS = 100_000_000;
const MOST_BYTES = 128 * 1024 * 1024;
/** Under every model provider's limit once it is in base64. */
const JUDGE_BYTES = 3 * 1024 * 1024;
const SVG_SECONDS = 10;

const BROWSER_FORMATS = ['png', 'apng', 'jpg', 'webp', 'gif', 'avif'];

/** For each use: the longest side, and the formats that serve as they are when small enough. */
const USES = {
  thumbnail: { side: IMAGE_SIZES.thumbnail, formats: BROWSER_FORMATS },
  screen: { side: IMAGE_SIZES.screen, formats: BROWSER_FORMATS },
  full: { side: 16_384, formats: BROWSER_FORMATS },
  judge: { side: 1568, formats: ['png', 'jpg'] },
};
export type PictureUse = keyof typeof USES;

const inTurn = pLimit(2);

export function picturePaths(folder: DataFolder, sha256: string): string[] {
  return Object.keys(USES).map((use) => picturePath(folder, sha256, use));
}

function picturePath(folder: DataFolder, sha256: string, use: string): string {
  return join(folder.root, 'previews', sha256.slice(0, 2), `${sha256}.${use}`);
}

/** The path of a picture fit for this use, made once. Refuses, with the cause, a file that is not one. */
export async function pictureFor(folder: DataFolder, file: StoredFile, use: PictureUse): Promise<string> {
  const path = picturePath(folder, file.sha256, use);
  if (existsSync(path)) return path;
  return inTurn(async () => {
    if (existsSync(path)) return path;
    const converted = await readingImage(file, (image, facts) => convert(file, image, facts, use));
    const scratch = join(folder.temporary, `media-${randomUUID()}`);
    if (converted) await writeFile(scratch, converted, { mode: 0o600, flush: true });
    else await link(file.path, scratch).catch(async () => writeFile(scratch, await readFile(file.path)));
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await rename(scratch, path);
    return path;
  });
}

/** The judge's picture of an image that is not stored. */
export function judgeJpegOf(bytes: Buffer): Promise<Buffer> {
  return inTurn(async () => {
    const { default: sharp } = await import('sharp');
    const { side } = USES.judge;
    try {
      const image = sharp(bytes, { limitInputPixels: MOST_PIXELS }).timeout({ seconds: SVG_SECONDS });
      return await flatJpeg(
        image.autoOrient().resize(side, side, { fit: 'inside', withoutEnlargement: true }),
      );
    } catch {
      throw new Refusal(422, 'It is not an image, is damaged, or has over 100 million pixels');
    }
  });
}

function flatJpeg(image: Sharp): Promise<Buffer> {
  return image.flatten({ background: 'white' }).jpeg({ quality: 90 }).toBuffer();
}

export function measurePicture(
  file: StoredFile,
): Promise<{ width: number; height: number; mayBeAnimated: boolean }> {
  return inTurn(() =>
    readingImage(file, async (_image, { autoOrient, pages = 1 }) => ({
      ...autoOrient,
      // sharp counts the frames of a GIF or a WebP, but not those of a PNG or an AVIF.
      mayBeAnimated: pages > 1 || file.format === 'apng' || file.format === 'avif',
    })),
  );
}

async function readingImage<Result>(
  file: StoredFile,
  work: (image: Sharp, facts: Metadata) => Promise<Result>,
): Promise<Result> {
  if (file.bytes === 0) throw new Refusal(422, 'The file is empty');
  if (kindOf(file.format) !== 'image' || file.gzip) {
    throw new Refusal(422, `The file is not an image: its content is ${file.mediaType}`);
  }
  if (file.bytes > MOST_BYTES) throw new Refusal(422, 'The image is over 128 MB, the most that Assay opens');
  const { default: sharp } = await import('sharp');
  sharp.cache(false);
  // From memory, an SVG has no address of its own, and so can read no other file.
  const bytes = await readFile(file.path);
  try {
    const image = sharp(bytes, { limitInputPixels: false });
    const facts = await image.metadata();
    if (facts.width * facts.height > MOST_PIXELS) {
      const size = `${facts.width} × ${facts.height}`;
      throw new Refusal(422, `The image is ${size}, over the 100 million pixels that Assay opens`);
    }
    return await work(file.format === 'svg' ? image.timeout({ seconds: SVG_SECONDS }) : image, facts);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const format = file.format?.toUpperCase();
    if (/unsupported|not been built/i.test(messageOf(error))) {
      throw new Refusal(422, `Assay cannot decode this ${format} image. Convert it to PNG or JPEG`);
    }
    const problem = /^timeout:/m.test(messageOf(error))
      ? `takes over ${SVG_SECONDS} seconds to draw`
      : 'is damaged or cut short';
    throw new Refusal(422, `The ${format} image ${problem}`);
  }
}

/** Null when the file serves as it is. */
async function convert(
  file: StoredFile,
  image: Sharp,
  facts: Metadata,
  use: PictureUse,
): Promise<Buffer | null> {
  const { side, formats } = USES[use];
  const isSmall = Math.max(facts.width, facts.height) <= side;
  const suitsJudge = file.bytes <= JUDGE_BYTES && (facts.orientation ?? 1) === 1;
  if (isSmall && formats.includes(file.format!) && (use !== 'judge' || suitsJudge)) {
    // Browsers draw half a file without complaint, so decode it to its end here.
    await image.resize(8, 8, { fit: 'fill' }).raw().toBuffer();
    return null;
  }
  const isVector = file.format === 'svg';
  const fitted = image
    .autoOrient()
    .resize(side, side, { fit: 'inside', withoutEnlargement: !isVector || use === 'full' });
  if (use === 'judge') return flatJpeg(fitted);
  if (use === 'full' || facts.hasAlpha) return fitted.png({ compressionLevel: 3 }).toBuffer();
  return fitted.jpeg({ quality: 92, chromaSubsampling: '4:4:4' }).toBuffer();
}
