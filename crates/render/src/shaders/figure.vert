// Compiled with any of SKIN, TEXTURED, CUTS and SHADOW. See `Variant` in programs.rs.

uniform mat4 view_from_world;

in vec3 position, normal;
in vec2 uv;
in vec4 color, row_x, row_y, row_z, tint, extra;

out vec3 point, facing;
out vec2 place;
out vec4 paint, tinted;
out vec3 finish;

#ifdef SKIN
// Each bone is five texels, which stand in for an instance's five columns.
uniform highp sampler2D bones;
in vec4 joints, weights;

vec4 blended(int column) {
    ivec2 size = textureSize(bones, 0);
    vec4 sum = vec4(0.0);
    for (int bone = 0; bone < 4; bone++) {
        int texel = 5 * int(extra.y + joints[bone]) + column;
        // three-d puts a texture's first row at the top.
        sum += weights[bone] * texelFetch(bones, ivec2(texel % size.x, size.y - 1 - texel / size.x), 0);
    }
    return sum;
}
#endif

void main() {
#ifdef SKIN
    mat3x4 rows = mat3x4(blended(0), blended(1), blended(2));
    tinted = blended(3);
    finish = blended(4).xzw;
#else
    mat3x4 rows = mat3x4(row_x, row_y, row_z);
    tinted = tint;
    finish = extra.xzw;
#endif
    point = vec4(position, 1.0) * rows;
    facing = vec4(normal, 0.0) * rows;
    paint = color;
#ifdef TEXTURED
    place = vec2(uv.x, 1.0 - uv.y);
#endif
    gl_Position = view_from_world * vec4(point, 1.0);
}
