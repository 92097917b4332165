import { quote, Refusal } from '../../city/refusal.ts';
import { textOf } from '../text.ts';

/** How much of a file's start tells its format. */
export const HEAD_BYTES = 1024;

/** Says what a file is, when its first bytes show that it is not text. */
export function checkIsText(bytes: Uint8Array): void {
  const head = textOf(bytes.subarray(0, HEAD_BYTES));
  if (head.slice(0, 20).includes('OSMHeader')) {
    throw new Refusal(
      'This is an OpenStreetMap PBF file, and CityKit reads the XML form: convert it with "osmium cat place.osm.pbf -o place.osm".',
    );
  }
  if ((bytes[0] === 0x1f && bytes[1] === 0x8b) || /^(BZh\d|PK\p{Cc})/u.test(head)) {
    throw new Refusal('This is a compressed archive: unpack it, and open the file inside.');
  }
  if (/^\0?([\n-~]\0){3}/.test(head))
    throw new Refusal('This is UTF-16 text with no byte-order mark: save it as UTF-8.');
  if (head.includes('\0')) throw new Refusal('This is a binary file, not a city file, a plan or OpenStreetMap XML.');
}

/** Says what a file is, when its first bytes show that it is not XML. */
export function checkIsXml(bytes: Uint8Array): void {
  checkIsText(bytes);
  const text = textOf(bytes.subarray(0, HEAD_BYTES)).trimStart();
  if (bytes.length < HEAD_BYTES && !text) throw new Refusal('The file is empty: the download may have failed.');
  if (/^[{[]/.test(text)) throw new Refusal('This is JSON, not OpenStreetMap XML: export the area as .osm instead.');
  if (/<!doctype html|<html[\s>]/i.test(text)) {
    const [, title] = /<title>([^<]+)/i.exec(text) ?? [];
    const named = title ? ` (${quote(title.trim())})` : '';
    throw new Refusal(`This is an HTML page${named}, not a map: the download probably saved an error page.`);
  }
  if (text && !text.startsWith('<')) throw new Refusal(`This is plain text, not OpenStreetMap XML: ${quote(text)}.`);
}
