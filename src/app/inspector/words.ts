import type { NodeType, Words } from '../../model/node-type.ts';

export function wordsFor(type: NodeType | undefined): Words {
  return type?.words ?? { task: 'Task', label: 'Label', port: 'port', ports: 'Ports' };
}
