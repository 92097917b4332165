import { checkSettings, type Params, resolveParams, type Setting, type Values } from '../../city/params.ts';
import { DEFAULT_FOV } from '../../components/world.ts';

export const SETTINGS = {
  lookSpeed: { default: 1, min: 0.2, max: 3, step: 0.1, unit: '×' },
  invertLook: { default: false },
  fov: { default: DEFAULT_FOV, min: 45, max: 100, step: 1, unit: '°' },
  sound: { default: true },
  volume: { default: 80, min: 0, max: 100, step: 5, unit: '%' },
  quality: { default: 'auto', options: ['low', 'auto', 'high'] },
  headBob: { default: false },
  reducedMotion: { default: 'system', options: ['off', 'system', 'on'] },
} as const satisfies Params;

export type SettingName = keyof typeof SETTINGS;
export type SettingValues = Values<typeof SETTINGS>;

const storageKey = (name: string) => `citykit.settings.${name}`;

/** Each is stored apart, so that one that cannot be read costs no other. */
function stored(name: string): Setting | undefined {
  try {
    const value = JSON.parse(localStorage.getItem(storageKey(name)) ?? '');
    checkSettings(SETTINGS, { [name]: value }, 'The settings');
    return value;
  } catch {
    return undefined;
  }
}

/** The player's own choices, kept in the browser. */
export class Settings {
  values: SettingValues;
  private readonly followers: ((values: SettingValues) => void)[] = [];

  constructor() {
    const chosen = Object.keys(SETTINGS).map((name) => [name, stored(name)]);
    this.values = resolveParams(SETTINGS, Object.fromEntries(chosen));
  }

  set(name: SettingName, value: Setting): void {
    this.values = { ...this.values, [name]: value };
    for (const follower of this.followers) follower(this.values);
    try {
      localStorage.setItem(storageKey(name), JSON.stringify(value));
    } catch {
      // Where storage is blocked or full, the choice lasts for this visit.
    }
  }

  /** Calls back now, and after each change. */
  follow(follower: (values: SettingValues) => void): void {
    this.followers.push(follower);
    follower(this.values);
  }
}
