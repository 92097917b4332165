import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { messageOf, quote, Refusal } from '../../city/refusal.ts';
import { type BackendOptions, openBackend } from './backend.ts';
import { describeLinks } from './links.ts';
import { pages } from './pages.ts';

/** How long requests in flight get to finish at shutdown. */
const GRACE_MS = 5000;
/** Longer than a player's pause between polls, and than the usual proxy's wait. */
const KEEP_ALIVE_MS = 65_000;
const IDLE_CHECK_MS = 50;

export interface ServeOptions extends BackendOptions {
  port: number;
  host: string;
  pagesFolder: string;
}

async function listen(server: Server, { port, host }: ServeOptions): Promise<void> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const notHere = `${quote(host)} is not an address of this machine. Use --host 0.0.0.0 for all of them.`;
    const causes: Record<string, string> = {
      EADDRINUSE: `Port ${port} is already in use. Stop the program that has it, or choose another with --port.`,
      EACCES: `This user may not listen on port ${port}. Choose one above 1023 with --port.`,
      EADDRNOTAVAIL: notHere,
      ENOTFOUND: notHere,
      EAI_AGAIN: notHere,
    };
    throw new Refusal(causes[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error));
  }
}

async function drain(server: Server): Promise<void> {
  const idleCheck = setInterval(() => server.closeIdleConnections(), IDLE_CHECK_MS);
  const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await once(server.close(), 'close');
  clearInterval(idleCheck);
  clearTimeout(deadline);
}

/** Listens, opens the database and the city, and answers until `stop`. */
export async function startServing(options: ServeOptions) {
  // The port comes first, so that a server which cannot start publishes nothing.
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  await listen(server, options);
  const early: Parameters<RequestListener>[] = [];
  const keepWaiting: RequestListener = (...request) => early.push(request);
  server.on('request', keepWaiting);

  const backend = await openBackend(options).catch((error) => {
    server.close().closeAllConnections();
    throw error;
  });
  backend.app.notFound(pages(options.pagesFolder, { announce: backend.mods.announce, headingFor: backend.headingFor }));
  const answer = getRequestListener(backend.answer);
  server.off('request', keepWaiting).on('request', answer);
  for (const request of early.splice(0)) answer(...request);

  async function stop(): Promise<void> {
    // Its event streams would otherwise hold the server open.
    backend.mods.close();
    await drain(server);
    await backend.close();
  }
  return { address: server.address() as AddressInfo, backend, stop };
}

/** Serves until the process is asked to stop. */
export async function serve(options: ServeOptions): Promise<void> {
  const { address, backend, stop } = await startServing(options);
  const stopping = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  console.log(describeLinks(address, backend, process.stdout.isTTY));
  await stopping;
  await stop();
  console.error('Stopped.');
}
