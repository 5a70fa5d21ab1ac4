import type { ReactElement } from 'react';
import { type Breakpoint, countHits } from '../../debugger/breakpoints.ts';
import { formatCount } from '../../model/limits.ts';
import { locate } from '../../model/lookup.ts';
import { mentionOf } from '../../model/mention.ts';
import { ExpressionField } from '../common/ExpressionField.tsx';
import { useDialect, useProject, useRun, useSampledRevision } from '../common/hooks.ts';
import { inspect } from '../session/inspected.ts';
import { goToNode } from '../session/navigation.ts';
import { removeBreakpoint, updateBreakpoint } from '../session/run/breakpoints.ts';
import { agentsOf } from '../session/run/marks.ts';
import { canStopForAny, isTickless, runStore } from '../session/run/run-store.ts';
import { checkedExpression } from '../session/value-text.ts';
import { IconButton } from '../ui/Button.tsx';
import { NumberField } from '../ui/NumberField.tsx';
import { Empty } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';
import { Windowed } from '../ui/Windowed.tsx';
import { useListed } from './BreakpointCount.tsx';

const TRIGGER_OPTIONS = [
  ['tick', 'Every tick'],
  ['start', 'Start'],
  ['success', 'Success'],
  ['failure', 'Failure'],
  ['halt', 'Halt'],
] as const;
const TICKLESS_TRIGGER_OPTIONS = [['tick', 'Change'], ...TRIGGER_OPTIONS.slice(1)] as const;
const LIVE_AGENT_OPTIONS = [
  ['watched', 'Watched'],
  ['any', 'Any agent'],
] as const;
const MOST_HITS = 1e9;

interface BreakpointRowProps {
  breakpoint: Breakpoint;
  /** The rows around it, whose hits are found together with its own. */
  among: readonly Breakpoint[];
  agents: readonly string[];
  /** The agents to choose from are a live game's. */
  isLive: boolean;
}

function HitCount({ breakpoint, among }: Pick<BreakpointRowProps, 'breakpoint' | 'among'>): string {
  useSampledRevision();
  const playhead = runStore.getState().source?.playhead;
  return formatCount(playhead ? countHits(playhead.recording, breakpoint, playhead.cursor, among) : 0);
}

function BreakpointRow({ breakpoint, among, agents, isLive }: BreakpointRowProps): ReactElement {
  const [project, dialect] = [useProject(), useDialect()];
  const located = breakpoint.node && locate(project, breakpoint.node);
  const name = located ? mentionOf(located.node, dialect) : (breakpoint.key ?? '');
  const change = (fields: Partial<Breakpoint>): void => updateBreakpoint(breakpoint, fields);
  // A robot that can be stopped waits before every tick of the node, though it reports none.
  const hasTicks = useRun(
    (run) =>
      !isTickless(run) ||
      (run.source?.kind === 'live' && run.source.game.waitsAt({ ...breakpoint, on: 'tick' })),
  );
  const choices = [...new Set([...agents, breakpoint.agent ?? ''])].filter(Boolean);
  return (
    <tr>
      <th scope="row">
        <span className="check">
          <input
            type="checkbox"
            aria-label={`Enable breakpoint on ${name}`}
            checked={!breakpoint.disabled}
            onChange={({ target }) => change({ disabled: !target.checked || undefined })}
          />
          <button
            type="button"
            className="link list-title"
            title={located ? `${name}, in ${located.tree.name}` : name}
            onClick={() => (located ? goToNode(located.node.id) : inspect({ kind: 'key', name }))}
          >
            {name}
          </button>
        </span>
      </th>
      <td>
        {located ? (
          <Select
            label={`When to break on ${name}`}
            value={breakpoint.on ?? 'tick'}
            options={hasTicks ? TRIGGER_OPTIONS : TICKLESS_TRIGGER_OPTIONS}
            onChange={(on) => change({ on })}
          />
        ) : (
          <span className="cell-text">Key changes</span>
        )}
      </td>
      {isLive && (
        <td>
          {breakpoint.message === undefined ? (
            <Select
              label={`Agent of ${name}`}
              value={breakpoint.anyAgent ? 'any' : 'watched'}
              options={LIVE_AGENT_OPTIONS}
              onChange={(whose) => change({ anyAgent: whose === 'any' || undefined, agent: undefined })}
            />
          ) : (
            <span className="cell-text" title="Only the watched agent has a log">
              Watched
            </span>
          )}
        </td>
      )}
      {!isLive && agents.length > 1 && (
        <td>
          <Select
            label={`Agent of ${name}`}
            value={breakpoint.agent ?? ''}
            options={[['', 'Any'], ...choices.map((agent) => [agent, agent] as const)]}
            onChange={(agent) => change({ agent: agent || undefined })}
          />
        </td>
      )}
      <td>
        <ExpressionField
          node={breakpoint.node}
          label={`Condition of ${name}`}
          value={breakpoint.condition ?? ''}
          placeholder="always"
          onCommit={(text) => change({ condition: text.trim() ? checkedExpression(text).trim() : undefined })}
        />
      </td>
      <td>
        <NumberField
          whole
          label={`First hit of ${name}`}
          value={breakpoint.fromHit ?? 1}
          min={1}
          max={MOST_HITS}
          onCommit={(fromHit) => change({ fromHit })}
        />
      </td>
      <td>
        <TextField
          label={`Log message of ${name}`}
          value={breakpoint.message ?? ''}
          placeholder="Text, {key}"
          onCommit={(text) => change({ message: text || undefined })}
        />
      </td>
      <td className="muted">
        <HitCount breakpoint={breakpoint} among={among} />
      </td>
      <td className="actions">
        <IconButton
          icon="trash"
          label={`Remove breakpoint on ${name}`}
          onClick={() => removeBreakpoint(breakpoint)}
        />
      </td>
    </tr>
  );
}

export default function Breakpoints(): ReactElement {
  const project = useProject();
  const breakpoints = useListed(project);
  const agents = agentsOf(project);
  const isLive = useRun(canStopForAny);
  if (breakpoints.length === 0)
    return (
      <Empty>
        Click a node’s left margin, or press F9. To break when a key changes, click its dot in the Blackboard
        tab.{isLive && ' Shift+F9 sets one for any agent of the game.'}
      </Empty>
    );
  const columns = [
    ['On', '23%'],
    ['When', 100],
    ...(isLive || agents.length > 1 ? [['Agent', isLive ? 104 : 80] as const] : []),
    ['Only if', undefined],
    ['From hit', 60],
    ['Log instead', undefined],
    ['Hits', 44],
  ] as const;
  return (
    <table className="table">
      <thead>
        <tr>
          {columns.map(([title, width]) => (
            <th key={title} scope="col" style={{ width }}>
              {title}
            </th>
          ))}
          <td className="actions" />
        </tr>
      </thead>
      <tbody>
        <Windowed as="tr" items={breakpoints}>
          {(run) =>
            run.map((breakpoint) => (
              <BreakpointRow
                key={breakpoint.node ?? `$${breakpoint.key}`}
                breakpoint={breakpoint}
                among={run}
                agents={agents}
                isLive={isLive}
              />
            ))
          }
        </Windowed>
      </tbody>
    </table>
  );
}
