import { WEATHERS, type Weather } from '../city/atmosphere.ts';
import type { Place } from '../city/city.ts';
import { quote, Refusal } from '../city/refusal.ts';
import { remember, TOKEN } from '../ui/tab-memory.ts';

const numberIn = (text: string) => (text.trim() === '' ? Number.NaN : Number(text));

/** `…&time=21.5&weather=rain` */
export function skyIn(search: URLSearchParams): { fixedHour?: number; fixedWeather?: Weather } {
  const time = search.get('time');
  const weather = search.get('weather');
  const fixedHour = time === null ? undefined : numberIn(time);
  const fixedWeather = WEATHERS.find((each) => each === weather);
  if (fixedHour !== undefined && !(fixedHour >= 0 && fixedHour <= 24)) {
    throw new Refusal(`The address has time=${quote(time ?? '')}, but the time is an hour from 0 to 24, such as 21.5.`);
  }
  if (weather !== null && !fixedWeather) {
    throw new Refusal(`The address has weather=${quote(weather)}, but the weather is one of ${WEATHERS.join(', ')}.`);
  }
  return { fixedHour, fixedWeather };
}

/** `…#at=X,Z,HEADING`. A place that cannot be read is no place, and the visit starts where the city does. */
export function placeIn(fragment: string): Place | undefined {
  const [x, z, heading = 0] = (new URLSearchParams(fragment.replace(/^#/, '')).get('at') ?? '')
    .split(',')
    .map(numberIn);
  return [x, z, heading].every(Number.isFinite) ? { x, z, heading } : undefined;
}

/** Takes the operator's token out of a designer's link at once, so that it is never shared or seen. */
export function keepToken(): void {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const token = fragment.get('token');
  if (token === null) return;
  fragment.delete('token');
  history.replaceState(null, '', `${location.pathname}${location.search}${fragment.size > 0 ? `#${fragment}` : ''}`);
  remember(TOKEN, token);
}
