import type { Command } from '../common/command.ts';
import { RUN } from '../debugging/run-commands.ts';
import { TRAVEL } from '../debugging/travel-commands.ts';
import { EXPLORE } from '../explorer/commands.ts';
import { hasSelectedNode, hasSelection } from '../session/selection.ts';
import { ADD } from './add-commands.ts';
import { ARRANGE } from './arrange-commands.ts';
import { EDIT } from './edit-commands.ts';
import { NAVIGATE } from './navigate-commands.ts';
import { TREE } from './tree-commands.ts';
import { VIEW } from './view-commands.ts';

/** The sections of the context menu for whatever is selected. */
export function selectionMenu(): Command[][] {
  if (hasSelectedNode()) {
    return [
      [
        NAVIGATE.open,
        ADD.child,
        ADD.after,
        EXPLORE.reach,
        RUN.breakpoint,
        RUN.breakpointForAny,
        TRAVEL.forceSuccess,
        TRAVEL.forceFailure,
      ],
      [EDIT.rename, ARRANGE.change, ARRANGE.wrap, ARRANGE.unwrap, ARRANGE.disable, ARRANGE.detach],
      [VIEW.fold, TREE.extract, TREE.inline],
      [EDIT.cut, EDIT.copy, EDIT.paste, EDIT.duplicate, EDIT.delete],
    ];
  }
  if (hasSelection()) return [[EDIT.rename], [EDIT.cut, EDIT.copy, EDIT.paste, EDIT.delete]];
  return [
    [ADD.child, ADD.note, EDIT.paste],
    [NAVIGATE.back, NAVIGATE.all, ARRANGE.tidy, VIEW.fit, VIEW.unfoldAll],
  ];
}

export function treeMenu(): Command[][] {
  return [[TREE.entry, TREE.rename, TREE.duplicate, TREE.delete], [TREE.new]];
}
