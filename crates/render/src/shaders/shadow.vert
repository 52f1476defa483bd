uniform mat4 sun_from_world;

in vec3 position;
in vec4 row_x, row_y, row_z;

void main() {
    gl_Position = sun_from_world * vec4(vec4(position, 1.0) * mat3x4(row_x, row_y, row_z), 1.0);
}
