// Deepens colours and shadows, rolls highlights off, encodes for the screen, and dithers so that gradients never band.
vec4 finish(vec3 color) {
  color = max(mix(vec3(dot(color, vec3(.3, .55, .15))), color, 1.1), 0.);
  color *= 1.4 * (color + .012) / (color + .022);
  color = 1. - exp(-color);
  return vec4(pow(color, vec3(.4545)) + (hash(gl_FragCoord.xy) - .5) / 170., 1.);
}
