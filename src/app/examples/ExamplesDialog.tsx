import { type ReactElement, useEffect, useState } from 'react';
import type { Project } from '../../model/project.ts';
import { afterClosing } from '../common/after-closing.ts';
import { closeDialog } from '../session/overlays.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { EXAMPLES } from './catalogue.ts';
import { fetchExample, openExample } from './open-example.ts';
import { Thumbnail } from './Thumbnail.tsx';

function ExampleCard({ example }: { example: (typeof EXAMPLES)[number] }): ReactElement {
  const { id, title, toWatch, toTry } = example;
  const [project, setProject] = useState<Project>();
  useEffect(() => {
    // A card works without its picture, and opening it reports the failure.
    fetchExample(id).then(
      (document) => setProject(document.project),
      () => undefined,
    );
  }, [id]);
  return (
    <button type="button" className="example" onClick={() => afterClosing(() => void openExample(id))}>
      <span className="example-picture" aria-hidden>
        {project && <Thumbnail project={project} />}
      </span>
      <span className="example-title">{title}</span>
      <span>{toWatch}</span>
      <span className="example-try">Try: {toTry}</span>
    </button>
  );
}

export function ExamplesDialog(): ReactElement {
  return (
    <Dialog onClose={closeDialog} title="Examples" width={880}>
      <ul className="example-gallery">
        {EXAMPLES.map((example) => (
          <li key={example.id}>
            <ExampleCard example={example} />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
