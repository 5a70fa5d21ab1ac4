import { type KeyboardEvent, type ReactElement, useId } from 'react';
import { useStore } from 'zustand';
import { formatCount } from '../../model/limits.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { useOpenProject } from '../common/hooks.ts';
import { longerThan } from '../explorer/searches.ts';
import { Empty } from '../ui/Section.tsx';
import { showRow } from '../ui/show-row.ts';
import { Windowed } from '../ui/Windowed.tsx';
import ChangeSigns from './ChangeSigns.tsx';
import { COMPARE } from './commands.ts';
import { type Comparison, VERSION_NAMES, comparisonOf } from './comparison.ts';

function ChangeList({ comparison }: { comparison: Comparison }): ReactElement {
  const { changes } = comparison;
  const at = useStore(comparison.store, (state) => state.at);
  const prefix = useId();
  if (changes.length === 0) return <Empty>No changes. Positions and formatting do not count.</Empty>;

  function onKeyDown(event: KeyboardEvent): void {
    const next = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: changes.length - 1, Enter: at }[
      event.key
    ];
    if (next === undefined) return;
    event.preventDefault();
    comparison.goTo(next);
  }

  return (
    <ul
      className="list padded change-list"
      role="listbox"
      aria-label="Changes"
      aria-activedescendant={at < 0 ? undefined : prefix + at}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <Windowed as="li" items={changes} kept={at}>
        {(run, start) =>
          run.map(({ kind, message, tree }, offset) => (
            <li
              key={start + offset}
              id={prefix + (start + offset)}
              ref={start + offset === at ? showRow : undefined}
              className="list-row wrapping"
              role="option"
              aria-selected={start + offset === at}
              onClick={() => comparison.goTo(start + offset)}
            >
              <ChangeSigns kinds={[kind]} />
              <span className="list-title">{message}</span>
              <span className="list-note">{tree}</span>
            </li>
          ))
        }
      </Windowed>
    </ul>
  );
}

function Verdict({ comparison }: { comparison: Comparison }): ReactElement {
  const { behaviour, seconds } = useStore(comparison.store);
  const heading =
    behaviour?.verdict === 'differs'
      ? `Behaves differently at tick ${formatCount(behaviour.tick)}`
      : behaviour && { same: 'Behaves the same', undecided: 'Behaviour undecided' }[behaviour.verdict];
  return (
    <section className="verdict" aria-label="Behaviour">
      <div role="status">
        <h2>{heading ?? 'Looking for a run that differs…'}</h2>
        <p>{behaviour?.reason}</p>
      </div>
      <div className="verdict-actions">
        {behaviour?.verdict === 'differs' &&
          (['before', 'after'] as const).map((version) => (
            <button
              key={version}
              type="button"
              className="button"
              onClick={() => comparison.openRun(version)}
            >
              Open in the {VERSION_NAMES[version]}
            </button>
          ))}
        {behaviour?.verdict === 'undecided' && behaviour.isOpen && (
          <button
            type="button"
            className="button"
            onClick={() => void comparison.search(longerThan(seconds))}
          >
            Search longer
          </button>
        )}
      </div>
    </section>
  );
}

function Stepper({ comparison }: { comparison: Comparison }): ReactElement | false {
  const [at, { length }] = [useStore(comparison.store, (state) => state.at), comparison.changes];
  return (
    length > 0 && (
      <div className="change-stepper">
        <CommandButton command={COMPARE.previous} />
        <CommandButton command={COMPARE.next} />
        {at >= 0 && `${formatCount(at + 1)} of ${formatCount(length)}`}
      </div>
    )
  );
}

export function ChangeStepper(): ReactElement | undefined {
  const comparison = comparisonOf(useOpenProject());
  return comparison && <Stepper comparison={comparison} />;
}

export default function Changes(): ReactElement | undefined {
  const comparison = comparisonOf(useOpenProject());
  return (
    comparison && (
      <div className="changes">
        <ChangeList comparison={comparison} />
        <Verdict comparison={comparison} />
      </div>
    )
  );
}
