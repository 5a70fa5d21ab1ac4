import { type ReactElement, useEffect, useRef, useState } from 'react';
import { scriptsOf, withoutDraft } from '../../files/scripts.ts';
import { useDialect, useEditor, useOpenProject } from '../common/hooks.ts';
import { VIEW } from '../editing/view-commands.ts';
import { editDocument } from '../session/editor.ts';
import { IconButton } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Empty } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';
import { mountScriptEditor } from './script-editor.ts';
import './script.css';

function Editor({ name }: { name: string }): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => mountScriptEditor(host.current!, name), [name]);
  return <div ref={host} className="code-host" />;
}

/** The project as text. It shows the file of the tree in view, until the user picks another. */
export default function ScriptPane(): ReactElement {
  const scripts = scriptsOf(
    useEditor((state) => state.document),
    useDialect(),
  );
  const view = useEditor((state) => state.view);
  const { key: opening } = useOpenProject();
  const [shown, setShown] = useState<{ name?: string; view?: unknown }>({});
  const following =
    shown.view === view
      ? undefined
      : (scripts.find(({ error }) => error && !shown.name) ??
        scripts.find(({ trees }) => trees.some(({ id }) => id === view.tree)));
  const script = following ?? scripts.find(({ source }) => source.name === shown.name) ?? scripts[0];
  if (!script) return <Empty>This dialect has no text form.</Empty>;
  const { source, error } = script;
  if (shown.view !== view) setShown({ name: source.name, view });
  return (
    <section className="pane" aria-label="Script pane">
      <header className="pane-header">
        {scripts.length > 1 ? (
          <Select
            label="File"
            value={source.name}
            options={scripts.map((other) => [
              other.source.name,
              other.source.name + (other.error ? ' (error)' : ''),
            ])}
            onChange={(name) => setShown({ name, view })}
          />
        ) : (
          <h2 title={source.name}>{source.name}</h2>
        )}
        <IconButton icon="close" label="Close the script" onClick={VIEW.script.run} />
      </header>
      <Editor key={`${opening} ${source.name}`} name={source.name} />
      {error && (
        <p className="inline-problem script-error" role="status">
          <span className="sign error">
            <Icon name="error" size={14} />
          </span>
          <span>
            Line {error.place.line}: {error.message}{' '}
            {script.trees.length > 0 && (
              <button
                type="button"
                className="link"
                onClick={() => editDocument((document) => withoutDraft(document, source))}
              >
                Go back to the last good text
              </button>
            )}
          </span>
        </p>
      )}
    </section>
  );
}
