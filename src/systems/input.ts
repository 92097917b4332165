import { clamp, wrap } from '../city/math.ts';
import type { World } from '../components/world.ts';

const MAX_PITCH = 85;

export function InputSystem({ components: { Pose, Intent }, player, controls, mode }: World): void {
  // Read even while painting, so that nothing piles up for the return to walking.
  const asked = controls?.read();
  if (!asked || mode !== 'walk') return;
  Intent.forward[player] = asked.forward;
  Intent.right[player] = asked.right;
  Intent.run[player] = asked.run;
  Pose.heading[player] = wrap(Pose.heading[player] + asked.turn, 360);
  Pose.pitch[player] = clamp(Pose.pitch[player] + asked.tilt, -MAX_PITCH, MAX_PITCH);
}
