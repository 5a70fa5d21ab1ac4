import type { ReactElement } from 'react';
import { DIALECTS } from '../../../dialects/registry.ts';
import { patched } from '../../../model/edits/update.ts';
import { allNodes } from '../../../model/lookup.ts';
import { withPort } from '../../../model/ports.ts';
import type { Project } from '../../../model/project.ts';
import { blankDocument, editOrThrow, useDialect, useProject } from '../../state/editor.ts';
import { openStarter } from '../../storage/projects.ts';
import { Empty, Section } from '../../ui/Section.tsx';
import { Select } from '../../ui/Select.tsx';
import { PortFields } from './Ports.tsx';

function setSetting(name: string, value: string | undefined): void {
  editOrThrow((project) => patched<Project>(project, { settings: withPort(project.settings, name, value) }));
}

export function DialectSettings(): ReactElement {
  const { id, title, about, settings = [] } = useDialect();
  const project = useProject();
  const isBlank = project.trees.length === 1 && allNodes(project).length === 0;
  const startIn = (wanted: string): void =>
    void openStarter(blankDocument(DIALECTS.find((dialect) => dialect.id === wanted)));
  return (
    <Section title={`Dialect: ${title}`}>
      {isBlank && (
        <Select
          label="Dialect"
          value={id}
          options={DIALECTS.map((dialect) => [dialect.id, dialect.title])}
          onChange={startIn}
        />
      )}
      <Empty>{about}</Empty>
      <PortFields ports={settings} values={project.settings} set={setSetting} />
    </Section>
  );
}
