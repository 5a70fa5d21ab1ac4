import type { ReactElement } from 'react';
import { Refusal } from '../../model/problem.ts';
import { attempt } from '../session/editor.ts';
import { IconButton } from '../ui/Button.tsx';
import { TextField } from '../ui/TextField.tsx';

interface TextListProps {
  /** What one entry is, for the fields' names. */
  noun: string;
  placeholder: string;
  texts: readonly string[];
  suggestions?: readonly string[];
  /** May throw a `Refusal`. */
  onChange: (texts: readonly string[]) => void;
}

/** A field for each of some different texts, and an empty one that adds another. */
export function TextList({ noun, placeholder, texts, suggestions, onChange }: TextListProps): ReactElement {
  function commit(position: number, typed: string): void {
    const text = typed.trim();
    if (text === (texts[position] ?? '')) return;
    if (text && texts.includes(text)) throw new Refusal(`"${text}" is already in the list.`);
    onChange(texts.toSpliced(position, 1, ...(text ? [text] : [])));
  }
  const offered = suggestions?.filter((text) => !texts.includes(text));
  return (
    <>
      {texts.map((text, position) => (
        <div key={`${position} of ${texts.length}`} className="row-controls">
          <TextField
            code
            label={`${noun} ${position + 1}`}
            value={text}
            suggestions={offered}
            onCommit={(typed) => commit(position, typed)}
          />
          <IconButton
            icon="close"
            label={`Remove ${text}`}
            onClick={() => attempt(() => onChange(texts.toSpliced(position, 1)))}
          />
        </div>
      ))}
      <div className="row-controls">
        <TextField
          label={`New ${noun}`}
          value=""
          placeholder={placeholder}
          suggestions={offered}
          onCommit={(typed) => commit(texts.length, typed)}
        />
      </div>
    </>
  );
}
