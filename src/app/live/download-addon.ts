import { download } from '../files/export.ts';

export async function downloadGodotAddon(): Promise<void> {
  const { zipAddon } = await import('./addon-zip.ts');
  download('tickwood-godot.zip', zipAddon(), 'application/zip');
}
