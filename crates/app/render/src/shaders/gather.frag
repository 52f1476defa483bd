// At half the picture's size: what glows, and how open to the sky each pixel is.

uniform sampler2D drawn;
uniform highp sampler2D depths;
// Half the view's width and height a metre from the eye, and the nearest and farthest that is drawn.
uniform vec4 lens;

in vec2 place;

out vec4 result;

const int TAPS = 8;

// From the eye, with Z ahead.
vec3 seen(ivec2 pixel) {
    ivec2 size = textureSize(depths, 0);
    float depth = texelFetch(depths, clamp(pixel, ivec2(0), size - 1), 0).r;
    float metres = lens.z * lens.w / (lens.w - depth * (lens.w - lens.z));
    return vec3(((vec2(pixel) + 0.5) / vec2(size) * 2.0 - 1.0) * lens.xy, 1.0) * metres;
}

// Along the surface, by the neighbour that is not over an edge.
vec3 slope(vec3 point, ivec2 pixel, ivec2 way) {
    vec3 after = seen(pixel + way) - point, before = point - seen(pixel - way);
    return abs(after.z) < abs(before.z) ? after : before;
}

void main() {
    vec4 own = texture(drawn, place);
    result = vec4(own.rgb * (1.0 - own.a), 1.0);
    ivec2 half_pixel = ivec2(gl_FragCoord.xy), pixel = half_pixel * 2;
    vec3 point = seen(pixel);
    float metres = min(0.45, 0.06 * point.z);
    float pixels = metres / (point.z * lens.y * 2.0) * float(textureSize(depths, 0).y);
    if (pixels < 3.0) return;
    vec3 normal = normalize(cross(slope(point, pixel, ivec2(0, 1)), slope(point, pixel, ivec2(1, 0))));
    // Each of four neighbours looks in other directions, and they are averaged afterwards.
    float turn = float((half_pixel.x & 1) + 2 * (half_pixel.y & 1)) / 4.0;
    float hidden = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float angle = float(tap) * 2.4 + turn * 6.283;
        float out_from = pixels * (float(tap) + 0.5 + turn) / float(TAPS);
        vec3 way = seen(pixel + ivec2(vec2(cos(angle), sin(angle)) * out_from)) - point;
        float far = length(way) + 1e-4;
        hidden += max(dot(normal, way) / far - 0.25, 0.0) * (1.0 - smoothstep(metres, 2.0 * metres, far));
    }
    result.a = 1.0 - min(hidden / float(TAPS) * 1.3, 0.5) * smoothstep(3.0, 8.0, pixels) * own.a;
}
