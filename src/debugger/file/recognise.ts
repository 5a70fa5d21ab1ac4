const GZIP_MARK = 0x1f8b;

/** No other file that Tickwood opens is gzipped. */
export async function isRecordingFile(file: Blob): Promise<boolean> {
  return file.size >= 2 && new DataView(await file.slice(0, 2).arrayBuffer()).getUint16(0) === GZIP_MARK;
}

/** Version 3's logs are included, to be refused with the reason. */
export function isLogName(name: string): boolean {
  return /\.(btlog|fbl)$/i.test(name);
}
