// The sky, and a ground without end that is found by following each pixel's ray.
// `Feature` in programs.rs says what it may be compiled with.

// backdrop.rs fills this. See `Palette` in surroundings.rs for most of it.
layout(std140) uniform Backdrop {
    // X and Z, and then those of its heading.
    vec4 cursor, ring;
    // A radius of 0 hides the mark.
    vec4 cursor_radius, ring_radius;
    vec3 soil;
    float grid;
    vec3 other_soil, sky_marks, ground_kind;
    vec4 ground_marks;
    // How much of each picture shows, and its width over its height.
    vec2 sky_fit, ground_fit;
    // Its strength, its shape, and the heading that it strikes near.
    vec3 bolt;
};
uniform sampler2D sky_picture, ground_picture;

in vec3 ray;

out vec4 result;

const vec3 ACCENT = vec3(0.105, 0.047, 0.913);

// How much of a pixel `blur` metres wide is covered by a ring with an arrow.
float mark(vec4 placed, float radius, vec2 ground, float blur, float thickness) {
    vec2 offset = ground - placed.xy;
    if (radius == 0.0 || length(offset) > radius + 0.4) return 0.0;
    vec2 heading = placed.zw;
    float ahead = dot(offset, heading) - radius;
    float aside = abs(dot(offset, vec2(heading.y, -heading.x)));
    float arrow = max(-ahead, (ahead + aside * 1.9 - 0.22) * 0.47);
    return 1.0 - smoothstep(-blur, blur, min(abs(length(offset) - radius) - thickness, arrow));
}

// Soft patches, from -1 to 1, about three of `place` across.
float patches(vec2 place) {
    return sin(place.x * 0.9 + 1.7 * sin(place.y * 0.6)) * sin(place.y * 1.4 + 1.3 * sin(place.x * 0.45));
}

const float TURN = 6.2831853;
// The slope at which a picture's top edge stands.
const float PICTURE_TOP = 0.24;
// In metres.
const float PICTURE_DEPTH = 6.0;
// Where a beach meets the sea, give or take its waves.
const float SHORE_Z = -7.0;

vec3 scatter(vec3 cell) {
    uvec3 bits = uvec3(ivec3(cell)) * uvec3(1597334677u, 3812015801u, 2798796415u);
    bits = (bits.x ^ bits.y ^ bits.z) * uvec3(1597334677u, 3812015801u, 2798796415u);
    return vec3(bits >> 8u) / 16777216.0;
}

vec3 decorate_sky(vec3 color, vec3 direction) {
    vec3 cells = direction * 70.0, star = scatter(floor(cells));
    float off = length(fract(cells) - 0.25 - 0.5 * star);
    color += sky_marks.x * (0.25 + star.x * star.x) * (1.0 - smoothstep(0.03, 0.14, off))
        * max(smoothstep(0.0, 0.04, direction.y), 1.0 - ground_kind.z);
    // Where there are stars and no air, there are clouds of gas too.
    float gas = max(patches(direction.xy * 5.0 + direction.z * 3.0) + patches(direction.zx * 11.0) * 0.3, 0.0);
    color += sky_marks.x * sky_marks.y * gas * gas * vec3(0.016, 0.006, 0.04);

    float heading = atan(direction.x, direction.z), slope = direction.y / max(length(direction.xz), 1e-4);
    float beams = sin(heading * 23.0 + slope * 9.0 + seconds * 0.4)
        * sin(heading * 37.0 + slope * 12.0 - seconds * 0.3);
    color += air.z * zenith * max(beams, 0.0) * smoothstep(0.0, 0.25, slope)
        * (1.0 - smoothstep(0.6, 2.0, slope)) * 0.5;
    if (sky_fit.x > 0.0) {
        // A whole number of mirrored pairs goes round, so that there is no seam. One is straight behind the stage.
        float count = 2.0 * max(round(TURN / (2.0 * PICTURE_TOP * sky_fit.y)), 1.0);
        vec2 place = vec2(0.5 - (heading / TURN - 0.55) * count, min(slope / PICTURE_TOP, 0.995));
        vec3 seen = textureLod(sky_picture, place, 12.0 * smoothstep(0.95, 1.5, slope / PICTURE_TOP) + 0.5).rgb;
        color = mix(color, mix(pow(seen, vec3(2.2)) * shade_colour, haze, min(air.x * 1.5, 1.0)), sky_fit.x);
    }
    if (bolt.x > 0.0) {
        float along = slope * 40.0;
        float kink = mix(scatter(vec3(floor(along), bolt.y * 999.0, 1.0)).x,
            scatter(vec3(floor(along) + 1.0, bolt.y * 999.0, 1.0)).x, fract(along));
        float aside = abs(mod(heading - bolt.z - (bolt.y - 0.5) * 0.6 - kink * 0.03 + TURN / 2.0, TURN) - TURN / 2.0);
        color += bolt.x * vec3(0.8, 0.85, 1.0) * (1.0 - smoothstep(0.0008, 0.0025, aside) + 0.12 * exp(-aside * 50.0));
    }
    return color;
}

vec3 decorate_ground(vec3 color, vec2 place, vec2 blur, vec3 picture) {
    float near = 1.0 - smoothstep(0.05, 0.6, max(blur.x, blur.y));
    color *= 1.0 + 0.05 * ground_marks.x * sin(place.y * 9.0 + place.x * 3.0 + 5.0 * patches(place * 0.8))
        * (1.0 - smoothstep(0.03, 0.25, blur.y));
    if (ground_marks.y > 0.0) {
        vec3 crater = scatter(vec3(floor(place / 2.5), 7.0));
        float out_from = length(fract(place / 2.5) - 0.3 - 0.4 * crater.xy) / (0.05 + 0.18 * crater.z);
        color *= 1.0 + ground_marks.y * near
            * (0.5 * smoothstep(0.7, 1.0, out_from) - 0.3 - 0.2 * smoothstep(1.0, 1.3, out_from));
    }
    float laid = ground_marks.z + ground_marks.w;
    if (laid > 0.0) {
        // Boards, or paving stones, in rows that are out of step.
        vec2 each = ground_marks.z > ground_marks.w ? vec2(4.0, 0.5) : vec2(1.4, 1.0);
        vec2 board = place * each + vec2(0.0, 0.37 * floor(place.x * each.x));
        vec2 to_joint = abs(fract(board + 0.5) - 0.5) / each / (blur + 0.006);
        float shade = 0.25 * scatter(vec3(floor(board), 3.0)).x - 0.12
            - 0.4 * (1.0 - min(min(to_joint.x, to_joint.y), 1.0));
        color *= 1.0 + laid * shade * (1.0 - smoothstep(0.02, 0.25, blur.x));
    }
    return mix(color, pow(picture, vec3(2.2)), ground_fit.x);
}

// `color` is the lit ground, and `light` what fell on it.
vec3 flood(vec3 color, vec3 light, vec3 point, float sun) {
    float out_to_sea = SHORE_Z - point.z + 0.5 * sin(point.x * 0.35) + 0.15 * sin(point.x * 1.3)
        + 0.35 * sin(seconds * 0.9);
    float depth = mix(out_to_sea, 7.0 + 2.0 * patches(point.xz * 0.2), ground_kind.x);
    vec3 water = mix(vec3(0.08, 0.58, 0.55), vec3(0.005, 0.19, 0.48), smoothstep(0.0, 12.0, depth)) * light;
    float foam = 1.0 - smoothstep(0.15, 0.3, min(depth, abs(depth - 1.3 + 0.2 * sin(point.x * 2.0)) + 0.2));
    water = mix(mix(color, as_water(water, point, sun), smoothstep(-0.6, 1.6, depth)), light * 0.85, foam);
    vec3 wet = color * (1.0 - 0.22 * smoothstep(-1.2, -0.3, depth));
    return mix(color, mix(wet, water, smoothstep(0.0, 0.04, depth)), ground_kind.x + ground_kind.y);
}

void main() {
    vec3 direction = normalize(ray);
    float metres = max(eye.y, 0.01) / max(-direction.y, 1e-5);
    vec3 point = eye + direction * metres;
    vec2 blur = fwidth(point.xz);
    vec3 color = haze;
#ifdef SKY_PART
    color = mix(haze, zenith, smoothstep(0.0, 0.5, sqrt(abs(direction.y)) * 0.95));
    float from_sun = distance(direction, to_sun);
    color += sky_marks.z * (sun_colour + 0.5)
        * (1.0 - smoothstep(0.024, 0.027, from_sun) + 0.004 / (0.02 + from_sun * from_sun * 20.0));
#endif
#ifdef RICH_SKY
    color = decorate_sky(color, direction);
#endif
#ifdef RICH_GROUND
    vec3 picture = texture(ground_picture, 0.5 + point.xz / (PICTURE_DEPTH * vec2(ground_fit.y, -1.0))).rgb;
#endif
#ifdef GROUND_PART
    if (direction.y <= -1e-4 && (eye.y > 0.0 || ground_kind.z > 0.5)) {
        float widest = max(blur.x, blur.y);
        float patchy = 0.5 * patches(point.xz * 0.33) * (1.0 - smoothstep(2.0, 8.0, widest))
            + 0.25 * patches(point.zx * 1.1 + 2.0) * (1.0 - smoothstep(0.5, 2.0, widest));
        vec3 ground = mix(soil, other_soil, 0.4 + 0.8 * patchy);
        float sun = sunlight(point, vec3(0.0), in_near_map(point, vec3(0.0)))
            * min(sqrt(max(to_sun.y, 0.0) / 0.8), 1.0);
        vec3 light = SKY * shade_colour + SUN * 0.85 * sun * sun_colour + lamplight(point, vec3(0.0, 1.0, 0.0));
#ifdef RICH_GROUND
        ground = decorate_ground(ground, point.xz, blur, picture);
#endif
        ground *= light;
#ifdef WATER
        ground = flood(ground, light, point, sun);
#endif
        color = mix(color, mix(haze, ground, clarity(metres)), ground_kind.z);
#ifdef MARKS
        vec2 to_line = abs(fract(point.xz + 0.5) - 0.5) / blur;
        float line = grid * (1.0 - min(min(to_line.x, to_line.y), 1.0)) * (1.0 - smoothstep(0.02, 0.35, widest));
        color = mix(color, color * 0.7 + 0.08 * (1.0 - ground_kind.z), line);
        float soft = 0.4 * length(blur);
        color = mix(color, vec3(1.2), 0.9 * mark(ring, ring_radius.x, point.xz, soft, 0.018));
        color = mix(color, ACCENT, mark(cursor, cursor_radius.x, point.xz, soft, 0.02));
#endif
    }
#endif
    result = for_screen(color);
}
