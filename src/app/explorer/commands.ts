import type { Command } from '../common/command.ts';
import { notifyError } from '../session/notices.ts';
import { hasSelectedNode } from '../session/selection.ts';

function loading(name: 'getMeHere' | 'explore' | 'cover'): () => void {
  return () => void import('./searches.ts').then((searches) => searches[name]()).catch(notifyError);
}

export const EXPLORE = {
  reach: {
    title: 'Get me here',
    icon: 'route',
    keywords: 'reach route explore',
    isAvailable: hasSelectedNode,
    run: loading('getMeHere'),
  },
  explore: { title: 'Explore', icon: 'explore', keywords: 'dead nodes rules', run: loading('explore') },
  cover: { title: 'Cover it', icon: 'cover', keywords: 'coverage scenarios tests', run: loading('cover') },
} as const satisfies Record<string, Command>;
