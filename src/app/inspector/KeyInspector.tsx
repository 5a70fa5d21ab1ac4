import type { ReactElement } from 'react';
import { SCOPE_SEPARATOR } from '../../engine/tree-scope.ts';
import { keyUses } from '../../model/keys.ts';
import type { Located } from '../../model/lookup.ts';
import { useDialect, useProject } from '../common/hooks.ts';
import { KeyHistory } from '../debugging/KeyHistory.tsx';
import { Row } from '../ui/Section.tsx';
import { TextField } from '../ui/TextField.tsx';
import { InspectorHeader } from './InspectorHeader.tsx';
import { KeyFields } from './KeyFields.tsx';
import { renameEverywhere } from './renaming.ts';
import { Uses } from './Uses.tsx';

export function KeyInspector({ name }: { name: string }): ReactElement {
  const [project, dialect] = [useProject(), useDialect()];
  if (dialect.runsJson && name.includes(SCOPE_SEPARATOR))
    return (
      <>
        <InspectorHeader
          icon="key"
          title={name}
          description="A parameter or local of one use of a tree. Open the tree to edit it."
        />
        <KeyHistory name={name} />
      </>
    );
  const uses = keyUses(project, dialect).get(name) ?? [];
  const having = (wanted: string): Located[] => [
    ...new Set(uses.filter(({ access }) => access === wanted).map(({ located }) => located)),
  ];
  return (
    <>
      <InspectorHeader icon="key" title={name} description="A blackboard key." />
      <div className="section">
        <Row caption="Name">
          <TextField
            code
            label="Name of the key"
            value={name}
            onCommit={(text) => renameEverywhere('key', name, text.replace(/^\s*\$/, ''))}
          />
        </Row>
        {dialect.runsJson && <KeyFields key={name} name={name} />}
      </div>
      <KeyHistory name={name} />
      <Uses title="Read by" uses={having('read')} none="No node reads it." />
      <Uses title="Written by" uses={having('write')} none="No node writes it." />
    </>
  );
}
