import type { RunnableDialect } from '../../engine/driver.ts';
import { type FileKind, type Manifest, hasExtension } from '../../model/manifest.ts';

export const XML_FILES: FileKind = {
  id: 'btcpp',
  title: 'BehaviorTree.CPP XML',
  extensions: ['.xml', '.btproj'],
  claim({ name, text }) {
    const isNamed = hasExtension(name, XML_FILES);
    if (text.trim() === '') return isNamed ? 'sure' : 'no';
    if (/^\s*</.test(text) && /<(root|Behaviou?rTree|TreeNodesModel)\b/i.test(text)) return 'sure';
    return isNamed ? 'maybe' : 'no';
  },
};

export const btcppManifest: Manifest<RunnableDialect> = {
  id: 'btcpp',
  title: 'BehaviorTree.CPP',
  formats: [XML_FILES],
  load: async () => (await import('./dialect.ts')).btcpp,
};
