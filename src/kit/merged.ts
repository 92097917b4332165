import { Bucket, type Buckets, QUAD_WORDS } from './buckets.ts';

/** One owner's quads in one key's buffer. Quads past `quads`, up to `room`, are blank. */
interface Run {
  readonly buffer: KeyBuffer;
  start: number;
  quads: number;
  room: number;
}

/** Touched spans closer than this many quads are uploaded as one. */
const UPLOAD_GAP = 64;

/** A key's quads for the whole city, as a list of runs that are replaced in place. */
export class KeyBuffer extends Bucket {
  /** Spans of quads changed since the last upload, as start and end in turn. The uploader empties it. */
  readonly touched: number[] = [];
  live = 0;
  private runs: Run[] = [];
  /** A compaction in progress: runs before `read` have slid down to end at quad `end`, and `kept` of them live. */
  private slide: { read: number; kept: number; end: number } | undefined;

  get wantsCompacting(): boolean {
    return this.slide !== undefined || (this.quads - this.live) * 4 > this.quads;
  }

  append(source: Bucket): Run {
    const run = { buffer: this, start: this.quads, quads: 0, room: source.quads };
    this.reserve(this.quads + source.quads);
    this.quads += source.quads;
    this.runs.push(run);
    this.write(run, source);
    return run;
  }

  write(run: Run, source: Bucket): void {
    this.words.set(source.words.subarray(0, source.quads * QUAD_WORDS), run.start * QUAD_WORDS);
    this.touch(run.start, run.start + source.quads);
    this.truncate(run, source.quads);
  }

  truncate(run: Run, quads: number): void {
    this.blank(run.start + quads, run.start + run.quads);
    this.live += quads - run.quads;
    run.quads = quads;
  }

  /** Slides about this many quads down over the dead ones. The buffer draws correctly between steps. */
  compact(budget: number): void {
    this.slide ??= { read: 0, kept: 0, end: 0 };
    const { runs, slide } = this;
    const firstMoved = slide.end;
    const vacated: number[] = [];
    for (let moved = 0; slide.read < runs.length && moved < budget; slide.read++) {
      const run = runs[slide.read];
      if (run.quads === 0) continue;
      if (run.start > slide.end) {
        this.words.copyWithin(slide.end * QUAD_WORDS, run.start * QUAD_WORDS, (run.start + run.quads) * QUAD_WORDS);
        vacated.push(run.start, run.start + run.quads);
        run.start = slide.end;
        moved += run.quads;
      }
      run.room = run.quads;
      slide.end += run.quads;
      runs[slide.kept++] = run;
    }
    if (vacated.length > 0) this.touch(firstMoved, slide.end);
    for (let i = 0; i < vacated.length; i += 2) this.blank(Math.max(vacated[i], slide.end), vacated[i + 1]);
    if (slide.read < runs.length) return;
    runs.length = slide.kept;
    this.quads = slide.end;
    this.slide = undefined;
  }

  private blank(start: number, end: number): void {
    if (end <= start) return;
    this.words.fill(0, start * QUAD_WORDS, end * QUAD_WORDS);
    this.touch(start, end);
  }

  private touch(start: number, end: number): void {
    const { touched } = this;
    const last = touched.length - 2;
    if (last >= 0 && start <= touched[last + 1] + UPLOAD_GAP && end >= touched[last] - UPLOAD_GAP) {
      touched[last] = Math.min(touched[last], start);
      touched[last + 1] = Math.max(touched[last + 1], end);
    } else touched.push(start, end);
  }
}

/** The city's geometry, merged by material key. An owner is any number that names a part which changes as one. */
export class Merged {
  readonly buffers = new Map<number, KeyBuffer>();
  private readonly owners = new Map<number, Run[]>();

  /** Overwrites each of the owner's runs where the new quads fit; otherwise blanks it and appends. */
  replace(owner: number, buckets: Buckets): void {
    const before = this.owners.get(owner) ?? [];
    const after: Run[] = [];
    for (const source of buckets.all) {
      if (source.quads === 0) continue;
      const run = before.find(({ buffer, room }) => buffer.key === source.key && room >= source.quads);
      run?.buffer.write(run, source);
      after.push(run ?? this.bufferFor(source).append(source));
    }
    for (const run of before) if (!after.includes(run)) run.buffer.truncate(run, 0);
    this.owners.set(owner, after);
  }

  remove(owner: number): void {
    for (const run of this.owners.get(owner) ?? []) run.buffer.truncate(run, 0);
    this.owners.delete(owner);
  }

  /** Works on one key of which a quarter is dead, if there is one. */
  compact(budgetQuads: number): void {
    for (const buffer of this.buffers.values()) {
      if (!buffer.wantsCompacting) continue;
      buffer.compact(budgetQuads);
      return;
    }
  }

  /** Leaves no dead quad in any key, however long that takes. */
  compactAll(): void {
    for (const buffer of this.buffers.values()) {
      while (buffer.quads > buffer.live) buffer.compact(Number.POSITIVE_INFINITY);
    }
  }

  private bufferFor({ key }: Bucket): KeyBuffer {
    const buffer = this.buffers.get(key.index) ?? new KeyBuffer(key);
    this.buffers.set(key.index, buffer);
    return buffer;
  }
}
