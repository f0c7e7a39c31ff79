const headBytes = 12;
const rowBytes = 20;

export const noAction = 65535;

/** One agent of a frame. `x` is NaN if it has no body. */
export interface Figure {
  index: number;
  generation: number;
  x: number;
  z: number;
  kind: number;
  action: number;
  facing: number;
}

/** All agents at one tick, by rising index. */
export class Frame {
  readonly tick: number;
  readonly revision: number;
  readonly figures: Figure[] = [];

  constructor(bytes: ArrayBuffer) {
    const view = new DataView(bytes);
    this.tick = view.getUint32(0, true);
    this.revision = view.getUint32(4, true);
    const end = headBytes + view.getUint32(8, true) * rowBytes;
    for (let at = headBytes; at < end; at += rowBytes) {
      this.figures.push({
        index: view.getUint32(at, true),
        x: view.getFloat32(at + 4, true),
        z: view.getFloat32(at + 8, true),
        kind: view.getUint16(at + 12, true),
        action: view.getUint16(at + 14, true),
        facing: view.getInt16(at + 16, true) / 1e4,
        generation: view.getUint16(at + 18, true),
      });
    }
  }

  at(index: number): Figure | undefined {
    for (let low = 0, high = this.figures.length; low < high;) {
      const middle = (low + high) >> 1;
      const figure = this.figures[middle];
      if (!figure || figure.index === index) return figure;
      if (figure.index < index) low = middle + 1;
      else high = middle;
    }
    return undefined;
  }

  /** The same agent as in another frame, and not a later owner of its index. */
  same(other: Figure): Figure | undefined {
    const found = this.at(other.index);
    return found?.generation === other.generation ? found : undefined;
  }
}

export interface Influence {
  x: number;
  z: number;
  cell: number;
  columns: number;
  rows: number;
  cells: Float32Array;
}

export function readInfluence(bytes: ArrayBuffer): Influence {
  const view = new DataView(bytes);
  return {
    x: view.getFloat32(0, true),
    z: view.getFloat32(4, true),
    cell: view.getFloat32(8, true),
    columns: view.getUint32(12, true),
    rows: view.getUint32(16, true),
    cells: new Float32Array(bytes, 20),
  };
}
