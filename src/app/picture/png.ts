interface Size {
  readonly width: number;
  readonly height: number;
}

/** Sharp on a high-density screen. */
const FULL_SCALE = 2;
/** Within what every current browser can draw. Safari on a tablet sets the area. */
const LARGEST = { side: 16_384, area: 4096 * 4096 } as const;

/** The size in pixels of a picture's PNG, and how many of them go to one of the picture's own. */
export function pngSize({ width, height }: Size): Size & { readonly scale: number } {
  const scale = Math.min(
    FULL_SCALE,
    LARGEST.side / Math.max(width, height),
    Math.sqrt(LARGEST.area / (width * height)),
  );
  const pixels = (length: number): number => Math.max(1, Math.floor(length * scale));
  return { width: pixels(width), height: pixels(height), scale };
}

/** An SVG file as an address, for an image. */
export function urlOf(svg: string): string {
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
}

export async function toPng(picture: Size & { readonly svg: string }): Promise<Blob> {
  const image = new Image();
  image.src = urlOf(picture.svg);
  await image.decode();
  const { width, height } = pngSize(picture);
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')!.drawImage(image, 0, 0, width, height);
  return canvas.convertToBlob({ type: 'image/png' });
}
