// Compiled with any of SKIN, TEXTURED, CUTS and SHADOW. See `Variant` in programs.rs.

uniform mat4 view_from_world;

// geometry.rs fills these by their locations, and `instance` in frame.rs says what an instance holds.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 uv;
layout(location = 6) in vec4 x_axis;
layout(location = 7) in vec4 y_axis;
layout(location = 8) in vec4 z_axis;
layout(location = 9) in vec4 origin;
layout(location = 10) in vec4 tint;

out vec3 point, facing;
out vec2 place;
out vec4 paint, tinted;
out vec3 finish;

#ifdef SKIN
// Each bone is five texels, which stand in for an instance's five columns.
uniform highp sampler2D bones;
layout(location = 4) in vec4 joints;
layout(location = 5) in vec4 weights;

vec4 blended(int column) {
    ivec2 size = textureSize(bones, 0);
    vec4 sum = vec4(0.0);
    for (int bone = 0; bone < 4; bone++) {
        int texel = 5 * int(y_axis.w + joints[bone]) + column;
        // three-d puts a texture's first row at the top.
        sum += weights[bone] * texelFetch(bones, ivec2(texel % size.x, size.y - 1 - texel / size.x), 0);
    }
    return sum;
}
#endif

void main() {
#ifdef SKIN
    mat4 columns = mat4(blended(0), blended(1), blended(2), blended(3));
    tinted = blended(4);
#else
    mat4 columns = mat4(x_axis, y_axis, z_axis, origin);
    tinted = tint;
#endif
    finish = vec3(columns[0].w, columns[2].w, columns[3].w);
    point = (columns * vec4(position, 1.0)).xyz;
    facing = mat3(columns) * normal;
    paint = color;
#ifdef TEXTURED
    place = vec2(uv.x, 1.0 - uv.y);
#endif
    gl_Position = view_from_world * vec4(point, 1.0);
}
