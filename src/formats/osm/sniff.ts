import { quote, Refusal } from '../../city/refusal.ts';

export const PBF_ADVICE =
  'This is an OpenStreetMap PBF file, and CityKit reads the XML form: convert it with "osmium cat place.osm.pbf -o place.osm".';

const HEAD_BYTES = 1024;

/** Says what a file is, when its first bytes show that it is not XML. */
export function checkIsXml(bytes: Uint8Array): void {
  const head = new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES));
  const text = head.trimStart();
  if (bytes.length < HEAD_BYTES && !text) throw new Refusal('The file is empty: the download may have failed.');
  if (head.slice(0, 20).includes('OSMHeader')) throw new Refusal(PBF_ADVICE);
  if ((bytes[0] === 0x1f && bytes[1] === 0x8b) || /^(BZh\d|PK\p{Cc})/u.test(head)) {
    throw new Refusal('This is a compressed archive: unpack it, and open the .osm file inside.');
  }
  if (/^(..)?<\0/su.test(head)) throw new Refusal('This file is UTF-16 text: save it as UTF-8.');
  if (head.includes('\0')) throw new Refusal('This is a binary file, not OpenStreetMap XML.');
  if (/^[{[]/.test(text)) throw new Refusal('This is JSON, not OpenStreetMap XML: export the area as .osm instead.');
  if (/<!doctype html|<html[\s>]/i.test(text)) {
    const [, title] = /<title>([^<]+)/i.exec(text) ?? [];
    const named = title ? ` (${quote(title.trim())})` : '';
    throw new Refusal(`This is an HTML page${named}, not a map: the download probably saved an error page.`);
  }
  if (text && !text.startsWith('<')) throw new Refusal(`This is plain text, not OpenStreetMap XML: ${quote(text)}.`);
}
