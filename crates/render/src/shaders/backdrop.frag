// The sky, and a ground without end that is found by following each pixel's ray.

// X, Z, radius and heading. A radius of 0 hides the mark.
uniform vec4 cursor, ring;

in vec3 ray;

out vec4 result;

const vec3 ZENITH = vec3(0.30, 0.58, 0.98);
const vec3 GRASS = vec3(0.40, 0.62, 0.25);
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

void main() {
    vec3 direction = normalize(ray);
    float metres = eye.y / max(-direction.y, 1e-5);
    vec3 point = eye + direction * metres;
    vec2 blur = fwidth(point.xz);
    if (direction.y > -1e-4) {
        result = for_screen(mix(HAZE, ZENITH, smoothstep(0.0, 0.5, sqrt(max(direction.y, 0.0)) * 0.7)));
        gl_FragDepth = 1.0;
        return;
    }

    vec2 to_line = abs(fract(point.xz + 0.5) - 0.5) / blur;
    float line = (1.0 - min(min(to_line.x, to_line.y), 1.0)) * (1.0 - smoothstep(0.02, 0.35, max(blur.x, blur.y)));
    vec3 color = GRASS * (1.0 - 0.2 * line) * mix(SHADE, vec3(1.0), sunlight(point));
    float soft = 0.4 * length(blur);
    color = mix(color, vec3(1.0), 0.9 * mark(ring, point.xz, soft, 0.018));
    color = mix(color, ACCENT, mark(cursor, point.xz, soft, 0.02));
    result = for_screen(in_haze(color, metres));

    // A millimetre down, so that soles resting on the ground do not flicker against it.
    vec4 clip = view_from_world * vec4(point - vec3(0.0, 0.001, 0.0), 1.0);
    gl_FragDepth = min(clip.z / clip.w * 0.5 + 0.5, 1.0);
}
