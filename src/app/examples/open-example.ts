import type { Document } from '../../files/document.ts';
import { JSON_EXTENSION } from '../../model/json/header.ts';
import { treeNamed } from '../../model/lookup.ts';
import { tab } from '../files/page-tab.ts';
import { IS_SENT } from '../files/sent-page.ts';
import { currentProject, openTree } from '../session/editor.ts';
import { notifyError } from '../session/notices.ts';
import { loadDocument } from '../session/saving/read-files.ts';
import type { ExampleId } from './catalogue.ts';

/** An exported web page has the examples inside it. */
async function addressOf(name: string): Promise<string> {
  if (!IS_SENT) return `examples/${name}`;
  return (await import('./sent-examples.ts')).addressOf(name);
}

export async function fetchExample(id: ExampleId): Promise<Document> {
  const name = id + JSON_EXTENSION;
  const response = await fetch(await addressOf(name)).catch(() => undefined);
  if (!response?.ok)
    throw new Error(
      `Could not load the example ${name}: ${response?.statusText ?? 'there is no connection'}.`,
    );
  return loadDocument([{ name, text: await response.text() }]);
}

/** If the example cannot be loaded, the user is told and the open project stays. */
export async function openExample(id: ExampleId, treeName?: string): Promise<void> {
  try {
    const document = await fetchExample(id);
    const tree = treeNamed(document.project, treeName);
    // Going from one of an example's trees to another must not take the place of the way back.
    const here = currentProject().name === document.project.name && treeNamed(currentProject(), treeName);
    if (here) openTree(here.id);
    else if ((await tab.openStarter(document, tree !== undefined)) && tree) openTree(tree.id);
  } catch (error) {
    notifyError(error);
  }
}
