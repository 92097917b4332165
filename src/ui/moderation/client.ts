import { Refusal } from '../../city/refusal.ts';
import type { ApiError, CityList, ModeratedNote, Page, Selection, Switches } from '../../notes/api.ts';

export type Verdict = 'hide' | 'restore';
export type ModerationClient = ReturnType<typeof moderationClient>;

export function moderationClient(token: string) {
  async function ask<T>(method: string, path: string, body?: object): Promise<T> {
    // A header holds ASCII alone, as every token does: anything else can only be a wrong token.
    const headers = { Authorization: `Bearer ${token.replace(/[^ -~]/g, '?')}` };
    const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body) }).catch(() => {
      throw new Refusal('The server cannot be reached.');
    });
    const answer = await response.json().catch(() => undefined);
    if (response.ok) return answer;
    throw new Refusal((answer as ApiError | undefined)?.error ?? `The server answered ${response.status}.`);
  }

  return {
    cities: () => ask<CityList>('GET', 'cities'),
    switches: () => ask<Switches>('GET', 'moderation/switches'),
    flip: (switches: Partial<Switches>) => ask<Switches>('PATCH', 'moderation/switches', switches),
    judge: (verdict: Verdict, selection: Selection) =>
      ask<{ changed: number }>('POST', `moderation/${verdict}`, selection),
    erase: ({ city, id }: ModeratedNote) => ask('DELETE', `cities/${encodeURIComponent(city)}/notes/${id}`),
    list(selection: Selection, cursor?: string) {
      const given = Object.entries({ ...selection, cursor }).filter(([, value]) => value !== undefined);
      const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
      return ask<Page<ModeratedNote>>('GET', `moderation/notes?${query}`);
    },
  };
}
