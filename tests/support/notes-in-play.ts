/** For `page.evaluate`: where each note that rests in the world lies, in metres. It reads bitecs's own tables. */
export function notesInPlay() {
  const { entityComponents } = window.citykit.world[Symbol.for('bitecs_internal')];
  return [...entityComponents].flatMap(([entity, components]) => {
    const field = (name) => [...components].find((component) => name in component)?.[name][entity];
    if (!field('rest')) return [];
    const { origin, across, up } = field('rest').spot;
    const { u, v } = field('value').anchor;
    return { x: origin[0] + across[0] * u + up[0] * v, z: origin[2] + across[2] * u + up[2] * v };
  });
}
