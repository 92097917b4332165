// What is seen through a lit pane: a box of a room, traced from the quad's own coordinates.

float inside(vec2 p, vec2 low, vec2 high, float soft) {
  vec2 edge = smoothstep(-soft, soft, min(p - low, high - p));
  return edge.x * edge.y;
}

// Rows of goods, each of its own height and colour.
vec3 shelves(vec2 p, float phase, float soft) {
  float row = floor(p.y / .5);
  vec2 item = vec2(floor(p.x / (.16 + phase * .2) + row * .37), row + phase * 90.);
  vec2 within = vec2(fract(p.x / (.16 + phase * .2) + row * .37), p.y - row * .5);
  float kind = hash(item);
  vec3 goods = .34 + .25 * cos(6.283 * (hash(floor(item * vec2(.3, 1))) * .55 + phase + vec3(0, .2, .42)));
  vec3 color = mix(vec3(.85 - within.y * .9), goods * (.5 + kind), step(.18, kind) * inside(within, vec2(.1, 0), vec2(.9, .2 + kind * .2), soft));
  color = mix(vec3(.16, .1, .06), color, smoothstep(.05 - soft, .05 + soft, within.y));
  return p.y > 2. ? vec3(.9) : mix(color, vec3(.45), min(soft * 7., 1.));
}

vec3 roomBehind(vec3 ray, vec3 normal, vec2 size, float phase, bool isShop, float pixel) {
  vec3 right = vec3(normal.z, 0, -normal.x);
  vec3 way = vec3(dot(ray, right), ray.y, -dot(ray, normal));
  vec3 from = vec3((vQuad - vec2(.5, 0)) * size, 0);
  vec3 low = vec3(-size.x * .5 - .7, -.65, 0), high = vec3(-low.x, size.y + .35, isShop ? 2.6 : 3.2);
  vec3 reach = (mix(low, high, step(0., way)) - from) / way;
  float travel = min(reach.x, min(reach.y, reach.z));
  vec3 hit = from + way * travel;

  vec3 bulb = vec3((fract(phase * 7.) - .5) * size.x * .6, high.y - .55, 1.3);
  vec3 toBulb = hit - bulb;
  vec3 color = vec3(.3 + (isShop ? 3.4 : 1.7) / (1.2 + dot(toBulb, toBulb) * .7));
  vec2 wall = vec2(travel == reach.x ? hit.z + 9. : hit.x, hit.y - low.y);
  if (travel == reach.y) color *= way.y > 0. ? vec3(.95) : vec3(.5, .38, .28);
  else if (isShop) color *= shelves(wall, phase, pixel + .004);
  else {
    float shift = fract(wall.x * .3 + phase * 13.) / .3;
    float furniture = max(inside(vec2(shift, wall.y), vec2(.3, -1), vec2(1.2, .9 + fract(phase * 29.) * 1.2), pixel + .01), .7 * inside(vec2(shift, wall.y), vec2(1.9, 1.4), vec2(2.6, 1.95), pixel + .01));
    color *= (travel == reach.x ? .72 : .9) * (1. - furniture * vec3(.55, .64, .7));
  }
  vec3 nearest = bulb - from - way * max(dot(bulb - from, way), 0.);
  color += 1.6 * smoothstep(.17 + pixel, .11, length(nearest)) * step(.3, fract(phase * 3.));
  if (isShop) return color;

  // Curtains at the sides, or a blind part of the way down.
  float dressing = fract(phase * 17.);
  vec2 soft = pixel / size;
  float curtain = dressing < .45 ? smoothstep(-soft.x, soft.x, abs(vQuad.x - .5) - .14 - dressing * .45) : 0.;
  float blind = dressing > .72 ? smoothstep(-soft.y, soft.y, vQuad.y - (dressing - .62) * 2.) : 0.;
  float folds = sin(vQuad.x * size.x * 42.) * max(1. - pixel * 14., 0.);
  color = mix(color, vec3(.66, .48, .34) * (1. + .14 * folds), curtain * .92);
  return mix(color, vec3(.8, .7, .55), blind * .94);
}

// How much of a clock face is ink: its ring, its hours and its hands. Beyond the ring it is all ink.
float dialInk(float soft) {
  vec2 p = vQuad * 2. - 1.;
  float radius = length(p);
  float ink = smoothstep(.92 - soft, .92 + soft, radius);
  float fromHour = abs(fract(atan(p.x, p.y) * 1.9099 + .5) - .5) * radius * .52;
  ink = max(ink, smoothstep(.03 + soft, .03 - soft, fromHour) * step(.72, radius));
  for (int hand = 0; hand < 2; hand++) {
    float angle = TENTHS * 6.283 / (hand == 0 ? 120. : 10.);
    vec2 way = vec2(sin(angle), cos(angle));
    float width = hand == 0 ? .055 : .035;
    ink = max(ink, smoothstep(width + soft, width - soft, length(p - way * clamp(dot(p, way), -.1, hand == 0 ? .45 : .7))));
  }
  return ink;
}
