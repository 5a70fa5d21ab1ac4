import { expect, test } from 'vitest';
import { openFiles } from '../../files/open.ts';
import { filesToSave } from '../../files/save.ts';
import { setEntry } from '../../model/edits/naming.ts';
import { addTree } from '../../model/edits/trees.ts';
import type { Project } from '../../model/project.ts';
import { btcpp } from './dialect.ts';

const text = `<root BTCPP_format="4">
  <BehaviorTree ID="MainTree"><SubTree ID="Part"/></BehaviorTree>
  <BehaviorTree ID="Part"><A/></BehaviorTree>
</root>`;

function savedAfter(change: (project: Project) => Project): string {
  const { document } = openFiles([{ name: 'a.xml', text }], [btcpp]);
  return filesToSave({ ...document, project: change(document.project) }, btcpp)[0]!.text;
}

test('a guessed entry is written only once the user chooses it', () => {
  const tree = { id: 'new', name: 'New', root: null, loose: [] };
  expect(savedAfter((project) => addTree(project, btcpp, tree))).not.toContain('main_tree_to_execute');
  expect(savedAfter((project) => setEntry(project, btcpp, 'MainTree'))).toContain('main_tree_to_execute');
});
