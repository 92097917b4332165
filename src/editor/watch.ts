/** Does some work whenever it is called with other inputs than the last time. */
export function watch(inputs: () => readonly unknown[], work: () => void): () => void {
  let last: readonly unknown[] | undefined;
  return () => {
    const now = inputs();
    if (now.every((input, i) => input === last?.[i]) && now.length === last?.length) return;
    last = now;
    work();
  };
}
