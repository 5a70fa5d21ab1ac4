import type { Setting } from '../../model/dialect.ts';
import { portValue } from '../../model/ports.ts';
import type { Project } from '../../model/project.ts';

export type Version = 3 | 4;

export const VERSION_SETTING: Setting = {
  name: 'version',
  description:
    'The version of BehaviorTree.CPP that loads the file. Some nodes and ports mean different things in each.',
  default: '4',
  choices: [
    ['4', 'Version 4'],
    ['3', 'Version 3'],
  ],
  simulated: (project) => ({
    value: String(versionOf(project)),
    reason: 'the XML has that BTCPP_format or, if it has none, nodes that fit it',
  }),
};

export function versionOf({ settings }: Pick<Project, 'settings'>): Version {
  return portValue(settings, VERSION_SETTING.name) === '3' ? 3 : 4;
}

/** Whether that version has the node type or port. One that names no version is in both. */
export function isInVersion(thing: { readonly version?: Version } | undefined, version: Version): boolean {
  return (thing?.version ?? version) === version;
}
