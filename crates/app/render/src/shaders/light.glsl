// Shared by the figures and the backdrop. Colours are linear until `for_screen`.

#ifndef SHADOW
uniform highp sampler2DShadow near_shadows, far_shadows;

// light.rs fills this.
layout(std140) uniform Light {
    mat4 near_from_world, far_from_world;
    vec3 eye;
    float view_distance;
    vec3 to_sun;
    float seconds;
    vec3 zenith;
    float has_ground;
    vec3 haze;
    // As a share of a shadow map's side.
    float shadow_texel;
    // This and `shade_colour` are multiples of a sunny day's.
    vec3 sun_colour;
    float lamp_count;
    vec3 shade_colour;
    // How thick the fog is, how clear the air is without it, and how far under water it all is.
    vec3 air;
    // Each one's place, and then its light.
    vec4 lamps[16];
};

// The sun is warm, the sky is cool, and the ground throws some of both back up.
const vec3 SUN = vec3(0.86, 0.74, 0.52), SKY = vec3(0.46, 0.53, 0.68), BOUNCE = vec3(0.44, 0.41, 0.33);

float soft_shadow(highp sampler2DShadow map, vec3 seen) {
    vec3 at = seen * 0.5 + 0.5;
    float texel = shadow_texel;
    return (textureLod(map, at + vec3(texel * vec2(0.45, 1.3), 0.0), 0.0)
        + textureLod(map, at + vec3(texel * vec2(1.3, -0.45), 0.0), 0.0)
        + textureLod(map, at + vec3(texel * vec2(-0.45, -1.3), 0.0), 0.0)
        + textureLod(map, at + vec3(texel * vec2(-1.3, 0.45), 0.0), 0.0)) / 4.0;
}

// How far out of a shadow map a point is, from 0 to 1.
float outside(vec3 seen) {
    vec3 far = abs(seen);
    return smoothstep(0.85, 1.0, max(max(far.x, far.y), far.z));
}

// Where a point is in the near map. Looking a little way out along the normal keeps a surface from
// shading itself.
vec3 in_near_map(vec3 point, vec3 normal) {
    return (near_from_world * vec4(point + normal * (view_distance * 0.005), 1.0)).xyz;
}

// 1 in full sun and 0 in full shade, with a soft edge between.
float sunlight(vec3 point, vec3 normal, vec3 near) {
    float share = outside(near), sun = 1.0;
#ifdef FAR_SHADOWS
    if (share > 0.0) {
        vec3 far = (far_from_world * vec4(point + normal * view_distance * 0.02, 1.0)).xyz;
        if (outside(far) < 1.0) sun = max(soft_shadow(far_shadows, far), outside(far));
    }
#endif
    if (share < 1.0) sun = mix(soft_shadow(near_shadows, near), sun, share);
#ifdef UNDERWATER
    // The waves above gather it into a net.
    vec2 wave = sin(point.xz * 2.1 + 1.4 * sin(point.zx * 1.3 + seconds) + seconds * 0.6);
    sun *= 1.0 + air.z * (0.9 * pow(1.0 - abs(wave.x + wave.y) / 2.0, 5.0) - 0.4);
#endif
    return sun;
}

// How much of its own colour is left to what is so far off. The rest is haze.
float clarity(float metres) {
    float far = max(metres - view_distance * 1.5, 0.0) / (view_distance * 12.0 + 380.0);
    float thickness = far * ((1.0 - air.y) + air.z * 22.0) + metres * (air.x * (0.03 + 0.25 * air.x) + air.z * 0.012);
    return exp(-thickness);
}

// Lamps cast no shadows. Their light wraps a little way round things, as if it had bounced.
vec3 from_lamp(vec4 place, vec4 light, vec3 point, vec3 normal) {
    vec3 way = place.xyz - point;
    float square = dot(way, way) + 1e-4;
    return light.rgb * (max(dot(normal, way) * inversesqrt(square) * 0.8 + 0.2, 0.0) * 4.5 / (2.5 + square));
}

vec3 lamplight(vec3 point, vec3 normal) {
    vec3 sum = vec3(0.0);
#ifdef FEW_LAMPS
    sum = from_lamp(lamps[0], lamps[1], point, normal) + from_lamp(lamps[2], lamps[3], point, normal);
#endif
#ifdef LAMPS
    for (int lamp = 0; lamp < int(lamp_count); lamp++) {
        sum += from_lamp(lamps[2 * lamp], lamps[2 * lamp + 1], point, normal);
    }
#endif
    return sum;
}

// Lit water of this colour, with the sky and the sun in its ripples.
vec3 as_water(vec3 color, vec3 point, float sun) {
    vec3 to_eye = normalize(eye - point);
    vec2 place = point.xz * 3.0;
    vec2 ripple = sin(place + 1.6 * sin(place.yx * 0.6 + seconds * 0.9) + seconds * 1.3)
        + 0.5 * sin(place.yx * 2.3 + 1.2 * sin(place * 1.1 - seconds) - seconds * 1.9);
    float near = 1.0 / (1.0 + distance(eye, point) * 0.04);
    vec3 normal = normalize(vec3(ripple.x, 11.0 / near, ripple.y));
    vec3 mirrored = reflect(-to_eye, normal);
    float grazing = 1.0 - max(dot(normal, to_eye), 0.0);
    color = mix(color, mix(haze, zenith, min(abs(mirrored.y) * 2.5, 1.0)), 0.05 + 0.5 * pow(grazing, 4.0));
    float crest = smoothstep(1.75, 2.1, ripple.x + ripple.y) * near * 0.3;
    return color + (crest + 1.5 * pow(max(dot(mirrored, to_sun), 0.0), 200.0) * sun) * sun_colour;
}

// Tone mapping: what is bright is squeezed under white as a whole, so that it keeps its hue.
vec4 for_screen(vec3 color) {
    const float KNEE = 0.75;
    float peak = max(max(color.r, color.g), color.b), over = peak - KNEE;
    if (over > 0.0) {
        float squeezed = KNEE + (1.0 - KNEE) * (1.0 - exp(-over / (1.0 - KNEE)));
        color = mix(color * squeezed / peak, vec3(squeezed), 1.0 - exp(0.2 * (squeezed - peak)));
    }
    // Within one level of the power of 1 / 2.2, which is far slower in software.
    vec3 root = sqrt(max(color, 0.0));
    return vec4(0.9711 * root + 0.0866 * sqrt(root) - 0.0577 * root * root, 1.0);
}
#endif
