/** Hands over a file that is dropped on the page or a part of it, unless an inner part has taken it. */
export function onDroppedFile(target: HTMLElement, open: (file: File) => void, signal?: AbortSignal): void {
  const allow = (event: DragEvent) => event.dataTransfer?.types.includes('Files') && event.preventDefault();
  const take = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    open(file);
  };
  target.addEventListener('dragover', allow, { signal });
  target.addEventListener('drop', take, { signal });
}
