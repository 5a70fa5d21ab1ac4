import type { Id, Note, Project } from '../project.ts';
import { withLayout } from './layout.ts';
import { upsert } from './simulation.ts';

export function setNote(project: Project, note: Note): Project {
  return withLayout(project, { notes: upsert(project.layout.notes, ({ id }) => id === note.id, note) });
}

export function removeNotes(project: Project, ids: readonly Id[]): Project {
  const notes = project.layout.notes.filter(({ id }) => !ids.includes(id));
  return notes.length === project.layout.notes.length ? project : withLayout(project, { notes });
}
