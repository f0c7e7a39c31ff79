/** Follows the pointer that went down in `start` until it is lifted. */
export function drag(
  start: PointerEvent,
  move: (event: PointerEvent) => void,
  end?: (event: PointerEvent) => void,
): void {
  if (start.button !== 0) return;
  const done = new AbortController();
  const options = { signal: done.signal };
  const finish = (event: PointerEvent) => {
    done.abort();
    end?.(event);
  };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", finish, options);
  addEventListener("pointercancel", finish, options);
}

export const arrows: Record<string, [x: number, y: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
