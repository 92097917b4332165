// npm stands between a process manager and the command, and passes signals on in two ways that would do harm.

export const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
const CHECK_EVERY_MS = 100;
const ECHO_MS = 1000;

/** `npx citykit` and a script of that one command run under a shell, and dash ends on SIGTERM without passing it on. */
export function stopWithShell(): void {
  if (!/^["']?citykit\b[^&]*$/.test(process.env.npm_lifecycle_script ?? '')) return;
  const shell = process.ppid;
  setInterval(() => process.ppid !== shell && process.emit('SIGTERM', 'SIGTERM'), CHECK_EVERY_MS).unref();
}

/** Ctrl+C and systemd signal npm and the server at once, and npm's copy would cut short the stop that has begun. */
export function ignoreEchoedSignals(): void {
  for (const signal of SIGNALS) {
    const ignore = () => {};
    process.prependOnceListener(signal, () => {
      if (process.listenerCount(signal) === 0) return void process.kill(process.pid, signal);
      process.on(signal, ignore);
      setTimeout(() => process.off(signal, ignore), ECHO_MS).unref();
    });
  }
}
