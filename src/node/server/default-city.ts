/** From the package's root. */
export const DEFAULT_CITY = 'assets/metropolis.city.json';
