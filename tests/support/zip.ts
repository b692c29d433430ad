import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { openZip } from '#platform/tables/zip.ts';

export function zipBytes(files: Record<string, string | Buffer>) {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), path);
  zip.end();
  return buffer(zip.outputStream);
}

export async function unzip(file: string) {
  using zip = await openZip(file, 'zip');
  const files: Record<string, Buffer> = {};
  for (const entry of zip.entries) files[entry.path] = await buffer(await entry.open());
  return files;
}

const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

function cellXml(value, address) {
  if (typeof value === 'string') return `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
  if (value instanceof Date)
    return `<c r="${address}" s="1"><v>${value.getTime() / 86_400_000 + 25_569}</v></c>`;
  if (typeof value === 'boolean') return `<c r="${address}" t="b"><v>${Number(value)}</v></c>`;
  return `<c r="${address}"><v>${typeof value === 'number' ? value.toPrecision(17) : value}</v></c>`;
}

function sheetXml(rows) {
  const rowXml = (cells, row) =>
    `<row r="${row + 1}">${cells.map((value, column) => cellXml(value, `${'ABCDEFGH'[column]}${row + 1}`)).join('')}</row>`;
  return `<worksheet xmlns="${MAIN}"><sheetData>${rows.map(rowXml).join('')}</sheetData></worksheet>`;
}

/** A minimal xlsx file with these sheets, each a list of rows. */
export function workbookBytes(sheets: Record<string, unknown[][]>) {
  const each = (xml) =>
    Object.keys(sheets)
      .map((name, index) => xml(name, index + 1))
      .join('');
  return zipBytes({
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>${each(
      (name, id) => `<sheet name="${name}" sheetId="${id}" r:id="rId${id}"/>`,
    )}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each(
      (_name, id) =>
        `<Relationship Id="rId${id}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${id}.xml"/>`,
    )}<Relationship Id="styles" Type="${RELATIONS}/styles" Target="styles.xml"/></Relationships>`,
    'xl/styles.xml': `<styleSheet xmlns="${MAIN}"><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(
      Object.values(sheets).map((rows, index) => [`xl/worksheets/sheet${index + 1}.xml`, sheetXml(rows)]),
    ),
  });
}
