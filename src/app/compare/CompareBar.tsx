import type { ReactElement } from 'react';
import { useStore } from 'zustand';
import { plural } from '../../model/limits.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { useOpenProject } from '../common/hooks.ts';
import { Icon } from '../ui/Icon.tsx';
import { COMPARE } from './commands.ts';
import { type Comparison, VERSION_NAMES, comparisonOf } from './comparison.ts';
import './compare.css';

function Bar({ comparison }: { comparison: Comparison }): ReactElement {
  const open = useOpenProject();
  const { behaviour } = useStore(comparison.store);
  const { title, views, changes } = comparison;
  const isRun = open !== views.changes;
  return (
    <section className="compare-bar" aria-label="Comparison">
      <Icon name="compare" />
      <strong>Compared with {title}</strong>
      <span className="compare-note">That is the old version. Nothing here can be edited.</span>
      <div className="compare-views" role="group" aria-label="View">
        <button
          type="button"
          className="button"
          aria-pressed={!isRun}
          onClick={() => comparison.show('changes')}
        >
          {changes.length > 0 ? plural(changes.length, 'change') : 'No changes'}
        </button>
        {behaviour?.verdict === 'differs' &&
          (['before', 'after'] as const).map((version) => (
            <button
              key={version}
              type="button"
              className="button"
              aria-pressed={open === views[version]}
              onClick={() => comparison.openRun(version)}
            >
              Run in the {VERSION_NAMES[version]}
            </button>
          ))}
      </div>
      <CommandButton command={COMPARE.close} labelled className="outlined" />
    </section>
  );
}

/** Says what is being compared, and leads to each view of it and back to the project. */
export default function CompareBar(): ReactElement | undefined {
  const comparison = comparisonOf(useOpenProject());
  return comparison && <Bar comparison={comparison} />;
}
