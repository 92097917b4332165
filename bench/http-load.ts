import { once } from 'node:events';
import { connect } from 'node:net';
import { percentile } from './measure.ts';

/**
 * Sends GETs on kept-alive loopback connections for a while. It speaks just enough HTTP to find where an answer ends:
 * a full client would be slower than the servers that it compares.
 */
export async function readLoad(port: number, durationMs: number, nextPath: () => string, connections = 16) {
  const latencies: number[] = [];
  const start = performance.now();

  async function keepAsking() {
    const socket = connect({ port, host: '127.0.0.1', noDelay: true });
    let [askedAt, missing] = [0, 0];
    const ask = () => {
      askedAt = performance.now();
      if (askedAt - start > durationMs) socket.end();
      else socket.write(`GET ${nextPath()} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n\r\n`);
    };
    socket.once('connect', ask).on('data', (bytes) => {
      if (missing === 0) {
        const head = bytes.toString('latin1', 0, bytes.indexOf('\r\n\r\n') + 4);
        if (!head.startsWith('HTTP/1.1 200')) socket.destroy(new Error(`The server answered: ${head}`));
        missing = head.length + Number(/content-length: (\d+)/i.exec(head)?.[1]);
      }
      missing -= bytes.length;
      if (missing > 0) return;
      latencies.push(performance.now() - askedAt);
      ask();
    });
    await once(socket, 'close');
  }

  await Promise.all(Array.from({ length: connections }, keepAsking));
  return { perSecond: (latencies.length / (performance.now() - start)) * 1000, p99: percentile(latencies, 0.99) };
}
