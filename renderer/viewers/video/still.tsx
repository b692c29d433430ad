import { type ReactNode, type RefObject, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { posterOf } from './posters.ts';

interface Props {
  video: RefObject<HTMLVideoElement | null>;
  /** The hash of a clip whose first frame may have been prepared. */
  poster?: string;
  hidden: boolean;
}

function paint(canvas: HTMLCanvasElement, source: CanvasImageSource, width: number, height: number): void {
  Object.assign(canvas, { width, height });
  canvas.getContext('2d', { willReadFrequently: true })!.drawImage(source, 0, 0);
}

/**
 * The frame of a paused video, drawn over it. It paints with the case, before the video has loaded.
 * And Chromium sometimes leaves the old frame on screen after a seek, though the element has the new one.
 */
export function Still({ video, poster = '', hidden }: Props): ReactNode {
  const element = useRef<HTMLCanvasElement>(null);
  const [first] = useState(() => posterOf(poster));
  useLayoutEffect(() => first && paint(element.current!, first, first.width, first.height), [first]);

  useEffect(() => {
    const [canvas, source] = [element.current!, video.current!];
    const listening = new AbortController();
    const copy = (): void => {
      if (source.paused && source.videoWidth > 0)
        paint(canvas, source, source.videoWidth, source.videoHeight);
    };
    let request = source.requestVideoFrameCallback(function onFrame() {
      copy();
      request = source.requestVideoFrameCallback(onFrame);
    });
    for (const event of ['seeked', 'pause']) {
      source.addEventListener(event, copy, { capture: true, signal: listening.signal });
    }
    return () => {
      listening.abort();
      source.cancelVideoFrameCallback(request);
      canvas.width = 0;
    };
  }, [video]);

  return (
    <canvas
      ref={element}
      width={0}
      height={0}
      hidden={hidden}
      className="pointer-events-none absolute inset-0 size-full object-contain"
    />
  );
}
