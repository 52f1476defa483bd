// Shared by the fragment shaders. Colours are linear until `for_screen`.

uniform mat4 view_from_world;
uniform mat4 sun_from_world;
uniform vec3 eye;
uniform float view_distance;
uniform highp sampler2DShadow shadow_map;

uniform vec3 to_sun, haze;
// As multiples of a sunny day's.
uniform vec3 sun_colour, shade_colour;
// How thick the fog is, and how clear the air is without it.
uniform vec2 air;
uniform int lamp_count;
uniform vec3 lamp_places[8], lamp_colours[8];

// 1 in full sun and 0 in full shade, with a soft edge between.
float sunlight(vec3 point) {
    vec3 seen = (sun_from_world * vec4(point, 1.0)).xyz;
    float outside = smoothstep(0.9, 1.0, max(abs(seen.x), abs(seen.y)));
    if (outside >= 1.0 || abs(seen.z) >= 1.0) return 1.0;
    vec3 at = seen * 0.5 + 0.5;
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    float sum = textureLod(shadow_map, at + vec3(texel * vec2(0.45, 1.3), 0.0), 0.0)
        + textureLod(shadow_map, at + vec3(texel * vec2(1.3, -0.45), 0.0), 0.0)
        + textureLod(shadow_map, at + vec3(texel * vec2(-0.45, -1.3), 0.0), 0.0)
        + textureLod(shadow_map, at + vec3(texel * vec2(-1.3, 0.45), 0.0), 0.0);
    return max(sum * 0.25, outside);
}

vec3 in_haze(vec3 color, float metres) {
    float far = max(metres - view_distance * 1.5, 0.0) / (view_distance * 3.0 + 30.0);
    float clear = (1.0 - far / (1.0 + far) * (1.0 - air.y)) * exp(-metres * air.x * (0.03 + 0.25 * air.x));
    return mix(haze, color, clear);
}

// Lamps cast no shadows. Their light wraps a little way round things, as if it had bounced.
vec3 lamplight(vec3 point, vec3 normal) {
    vec3 sum = vec3(0.0);
    for (int lamp = 0; lamp < lamp_count; lamp++) {
        vec3 way = lamp_places[lamp] - point;
        float square = dot(way, way) + 1e-4;
        sum += lamp_colours[lamp] * max(dot(normal, way) * inversesqrt(square) * 0.8 + 0.2, 0.0) * 4.5 / (2.5 + square);
    }
    return sum;
}

vec4 for_screen(vec3 color) {
    return vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
