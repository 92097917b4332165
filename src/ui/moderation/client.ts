import type { CityList, ModeratedNote, Page, Selection, Switches } from '../../notes/api.ts';
import { ask, askForJson, cityPath } from '../server.ts';

export type Verdict = 'hide' | 'restore';
export type ModerationClient = ReturnType<typeof moderationClient>;

export function moderationClient(bearer: string) {
  const send = <T>(method: string, path: string, body?: object) =>
    askForJson<T>(`moderation/${path}`, { method, bearer, body: JSON.stringify(body) });

  return {
    cities: () => askForJson<CityList>('cities'),
    switches: () => send<Switches>('GET', 'switches'),
    flip: (switches: Partial<Switches>) => send<Switches>('PATCH', 'switches', switches),
    judge: (verdict: Verdict, selection: Selection) => send<{ changed: number }>('POST', verdict, selection),
    erase: ({ city, id }: ModeratedNote) => ask(`${cityPath(city)}/notes/${id}`, { method: 'DELETE', bearer }),
    list(selection: Selection, cursor?: string) {
      const given = Object.entries({ ...selection, cursor }).filter(([, value]) => value !== undefined);
      const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
      return send<Page<ModeratedNote>>('GET', `notes?${query}`);
    },
  };
}
