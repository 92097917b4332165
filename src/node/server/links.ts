import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { renderUnicodeCompact } from 'uqr';

/** White on black whatever the terminal's theme, which is how uqr draws. */
const inQrColours = (line: string) => `\x1b[97;40m${line}\x1b[0m`;

export const designersLink = (playersLink: string, token: string) =>
  `${playersLink}#token=${encodeURIComponent(token)}`;

/** The addresses at which others can reach a server that listens on every interface. */
function reachableHosts({ address, family }: AddressInfo): string[] {
  if (address !== '0.0.0.0' && address !== '::') return [family === 'IPv6' ? `[${address}]` : address];
  const external = Object.values(networkInterfaces())
    .flatMap((addresses = []) => addresses)
    .filter((each) => each.family === 'IPv4' && !each.internal);
  return external.length > 0 ? external.map((each) => each.address) : ['127.0.0.1'];
}

/** The token is shown on a terminal alone: anywhere else, the output is a log that others may read. */
export function describeLinks(
  bound: AddressInfo,
  operator: { token: string; keptIn: string },
  terminal: boolean,
): string {
  const [link, ...others] = reachableHosts(bound).map((host) => `http://${host}:${bound.port}/`);
  const players = [`Players:    ${link}`, ...others.map((other) => `      or    ${other}`)];
  if (!terminal) return [...players, `The operator's token is in ${operator.keptIn}.`].join('\n');

  const onLoopback = /^http:\/\/(127\.|\[::1\])/.test(link);
  return [
    '',
    ...players,
    ...(onLoopback ? [] : ['', ...renderUnicodeCompact(link, { border: 2 }).split('\n').map(inQrColours)]),
    '',
    'Keep these two to yourself: they can publish cities and hide notes.',
    `Designer:   ${designersLink(link, operator.token)}`,
    `Moderation: ${designersLink(`${link}moderate.html`, operator.token)}`,
    '',
  ].join('\n');
}
