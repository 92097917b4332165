import type { Game } from '../ui/game.ts';

export function start(_game: Game): void {}
