import { dialectOf } from '../../dialects/loader.ts';
import { type Conversion, toCode, toScript } from '../../files/convert.ts';
import type { Document } from '../../files/document.ts';
import type { CodeExport, FileFormat } from '../../model/dialect.ts';
import { editorStore } from '../session/editor.ts';
import { notifyError } from '../session/notices.ts';
import { exportReportStore } from '../session/overlays.ts';
import { downloadFiles } from './export.ts';

async function exportWith(
  what: string,
  convert: (document: Document, name: string) => Promise<Conversion>,
): Promise<void> {
  const { document } = editorStore.getState();
  try {
    const { file, sideFiles = [], problems } = await convert(document, document.project.name);
    if (file) await downloadFiles([file, ...sideFiles]);
    const title = file ? 'Exported, with warnings' : `This cannot be exported as ${what}`;
    if (problems.length > 0) exportReportStore.setState({ report: { title, problems } });
  } catch (error) {
    notifyError(error);
  }
}

export function exportScript(format: FileFormat): void {
  void exportWith(format.title, async (document, name) =>
    toScript(document, dialectOf(document.project), format, name + format.extensions[0]),
  );
}

export function exportCode(code: CodeExport): void {
  void exportWith(code.title, (document, name) => toCode(document, code, name + code.extension));
}
