import type { ReactElement } from 'react';
import { patched } from '../../model/edits/update.ts';
import { allNodes } from '../../model/lookup.ts';
import { withPort } from '../../model/ports.ts';
import type { Project } from '../../model/project.ts';
import { useDialect, useProject } from '../common/hooks.ts';
import { DIALECT_CHOICES, startProjectIn } from '../files/dialects.ts';
import { editOrThrow } from '../session/editor.ts';
import { Empty, Section } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';
import { PortFields } from './Ports.tsx';

function setSetting(name: string, value: string | undefined): void {
  editOrThrow((project) => patched<Project>(project, { settings: withPort(project.settings, name, value) }));
}

export function DialectSettings(): ReactElement {
  const { id, title, about, settings = [] } = useDialect();
  const project = useProject();
  const isBlank = project.trees.length === 1 && allNodes(project).length === 0;
  return (
    <Section title={`Dialect: ${title}`}>
      {isBlank && <Select label="Dialect" value={id} options={DIALECT_CHOICES} onChange={startProjectIn} />}
      <Empty>{about}</Empty>
      {settings.length > 0 && <PortFields ports={settings} values={project.settings} set={setSetting} />}
    </Section>
  );
}
