import type { Row } from './measure.ts';

// Runs one file of rows/, and prints its lines of the table.
const rows: AsyncIterable<Row> = (await import(`./rows/${process.argv[2]}.ts`)).default();
for await (const { measure, ours, peer = '', target = '', met } of rows) {
  console.log(`| ${measure} | ${ours} | ${peer} | ${target} | ${met === undefined ? '' : met ? 'yes' : '**no**'} |`);
}
