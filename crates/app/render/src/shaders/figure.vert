// `Feature` in programs.rs says what it may be compiled with.

uniform mat4 screen_from_world;

// geometry.rs fills these by their locations, and `instance` in batch.rs says what an instance holds.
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
#ifdef DRESSED
out float is_dyed;
#else
const float is_dyed = 0.0;
#endif
#ifdef BY_VERTEX
out vec3 by_sky, by_sun, by_lamps, always;
out vec4 sunward;
#endif

#if defined(SKIN) || defined(WELDED) || defined(DRESSED)
uniform highp sampler2D records;

vec4 texel(highp sampler2D table, int index) {
    // A table is 1,024 texels wide.
    return texelFetch(table, ivec2(index & 1023, index >> 10), 0);
}
#endif

#ifdef SKIN
layout(location = 4) in vec4 joints;
layout(location = 5) in vec4 weights;

// Each bone is five texels, which stand in for an instance's five columns.
vec4 blended(int column) {
    vec4 sum = vec4(0.0);
    for (int bone = 0; bone < 4; bone++) {
        sum += weights[bone] * texel(records, int(x_axis.w) + 5 * int(joints[bone]) + column);
    }
    return sum;
}
#endif

#ifdef WELDED
layout(location = 4) in vec4 joints;

vec4 blended(int column) {
    return texel(records, int(x_axis.w) + 5 * int(joints.x) + column);
}
#endif

#ifdef DRESSED
const int EXPRESSIONS = 14, FACE_TEXELS = 4;
// Its choice of colour and its place in `motions`, or -1 for none, and whether paint covers it.
layout(location = 11) in vec3 dress;
#endif

#ifdef FACE
// A texel for each expression, for each vertex that moves.
uniform highp sampler2D motions;

vec3 expression() {
    vec3 sum = vec3(0.0);
    for (int four = 0; four < FACE_TEXELS && dress.y >= 0.0; four++) {
        vec4 shown = texel(records, int(y_axis.w) + four);
        for (int one = 0; one < 4; one++) {
            if (shown[one] > 0.0) sum += shown[one] * texel(motions, EXPRESSIONS * int(dress.y) + 4 * four + one).xyz;
        }
    }
    return sum;
}
#endif

void main() {
#if defined(SKIN) || defined(WELDED)
    mat4 columns = mat4(blended(0), blended(1), blended(2), blended(3));
    tinted = blended(4);
#else
    mat4 columns = mat4(x_axis, y_axis, z_axis, origin);
    tinted = tint;
#endif
    finish = vec3(columns[0].w, columns[2].w, columns[3].w);
    vec3 own = position;
    paint = color;
#ifdef DRESSED
    vec4 dye = dress.x < 0.0 ? vec4(1.0) : texel(records, int(y_axis.w) + FACE_TEXELS + int(dress.x));
    paint.rgb *= dye.rgb;
    // What paint does not cover still glows. A dyed surface is no dark detail, however dark it is.
    tinted.a = mix(finish.y, tinted.a, dye.a * dress.z);
    is_dyed = float(dress.x >= 0.0);
#endif
#ifdef FACE
    own += expression();
#endif
    point = (columns * vec4(own, 1.0)).xyz;
    // Cofactors keep it square to a surface that is stretched, or sheared as a stretched body's limb is.
    vec3 x = columns[0].xyz, y = columns[1].xyz, z = columns[2].xyz;
    mat3 cofactors = mat3(cross(y, z), cross(z, x), cross(x, y));
    bool is_mirrored = dot(cofactors[0], x) < 0.0;
    facing = cofactors * (is_mirrored ? -normal : normal);
#ifdef BY_VERTEX
    facing = normalize(facing);
    Tones toned = tones(point, facing, paint.rgb, tinted, finish, is_dyed, sheen, emission);
    float clear = clarity(distance(eye, point));
    by_sky = toned.by_sky * clear;
    by_sun = toned.by_sun * clear;
    by_lamps = toned.by_lamps * clear;
    always = mix(haze, toned.always, clear);
    sunward = vec4(in_near_map(point, facing), dot(facing, to_sun));
#endif
#if defined(TEXTURED) || defined(MAPPED)
    place = vec2(uv.x, 1.0 - uv.y);
#endif
    gl_Position = screen_from_world * vec4(point, 1.0);
#ifdef WELDED
    // A part that another pass draws is put out of view.
    if (finish.x < kept.z || finish.x >= kept.w) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif
}
