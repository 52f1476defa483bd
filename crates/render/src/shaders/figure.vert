uniform mat4 screen_from_world;

in vec3 position, normal;
in vec4 color, row_x, row_y, row_z, tint, extra;

out vec3 point, facing, paint;
out vec4 glow;
out float opacity;

void main() {
    mat3x4 rows = mat3x4(row_x, row_y, row_z);
    point = vec4(position, 1.0) * rows;
    facing = vec4(normal, 0.0) * rows;
    paint = color.rgb;
    glow = tint;
    opacity = extra.x;
    gl_Position = screen_from_world * vec4(point, 1.0);
}
