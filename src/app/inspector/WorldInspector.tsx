import type { ReactElement } from 'react';
import { patched } from '../../model/edits/update.ts';
import { type Thing, removeThing, updateThing, updateWorld } from '../../model/edits/world.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Project } from '../../model/project.ts';
import { CHARACTER_SHAPES, type Character, type Wall, type World } from '../../model/world.ts';
import { useProject } from '../common/hooks.ts';
import { edit, editOrThrow } from '../session/editor.ts';
import { inspect } from '../session/inspected.ts';
import { formatValue, parseValue } from '../session/value-text.ts';
import { IconButton } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { NumberField } from '../ui/NumberField.tsx';
import { oneTabStop } from '../ui/one-tab-stop.ts';
import { Empty, Row, Section } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';
import { chooseThing } from '../world/world-gestures.ts';
import { InspectorHeader } from './InspectorHeader.tsx';
import { renameEverywhere } from './renaming.ts';

const KINDS = {
  characters: { title: 'Character', icon: 'character' },
  waypoints: { title: 'Waypoint', icon: 'waypoint' },
  walls: { title: 'Wall', icon: 'wall' },
} as const;

const COLOURS = ['red', 'orange', 'yellow', 'green', 'teal', 'blue', 'purple', 'pink', 'gray'];

function Amount({
  label,
  value,
  min = 0,
  onCommit,
}: {
  label: string;
  value: number;
  min?: number;
  onCommit: (value: number) => void;
}): ReactElement {
  return <NumberField label={label} value={value} min={min} max={LIMITS.worldUnits} onCommit={onCommit} />;
}

function SizeRow({
  of,
  change,
}: {
  of: Pick<Wall, 'width' | 'height'>;
  change: (size: { width: number } | { height: number }) => void;
}): ReactElement {
  return (
    <Row caption="Size">
      <Amount label="Width" min={1} value={of.width} onCommit={(width) => change({ width })} />
      <Amount label="Height" min={1} value={of.height} onCommit={(height) => change({ height })} />
    </Row>
  );
}

function CharacterFields({
  character,
  change,
}: {
  character: Character;
  change: (fields: Partial<Character>) => void;
}): ReactElement {
  const { trees, blackboard } = useProject();
  const treeNames = new Set([...trees.map(({ name }) => name), character.tree ?? '']);
  const setOwn = (key: string, text: string): void => {
    const others = character.blackboard.filter((entry) => entry.key !== key);
    change({ blackboard: text.trim() === '' ? others : [...others, { key, value: parseValue(text) }] });
  };
  const keys = new Map([...character.blackboard, ...blackboard].map(({ key, value }) => [key, value]));
  return (
    <>
      <div className="section">
        <Row caption="Tree">
          <Select
            label="Tree of the character"
            value={character.tree ?? ''}
            options={[['', 'None'], ...[...treeNames].filter(Boolean).map((name) => [name, name] as const)]}
            onChange={(tree) => change({ tree: tree || undefined })}
          />
        </Row>
        <Row caption="Look">
          <TextField
            label="Colour"
            value={character.colour}
            suggestions={COLOURS}
            onCommit={(colour) => change({ colour: colour.trim() })}
          />
          <Select
            label="Shape"
            value={character.shape}
            options={CHARACTER_SHAPES.map((shape) => [shape, shape])}
            onChange={(shape) => change({ shape })}
          />
        </Row>
        {(['radius', 'speed', 'sight'] as const).map((field) => (
          <Row key={field} caption={field}>
            <Amount
              label={field}
              min={Number(field === 'radius')}
              value={character[field]}
              onCommit={(value) => change({ [field]: value })}
            />
          </Row>
        ))}
        <Row caption="Team">
          <TextField
            label="Team"
            value={character.team ?? ''}
            placeholder="Against everyone"
            onCommit={(team) => change({ team: team.trim() || undefined })}
          />
        </Row>
        <p className="muted">Teammates share team keys and events, and do not attack each other.</p>
        <label className="check">
          <input
            type="checkbox"
            checked={!!character.steered}
            onChange={({ target }) => change({ steered: target.checked || undefined })}
          />
          I steer it with the keys and the mouse
        </label>
      </div>
      {character.tree !== undefined && keys.size > 0 && (
        <Section title="Its own starting values">
          {[...keys].map(([key, shared]) => {
            const own = character.blackboard.find((entry) => entry.key === key);
            return (
              <Row key={key} caption={key}>
                <TextField
                  code
                  label={`Own start of ${key}`}
                  value={own ? formatValue(own.value) : ''}
                  placeholder={formatValue(shared)}
                  onCommit={(text) => setOwn(key, text)}
                />
              </Row>
            );
          })}
        </Section>
      )}
    </>
  );
}

export function ThingInspector({ world, thing }: { world: World; thing: Thing }): ReactElement {
  const { list, position } = thing;
  const item = world[list][position]!;
  const change = (fields: Partial<Character & Wall>): void =>
    editOrThrow((project) => updateThing(project, list, position, fields));
  const remove = (): void => {
    inspect({ kind: 'world' });
    edit((project) => removeThing(project, thing));
  };
  return (
    <>
      <InspectorHeader {...KINDS[list]}>
        <IconButton icon="trash" label="Remove from the world" onClick={remove} />
      </InspectorHeader>
      <div className="section">
        {'name' in item && (
          <Row caption="Name">
            <TextField
              label="Name in the world"
              value={item.name}
              onCommit={(text) => renameEverywhere('thing', item.name, text)}
            />
          </Row>
        )}
        <Row caption={list === 'characters' ? 'Starts at' : 'Place'}>
          <Amount label="X" value={item.at.x} onCommit={(x) => change({ at: { ...item.at, x } })} />
          <Amount label="Y" value={item.at.y} onCommit={(y) => change({ at: { ...item.at, y } })} />
        </Row>
        {'width' in item && <SizeRow of={item} change={change} />}
      </div>
      {'shape' in item && <CharacterFields character={item} change={change} />}
    </>
  );
}

export function WorldInspector({ world }: { world: World }): ReactElement {
  const things = (['characters', 'waypoints', 'walls'] as const).flatMap((list) =>
    world[list].map((item, position) => ({
      list,
      position,
      name: 'name' in item ? item.name : `Wall ${position + 1}`,
    })),
  );
  return (
    <>
      <InspectorHeader icon="world" title="World" description="Drag things in the world to place them.">
        <IconButton
          icon="trash"
          label="Remove the world"
          onClick={() => edit((project) => patched<Project>(project, { world: undefined }))}
        />
      </InspectorHeader>
      <div className="section">
        <SizeRow of={world} change={(size) => editOrThrow((project) => updateWorld(project, size))} />
      </div>
      <Section title="In it">
        {things.length === 0 && <Empty>Nothing yet.</Empty>}
        <ul ref={oneTabStop} className="list flush">
          {things.map(({ name, ...thing }) => (
            <li key={`${thing.list} ${thing.position}`}>
              <button type="button" className="list-row" onClick={() => chooseThing(thing)}>
                <Icon name={KINDS[thing.list].icon} size={14} />
                <span className="list-title">{name}</span>
              </button>
            </li>
          ))}
        </ul>
      </Section>
    </>
  );
}
