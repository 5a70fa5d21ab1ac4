import type { ReactElement } from 'react';
import { StubSwitch } from '../../canvas/StubSwitch.tsx';
import { Empty, Section } from '../../ui/Section.tsx';

export function Behaviour({ task }: { task: string }): ReactElement {
  return (
    <Section title="Stub result">
      <StubSwitch task={task} labelled />
      <Empty>Holds for every use of {task}, from the present point of the run on.</Empty>
    </Section>
  );
}
