// The nearest lamps in view: a position from the eye, then a colour.
uniform vec4 lamps[2 * STREAKS];

// A wet surface stretches each lamp into a streak that runs toward the eye.
vec3 streaks(vec3 offset, vec3 mirrored) {
  vec3 sum = vec3(0);
  float flatness = length(mirrored.xz);
  vec2 along = mirrored.xz / flatness;
  for (int i = 0; i < STREAKS; i++) {
    vec3 to = lamps[2 * i].xyz - offset;
    float ahead = max(dot(to.xz, along), .01);
    float aside = (to.x * along.y - to.z * along.x) / (.2 + ahead * .022);
    float above = (to.y / ahead) * flatness / max(mirrored.y, .01);
    float miss = above - 1. / above;
    sum += lamps[2 * i + 1].rgb * exp(-aside * aside - miss * miss * .45);
  }
  return sum * DARK;
}

vec3 waterAt(vec3 offset, vec3 tint, vec3 lamplight) {
  vec3 ray = normalize(offset);
  vec2 p = EYE.xz + offset.xz;
  float calm = 1. / (1. + length(offset) * .018);
  vec2 swell = vec2(noise(p * vec2(.9, 1.5) + TIME * .35), noise(p * vec2(1.6, .8) - TIME * .3 + 40.));
  vec2 chop = vec2(noise(p * 3.7 - TIME * .7), noise(p.yx * 4.1 + TIME * .6));
  vec2 slope = (swell - .5 + (chop - .5) * (.5 + RAIN) * calm) * .17 * calm;
  vec3 mirrored = reflect(ray, normalize(vec3(slope.x, 1, slope.y)));
  mirrored.y = abs(mirrored.y);
  float glancing = pow(1. - abs(ray.y), 4.);
  vec3 body = tint * (SKYLIGHT + KEY_COLOR * .4 + lamplight * .5);
  vec3 glitter = KEY_COLOR * pow(max(dot(mirrored, KEY), 0.), 260.) * 5.;
  return mix(body, skyAlong(mirrored) * .8, .12 + .7 * glancing) + glitter + streaks(offset, mirrored) * .9;
}
