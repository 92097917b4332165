import { isIP } from 'node:net';

/** Providers give each home a /56 of IPv6, so any address inside it is the same sender. */
function ipv6Network(address: string): string {
  const canonical = new URL(`http://[${address.replace(/%.*/, '')}]`).hostname.slice(1, -1);
  const [head, tail = []] = canonical.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail].map((hex) =>
    Number.parseInt(hex, 16),
  );
  if (groups.slice(0, 6).join() === '0,0,0,0,0,65535')
    return groups
      .slice(6)
      .flatMap((pair) => [pair >> 8, pair & 255])
      .join('.');
  return [...groups.slice(0, 3), groups[3] >> 8].join(':');
}

/**
 * The network that a request came from. Each trusted proxy adds one address to the end of `X-Forwarded-For`;
 * whatever stands before those was written by the client, and counts for nothing.
 */
export function networkOf(peer: string, forwardedFor: string | undefined, trustedProxies: number): string {
  const hops = [...(forwardedFor?.split(',') ?? []), peer];
  const hop = hops[Math.max(0, hops.length - 1 - trustedProxies)].trim();
  const withoutPort = hop.replace(/^\[(.*)\](:\d+)?$|^([\d.]+):\d+$/, '$1$3');
  const address = isIP(withoutPort) ? withoutPort : peer;
  return isIP(address) === 6 ? ipv6Network(address) : address;
}
