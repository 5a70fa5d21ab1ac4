import type { Words } from '../../model/dialect.ts';
import { useDialect } from '../common/hooks.ts';

const USUAL: Words = { task: 'Task', label: 'Label', port: 'port', ports: 'Ports' };

export function useWords(): Words {
  return useDialect().words ?? USUAL;
}
