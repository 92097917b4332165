import { messageOf } from '../../city/refusal.ts';
import { checkRecipe, type Recipe } from '../../metropolis/recipe.ts';

/** The studio's one piece of state: a recipe that is always valid, and what was wrong with the last change. */
export class Studio {
  problem = '';
  private readonly watchers: ((recipe: Recipe) => void)[] = [];

  constructor(public recipe: Recipe) {}

  /** Calls now, and after every change or refusal. */
  watch(watcher: (recipe: Recipe) => void): void {
    this.watchers.push(watcher);
    watcher(this.recipe);
  }

  /** A change that is refused leaves the recipe as it was. */
  revise(change: (recipe: Recipe) => Recipe): void {
    try {
      const recipe = change(this.recipe);
      checkRecipe(recipe);
      this.recipe = recipe;
      this.report('');
    } catch (error) {
      this.report(messageOf(error));
    }
  }

  report(problem: string): void {
    this.problem = problem;
    for (const watcher of this.watchers) watcher(this.recipe);
  }
}
