varying vec2 vQuad;
varying vec4 vTint;

void main() {
  float body = max(1. - dot(vQuad, vQuad), 0.);
  gl_FragColor = vec4(finish(vTint.rgb).rgb, vTint.a * body * body);
}
