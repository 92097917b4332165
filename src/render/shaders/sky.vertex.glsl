attribute vec3 position;
uniform mat4 view;
uniform mat4 projection;
varying vec3 vRay;

void main() {
  vRay = vec3(position.x / projection[0][0], position.y / projection[1][1], -1) * mat3(view);
  gl_Position = vec4(position.xy, 1, 1);
}
