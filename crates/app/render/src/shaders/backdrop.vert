uniform vec3 ahead, rightward, upward;

in vec2 corner;

out vec3 ray;

void main() {
    ray = ahead + rightward * corner.x + upward * corner.y;
    gl_Position = vec4(corner, 0.0, 1.0);
}
