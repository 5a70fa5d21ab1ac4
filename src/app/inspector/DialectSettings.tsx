import type { ReactElement } from 'react';
import { givenSettings } from '../../files/scripts.ts';
import type { Setting } from '../../model/dialect.ts';
import { patched } from '../../model/edits/update.ts';
import { allNodes } from '../../model/lookup.ts';
import { portValue, withPort } from '../../model/ports.ts';
import type { Project } from '../../model/project.ts';
import { useDialect, useEditor, useProject } from '../common/hooks.ts';
import { DIALECT_CHOICES, startProjectIn } from '../files/dialects.ts';
import { editOrThrow } from '../session/editor.ts';
import { Empty, Section } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';
import { PortFields } from './Ports.tsx';

function withSetting(project: Project, name: string, value: string | undefined): Project {
  return patched<Project>(project, { settings: withPort(project.settings, name, value) });
}

function SettingField({ setting, project }: { setting: Setting; project: Project }): ReactElement {
  const dialect = useDialect();
  const given = useEditor(({ document }) => portValue(givenSettings(document, dialect), setting.name));
  const setSetting = (name: string, value: string | undefined): void =>
    editOrThrow((edited) => withSetting(edited, name, value?.trim() || given));
  const now = setting.simulated?.(project);
  const unset = setting.simulated?.(withSetting(project, setting.name, given));
  const title = setting.choices?.find(([value]) => value === now?.value)?.[1] ?? now?.value;
  return (
    <>
      <PortFields
        ports={[{ ...setting, default: unset?.value ?? setting.default }]}
        values={project.settings?.filter(({ value }) => value !== given)}
        set={setSetting}
      />
      {now && <Empty>{`${title} is simulated, because ${now.reason}.`}</Empty>}
    </>
  );
}

export function DialectSettings(): ReactElement {
  const { id, title, about, settings = [] } = useDialect();
  const project = useProject();
  const isBlank = project.trees.length === 1 && allNodes(project).length === 0;
  return (
    <Section title={`Dialect: ${title}`}>
      {isBlank && <Select label="Dialect" value={id} options={DIALECT_CHOICES} onChange={startProjectIn} />}
      <Empty>{about}</Empty>
      {settings.map((setting) => (
        <SettingField key={setting.name} setting={setting} project={project} />
      ))}
    </Section>
  );
}
