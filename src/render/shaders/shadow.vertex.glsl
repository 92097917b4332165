attribute vec3 position;
uniform mat4 sunView;

void main() {
  gl_Position = sunView * vec4(position, 1);
}
