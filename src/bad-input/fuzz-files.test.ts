import { readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { CAPTAIN, GUARD, PATROL, SCRIPTS } from '../dialects/beehave/format/testing/samples.ts';
import { DELIVERY, OLD_STYLE, inTree, modelFile } from '../dialects/btcpp/format/testing/samples.ts';
import { DIALECTS, dialectOf } from '../dialects/testing/all.ts';
import { type OpenedFiles, openFiles } from '../files/open.ts';
import { filesToSave } from '../files/save.ts';
import type { Dialect } from '../model/dialect.ts';
import { readProjectJson } from '../model/json/read.ts';
import { writeProjectJson } from '../model/json/write.ts';
import { InputError } from '../model/problem.ts';
import type { Project } from '../model/project.ts';
import { type TextFile, lineAt } from '../model/text-file.ts';
import { runBlockers, validate } from '../model/validate.ts';
import { sandboxPending } from '../simulation/sandbox/sandbox.ts';
import { EXAMPLES_FOLDER, example, exampleText } from '../simulation/testing/play.ts';
import { traceRun } from '../simulation/trace.ts';
import { fuzz } from './testing/fuzz.ts';

/** These concern a file as a whole. */
const LINELESS = ['companion', 'conflict'];

function expectLocated(error: unknown, files: readonly TextFile[]) {
  if (!(error instanceof InputError)) throw error;
  const { text } = files.find(({ name }) => name === error.place.file)!;
  if (LINELESS.includes(error.code)) return;
  expect(error.place.line, `${error.code}: ${error.message}`).toBeGreaterThan(0);
  expect(error.place.line).toBeLessThanOrEqual(lineAt(text, text.length));
}

async function exportAll(project: Project, dialect: Dialect) {
  const json = writeProjectJson(project);
  expect(writeProjectJson(readProjectJson({ name: 'a.json', text: json }, DIALECTS))).toBe(json);
  for (const format of dialect.formats) {
    if (format.portability(project).some(({ severity }) => severity === 'error')) continue;
    const text = format.write(project.trees, undefined, project);
    openFiles([{ name: `a${format.extensions[0]}`, text }], DIALECTS);
  }
  for (const code of dialect.codeExports) {
    const write = await code.load();
    try {
      write(project);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
}

/** Files give a located error, or a project that validates, saves as it was, exports and runs. */
const openingAs =
  (...names: string[]) =>
  async (...texts: string[]) => {
    const files = texts.map((text, at) => ({ name: names[at]!, text }));
    let opened: OpenedFiles;
    try {
      opened = openFiles(files, DIALECTS);
    } catch (error) {
      expectLocated(error, files);
      return false;
    }
    const { project } = opened.document;
    const dialect = dialectOf(project);
    const problems = validate(project, dialect);
    expect(filesToSave(opened.document, dialect, files)).toEqual(files);
    await exportAll(project, dialect);
    if (runBlockers(project, dialect, problems).length > 0) return true;
    await sandboxPending(project);
    const run = traceRun(project, dialect);
    for (let tick = 0; tick < 3; tick++) run.next();
    return true;
  };

const EXAMPLES = readdirSync(EXAMPLES_FOLDER).map((name) => name.replace('.tickwood.json', ''));

function scriptOf(id: string) {
  const project = example(id);
  return dialectOf(project).formats[0]!.write(project.trees, undefined, project);
}

/** An example as a script, with the companion that holds the rest of it. */
function splitExample(id: string) {
  const project = example(id);
  const dialect = dialectOf(project);
  const script = { name: `a${dialect.formats[0]!.extensions[0]}`, text: scriptOf(id) };
  const { document } = openFiles([script], DIALECTS);
  const { trees } = document.project;
  const edited = { ...document, project: { ...project, trees, layout: document.project.layout } };
  return filesToSave(edited, dialect, [script]).map(({ text }) => text);
}

const PANDA = `/* A guard. */
tree("Root")\r
  fallback // [Duty] all day\r
    while not IsHurt
      repeat(2) Attack(0.5, "a b", Mood.Angry, true, $foe)
    //@off Taunt
    random 1 2
      @task("Go left", @"a\\"b")
      tree "Flee"

tree "Flee"
\t@timeout(1.5) race
\t\t@set("n", "n + 1")
\t\tWait 3
`;

fuzz('project JSON', EXAMPLES.map(exampleText), openingAs('a.json'));

fuzz('Panda scripts', [PANDA, PANDA, ...['guard', 'node-tour'].map(scriptOf)], openingAs('a.BT.txt'));

fuzz(
  'a script with its companion',
  ['guard', 'traffic-light'].map(splitExample),
  openingAs('a.BT.txt', 'a.tickwood.json'),
);

fuzz(
  'BehaviorTree.CPP XML',
  [
    DELIVERY,
    OLD_STYLE,
    scriptOf('robot'),
    [
      inTree('<Repeat num_cycles="2">\n<Go to="{a}"/>\n</Repeat>'),
      modelFile('<Action ID="Go">\n<input_port name="to" type="int" default="1"/>\n</Action>'),
    ],
  ],
  openingAs('a.xml', 'b.xml'),
);

const GAME = [GUARD, PATROL, CAPTAIN, ...SCRIPTS.slice(0, 3)];

fuzz(
  'Godot scenes, alone and with their scripts',
  [GUARD.text, GAME.map(({ text }) => text)],
  openingAs(...GAME.map(({ name }) => name)),
);

const HEAD = '"format": "tickwood", "version": 1';

fuzz(
  'trees split between JSON files',
  [
    [
      exampleText('traffic-light'),
      `{${HEAD}, "blackboard": [{"key": "n", "value": 1}], "trees": [
        {"name": "Other", "root": {"id": "a", "type": "not", "children": [{"type": "tree", "name": "Root"}]}}]}`,
    ],
  ],
  openingAs('a.json', 'b.json'),
);
