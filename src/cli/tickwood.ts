#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { DEFAULT_PORT } from '../live/link.ts';
import { describeError } from '../model/problem.ts';
import { SEED_RANGE } from '../model/scenario.ts';
import { DEFAULT_SETTINGS } from '../simulation/simulation.ts';
import { addStandIn } from './acts-like.ts';
import { check } from './check.ts';
import { OUTPUT_ENDINGS, convert, outputName } from './convert.ts';
import { type DiffOptions, diff, pageName } from './diff.ts';
import { type EditOptions, edit } from './edit.ts';
import { explore, jsonName } from './explore.ts';
import { reportName } from './junit.ts';
import { addStub, seconds, wholeNumber } from './options.ts';
import { Exit, UsageError, tell } from './output.ts';
import { addAssignment, eachOption } from './overrides.ts';
import { robotAddress } from './robot/address.ts';
import { run } from './run.ts';
import { testScenarios } from './scenarios.ts';

const APP_FOLDER = fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url));

function exitingWith<Options>(
  command: (files: string[], options: Options) => Promise<Exit>,
): (files: string[], options: Options) => Promise<void> {
  return async (files, options) => {
    process.exitCode = await command(files, options);
  };
}

const program = new Command('tickwood')
  .description('Opens the behaviour-tree editor in your browser, with the files as one project.')
  .version(version)
  .enablePositionalOptions()
  .exitOverride()
  .showHelpAfterError('Add --help to see the usage.')
  .usage('[options] [files...]\n       tickwood <command> [options] <files...>')
  .argument(
    '[files...]',
    'Tickwood JSON, Panda BT scripts, BehaviorTree.CPP XML, Godot scenes, a robot’s .btlog, or any folder',
  )
  .option(
    '--port <n>',
    `0 picks a free one (default: ${DEFAULT_PORT} or the next free)`,
    wholeNumber(0, 65_535),
  )
  .option('--no-open', 'print the address without opening a browser')
  .option(
    '--robot <host[:port]>',
    'watch a running BehaviorTree.CPP 4 robot (default port: 1667)',
    robotAddress,
  )
  .option('--control', 'let breakpoints stop that robot, and results be forced on it')
  .action(exitingWith((files, options: EditOptions) => edit(files, options, APP_FOLDER)));

program
  .command('check')
  .description('list the problems in a project, or in all that a folder holds')
  .argument('<files...>')
  .option('--json', 'print one JSON object')
  .action(exitingWith(check));

program
  .command('convert')
  .description('write a project in another format')
  .argument('<files...>')
  .requiredOption('-o, --output <file>', `the file to write, ending in ${OUTPUT_ENDINGS}`, outputName)
  .option('--force', 'replace the output even if work in it would be lost')
  .action(exitingWith(convert));

program
  .command('run')
  .description('run a project with stubs for its tasks')
  .argument('<files...>')
  .option('--ticks <n>', 'how many ticks to run', wholeNumber(0, Number.MAX_SAFE_INTEGER), 10)
  .option('--dt <seconds>', 'the length of a tick (default: 1/60)', seconds)
  .option(
    '--seed <n>',
    'seeds the random nodes and the autopilot',
    wholeNumber(SEED_RANGE.min, SEED_RANGE.max),
    DEFAULT_SETTINGS.seed,
  )
  .option('--stub <task=RRS>', "a task's results, call by call, cycling; repeatable", addStub)
  .option(
    '--acts-like <node=type[,port=value]>',
    'the built-in type that a composite or decorator of yours runs as; repeatable',
    addStandIn,
  )
  .option('--autopilot', 'let tasks with no stub act plausibly, and supply what the game would')
  .option('--json', 'print one JSON object a tick')
  .action(exitingWith(run));

program
  .command('test')
  .description("run a project's scenarios")
  .argument('<files...>')
  .option('--json', 'print one JSON object')
  .action(exitingWith(testScenarios));

program
  .command('explore')
  .description('find which nodes can run, and whether the rules hold, whatever the game does')
  .argument('<files...>')
  .option(
    '--seconds <n>',
    'how long to search at most (default: until a second brings nothing, up to 10)',
    seconds,
  )
  .option(
    '--save <file>',
    'write the project as JSON, with scenarios that reach all that was reached',
    jsonName,
  )
  .option('--json', 'print one JSON object')
  .action(exitingWith(explore));

for (const command of program.commands.filter((one) => ['check', 'test', 'explore'].includes(one.name()))) {
  command
    .option('--strict', 'fail on warnings too, and so on a tree file that cannot be read')
    .option('--junit <file>', 'also write the results as JUnit XML', reportName)
    .option('--force', 'replace a file that is written even if work in it would be lost');
}

program
  .command('diff')
  .description('say what changed between two versions of a project, and whether they behave differently')
  .argument('<old>', 'a file or folder, or REV:PATH in git')
  .argument('<new>', 'the same')
  .option('--seconds <n>', 'how long to search for a run in which they differ', seconds)
  .option('-o, --output <file>', 'also write a web page that shows the changes', pageName)
  .option('--force', 'replace that file even if work in it would be lost')
  .option('--path <file>', 'read both files as if they lay there, for the temporary copies that git makes')
  .option('--json', 'print one JSON object')
  .action(async (old: string, next: string, options: DiffOptions) => {
    process.exitCode = await diff([old, next], options);
  });

for (const command of [program, ...program.commands]) {
  command
    .option('--tree <name>', 'the tree to start from')
    .option('--set <key=value>', 'a starting value, as JSON or else text; repeatable', addAssignment)
    .option(
      '--setting <name=value>',
      'a setting of the dialect, such as version=2.8.0; repeatable',
      addAssignment,
    );
}

program.hook('preSubcommand', (_, command) => {
  const [early] = eachOption(program.opts());
  if (early) throw new UsageError(`Put ${early[0]} after ${command.name()}.`);
});

// Standard error may be closed, as after `2>&1 | head`, and then there is nowhere to report that.
process.stderr.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? Exit.Fine : Exit.Usage;
  } else if (error instanceof UsageError) {
    tell(`error: ${error.message}`);
    process.exitCode = Exit.Usage;
  } else {
    tell(describeError(error));
    process.exitCode = Exit.Problem;
  }
}
