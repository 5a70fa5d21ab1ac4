import type { ReactElement } from 'react';
import { treeById } from '../../model/lookup.ts';
import { afterClosing } from '../common/after-closing.ts';
import { NodeSummary } from '../common/NodeSummary.tsx';
import { currentDialect, currentProject, openTree } from '../session/editor.ts';
import { goToNode, goToNote } from '../session/navigation.ts';
import { closeDialog } from '../session/overlays.ts';
import { matchesWords, searchNodes } from '../session/search.ts';
import { type Choice, Chooser } from '../ui/Chooser.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Icon } from '../ui/Icon.tsx';

function choice(id: string, content: ReactElement, go: () => void): Choice {
  return { id, content, choose: () => afterClosing(go) };
}

function summary(icon: string, title: string, note: string | undefined): ReactElement {
  return (
    <>
      <Icon name={icon} size={14} />
      <span className="list-title">{title}</span>
      <span className="list-note">{note}</span>
    </>
  );
}

function search(query: string): Choice[] {
  const project = currentProject();
  const trees = project.trees
    .filter(({ name }) => matchesWords(name, query))
    .map(({ id, name }) => choice(id, summary('reference', name, 'tree'), () => openTree(id)));
  if (query === '') return trees;
  return [
    ...trees,
    ...searchNodes(project, currentDialect(), query).map((located) =>
      choice(located.node.id, <NodeSummary located={located} />, () => goToNode(located.node.id)),
    ),
    ...project.layout.notes
      .filter(({ text }) => matchesWords(text, query))
      .map((note) =>
        choice(note.id, summary('note', note.text, treeById(project, note.tree)?.name), () => goToNote(note)),
      ),
  ];
}

export function SearchDialog(): ReactElement {
  return (
    <Dialog onClose={closeDialog} bare title="Search all trees">
      <Chooser
        label="Search results"
        placeholder="Find a tree, node, argument, comment or note"
        search={search}
      />
    </Dialog>
  );
}
