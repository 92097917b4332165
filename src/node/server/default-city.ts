/** From the package's root. */
export const DEFAULT_CITY = 'assets/harbour-quarter.plan.txt';
