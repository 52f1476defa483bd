// The sky, and a ground without end that is found by following each pixel's ray.
// Without RICH, it is only a plain sky and a grid.

// X, Z, radius and heading. A radius of 0 hides the mark.
uniform vec4 cursor, ring;
// See `Palette` in surroundings.rs.
uniform vec3 zenith, soil, sky_marks;
uniform vec4 ground_marks;

in vec3 ray;

out vec4 result;

const vec3 SHADE = vec3(0.50, 0.58, 0.66);
const vec3 ACCENT = vec3(0.105, 0.047, 0.913);

// How much of a pixel `blur` metres wide is covered by a ring with an arrow.
float mark(vec4 placed, vec2 ground, float blur, float thickness) {
    vec2 offset = ground - placed.xy;
    if (placed.z == 0.0 || length(offset) > placed.z + 0.4) return 0.0;
    vec2 heading = vec2(sin(placed.w), cos(placed.w));
    float ahead = dot(offset, heading) - placed.z;
    float aside = abs(dot(offset, vec2(heading.y, -heading.x)));
    float arrow = max(-ahead, (ahead + aside * 1.9 - 0.22) * 0.47);
    return 1.0 - smoothstep(-blur, blur, min(abs(length(offset) - placed.z) - thickness, arrow));
}

#ifdef RICH
uniform sampler2D sky_picture, ground_picture;
// How much of each picture shows, and its width over its height.
uniform vec2 sky_fit, ground_fit;
// Its strength, its shape, and the heading that it strikes near.
uniform vec3 bolt;

const float TURN = 6.2831853;
// The slope at which a picture's top edge stands.
const float PICTURE_TOP = 0.24;
// In metres.
const float PICTURE_DEPTH = 6.0;

vec3 scatter(vec3 cell) {
    uvec3 bits = uvec3(ivec3(cell)) * uvec3(1597334677u, 3812015801u, 2798796415u);
    bits = (bits.x ^ bits.y ^ bits.z) * uvec3(1597334677u, 3812015801u, 2798796415u);
    return vec3(bits >> 8u) / 16777216.0;
}

vec3 decorate_sky(vec3 color, vec3 direction) {
    vec3 grid = direction * 70.0, star = scatter(floor(grid));
    float off = length(fract(grid) - 0.25 - 0.5 * star);
    color += sky_marks.x * (0.25 + star.x * star.x) * (1.0 - smoothstep(0.03, 0.14, off)) * smoothstep(0.0, 0.04, direction.y);

    float heading = atan(direction.x, direction.z), slope = direction.y / max(length(direction.xz), 1e-4);
    if (sky_fit.x > 0.0) {
        // A whole number of mirrored pairs goes round, so that there is no seam. One is straight behind the stage.
        float count = 2.0 * max(round(TURN / (2.0 * PICTURE_TOP * sky_fit.y)), 1.0);
        vec2 place = vec2(0.5 - (heading / TURN - 0.55) * count, min(slope / PICTURE_TOP, 0.995));
        vec3 seen = textureLod(sky_picture, place, 12.0 * smoothstep(0.95, 1.5, slope / PICTURE_TOP) + 0.5).rgb;
        color = mix(color, mix(pow(seen, vec3(2.2)) * shade_colour, haze, min(air.x * 1.5, 1.0)), sky_fit.x);
    }
    if (bolt.x > 0.0) {
        float along = slope * 40.0;
        float kink = mix(scatter(vec3(floor(along), bolt.y * 999.0, 1.0)).x, scatter(vec3(floor(along) + 1.0, bolt.y * 999.0, 1.0)).x, fract(along));
        float aside = abs(mod(heading - bolt.z - (bolt.y - 0.5) * 0.6 - kink * 0.03 + TURN / 2.0, TURN) - TURN / 2.0);
        color += bolt.x * vec3(0.8, 0.85, 1.0) * (1.0 - smoothstep(0.0008, 0.0025, aside) + 0.12 * exp(-aside * 50.0));
    }
    return color;
}

vec3 decorate_ground(vec3 color, vec2 place, vec2 blur, vec3 picture) {
    float near = 1.0 - smoothstep(0.05, 0.6, max(blur.x, blur.y));
    float waves = sin(place.x * 0.9 + 1.7 * sin(place.y * 0.6)) * sin(place.y * 1.4 + 1.3 * sin(place.x * 0.45));
    color *= 1.0 + 0.09 * ground_marks.y * waves * near;
    if (ground_marks.z > 0.0) {
        vec3 crater = scatter(vec3(floor(place / 2.5), 7.0));
        float out_from = length(fract(place / 2.5) - 0.3 - 0.4 * crater.xy) / (0.05 + 0.18 * crater.z);
        color *= 1.0 + ground_marks.z * near * (0.5 * smoothstep(0.7, 1.0, out_from) - 0.3 - 0.2 * smoothstep(1.0, 1.3, out_from));
    }
    if (ground_marks.w > 0.0) {
        vec2 board = vec2(place.x * 4.0, place.y / 2.0 + 0.37 * floor(place.x * 4.0));
        vec2 to_joint = abs(fract(board + 0.5) - 0.5) / vec2(4.0, 0.5) / (blur + 0.004);
        float shade = 0.25 * scatter(vec3(floor(board), 3.0)).x - 0.12 - 0.4 * (1.0 - min(min(to_joint.x, to_joint.y), 1.0));
        color *= 1.0 + ground_marks.w * shade * (1.0 - smoothstep(0.02, 0.25, blur.x));
    }
    return mix(color, pow(picture, vec3(2.2)), ground_fit.x);
}
#endif

void main() {
    vec3 direction = normalize(ray);
    float metres = max(eye.y, 0.01) / max(-direction.y, 1e-5);
    vec3 point = eye + direction * metres;
    vec2 blur = fwidth(point.xz);
    #ifdef RICH
    vec3 picture = texture(ground_picture, 0.5 + point.xz / (PICTURE_DEPTH * vec2(ground_fit.y, -1.0))).rgb;
#endif
    if (direction.y > -1e-4) {
        vec3 sky = mix(haze, zenith, smoothstep(0.0, 0.5, sqrt(max(direction.y, 0.0)) * 0.7));
        float from_sun = distance(direction, to_sun);
        sky += sky_marks.z * (sun_colour + 0.5) * (1.0 - smoothstep(0.024, 0.027, from_sun) + 0.004 / (0.02 + from_sun * from_sun * 20.0));
#ifdef RICH
        sky = decorate_sky(sky, direction);
#endif
        result = for_screen(sky);
        gl_FragDepth = 1.0;
        return;
    }

    vec2 to_line = abs(fract(point.xz + 0.5) - 0.5) / blur;
    float line = (1.0 - min(min(to_line.x, to_line.y), 1.0)) * (1.0 - smoothstep(0.02, 0.35, max(blur.x, blur.y)));
    vec3 color = soil * (1.0 - 0.2 * line * ground_marks.x);
#ifdef RICH
    color = decorate_ground(color, point.xz, blur, picture);
#endif
    float sun = sunlight(point) * min(sqrt(max(to_sun.y, 0.0) / 0.8), 1.0);
    color *= SHADE * shade_colour + (1.0 - SHADE) * sun * sun_colour + lamplight(point, vec3(0.0, 1.0, 0.0));
    float soft = 0.4 * length(blur);
    color = mix(color, vec3(1.0), 0.9 * mark(ring, point.xz, soft, 0.018));
    color = mix(color, ACCENT, mark(cursor, point.xz, soft, 0.02));
    result = for_screen(in_haze(color, metres));

    // A millimetre down, so that soles resting on the ground do not flicker against it.
    vec4 clip = view_from_world * vec4(point - vec3(0.0, 0.001, 0.0), 1.0);
    gl_FragDepth = min(clip.z / clip.w * 0.5 + 0.5, 1.0);
}
