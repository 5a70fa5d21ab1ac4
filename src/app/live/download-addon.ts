import { download } from '../ui/download.ts';

export async function downloadGodotAddon(): Promise<void> {
  const { zipAddon } = await import('./addon-zip.ts');
  download('tickwood-godot.zip', zipAddon(), 'application/zip');
}
