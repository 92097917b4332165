import { useSyncExternalStore } from 'react';
import type { Edit } from '../../city/edits.ts';
import type { Position } from '../../city/lie.ts';
import { messageOf, Refusal } from '../../city/refusal.ts';
import type { Game } from '../../ui/game.ts';
import type { Session } from '../session.ts';

export const TABS = ['Modules', 'Palette', 'Atmosphere', 'Styles'] as const;

interface View {
  tab: (typeof TABS)[number];
  picked?: Position;
  /** Whether the next click picks a cell instead of painting it. */
  picking: boolean;
  /** Why the last thing asked for was refused. */
  refusal?: string;
}

/** What the pane asks of the rest of the editor. */
export interface Commands {
  close(): void;
  download(): void;
  publish(): void;
  open(file: File): void;
}

/** What the City pane shows beside the city itself, and its way to change the city. It lasts while the Inspector is open. */
export class Model {
  view: View = { tab: 'Modules', picking: false };
  private version = 0;
  private readonly listeners = new Set<() => void>();

  constructor(
    readonly game: Game,
    readonly session: Session,
    readonly commands: Commands,
  ) {}

  /** Redraws whatever uses the model. */
  readonly refresh = (): void => {
    this.version++;
    for (const listener of this.listeners) listener();
  };

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  readonly snapshot = (): number => this.version;

  show(changes: Partial<View>): void {
    this.view = { ...this.view, refusal: undefined, ...changes };
    this.refresh();
  }

  /** One step to undo, or part of one while a slider or a colour is being dragged. */
  edit(label: string, edit: Edit, dragging = false): void {
    if (dragging) this.session.extend(label, edit);
    else this.session.apply(label, edit);
    this.show({});
  }

  /** Does what may be refused, and then shows why. */
  async attempt(work: () => unknown, subject = ''): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof DOMException)) throw error;
      this.show({ refusal: `${subject}${messageOf(error)}` });
    }
  }
}

export interface Props {
  model: Model;
}

/** Draws the component again whenever the model or the city changes. */
export function useModel(model: Model): void {
  useSyncExternalStore(model.subscribe, model.snapshot);
}
