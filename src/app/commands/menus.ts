import { hasSelectedNode, hasSelection } from '../state/selection.ts';
import { ADD } from './add.ts';
import { ARRANGE } from './arrange.ts';
import type { Command } from './command.ts';
import { EDIT } from './edit.ts';
import { NAVIGATE } from './navigate.ts';
import { RUN } from './run.ts';
import { TRAVEL } from './travel.ts';
import { TREE } from './tree.ts';
import { VIEW } from './view.ts';

/** The sections of the context menu for whatever is selected. */
export function selectionMenu(): Command[][] {
  if (hasSelectedNode()) {
    return [
      [NAVIGATE.open, ADD.child, ADD.after, RUN.breakpoint, TRAVEL.forceSuccess, TRAVEL.forceFailure],
      [EDIT.rename, ARRANGE.change, ARRANGE.wrap, ARRANGE.unwrap, ARRANGE.disable, ARRANGE.detach],
      [VIEW.fold, TREE.extract, TREE.inline],
      [EDIT.cut, EDIT.copy, EDIT.paste, EDIT.duplicate, EDIT.delete],
    ];
  }
  if (hasSelection()) return [[EDIT.rename, EDIT.delete]];
  return [
    [ADD.child, ADD.note, EDIT.paste],
    [NAVIGATE.back, NAVIGATE.all, ARRANGE.tidy, VIEW.fit, VIEW.unfoldAll],
  ];
}

export function treeMenu(): Command[][] {
  return [[TREE.entry, TREE.rename, TREE.duplicate, TREE.delete], [TREE.new]];
}
